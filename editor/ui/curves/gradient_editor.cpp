#include "ui/curves/gradient_editor.hpp"

#include "ui/curves/curve_shapes.hpp"
#include "ui/curves/key_row.hpp"

#include <QColorDialog>
#include <QPainter>
#include <QPainterPath>

namespace kakera::ui {
namespace {

/// A stop dragged this far above or below the bar is removed.
constexpr double tear_off = 44;

QColor shown(Color color) { return {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)}; }

Color stored(const QColor& color) { return rgba((color.rgba() << 8U) | static_cast<unsigned>(color.alpha())); }

void paint_gradient(QPainter& painter, const Gradient& gradient, const QRectF& box) {
  QPainterPath outline;
  outline.addRoundedRect(box, 4, 4);
  QImage checks(2, 2, QImage::Format_RGB32);
  checks.fill(0x3a3a3a);
  checks.setPixel(0, 0, 0x666666);
  checks.setPixel(1, 1, 0x666666);
  QBrush behind(checks);
  behind.setTransform(QTransform::fromTranslate(box.x(), box.y()).scale(6, 6));
  painter.fillPath(outline, behind);
  QLinearGradient fill(box.topLeft(), box.topRight());
  fill.setInterpolationMode(QGradient::ComponentInterpolation);
  for (const GradientStop& stop : gradient.stops) {
    fill.setColorAt(stop.time, shown(stop.color));
  }
  painter.fillPath(outline, fill);
}

QIcon thumbnail(const Gradient& gradient) {
  QPixmap pixmap(48, 48);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  paint_gradient(painter, gradient, {0, 3, 48, 42});
  return pixmap;
}

std::vector<std::pair<const char*, Gradient>> gradient_presets() {
  const Color white = rgba(0xffffffff);
  const Color clear = rgba(0xffffff00);
  return {
      {"Plain", {{{0, white}, {1, white}}}},
      {"Fade out", {{{0, white}, {1, clear}}}},
      {"Fade in", {{{0, clear}, {1, white}}}},
      {"Fade in and out", {{{0, clear}, {0.15F, white}, {0.8F, white}, {1, clear}}}},
      {"Gold", {{{0, rgba(0xfff6c8ff)}, {0.4F, rgba(0xffc83cff)}, {1, rgba(0xe07a1400)}}}},
      {"Fire", {{{0, rgba(0xfff3b0ff)}, {0.3F, rgba(0xff9d2eff)}, {0.7F, rgba(0xd6331cc0)}, {1, rgba(0x40101000)}}}},
      {"Frost", {{{0, white}, {0.4F, rgba(0x9fe4ffff)}, {1, rgba(0x3a78ff00)}}}},
      {"Arcane", {{{0, rgba(0xffe0ffff)}, {0.4F, rgba(0xc060ffff)}, {1, rgba(0x3020c000)}}}},
  };
}

} // namespace

GradientEditor::GradientEditor(const Parameter& parameter, QWidget* parent) : GradientEditor(parent) {
  setObjectName(parameter.name);
}

GradientEditor::GradientEditor(QWidget* parent)
    : QWidget(parent), color_(new QToolButton(this)),
      time_(new KeyField(this, "stop_time", tr("The selected stop's place, from 0 to 1"), tr("At "))),
      opacity_(new KeyField(this, "stop_opacity", tr("The selected stop's opacity"), {})) {
  setObjectName("gradient");
  setToolTip(tr("Click to add a stop, and double-click one to choose its colour.\n"
                "Drag a stop along the bar to move it, or away from the bar to remove it."));
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setFixedHeight(68);
  color_->setObjectName("stop_color");
  color_->setToolTip(tr("Choose the selected stop's colour"));
  color_->setFixedSize(key_row_height + 4, key_row_height);
  time_->setRange(0, 1);
  time_->setSingleStep(0.05);
  opacity_->setRange(0, 100);
  opacity_->setDecimals(0);
  opacity_->setSuffix(" %");
  connect(color_, &QToolButton::clicked, this, &GradientEditor::choose_color);
  connect(time_, &KeyField::valueChanged, this, [this](double time) {
    replace_stop(time, gradient_.stops[selected_].color);
    Q_EMIT finished();
  });
  connect(opacity_, &KeyField::valueChanged, this, [this](double percent) {
    GradientStop stop = gradient_.stops[selected_];
    stop.color.a = percent / 100;
    replace_stop(stop.time, stop.color);
    Q_EMIT finished();
  });
  QMenu* presets = lay_out_key_row(this, {color_, time_, opacity_});
  for (const auto& [name, gradient] : gradient_presets()) {
    presets->addAction(thumbnail(gradient), name, this, [this, chosen = gradient] {
      change(chosen);
      Q_EMIT finished();
    });
  }
  refresh();
}

void GradientEditor::set_value(const Gradient& gradient) {
  if (!gradient.stops.empty()) {
    gradient_ = gradient;
    refresh();
  }
}

void GradientEditor::refresh() {
  selected_ = std::min(selected_, gradient_.stops.size() - 1);
  const GradientStop& stop = gradient_.stops[selected_];
  color_->setIcon(thumbnail({{stop}}));
  time_->show_value(stop.time);
  opacity_->show_value(stop.color.a * 100);
  update();
}

void GradientEditor::change(const Gradient& gradient) {
  const bool differs = gradient != gradient_;
  set_value(gradient);
  if (differs) {
    Q_EMIT edited(Gradient(gradient_));
  }
}

Gradient GradientEditor::without_selected() const {
  Gradient others = gradient_;
  others.stops.erase(others.stops.begin() + selected_);
  return others;
}

