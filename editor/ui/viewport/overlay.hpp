#pragma once

#include "authoring/math.hpp"
#include "ui/parts.hpp"

#include <QPolygonF>

// What is drawn over the picture to be dragged. Places are in the pane's own pixels, as the mouse counts them.
namespace kakera::ui {

enum class Tool { Move, Rotate, Scale };

using DragUpdate = std::function<void(vec2 to, bool snapping)>;

struct Manipulator {
  enum class Shape { None, Dot, SmallDot, Square, Arrow, Target };

  QString name; ///< It is shown when the mouse is over it, and as the undo step.
  Shape shape = Shape::Dot;
  vec2 place{0};
  QColor color = theme::accent;
  std::vector<vec2> line; ///< This is drawn too, and can be grabbed when the shape is None or Arrow.
  std::function<DragUpdate(vec2 from)> grab;
  std::function<void()> remove;
};

/// Discs that are filled as one shape.
struct Area {
  QColor color;
  std::vector<std::pair<vec2, float>> discs; ///< Each has its centre and its radius.
};

struct Overlay {
  std::vector<Area> areas;
  float brush_radius = 0; ///< Above 0, a ring of this size follows the mouse.
  QString advice;
  std::vector<Manipulator> manipulators; ///< Later ones lie on top.
  std::vector<vec2> path;
  /// Takes a click that meets no manipulator, and returns whether it used the click.
  std::function<bool(vec2 place)> click;
  std::function<void(vec2 place)> double_click;
};

struct Pane {
  Workspace& workspace;
  stage::Player& player;
  const stage::FramePacket& packet;
  Lens lens;   ///< It is the packet's camera, at the pane's size.
  float scale; ///< How many pixels of the pane make one of the packet.
};

inline float snapped(float value, float step, bool snapping) {
  // Even without snapping, digits that no mouse can mean are dropped.
  step = snapping ? step : step / 100;
  return static_cast<float>(std::round(value / step) * authoring::widened(step));
}

/// Where in the world a node stands, if it does.
std::optional<vec3> place_of(const Pane& pane, const Address& address);

void add_gizmo(const Pane& pane, Tool tool, Overlay& overlay);
void add_effect_manipulators(const Pane& pane, Overlay& overlay);
void add_place_manipulators(const Pane& pane, Overlay& overlay);
void add_anchor_manipulators(const Pane& pane, Overlay& overlay);

} // namespace kakera::ui
