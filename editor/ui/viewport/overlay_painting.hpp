#pragma once

#include "ui/viewport/overlay.hpp"

class QPainter;

namespace kakera::ui {

inline QPointF to_point(vec2 v) { return {v.x, v.y}; }

/// The manipulator that the mouse would take, or null.
const Manipulator* manipulator_at(const Overlay& overlay, vec2 place);

void paint_overlay(QPainter& painter, const Overlay& overlay, const Manipulator* hovered);
void paint_brush(QPainter& painter, vec2 place, float radius);
/// Text on a dark plate, which stays readable over any picture.
void paint_tag(QPainter& painter, QPointF top_left, const QString& text);

} // namespace kakera::ui
