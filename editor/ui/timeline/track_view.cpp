#include "ui/timeline/track_view.hpp"

#include <QScrollBar>

namespace kakera::ui {
namespace {

constexpr int margin = 16;

} // namespace

TrackView::TrackView(Workspace& workspace) : workspace_(workspace), keys_(workspace) {
  setObjectName("tracks");
  setFrameShape(NoFrame);
  setMinimumHeight(ruler_height + 2 * lane_height);
  viewport()->setMouseTracking(true);
  setAcceptDrops(true);
  connect(&workspace, &Workspace::baked_changed, this, [this] {
    stage::Player* player = workspace_.player();
    events_ = player != nullptr ? player->events_until(player->duration()) : std::vector<stage::TimelineEvent>();
    refresh();
  });
  connect(&workspace, &Workspace::scene_changed, this, &TrackView::refresh);
  connect(&workspace, &Workspace::scene_replaced, this, [this] {
    fitting_ = true;
    events_.clear();
    keys_.selection.clear();
    waveforms_.clear();
  });
  const auto repaint = [this] { viewport()->update(); };
  connect(&workspace, &Workspace::selection_changed, this, &TrackView::show_selected_lane);
  connect(&workspace, &Workspace::solo_changed, this, repaint);
  connect(&workspace.playback(), &workspace::Playback::time_changed, this, repaint);
  connect(&workspace.playback(), &workspace::Playback::changed, this, repaint);
}

void TrackView::set_in_frames(bool frames) {
  in_frames_ = frames;
  viewport()->update();
}

void TrackView::zoom_to_fit() {
  fitting_ = true;
  refresh();
}

void TrackView::refresh() {
  lanes_ = list_lanes(workspace_, events_);
  keys_.keep_within(lanes_);
  const double span = std::max(workspace_.playback().duration(), 1.0) * 1.12;
  const int room = std::max(viewport()->width() - names_width - margin, 50);
  if (fitting_ && !drag_) {
    pixels_a_second_ = room / span;
  }
  horizontalScrollBar()->setRange(0, fitting_ ? 0
                                              : static_cast<int>(std::clamp(span * pixels_a_second_ - room, 0.0, 1e9)));
  horizontalScrollBar()->setPageStep(room);
  verticalScrollBar()->setRange(0, static_cast<int>(lanes_.size()) * lane_height + ruler_height - viewport()->height());
  verticalScrollBar()->setPageStep(viewport()->height());
  verticalScrollBar()->setSingleStep(lane_height / 2);
  viewport()->update();
}

void TrackView::resizeEvent(QResizeEvent* /*event*/) { refresh(); }

double TrackView::x_of(double time) const {
  return names_width + margin + time * pixels_a_second_ - horizontalScrollBar()->value();
}
double TrackView::time_at(double x) const { return (x - x_of(0)) / pixels_a_second_; }

QRectF TrackView::lane_area(std::size_t lane) const {
  return QRect(0, ruler_height + static_cast<int>(lane) * lane_height - verticalScrollBar()->value(),
               viewport()->width(), lane_height);
}

QRectF TrackView::clip_area(std::size_t lane) const {
  const auto& clip = lanes_[lane].clip;
  if (!clip) {
    return {};
  }
  const double end = clip->endless && !lanes_[lane].can_trim ? viewport()->width() + 10 : x_of(clip->end);
  return {x_of(clip->start), lane_area(lane).top() + 3, std::max(end - x_of(clip->start), 12.0), lane_height - 6};
}

QRectF TrackView::clip_area(const Address& address) const {
  const auto lane =
      std::ranges::find_if(lanes_, [&](const Lane& each) { return each.address == address && each.clip; });
  return lane == lanes_.end() ? QRectF() : clip_area(lane - lanes_.begin());
}

void TrackView::show_selected_lane() {
  const auto lane = std::ranges::find(lanes_, workspace_.selection(), &Lane::address);
  // A lane that was clicked must stay under the pointer.
  if (lane != lanes_.end() && !hasFocus()) {
    const QRect area = lane_area(lane - lanes_.begin()).toRect();
    const int shift = std::min(area.top() - ruler_height, std::max(area.bottom() + 1 - viewport()->height(), 0));
    verticalScrollBar()->setValue(verticalScrollBar()->value() + shift);
  }
  viewport()->update();
}

bool TrackView::is_selected(const Lane& lane, std::size_t key) const {
  return keys_.selection.contains({lane.address, lane.track.field, key});
}

workspace::TimeRange TrackView::selected_times() const {
  workspace::TimeRange times{HUGE_VAL, -HUGE_VAL};
  for (const Lane& lane : lanes_) {
    for (std::size_t key = 0; key < lane.keys.size(); ++key) {
      if (is_selected(lane, key)) {
        times = {std::min(times.start, lane.keys[key]), std::max(times.end, lane.keys[key])};
      }
    }
  }
  return times;
}

QRectF TrackView::selection_area() const {
  const auto [first, last] = selected_times();
  QRectF area;
  for (std::size_t index = 0; last - first > 1e-3 && index < lanes_.size(); ++index) {
    const Lane& lane = lanes_[index];
    const auto next = keys_.selection.lower_bound({lane.address, lane.track.field});
    if (next != keys_.selection.end() && next->address == lane.address && next->field == lane.track.field) {
      area |=
          QRectF(x_of(first), lane_area(index).top(), x_of(last) - x_of(first), lane_height).adjusted(-11, 2, 11, -2);
    }
  }
  return area;
}

TrackView::HitTest TrackView::hit_test(QPointF place) const {
  const auto index = static_cast<std::size_t>(std::max((place.y() - lane_area(0).top()) / lane_height, 0.0));
  if (place.y() < ruler_height || index >= lanes_.size()) {
    return {place.x() < names_width ? Part::Nothing : Part::Ruler};
  }
  const Lane& lane = lanes_[index];
  if (place.x() < names_width) {
    const double from_right = lane.can_mute ? names_width - place.x() : HUGE_VAL;
    return {from_right < 26 ? Part::Solo : (from_right < 48 ? Part::Mute : Part::Name), index};
  }
  const auto distance = [&](double time) { return std::abs(x_of(time) - place.x()); };
  const auto& marks = lane.keys.empty() ? lane.hits : lane.keys;
  if (const auto mark = std::ranges::min_element(marks, {}, distance);
      mark != marks.end() && distance(*mark) < grab_pixels) {
    return {lane.keys.empty() ? Part::Hit : Part::Key, index, static_cast<std::size_t>(mark - marks.begin())};
  }
  if (lane.shows == Lane::Shows::Field) {
    const QRectF frame = selection_area();
    if (frame.adjusted(-4, -2, 4, 2).contains(place) && !frame.adjusted(5, -2, -5, 2).contains(place) &&
        !frame.isEmpty()) {
      return {place.x() < frame.center().x() ? Part::FirstKeys : Part::LastKeys, index};
    }
    const auto next = std::ranges::upper_bound(lane.keys, time_at(place.x()));
    return {Part::BetweenKeys, index, static_cast<std::size_t>(next - lane.keys.begin())};
  }
  const QRectF clip = clip_area(index);
  if (lane.can_trim && lane.clip && std::abs(place.x() - clip.right()) < grab_pixels) {
    return {Part::ClipEnd, index};
  }
  if (lane.can_trim && clip.width() > 4 * grab_pixels && std::abs(place.x() - clip.left()) < grab_pixels) {
    return {Part::ClipStart, index};
  }
  return {place.x() >= clip.left() && place.x() <= clip.right() ? Part::Clip : Part::Ruler, index};
}

const stage::TimelineEvent* TrackView::event_at(QPointF place) const {
  const HitTest hit = hit_test(place);
  if (!hit.lane || hit.part != Part::Ruler) {
    return nullptr;
  }
  // The ticks of landings are everywhere, so another event that is near comes first.
  const auto distance = [&](const stage::TimelineEvent& event) {
    const double pixels = std::abs(x_of(event.time) - place.x());
    return std::tuple(pixels >= grab_pixels, event.name == "landed", pixels);
  };
  const auto& events = lanes_[*hit.lane].events;
  const auto nearest = std::ranges::min_element(events, {}, distance);
  return nearest != events.end() && !std::get<0>(distance(*nearest)) ? &*nearest : nullptr;
}

QString TrackView::tip_at(QPointF place) const {
  if (const stage::TimelineEvent* event = event_at(place)) {
    return tr("The event \"%1\" at %2 s, with the value %3. Drop a sound on it.")
        .arg(to_qt(event->name), QLocale().toString(event->time, 'f', 2), QLocale().toString(event->value));
  }
  const HitTest hit = hit_test(place);
  switch (hit.part) {
  case Part::Mute:
    return tr("Mute");
  case Part::Solo:
    return tr("Solo: preview only this");
  case Part::Ruler:
    return tr("Drag to scrub. Shift+drag sets a loop range, and Shift+click clears it. Ctrl+wheel zooms.");
  case Part::Hit:
    return tr("A hit. Drag it to another time.");
  case Part::Key:
    return tr("A key. Drag it to another time, Shift+click to select more, or right-click for its easing.");
  case Part::FirstKeys:
  case Part::LastKeys:
    return tr("Drag to scale the selected keys in time.");
  case Part::BetweenKeys:
    return tr("Click the line between two keys to edit its curve. Drag to select keys, or double-click to add one.");
  case Part::Clip:
  case Part::ClipStart:
  case Part::ClipEnd:
    break;
  default:
    return {};
  }
  const Lane& lane = lanes_[*hit.lane];
  QStringList cues;
  for (const authoring::CueTime& cue : lane.clip->cues) {
    cues << tr("%1 at %L2 s").arg(to_qt(cue.name)).arg(cue.time, 0, 'f', 2);
  }
  return cues.join(", ") + ".\n" +
         (lane.shows == Lane::Shows::Animation
              ? tr("Drag to move it, drag its start for an offset, or drag its end to freeze it there.")
              : tr("Drag to move it, or drag an end to trim it. Hold Ctrl to toggle snapping."));
}

} // namespace kakera::ui
