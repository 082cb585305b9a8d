#include "document/edits.hpp"
#include "ui/timeline/track_view.hpp"

namespace kakera::ui {
namespace {

using workspace::KeyClock;

double rounded_seconds(double seconds) { return std::round(seconds * 1e4) / 1e4; }

} // namespace

/// Snaps to another clip's cue or the playhead when one is near, and otherwise to a frame.
double TrackView::snapped(double time, Qt::KeyboardModifiers modifiers) const {
  if (snapping_ == modifiers.testFlag(Qt::ControlModifier)) {
    return time;
  }
  std::vector<double> snap_times{0};
  if (!workspace_.playback().playing()) {
    snap_times.push_back(workspace_.playback().time());
  }
  const bool moves_clip = drag_ && drag_->hit.part >= Part::Clip && drag_->hit.part <= Part::ClipEnd;
  for (const Lane& lane : lanes_) {
    // A clip that follows a cue may be moving with the one that is dragged.
    if (lane.clip && (!moves_clip || (lane.address != drag_->lane.address && lane.cue.empty()))) {
      std::ranges::transform(lane.clip->cues, std::back_inserter(snap_times), &authoring::CueTime::time);
    }
  }
  const double nearest =
      std::ranges::min(snap_times, {}, [time](double snap_time) { return std::abs(snap_time - time); });
  const double rate = workspace_.playback().frame_rate();
  return std::abs(nearest - time) * pixels_a_second_ < grab_pixels ? nearest : std::round(time * rate) / rate;
}

void TrackView::drag_by(double shift, Qt::KeyboardModifiers modifiers) {
  const auto& [part, lane_index, index] = drag_->hit;
  const Lane& lane = drag_->lane;
  const auto [first, last] = drag_->key_times;
  if (part == Part::Key) {
    const double from = lane.keys[index];
    move_keys(from, std::max(snapped(from + shift, modifiers), from - std::max(first, 0.0)));
  } else if (part == Part::FirstKeys) {
    scale_keys(last, first, std::max(snapped(first + shift, modifiers), std::min(first, 0.0)));
  } else if (part == Part::LastKeys) {
    scale_keys(first, last, snapped(last + shift, modifiers));
  } else if (part == Part::Hit) {
    const double time = snapped(lane.hits[index] + shift, modifiers) - lane.clip->start;
    workspace_.set_value({lane.address[0], lane.address[1], index}, &HitSettings::time,
                         rounded_seconds(std::clamp(time, 0.0, 3600.0)));
  } else {
    const double edge = part == Part::ClipEnd ? lane.clip->end : lane.clip->start;
    shift = snapped(edge + shift, modifiers) - edge;
    if (lane.shows == Lane::Shows::Animation) {
      drag_animation(shift);
    } else {
      drag_clip(shift);
    }
  }
}

void TrackView::drag_clip(double shift) {
  const Part part = drag_->hit.part;
  const Address& address = drag_->lane.address;
  const Node& effect = *document::find(drag_->scene, address);
  const double start = get(effect, &Timing::start);
  const double duration = drag_->lane.can_trim ? document::duration_of(effect) : 0;
  shift = std::clamp(shift, part == Part::ClipEnd ? -duration : -start, part == Part::ClipStart ? duration : 3600);
  workspace_.edit({}, [&](document::Scene& scene) {
    if (part != Part::ClipEnd) {
      document::set_value(scene, address, &Timing::start, rounded_seconds(start + shift));
    }
    if (part != Part::Clip) {
      document::set_value(scene, address, *document::duration_parameter(effect),
                          rounded_seconds(duration + (part == Part::ClipEnd ? shift : -shift)));
    }
  });
}

void TrackView::drag_animation(double shift) {
  const Part part = drag_->hit.part;
  const Address& address = drag_->lane.address;
  const auto old = settings_of<ModelSettings>(*document::find(drag_->scene, address));
  const double length = old.clip_freezes ? old.clip_length : drag_->lane.clip->end - drag_->lane.clip->start;
  workspace_.edit({}, [&](document::Scene& scene) {
    const auto set_seconds = [&](double ModelSettings::* member, double seconds) {
      document::set_value(scene, address, member, rounded_seconds(std::max(seconds, 0.0)));
    };
    if (part == Part::ClipEnd) {
      document::set_value(scene, address, &ModelSettings::clip_freezes, true);
      set_seconds(&ModelSettings::clip_length, length + shift);
    } else if (part == Part::Clip) {
      set_seconds(&ModelSettings::clip_start, old.clip_start + shift);
    } else {
      // Each pose keeps its time, so the offset grows by what is cut off.
      const double earliest = -std::min(old.clip_start, old.clip_offset / std::max(old.clip_speed, 0.01F));
      shift = std::clamp(shift, earliest, length);
      set_seconds(&ModelSettings::clip_start, old.clip_start + shift);
      set_seconds(&ModelSettings::clip_offset, old.clip_offset + shift * old.clip_speed);
      set_seconds(&ModelSettings::clip_length, old.clip_length - (old.clip_freezes ? shift : 0));
    }
  });
}

void TrackView::move_keys(double from, double to) {
  keys_.selection = change_keys(workspace_, {}, drag_->scene, drag_->keys, [&](TrackKey& key, const KeyClock& clock) {
    key.time += clock.key_time(to) - clock.key_time(from);
  });
}

void TrackView::scale_keys(double pivot, double from, double to) {
  keys_.selection = change_keys(workspace_, {}, drag_->scene, drag_->keys, [&](TrackKey& key, const KeyClock& clock) {
    const double origin = clock.key_time(pivot);
    const double span = clock.key_time(from) - origin;
    // Keys that were scaled to nothing would merge into one.
    const double factor = span != 0 ? std::max((clock.key_time(to) - origin) / span, 0.05) : 1;
    key.time = origin + (key.time - origin) * factor;
  });
}

} // namespace kakera::ui
