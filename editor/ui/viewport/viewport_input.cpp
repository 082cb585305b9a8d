#include "document/edits.hpp"
#include "ui/viewport/overlay_painting.hpp"
#include "ui/viewport/picking.hpp"
#include "ui/viewport/viewport.hpp"
#include "workspace/keys.hpp"

#include <QMouseEvent>

namespace kakera::ui {

vec2 Viewport::in_pane(const QMouseEvent& event) const {
  const QPointF place = event.position() - picture_area().topLeft();
  return {place.x(), place.y()};
}

Orbit& Viewport::orbit() {
  auto& orbit = options_.editing_camera ? editing_orbit_ : game_orbit_;
  if (!orbit) {
    const Node& stage = *workspace_.scene().child("stage");
    const auto settings = settings_of<document::StageSettings>(stage);
    const auto keyed = [&](const char* name) {
      return std::get<vec3>(workspace::value_at(stage, name, workspace_.playback().time()));
    };
    orbit = {keyed("camera_position"), keyed("look_at"), settings.fov_y, settings.ortho_height};
    if (options_.editing_camera) {
      // From the side and further back, where the game's view and its flights can be seen whole.
      orbit->turn({-35, 12});
      orbit->zoom(1.6F);
    }
  }
  return *orbit;
}

void Viewport::reset_camera() {
  (options_.editing_camera ? editing_orbit_ : game_orbit_).reset();
  view_changed();
}

void Viewport::keep_camera() {
  const Orbit kept = orbit();
  const Address stage = document::stage_address(workspace_.scene());
  workspace_.begin_drag(tr("Set the Game Camera"));
  workspace_.set_value_at_playhead(stage, "camera_position", kept.position);
  workspace_.set_value_at_playhead(stage, "look_at", kept.target);
  workspace_.set_value(stage, "ortho_height", authoring::widened(kept.ortho_height));
  workspace_.end_drag();
  game_orbit_.reset();
  Q_EMIT camera_changed();
}

void Viewport::frame_selection() {
  const auto shown = pane();
  if (!shown) {
    return;
  }
  const Address& selection = workspace_.selection();
  const Node& top = selection.empty() ? workspace_.scene() : workspace_.scene().children[selection[0]];
  const auto actor = document::is_actor(top) ? shown->player.show().preset->find_actor(top.name) : std::nullopt;
  const auto place = actor ? std::nullopt : place_of(*shown, selection);
  auto bounds = place ? Sphere{*place, shown->shot.scenery.reach / 3} : bounds_of(shown->shot, actor);
  bounds = bounds ? bounds : bounds_of(shown->player.shot(0), actor);
  if (bounds) {
    orbit().frame(bounds->center, bounds->radius);
    view_changed();
  }
}

void Viewport::click(vec2 place) {
  if (const auto shown = pane()) {
    const auto picked = pick(shown->player.show(), shown->shot, place / shown->scale);
    // A click on the actor of the selected effect is not meant to leave the effect.
    const Address& selection = workspace_.selection();
    if (!picked || selection.size() != 2 || *picked != Address{selection[0]}) {
      workspace_.select(picked.value_or(Address()));
    }
  }
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  if (drag_) {
    return;
  }
  const vec2 place = in_pane(*event);
  const Grip* found = grip_at(overlay_, place);
  // Copies, since what they do may draw the overlay anew.
  const Grip grip = found != nullptr ? *found : Grip();
  if (event->button() == Qt::RightButton && grip.remove) {
    return grip.remove();
  }
  drag_ = {place, place};
  if (event->button() == Qt::LeftButton && grip.grab && !event->modifiers().testFlag(Qt::AltModifier)) {
    workspace_.begin_drag(grip.name);
    drag_->dragger = grip.grab(place);
  }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const vec2 place = in_pane(*event);
  if (!drag_) {
    const Grip* before = mouse_ ? grip_at(overlay_, *mouse_) : nullptr;
    const Grip* now = grip_at(overlay_, *(mouse_ = place));
    setCursor(now != nullptr ? Qt::OpenHandCursor : Qt::ArrowCursor);
    return before != now ? update() : void();
  }
  drag_->moved = drag_->moved || glm::distance(place, drag_->from) > 3;
  if (!drag_->moved) {
    return;
  }
  const vec2 shift = place - std::exchange(drag_->last, place);
  if (drag_->dragger) {
    return drag_->dragger(place, options_.snapping != event->modifiers().testFlag(Qt::ControlModifier));
  }
  const bool pans = event->modifiers().testFlag(Qt::ShiftModifier) || event->buttons().testFlag(Qt::RightButton);
  pans ? orbit().pan(shift / static_cast<float>(picture_area().height())) : orbit().turn(shift * 0.35F);
  view_changed();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  const auto drag = std::exchange(drag_, std::nullopt);
  workspace_.end_drag();
  mouse_ = in_pane(*event);
  if (drag && !drag->moved && !drag->dragger && event->button() == Qt::LeftButton) {
    if (const auto claim = overlay_.click; !claim || !claim(drag->from)) {
      click(drag->from);
    }
  }
  update();
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
  if (const auto add = overlay_.double_click; add && grip_at(overlay_, in_pane(*event)) == nullptr) {
    add(in_pane(*event));
  } else {
    mousePressEvent(event);
  }
}

void Viewport::wheelEvent(QWheelEvent* event) {
  orbit().zoom(std::pow(0.999F, static_cast<float>(event->angleDelta().y())));
  view_changed();
}

void Viewport::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Escape) {
    return QWidget::keyPressEvent(event);
  }
  std::exchange(drag_, std::nullopt) ? workspace_.cancel_drag() : workspace_.select({});
}

} // namespace kakera::ui