void GradientEditor::put_stop(Gradient others, GradientStop stop) {
  const auto taken = [&](float time) {
    return time < 0 || time > 1 || std::ranges::any_of(others.stops, [&](const GradientStop& other) {
             return std::abs(other.time - time) < key_spacing / 2;
           });
  };
  const float wanted = saturate(stop.time);
  stop = {wanted, stored(shown(stop.color))};
  for (int step = 1; taken(stop.time); ++step) {
    if (step * key_spacing > 1) {
      return;
    }
    stop.time = taken(wanted + step * key_spacing) ? wanted - step * key_spacing : wanted + step * key_spacing;
  }
  const auto next = std::ranges::upper_bound(others.stops, stop.time, {}, &GradientStop::time);
  selected_ = next - others.stops.begin();
  others.stops.insert(next, stop);
  change(others);
}

void GradientEditor::replace_stop(float time, Color color) { put_stop(without_selected(), {time, color}); }

void GradientEditor::choose_color() {
  auto* dialog = new QColorDialog(shown(gradient_.stops[selected_].color), this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setOption(QColorDialog::ShowAlphaChannel);
  dialog->setCurrentColor(shown(gradient_.stops[selected_].color));
  connect(dialog, &QColorDialog::currentColorChanged, this,
          [this](const QColor& color) { replace_stop(gradient_.stops[selected_].time, stored(color)); });
  connect(dialog, &QDialog::finished, this, [this, before = gradient_](int result) {
    if (result == QDialog::Rejected) {
      change(before);
    }
    Q_EMIT finished();
  });
  dialog->open();
}

QRectF GradientEditor::bar() const { return {7, 0, width() - 14.0, 24}; }

QPointF GradientEditor::place_of(float time) const { return {bar().left() + bar().width() * time, bar().bottom() + 8}; }

std::optional<std::size_t> GradientEditor::stop_at(QPointF place) const {
  const auto distance = [&](const GradientStop& stop) { return std::abs(place_of(stop.time).x() - place.x()); };
  const auto nearest = std::ranges::min_element(gradient_.stops, {}, distance);
  return distance(*nearest) <= 7 ? std::optional<std::size_t>(nearest - gradient_.stops.begin()) : std::nullopt;
}

void GradientEditor::mousePressEvent(QMouseEvent* event) {
  const QPointF place = event->position();
  if (event->button() != Qt::LeftButton || place.y() > height() - key_row_height) {
    return;
  }
  const Gradient before = gradient_;
  if (const auto stop = stop_at(place)) {
    selected_ = *stop;
    refresh();
  } else {
    const float time = std::round((place.x() - bar().left()) / bar().width() * 1000) / 1000;
    put_stop(gradient_, {time, gradient_(time)});
  }
  drag_ = Drag{place, gradient_.stops[selected_], without_selected(), before};
}

void GradientEditor::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton && stop_at(event->position())) {
    choose_color();
  }
}

void GradientEditor::mouseMoveEvent(QMouseEvent* event) {
  if (!drag_) {
    setCursor(stop_at(event->position()) ? Qt::SizeHorCursor : Qt::CrossCursor);
    return;
  }
  const QPointF moved = event->position() - drag_->from;
  if (std::abs(moved.y()) > tear_off && !drag_->others.stops.empty()) {
    change(drag_->others);
    return;
  }
  GradientStop stop = drag_->stop;
  if (moved.x() != 0) {
    const float steps = event->modifiers().testFlag(Qt::ControlModifier) ? 20 : 1000;
    stop.time = std::round((stop.time + moved.x() / bar().width()) * steps) / steps;
  }
  put_stop(drag_->others, stop);
}

void GradientEditor::end_drag() {
  drag_.reset();
  Q_EMIT finished();
}

void GradientEditor::mouseReleaseEvent(QMouseEvent* event) {
  if (drag_ && event->button() == Qt::LeftButton) {
    end_drag();
  }
}

bool GradientEditor::event(QEvent* event) {
  // These keys are the window's too: Delete would remove the whole effect.
  if (event->type() == QEvent::ShortcutOverride && hasFocus()) {
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Delete || key == Qt::Key_Backspace || chooses_key(key) || adds_key(key) || drag_) {
      event->accept();
      return true;
    }
  }
  return QWidget::event(event);
}

void GradientEditor::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && drag_) {
    change(drag_->before);
    end_drag();
  } else if (chooses_key(event->key()) && !drag_) {
    selected_ = key_after_arrow(event->key(), selected_, gradient_.stops.size());
    refresh();
  } else if (adds_key(event->key()) && !drag_) {
    const float time = time_for_new_key(gradient_.stops, selected_);
    put_stop(gradient_, {time, gradient_(time)});
    Q_EMIT finished();
  } else if (event->key() != Qt::Key_Delete && event->key() != Qt::Key_Backspace) {
    QWidget::keyPressEvent(event);
  } else if (gradient_.stops.size() > 1 && !drag_) {
    change(without_selected());
    Q_EMIT finished();
  }
}

void GradientEditor::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  paint_gradient(painter, gradient_, bar());
  const auto paint_stop = [&](const GradientStop& stop, const QPen& pen) {
    QColor solid = shown(stop.color);
    solid.setAlpha(255);
    painter.setPen(pen);
    painter.setBrush(solid);
    painter.drawPolygon(
        QPolygonF({{0, -10}, {5.5, -4}, {5.5, 6}, {-5.5, 6}, {-5.5, -4}}).translated(place_of(stop.time)));
  };
  for (const GradientStop& stop : gradient_.stops) {
    paint_stop(stop, QPen(palette().base(), 1.5));
  }
  paint_stop(gradient_.stops[selected_], QPen(palette().highlight(), 2));
}

} // namespace kakera::ui
