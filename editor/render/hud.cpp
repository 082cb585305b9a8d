#include "render/hud.hpp"

#include "importer/pixels.hpp"

#include <QPainter>
#include <QPainterPath>

namespace kakera::render {
namespace {

using stage::HudWidget;
using stage::Widget;

constexpr QColor plate_color{14, 16, 28, 205};
constexpr QColor rim_color{255, 255, 255, 56};

QColor color_of(Color color) { return QColor::fromRgbF(color.r, color.g, color.b, color.a); }

QImage image_of(const importer::Image& image) {
  const auto [width, height] = importer::held_size(image);
  return {image.rgba.data(), width, height, QImage::Format_RGBA8888};
}

/// The rectangle is in pixels of a 1920 x 1080 design, about the anchor.
QRectF plate_of(Widget widget) {
  switch (widget) {
  case Widget::Counter:
    return {-20, -33, 230, 66};
  case Widget::Gauge:
    return {-10, -22, 380, 44};
  case Widget::Slot:
    return {-62, -62, 124, 124};
  default:
    return {-84, -116, 168, 232};
  }
}

void paint_plate(QPainter& painter, const HudWidget& widget) {
  const QRectF plate = plate_of(widget.widget);
  const QColor color = color_of(widget.color);
  const bool round = widget.widget == Widget::Counter || widget.widget == Widget::Gauge;
  const bool lit = widget.widget == Widget::Card || (widget.widget == Widget::Slot && widget.fill > 0);
  const qreal radius = round ? plate.height() / 2 : 18;
  painter.setPen(QPen(lit ? color : rim_color, lit ? 5 : 3));
  painter.setBrush(plate_color);
  painter.drawRoundedRect(plate, radius, radius);
  painter.setPen(Qt::NoPen);
  if (widget.widget == Widget::Gauge) {
    QRectF bar = plate.adjusted(40, 9, -9, -9);
    bar.setWidth(bar.width() * (0.25 + 0.75 * std::min(widget.fill, 1.0F)));
    QLinearGradient sheen(bar.topLeft(), bar.bottomLeft());
    sheen.setColorAt(0, color.lighter(145));
    sheen.setColorAt(1, color.darker(115));
    painter.setBrush(sheen);
    painter.drawRoundedRect(bar, 13, 13);
  } else if (widget.widget == Widget::Counter) {
    QFont font("Inter");
    font.setPixelSize(40);
    font.setWeight(QFont::ExtraBold);
    painter.setFont(font);
    painter.setPen(Qt::white);
    painter.drawText(plate.adjusted(60, 0, -26, 0), Qt::AlignRight | Qt::AlignVCenter,
                     QString::number(widget.value, 'f', 0));
  } else if (widget.widget == Widget::Card && widget.icon) {
    QPainterPath window;
    window.addRoundedRect(plate.adjusted(3, 3, -3, -3), 15, 15);
    painter.setClipPath(window);
    painter.drawImage(plate, image_of(*widget.icon)
                                 .scaled(plate.size().toSize() * painter.transform().m11(), Qt::IgnoreAspectRatio,
                                         Qt::SmoothTransformation));
  }
}

void paint_badge(QPainter& painter, const HudWidget& widget) {
  const QColor color = color_of(widget.color);
  QRadialGradient shine({-12, -14}, 58);
  shine.setColorAt(0, color.lighter(150));
  shine.setColorAt(1, color.darker(125));
  painter.setPen(QPen(color.darker(220), 4));
  painter.setBrush(shine);
  painter.drawEllipse(QPointF(), 38, 38);
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(255, 255, 255, 215));
  painter.drawPolygon(QPolygonF({{0, -22}, {6, -6}, {22, 0}, {6, 6}, {0, 22}, {-6, 6}, {-22, 0}, {-6, -6}}));
}

void paint_glow(QPainter& painter, const HudWidget& widget) {
  QRadialGradient glow({0, 0}, 64);
  QColor color = color_of(widget.color).lighter(130);
  glow.setColorAt(0.2, color);
  color.setAlpha(0);
  glow.setColorAt(1, color);
  painter.fillRect(QRectF(-64, -64, 128, 128), glow);
}

/// `area` is in design pixels about the anchor, and `grown` enlarges it without painting it again.
HudPatch patch(const HudWidget& widget, float scale, QRectF area, float grown, std::size_t key,
               void (*paint)(QPainter&, const HudWidget&)) {
  const QRect pixels = QRectF(area.topLeft() * scale, area.size() * scale).toAlignedRect();
  const auto pixels_of = [=] {
    QImage image(pixels.size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.translate(-pixels.topLeft());
    painter.scale(scale, scale);
    paint(painter, widget);
    return image;
  };
  const QPointF anchor(std::round(widget.pixel.x), std::round(widget.pixel.y));
  return {{qHashMulti(key, scale, color_of(widget.color).rgba(), reinterpret_cast<quintptr>(paint)), pixels_of},
          {anchor + QPointF(pixels.topLeft()) * grown, QSizeF(pixels.size()) * grown}};
}

} // namespace

Picture picture_of(const std::shared_ptr<const importer::Image>& image, Vec2 viewport) {
  const importer::PixelSize finest{std::min(image->width, importer::largest_drawn_side),
                                   std::min(image->height, importer::largest_drawn_side)};
  // A huge picture is held at half that size, which still gives a small viewport two texels a pixel.
  const auto [width, height] = importer::held_size(*image);
  if ((width < finest.width || height < finest.height) &&
      4 * std::max(viewport.x, viewport.y) > importer::largest_drawn_side) {
    return {~image->hash, [image, finest] {
              const auto pixels = importer::pixels_at_size(*image, finest);
              return QImage(pixels.data(), finest.width, finest.height, QImage::Format_RGBA8888).copy();
            }};
  }
  return {image->hash, [image] { return image_of(*image); }};
}

std::vector<HudPatch> hud_patches(const stage::Hud& hud, QSize viewport) {
  std::vector<HudPatch> patches;
  if (hud.picture) {
    patches.push_back(
        {picture_of(hud.picture, plain(vec2(viewport.width(), viewport.height()))), QRectF({}, viewport)});
  }
  for (const HudWidget& widget : hud.widgets) {
    if (widget.widget == Widget::None || (hud.picture && widget.widget != Widget::Counter)) {
      continue;
    }
    const std::size_t state =
        qHashMulti(0, static_cast<int>(widget.widget), widget.value, widget.fill, widget.icon ? widget.icon->hash : 0);
    patches.push_back(patch(widget, hud.scale, plate_of(widget.widget).adjusted(-4, -4, 4, 4), 1, state, paint_plate));
    if (widget.scale > 1) {
      patches.push_back(
          patch(widget, hud.scale, {-64, -64, 128, 128}, 2 * std::pow(widget.scale - 1, 0.25F), 0, paint_glow));
    }
    const float grown = widget.scale;
    if (widget.icon && (widget.widget == Widget::Slot ? widget.fill > 0 : widget.widget != Widget::Card)) {
      const QSizeF size =
          QSizeF(widget.icon->width, widget.icon->height).scaled(86, 86, Qt::KeepAspectRatio) * hud.scale * grown;
      patches.push_back({picture_of(widget.icon, {}),
                         {QPointF(widget.pixel.x - size.width() / 2, widget.pixel.y - size.height() / 2), size}});
    } else if (!widget.icon && widget.widget != Widget::Slot) {
      patches.push_back(patch(widget, hud.scale, {-42, -42, 84, 84}, grown, 0, paint_badge));
    }
  }
  return patches;
}

} // namespace kakera::render
