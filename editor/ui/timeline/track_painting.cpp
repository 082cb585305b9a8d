#include "ui/timeline/track_view.hpp"

#include <QPainter>
#include <QPainterPath>

namespace kakera::ui {
namespace {

void draw_diamond(QPainter& painter, QPointF center, double size, const QColor& color) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawPolygon(QPolygonF({{0, -size}, {size, 0}, {0, size}, {-size, 0}}).translated(center));
}

QColor color_of(const Lane& lane) { return lane.enabled ? kind_color(lane.kind) : theme::faint; }

/// The way from a key to the next, between the foot of the box and its top.
QPainterPath easing_path(const TrackKey& key, QRectF box, bool falls) {
  const KeyTrack track{.keys = {{0, glm::vec4(falls ? 1 : 0), key.easing, key.curve}, {1, glm::vec4(falls ? 0 : 1)}}};
  constexpr int steps = 48;
  QPainterPath path(falls ? box.topLeft() : box.bottomLeft());
  for (int step = 1; step <= steps; ++step) {
    const double t = 1.0 * step / steps;
    path.lineTo(box.left() + t * box.width(), box.bottom() - track(t).x * box.height());
  }
  return path;
}

/// The least of 1, 2, 5, 10, 20 ... that is at least `least`.
double round_step(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  return decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
}

} // namespace

void TrackView::paint_ruler(QPainter& painter) const {
  const int right = viewport()->width();
  painter.fillRect(0, 0, right, ruler_height, theme::panel);
  const workspace::Playback& playback = workspace_.playback();
  if (const auto range = playback.loop_range()) {
    painter.fillRect(QRectF(QPointF(x_of(range->start), 0), QPointF(x_of(range->end), ruler_height)),
                     theme::accent_fill);
  }
  const double unit = in_frames_ ? 1.0 / playback.frame_rate() : 1;
  const double step = std::max(round_step(56 / (pixels_a_second_ * unit)), in_frames_ ? 1 : 0.001);
  for (auto mark = std::max<std::int64_t>(std::llround(time_at(names_width) / unit / step) - 1, 0);
       x_of(mark * step * unit) < right; ++mark) {
    const double x = std::round(x_of(mark * step * unit));
    painter.fillRect(QRectF(x, 6, 1, ruler_height - 6), theme::hover);
    painter.fillRect(QRectF(x, ruler_height, 1, viewport()->height()), theme::with_alpha(theme::text, 10));
    painter.setPen(theme::muted);
    painter.drawText(QPointF(x + 5, 16), QLocale().toString(mark * step));
  }
}

void TrackView::paint_clip(QPainter& painter, std::size_t index) const {
  const Lane& lane = lanes_[index];
  const QRectF area = clip_area(index);
  const QColor color = color_of(lane);
  if (const auto cue = find_cue(lanes_, lane.cue)) {
    const QPointF from(x_of(cue->second), lane_area(cue->first).center().y());
    const QPointF to(area.left(), area.center().y());
    QPainterPath link(from);
    link.cubicTo({from.x() - 8, to.y()}, {from.x() - 8, to.y()}, to);
    painter.strokePath(link, QPen(theme::with_alpha(color, 200), 1.2));
  }
  // A cue before the start is where a changing look or glowing cracks begin.
  if (const double lead_in = x_of(std::ranges::min(lane.clip->cues, {}, &authoring::CueTime::time).time);
      lead_in < area.left() - 1) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::with_alpha(color, 60));
    painter.drawPolygon(QPolygonF({{lead_in, area.bottom()}, area.bottomLeft(), area.topLeft()}));
  }
  if (lane.clip->endless) {
    painter.fillRect(QRectF(area.right(), area.top() + 6, viewport()->width(), area.height() - 12),
                     theme::with_alpha(color, 36));
  }
  const bool selected = lane.address == workspace_.selection();
  painter.setPen(selected ? QPen(theme::text, 1.2) : QPen(theme::with_alpha(color, 150), 1));
  painter.setBrush(theme::with_alpha(color, lane.plays.empty() ? (selected ? 120 : 72) : 24));
  painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
  paint_plays(painter, index);
  // The label keeps clear of the hits.
  const double left = lane.hits.empty() ? area.left() + 7 : x_of(std::ranges::max(lane.hits)) + 10;
  const bool fits = left + painter.fontMetrics().horizontalAdvance(lane.label) + 7 <
                    (lane.plays.empty() ? area.right() : x_of(lane.plays[0].time));
  for (const authoring::CueTime& cue : std::span(lane.clip->cues).subspan(2)) {
    draw_diamond(painter, {x_of(cue.time), area.bottom() - 1}, 3.5, color.lighter(130));
  }
  painter.setPen(lane.enabled ? theme::text : theme::muted);
  painter.drawText(QPointF(fits ? left : area.right() + 6, area.center().y() + 4), lane.label);
}

