#include "authoring/settings.hpp"
#include "document/edits.hpp"
#include "ui/viewport/overlay.hpp"
#include "workspace/key_clock.hpp"
#include "workspace/keys.hpp"

namespace kakera::ui {
namespace {

constexpr float radius_pixels = 72;
constexpr std::array axis_colors{theme::axis_x, theme::axis_y, theme::axis_z};

/// The node must have a position.
vec3 position_at_playhead(Workspace& workspace, const Address& address) {
  const Parameter& position = *document::position_parameter(*document::find(workspace.scene(), address));
  return std::get<vec3>(workspace::value_at_playhead(workspace, address, position));
}

/// What an actor's position and rotation are measured from.
Transform base_of(const Pane& pane, const Node& node) {
  const auto parent = pane.player.playable().preset.find_actor(get(node, &AttachSettings::parent));
  const auto states = pane.player.actors();
  if (const auto state = std::ranges::find(states, parent, &ActorState::actor); state != states.end()) {
    return to_glm(state->pose);
  }
  for (const Node& point : document::stage_of(pane.workspace.scene()).children) {
    if (point.kind == kinds::point && point.name == get(node, &AttachSettings::point)) {
      return {workspace::value_at(point, &document::PointSettings::position, pane.workspace.playback().time()),
              from_angles(get(point, &document::PointSettings::rotation))};
    }
  }
  return {};
}

class Gizmo {
public:
  Gizmo(const Pane& pane, const Node& node, vec3 origin)
      : workspace_(&pane.workspace), address_(pane.workspace.selection()), node_(node), lens_(pane.lens),
        base_(base_of(pane, node)), origin_(origin), center_(lens_.pixel(origin)),
        radius_(radius_pixels / lens_.pixels_per_metre(lens_.depth(origin))),
        step_(std::pow(10.0F, std::floor(std::log10(pane.packet.scenery.radius / 4)))) {}

  void add_move_arrows(Overlay& overlay) const {
    for (int axis = 0; axis < 3; ++axis) {
      const vec3 way = mat3(radius_)[axis];
      const vec2 tip = lens_.pixel(origin_ + way);
      if (glm::distance(tip, center_) > 14) {
        overlay.manipulators.push_back({QObject::tr("Move along %1").arg("XYZ"[axis]),
                                        Manipulator::Shape::Arrow,
                                        tip,
                                        axis_colors[axis],
                                        {center_, tip},
                                        mover([way, along = tip - center_](vec2 from, vec2 to) {
                                          return way * (glm::dot(to - from, along) / glm::dot(along, along));
                                        })});
      }
    }
    overlay.manipulators.push_back({QObject::tr("Move"),
                                    Manipulator::Shape::Dot,
                                    center_,
                                    theme::text,
                                    {},
                                    mover([lens = lens_, depth = lens_.depth(origin_)](vec2 from, vec2 to) {
                                      return lens.at(to, depth) - lens.at(from, depth);
                                    })});
  }

  void add_rotation_rings(Overlay& overlay) const {
    for (int axis = 0; axis < 3; ++axis) {
      const vec3 rotation_axis = mat3(1)[axis];
      Manipulator ring{QObject::tr("Rotate about %1").arg("XYZ"[axis]), Manipulator::Shape::None, center_,
                       axis_colors[axis]};
      for (int i = 0; i <= 48; ++i) {
        ring.line.push_back(
            lens_.pixel(origin_ + glm::angleAxis(2 * pi * i / 48, rotation_axis) * mat3(radius_)[(axis + 1) % 3]));
      }
      ring.grab = [self = *this, rotation_axis](vec2 from) -> DragUpdate {
        const Parameter& rotation = *document::rotation_parameter(self.node_);
        const quat before = from_angles(std::get<vec3>(self.value_at_playhead(rotation)));
        return [self, rotation_axis, from, &rotation, before](vec2 to, bool snapping) {
          const auto bearing = [&](vec2 at) {
            return glm::degrees(std::atan2(at.y - self.center_.y, at.x - self.center_.x));
          };
          const float angle = snapped(
              (bearing(to) - bearing(from)) * (glm::dot(rotation_axis, self.lens_.forward) > 0 ? 1 : -1), 15, snapping);
          const quat turn = glm::angleAxis(glm::radians(angle), glm::conjugate(self.base_.rotation) * rotation_axis);
          self.workspace_->set_value_at_playhead(self.address_, rotation,
                                                 glm::round(to_angles(turn * before) * 100.0F) / 100.0F);
        };
      };
      overlay.manipulators.push_back(std::move(ring));
    }
  }

