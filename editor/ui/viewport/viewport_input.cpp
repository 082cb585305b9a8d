#include "document/edits.hpp"
#include "ui/viewport/overlay_painting.hpp"
#include "ui/viewport/picking.hpp"
#include "ui/viewport/viewport.hpp"
#include "workspace/hits.hpp"
#include "workspace/keys.hpp"

#include <QMouseEvent>

namespace kakera::ui {

using document::StageSettings;

vec2 Viewport::in_pane(const QMouseEvent& event) const {
  const QPointF place = event.position() - picture_area().topLeft();
  return {place.x(), place.y()};
}

Orbit Viewport::stage_orbit() const {
  const Node& stage = document::stage_of(workspace_.scene());
  const auto settings = settings_of<StageSettings>(stage);
  const double time = workspace_.playback().time();
  return {workspace::value_at(stage, &StageSettings::camera_position, time),
          workspace::value_at(stage, &StageSettings::look_at, time), settings.fov_y, settings.ortho_height};
}

Orbit& Viewport::orbit() {
  if (close_up_.orbit) {
    close_up_.moved = true;
    return *close_up_.orbit;
  }
  auto& orbit = options_.editing_camera ? editing_orbit_ : game_orbit_;
  if (!orbit) {
    orbit = stage_orbit();
    if (options_.editing_camera) {
      // It starts from the side and further back, where the game's view and its flights can be seen whole.
      orbit->turn({-35, 12});
      orbit->zoom(1.6F);
    }
  }
  return *orbit;
}

bool Viewport::camera_moved() const {
  return close_up_.orbit ? close_up_.moved : (options_.editing_camera ? editing_orbit_ : game_orbit_).has_value();
}

void Viewport::reset_camera() {
  if (close_up_.orbit) {
    close_up_ = {};
  } else if (options_.editing_camera) {
    editing_orbit_.reset();
  } else {
    game_orbit_.reset();
  }
  view_changed();
}

void Viewport::keep_camera() {
  const Orbit kept = orbit();
  const Address stage = document::stage_address(workspace_.scene());
  workspace_.begin_drag(tr("Set the Game Camera"));
  workspace_.set_value_at_playhead(stage, &StageSettings::camera_position, kept.position);
  workspace_.set_value_at_playhead(stage, &StageSettings::look_at, kept.target);
  workspace_.set_value(stage, &StageSettings::ortho_height, kept.ortho_height);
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
  const auto actor = document::is_actor(top) ? shown->player.playable().preset.find_actor(top.name) : std::nullopt;
  const auto place = actor ? std::nullopt : place_of(*shown, selection);
  auto bounds = place ? Sphere{*place, shown->packet.scenery.radius / 3} : bounds_of(shown->packet, actor);
  bounds = bounds ? bounds : bounds_of(shown->player.packet_at(0), actor);
  if (bounds) {
    orbit().frame(bounds->center, bounds->radius);
    view_changed();
  }
}

void Viewport::click(vec2 place) {
  if (const auto shown = pane()) {
    const auto picked = pick(shown->player.playable(), shown->packet, place / shown->scale);
    // A click on the actor of the selected effect is not meant to leave the effect.
    const Address& selection = workspace_.selection();
    if (!picked || selection.size() < 2 || *picked != Address{selection[0]}) {
      workspace_.select(picked.value_or(Address()));
    }
  }
}

void Viewport::shoot(vec2 place) {
  const auto shown = pane();
  if (!shown) {
    return;
  }
  const Ray ray = shown->lens.ray(place);
  if (const auto shot = workspace::shot_along(workspace_, plain(ray.origin), plain(ray.direction))) {
    // After the playhead has gone back, a shot starts another take from there.
    std::erase_if(shots_, [&](const TimedHit& other) { return other.time > shot->time; });
    shots_.push_back(*shot);
    // This makes the timeline longer first, or playing on from its end would start it again.
    redraw();
    workspace_.playback().set_playing(true);
  }
}

const Manipulator* Viewport::hinted() const {
  return mouse_ && !drag_ && !hint_spent_ ? manipulator_at(overlay_, *mouse_) : nullptr;
}

void Viewport::leaveEvent(QEvent* /*event*/) {
  mouse_.reset();
  update();
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  if (drag_) {
    return;
  }
  const vec2 place = in_pane(*event);
  const Manipulator* found = manipulator_at(overlay_, place);
  // This is a copy, since what it does may rebuild the overlay.
  const Manipulator manipulator = found != nullptr ? *found : Manipulator();
  if (event->button() == Qt::RightButton && manipulator.remove) {
    return manipulator.remove();
  }
  drag_ = {place, place};
  if (event->button() != Qt::LeftButton || event->modifiers().testFlag(Qt::AltModifier)) {
    return;
  }
  if (const auto shown =
          spot_tool_.field() != nullptr && !event->modifiers().testFlag(Qt::ShiftModifier) ? pane() : std::nullopt;
      shown && spot_tool_.begin_stroke(*shown, place, event->modifiers().testFlag(Qt::ControlModifier))) {
    drag_->on_move = [this](vec2 to, bool /*snapping*/) {
      if (const auto now = pane()) {
        spot_tool_.continue_stroke(*now, to);
      }
    };
  } else if (manipulator.grab) {
    workspace_.begin_drag(manipulator.name);
    drag_->on_move = manipulator.grab(place);
  }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const vec2 place = in_pane(*event);
  if (!drag_) {
    const Manipulator* before = hinted();
    const Manipulator* now = manipulator_at(overlay_, *(mouse_ = place));
    const Qt::CursorShape idle = options_.shooting || spot_tool_.field() != nullptr ? Qt::CrossCursor : Qt::ArrowCursor;
    setCursor(now != nullptr ? Qt::OpenHandCursor : idle);
    hint_spent_ = hint_spent_ && now != nullptr;
    if (before != hinted() || overlay_.brush_radius > 0) {
      update();
    }
    return;
  }
  mouse_ = place;
  update();
  drag_->moved = drag_->moved || glm::distance(place, drag_->from) > 3;
  if (!drag_->moved) {
    return;
  }
  const vec2 shift = place - std::exchange(drag_->last, place);
  if (drag_->on_move) {
    return drag_->on_move(place, options_.snapping != event->modifiers().testFlag(Qt::ControlModifier));
  }
  const bool pans = event->modifiers().testFlag(Qt::ShiftModifier) || event->buttons().testFlag(Qt::RightButton);
  if (pans) {
    orbit().pan(shift / static_cast<float>(picture_area().height()));
  } else {
    orbit().turn(shift * 0.35F);
  }
  view_changed();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  const auto drag = std::exchange(drag_, std::nullopt);
  workspace_.end_drag();
  mouse_ = in_pane(*event);
  hint_spent_ = drag && drag->moved;
  if (drag && !drag->moved && !drag->on_move && event->button() == Qt::LeftButton && spot_tool_.field() == nullptr) {
    if (options_.shooting && !options_.exploded) {
      shoot(drag->from);
    } else if (const auto on_click = overlay_.click; !on_click || !on_click(drag->from)) {
      click(drag->from);
    }
  }
  update();
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
  if (const auto add = overlay_.double_click; add && manipulator_at(overlay_, in_pane(*event)) == nullptr) {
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
  if (std::exchange(drag_, std::nullopt)) {
    hint_spent_ = true;
    workspace_.cancel_drag();
  } else if (spot_tool_.field() != nullptr) {
    spot_tool_.choose(nullptr);
  } else {
    workspace_.select({});
  }
}

} // namespace kakera::ui