void TrackView::paint_plays(QPainter& painter, std::size_t index) const {
  std::vector<float> peaks(lanes_[index].plays.empty() ? 0 : viewport()->width());
  for (const Play& play : lanes_[index].plays) {
    const auto pixel = [&](double time) { return static_cast<int>(std::clamp<double>(x_of(time), 0, peaks.size())); };
    for (int x = pixel(play.time); x < pixel(play.end()); ++x) {
      const double from = (time_at(x) - play.time) * play.pitch;
      peaks[x] =
          std::max(peaks[x], play.volume * waveforms_.peak(*play.sound, from, from + play.pitch / pixels_a_second_));
    }
  }
  const double middle = lane_area(index).center().y();
  for (std::size_t x = 0; x < peaks.size(); ++x) {
    // The root lets quiet sounds show in a lane this low.
    if (const double height = std::sqrt(std::min(peaks[x], 1.0F)) * (lane_height - 6); height > 0) {
      painter.fillRect(QRectF(x, middle - height / 2, 1, height), color_of(lanes_[index]));
    }
  }
}

void TrackView::paint_keys(QPainter& painter, std::size_t index) const {
  const Lane& lane = lanes_[index];
  const double middle = lane_area(index).center().y();
  const QColor color = lane.enabled ? theme::warning : theme::faint;
  if (const auto cue = find_cue(lanes_, lane.cue)) {
    painter.setPen(QPen(theme::with_alpha(color, 120), 1, Qt::DotLine));
    painter.drawLine(QLineF(x_of(cue->second), middle, x_of(cue->second), lane_area(cue->first).center().y()));
  }
  for (std::size_t key = 0; key + 1 < lane.keys.size(); ++key) {
    const QRectF between(QPointF(x_of(lane.keys[key]), middle - 6), QPointF(x_of(lane.keys[key + 1]), middle + 6));
    const bool changes = lane.track.keys[key].value != lane.track.keys[key + 1].value;
    painter.fillRect(between, theme::with_alpha(color, changes ? 34 : 14));
    if (changes && between.width() > 22) {
      const glm::vec4 change = lane.track.keys[key + 1].value - lane.track.keys[key].value;
      painter.strokePath(
          easing_path(lane.track.keys[key], between.adjusted(6, 1, -6, -1), glm::dot(change, glm::vec4(1)) < 0),
          QPen(theme::with_alpha(color, 190), 1));
    }
  }
  for (std::size_t key = 0; key < lane.keys.size(); ++key) {
    const bool selected = is_selected(lane, key);
    draw_diamond(painter, {x_of(lane.keys[key]), middle}, selected ? 6 : 5, selected ? theme::text : color);
  }
}

void TrackView::paint_marks(QPainter& painter) const {
  painter.setPen(theme::with_alpha(theme::accent, 170));
  painter.setBrush(theme::with_alpha(theme::accent, 22));
  if (drag_ && drag_->moved && drag_->hit.part == Part::BetweenKeys) {
    painter.drawRect(QRectF(drag_->from, drag_->to).normalized());
  } else if (const QRectF frame = selection_area(); !frame.isEmpty()) {
    painter.drawRoundedRect(frame, 3, 3);
    for (const double x : {frame.left(), frame.right()}) {
      painter.fillRect(QRectF(x - 1.5, frame.top() + 3, 3, frame.height() - 6), theme::accent);
    }
  }
  if (hovering_sound_) {
    const workspace::SoundPlace place = sound_place_at(*hovering_sound_);
    const bool is_take = document::find(workspace_.scene(), place.address)->kind == kinds::sound;
    const double x = is_take ? hovering_sound_->x() : x_of(place.time);
    painter.fillRect(QRectF(x - 1, 0, 2, height()), kind_color(kinds::sound));
    painter.setPen(theme::text);
    painter.drawText(QPointF(x + 8, std::max(hovering_sound_->y() - 10, ruler_height + 12.0)),
                     is_take ? tr("Add as a take")
                             : (place.event.empty() ? tr("Play here") : tr("Play on \"%1\"").arg(to_qt(place.event))));
  }
}