  void add_scale_box(Overlay& overlay) const {
    const Parameter* parameter = document::scale_parameter(node_);
    if (parameter == nullptr) {
      return;
    }
    const vec2 corner = center_ + vec2(0.7F, -0.7F) * radius_pixels;
    overlay.manipulators.push_back(
        {QObject::tr("Scale"),
         Manipulator::Shape::Square,
         corner,
         theme::warning,
         {center_, corner},
         [self = *this, parameter](vec2 from) -> DragUpdate {
           return [self, parameter, from, before = self.value_at_playhead(*parameter)](vec2 to, bool snapping) {
             const float factor = std::max(
                 snapped(glm::distance(to, self.center_) / glm::distance(from, self.center_), 0.25F, snapping), 0.05F);
             self.workspace_->set_value_at_playhead(
                 self.address_, *parameter,
                 std::holds_alternative<vec3>(before)
                     ? Value(std::get<vec3>(before) * factor)
                     : authoring::widened(static_cast<float>(std::get<double>(before)) * factor));
           };
         }});
  }

private:
  Value value_at_playhead(const Parameter& parameter) const {
    return workspace::value_at_playhead(*workspace_, address_, parameter);
  }

  std::function<DragUpdate(vec2)> mover(const std::function<vec3(vec2, vec2)>& shift_of) const {
    const vec3 before = position_at_playhead(*workspace_, address_);
    return [self = *this, shift_of, before](vec2 from) -> DragUpdate {
      return [self, shift_of, before, from](vec2 to, bool snapping) {
        const vec3 shift = glm::conjugate(self.base_.rotation) * shift_of(from, to) / glm::max(self.base_.scale, 1e-6F);
        vec3 position = before;
        for (int axis = 0; axis < 3; ++axis) {
          position[axis] = std::abs(shift[axis]) > 1e-4F * self.step_
                               ? snapped(before[axis] + shift[axis], self.step_, snapping)
                               : before[axis];
        }
        self.workspace_->set_value_at_playhead(self.address_, *document::position_parameter(self.node_), position);
      };
    };
  }

  Workspace* workspace_;
  Address address_;
  Node node_;
  Lens lens_;
  Transform base_;
  vec3 origin_;
  vec2 center_;
  float radius_; ///< It is in metres.
  float step_;
};

} // namespace

std::optional<vec3> place_of(const Pane& pane, const Address& address) {
  const Node& node = *document::find(pane.workspace.scene(), address);
  if (document::position_parameter(node) == nullptr || get(node, &SheetSettings::place) == SheetPlace::Hud) {
    return std::nullopt;
  }
  return base_of(pane, node)(position_at_playhead(pane.workspace, address));
}

void add_gizmo(const Pane& pane, Tool tool, Overlay& overlay) {
  const auto origin = place_of(pane, pane.workspace.selection());
  if (!origin || (!pane.lens.orthographic && pane.lens.depth(*origin) <= 0)) {
    return;
  }
  const Gizmo gizmo(pane, *document::find(pane.workspace.scene(), pane.workspace.selection()), *origin);
  if (tool == Tool::Move) {
    gizmo.add_move_arrows(overlay);
  } else if (tool == Tool::Rotate) {
    gizmo.add_rotation_rings(overlay);
  } else {
    gizmo.add_scale_box(overlay);
  }
}

void add_place_manipulators(const Pane& pane, Overlay& overlay) {
  Workspace& workspace = pane.workspace;
  const document::Scene& scene = workspace.scene();
  for (std::size_t index = 0; index < document::stage_of(scene).children.size(); ++index) {
    const Address address{scene.children.size() - 1, index};
    const Node& point = *document::find(scene, address);
    const vec3 place = *place_of(pane, address);
    if (point.kind == kinds::point && address != workspace.selection() &&
        (pane.lens.orthographic || pane.lens.depth(place) > 0) && !pane.packet.scenery.backdrop) {
      overlay.manipulators.push_back({to_qt(point.name),
                                      Manipulator::Shape::SmallDot,
                                      pane.lens.pixel(place),
                                      theme::muted,
                                      {},
                                      [&workspace, address](vec2 /*from*/) {
                                        workspace.select(address);
                                        return [](vec2 /*to*/, bool /*snapping*/) {};
                                      }});
    }
  }
}

} // namespace kakera::ui
