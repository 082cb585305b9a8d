#include "ui/viewport/overlay_painting.hpp"

#include <QPainter>
#include <QPainterPath>

namespace kakera::ui {
namespace {

constexpr QColor shade{8, 10, 16, 150};

float distance_to_line(std::span<const vec2> line, vec2 place) {
  float nearest = INFINITY;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const vec2 way = line[i] - line[i - 1];
    nearest = std::min(nearest, glm::distance(place, line[i - 1] + way * saturate(glm::dot(place - line[i - 1], way) /
                                                                                  glm::dot(way, way))));
  }
  return nearest;
}

void stroke(QPainter& painter, const QPainterPath& path, const QColor& color, double width) {
  painter.strokePath(path, QPen(shade, width + 2, Qt::SolidLine, Qt::RoundCap));
  painter.strokePath(path, QPen(color, width, Qt::SolidLine, Qt::RoundCap));
}

QPainterPath path_through(std::span<const vec2> line) {
  QPolygonF points;
  for (const vec2 place : line) {
    points << to_point(glm::clamp(place, -2e4F, 2e4F));
  }
  QPainterPath path;
  path.addPolygon(points);
  return path;
}

void paint_manipulator(QPainter& painter, const Manipulator& manipulator, bool hovered) {
  const QColor color = hovered ? Qt::white : manipulator.color;
  if (color.alpha() == 0) {
    return;
  }
  const bool bold = manipulator.shape == Manipulator::Shape::None || manipulator.shape == Manipulator::Shape::Arrow;
  stroke(painter, path_through(manipulator.line), color, bold ? 2 : 1);
  const QPointF at = to_point(manipulator.place);
  QPainterPath shape;
  if (manipulator.shape == Manipulator::Shape::Target) {
    shape.addEllipse(at, 9, 9);
    for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
      shape.moveTo(at + way * 5);
      shape.lineTo(at + way * 14);
    }
    return stroke(painter, shape, color, 1.6);
  }
  if (manipulator.shape == Manipulator::Shape::Arrow) {
    const vec2 way = glm::normalize(manipulator.place - manipulator.line[0]) * 5.0F;
    shape.addPolygon(QPolygonF({at + to_point(2.0F * way), at + QPointF(way.y, -way.x), at - QPointF(way.y, -way.x)}));
    shape.closeSubpath();
  } else if (manipulator.shape == Manipulator::Shape::Square) {
    shape.addRect(QRectF(at - QPointF(5, 5), QSizeF(10, 10)));
  } else if (manipulator.shape != Manipulator::Shape::None) {
    shape.addEllipse(at, manipulator.shape == Manipulator::Shape::Dot ? 5.5 : 3,
                     manipulator.shape == Manipulator::Shape::Dot ? 5.5 : 3);
  }
  painter.strokePath(shape, QPen(shade, 2.5));
  painter.fillPath(shape, color);
}

} // namespace

const Manipulator* manipulator_at(const Overlay& overlay, vec2 place) {
  const Manipulator* found = nullptr;
  float least = 9;
  for (const Manipulator& manipulator : overlay.manipulators) {
    float distance =
        manipulator.shape == Manipulator::Shape::None
            ? INFINITY
            : glm::distance(manipulator.place, place) - (manipulator.shape == Manipulator::Shape::Target ? 8 : 0);
    if (manipulator.shape == Manipulator::Shape::None || manipulator.shape == Manipulator::Shape::Arrow) {
      distance = std::min(distance, distance_to_line(manipulator.line, place) + 4);
    }
    if (distance <= least) {
      least = distance;
      found = &manipulator;
    }
  }
  return found;
}

void paint_tag(QPainter& painter, QPointF top_left, const QString& text) {
  const QRectF plate(top_left, QSizeF(painter.fontMetrics().horizontalAdvance(text) + 14, 22));
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(14, 16, 22, 200));
  painter.drawRoundedRect(plate, theme::radius, theme::radius);
  painter.setPen(theme::text);
  painter.drawText(plate, Qt::AlignCenter, text);
}

void paint_brush(QPainter& painter, vec2 place, float radius) {
  QPainterPath ring;
  ring.addEllipse(to_point(place), radius, radius);
  stroke(painter, ring, Qt::white, 1);
}

void paint_overlay(QPainter& painter, const Overlay& overlay, const Manipulator* hovered) {
  for (const Area& area : overlay.areas) {
    QPainterPath shape;
    shape.setFillRule(Qt::WindingFill);
    for (const auto& [center, radius] : area.discs) {
      shape.addEllipse(to_point(center), radius, radius);
    }
    painter.fillPath(shape, area.color);
  }
  if (!overlay.advice.isEmpty()) {
    paint_tag(painter, {8, 8}, overlay.advice);
  }
  stroke(painter, path_through(overlay.path), QColor(255, 255, 255, 150), 1);
  // The marks are at even steps of time, so they bunch up where the flight is slow.
  for (std::size_t i = 0; i < overlay.path.size(); i += 4) {
    paint_manipulator(painter, {.shape = Manipulator::Shape::SmallDot, .place = overlay.path[i], .color = theme::text},
                      false);
  }
  for (const Manipulator& manipulator : overlay.manipulators) {
    paint_manipulator(painter, manipulator, &manipulator == hovered);
  }
  if (hovered != nullptr) {
    const double right =
        painter.clipBoundingRect().right() - painter.fontMetrics().horizontalAdvance(hovered->name) - 18;
    paint_tag(painter, {std::min<double>(hovered->place.x + 16, right), hovered->place.y + 14}, hovered->name);
  }
}

} // namespace kakera::ui