void TrackView::paint_lane(QPainter& painter, std::size_t index) const {
  const Lane& lane = lanes_[index];
  const QRectF area = lane_area(index);
  if (lane.depth == 0) {
    painter.fillRect(area, theme::with_alpha(theme::raised, 90));
  }
  double last_x = -10;
  for (const stage::TimelineEvent& event : lane.events) {
    // Landings come by the hundred, so they are only ticks.
    if (const double x = x_of(event.time); event.name != "landed") {
      draw_diamond(painter, {x, area.center().y()}, 4, kind_color(kinds::event));
    } else if (x > last_x + 2) {
      painter.fillRect(QRectF(last_x = x, area.center().y() - 3, 1, 6),
                       theme::with_alpha(kind_color(kinds::event), 150));
    }
  }
  if (lane.clip) {
    paint_clip(painter, index);
  }
  if (!lane.keys.empty()) {
    paint_keys(painter, index);
  }
  for (const double hit : lane.hits) {
    draw_diamond(painter, {x_of(hit), area.center().y()}, 5, theme::warning);
  }
}

void TrackView::paint_name(QPainter& painter, std::size_t index) const {
  const Lane& lane = lanes_[index];
  const QRect area(0, static_cast<int>(lane_area(index).top()), names_width, lane_height);
  const bool is_node = lane.shows == Lane::Shows::Node;
  if (lane.address == workspace_.selection()) {
    painter.fillRect(area, theme::with_alpha(theme::accent_fill, is_node ? 255 : 90));
  }
  const auto draw_icon = [&](const QString& name, int x, const QColor& color) {
    theme::icon(name, color).paint(&painter, x, area.top() + 5, 14, 14);
  };
  const int left = 10 + 16 * lane.depth;
  draw_icon(is_node ? to_qt(lane.kind) : (lane.keys.empty() ? "play" : "key"), left,
            is_node ? color_of(lane) : theme::faint);
  painter.setPen(lane.enabled ? (is_node ? theme::text : theme::muted) : theme::faint);
  const QRect text = area.adjusted(left + 20, 0, lane.can_mute ? -50 : -6, 0);
  painter.drawText(text, Qt::AlignVCenter, painter.fontMetrics().elidedText(lane.name, Qt::ElideRight, text.width()));
  if (lane.can_mute) {
    draw_icon(lane.enabled ? "eye" : "eye-off", names_width - 44, theme::faint);
    draw_icon("solo", names_width - 22, workspace_.is_solo(lane.address) ? theme::warning : theme::faint);
  }
}

void TrackView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(viewport());
  const QRect all = viewport()->rect();
  painter.fillRect(all, theme::sunken);
  paint_ruler(painter);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setClipRect(all.adjusted(names_width, ruler_height, 0, 0));
  for (std::size_t index = 0; index < lanes_.size(); ++index) {
    if (lane_area(index).intersects(all) || !lanes_[index].cue.empty()) {
      paint_lane(painter, index);
    }
  }
  paint_marks(painter);

  painter.setClipRect(all.adjusted(names_width, 0, 0, 0));
  const double x = std::round(x_of(workspace_.playback().time()));
  painter.fillRect(QRectF(x - 0.5, 10, 2, all.height()), theme::accent);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::accent);
  painter.drawPolygon(QPolygonF({{-5, 8}, {6, 8}, {6, 16}, {0.5, 22}, {-5, 16}}).translated(x, 0));

  painter.setClipping(false);
  painter.fillRect(0, 0, names_width, all.height(), theme::panel);
  painter.setClipRect(all.adjusted(0, ruler_height, 0, 0));
  for (std::size_t index = 0; index < lanes_.size(); ++index) {
    paint_name(painter, index);
  }
}

} // namespace kakera::ui
