#include "ui/timeline/easing_popup.hpp"
#include "ui/timeline/track_view.hpp"
#include "workspace/keys.hpp"

#include <QApplication>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

namespace kakera::ui {
namespace {

std::vector<std::filesystem::path> sound_files(const QMimeData& data) {
  std::vector<std::filesystem::path> files;
  for (const QUrl& url : data.urls()) {
    if (url.isLocalFile() && importer::is_sound_file(to_path(url.toLocalFile()))) {
      files.push_back(to_path(url.toLocalFile()));
    }
  }
  return files;
}

} // namespace

bool TrackView::event(QEvent* event) {
  if ((event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress) && !drag_) {
    if (const auto command = keys_.command_for(*static_cast<QKeyEvent*>(event))) {
      if (event->type() == QEvent::KeyPress) {
        command();
        viewport()->update();
      }
      event->accept();
      return true;
    }
  }
  return QAbstractScrollArea::event(event);
}

bool TrackView::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::ToolTip) {
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString tip = tip_at(help->pos());
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : theme::tooltip({}, tip), this);
    return true;
  }
  return (event->type() == QEvent::ContextMenu && show_key_menu(static_cast<QContextMenuEvent*>(event)->pos())) ||
         QAbstractScrollArea::viewportEvent(event);
}

bool TrackView::show_key_menu(QPoint place) {
  const HitTest hit = hit_test(place);
  if (!hit.lane || lanes_[*hit.lane].shows != Lane::Shows::Field) {
    return false;
  }
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  keys_.fill_menu(*menu, lanes_[*hit.lane]);
  menu->popup(viewport()->mapToGlobal(place));
  return true;
}

void TrackView::select_at(const HitTest& hit, Qt::KeyboardModifiers modifiers) {
  const Lane lane = lanes_[*hit.lane];
  const bool adds = modifiers.testFlag(Qt::ShiftModifier);
  const bool was_selected = hit.part == Part::Key && is_selected(lane, hit.index);
  if (!adds && !was_selected) {
    keys_.selection.clear();
  }
  if (was_selected && adds) {
    keys_.selection.erase({lane.address, lane.track.field, hit.index});
  } else if (hit.part == Part::Key) {
    keys_.selection.insert({lane.address, lane.track.field, hit.index});
  }
  for (std::size_t key = 0; hit.part == Part::Name && key < lane.keys.size(); ++key) {
    keys_.selection.insert({lane.address, lane.track.field, key});
  }
  Address address = lane.address;
  if (hit.part == Part::Hit) {
    address.push_back(hit.index);
  }
  workspace_.select(address);
  viewport()->update();
}

void TrackView::select_keys_in(QRectF box) {
  keys_.selection = drag_->keys;
  for (std::size_t index = 0; index < lanes_.size(); ++index) {
    const Lane& lane = lanes_[index];
    for (std::size_t key = 0; key < lane.keys.size(); ++key) {
      if (box.adjusted(0, -lane_height / 2.0, 0, lane_height / 2.0)
              .contains(x_of(lane.keys[key]), lane_area(index).center().y())) {
        keys_.selection.insert({lane.address, lane.track.field, key});
      }
    }
  }
  viewport()->update();
}

void TrackView::mousePressEvent(QMouseEvent* event) {
  setFocus();
  HitTest hit = hit_test(event->position());
  const bool left = event->button() == Qt::LeftButton;
  const bool keeps_keys = hit.part >= Part::FirstKeys || (hit.part == Part::BetweenKeys && !left);
  if ((hit.part == Part::Name || hit.part >= Part::BetweenKeys) && !keeps_keys) {
    select_at(hit, event->modifiers());
  }
  if (!left || hit.part == Part::Nothing || hit.part == Part::Name) {
    return;
  }
  const Lane lane = hit.lane ? lanes_[*hit.lane] : Lane();
  if (hit.part == Part::Mute) {
    return workspace_.toggle_enabled(lane.address);
  }
  if (hit.part == Part::Solo) {
    return workspace_.set_solo(lane.address, !workspace_.is_solo(lane.address));
  }
  if (hit.part == Part::Ruler && event->modifiers().testFlag(Qt::ShiftModifier)) {
    hit.part = Part::LoopRange;
    workspace_.playback().set_loop_range({});
  }
  drag_ = {hit, event->position(), event->position(), lane, workspace_.scene(), keys_.selection, selected_times()};
  if (hit.part == Part::Ruler) {
    workspace_.playback().set_playing(false);
    mouseMoveEvent(event);
  }
}

void TrackView::mouseDoubleClickEvent(QMouseEvent* event) {
  const HitTest hit = hit_test(event->position());
  if (hit.part != Part::BetweenKeys || event->button() != Qt::LeftButton) {
    return mousePressEvent(event);
  }
  const Lane lane = lanes_[*hit.lane];
  const double time = workspace::KeyClock(workspace_, lane.address, lane.cue)
                          .key_time(std::max(snapped(time_at(event->position().x()), event->modifiers()), 0.0));
  workspace_.edit(tr("Set Key"), [&](document::Scene& scene) {
    const Node& node = *document::find(scene, lane.address);
    const Parameter& parameter = *document::kind_of(node).find(lane.track.field);
    workspace::set_key(scene, lane.address, parameter, time, workspace::value_at(node, parameter, time));
  });
}

void TrackView::mouseMoveEvent(QMouseEvent* event) {
  if (!drag_) {
    const Part part = hit_test(event->position()).part;
    viewport()->setCursor(part == Part::ClipStart || part == Part::ClipEnd || part >= Part::FirstKeys
                              ? Qt::SizeHorCursor
                              : (part >= Part::Clip ? Qt::OpenHandCursor : Qt::ArrowCursor));
    return;
  }
  drag_->to = event->position();
  const Part part = drag_->hit.part;
  const double time = time_at(drag_->to.x());
  if (part == Part::Ruler) {
    const double rate = workspace_.playback().frame_rate();
    return workspace_.playback().seek(in_frames_ ? std::round(time * rate) / rate : time);
  }
  if (!drag_->moved && std::abs(drag_->to.x() - drag_->from.x()) < 3) {
    return;
  }
  const bool begins = !std::exchange(drag_->moved, true);
  if (part == Part::BetweenKeys) {
    return select_keys_in(QRectF(drag_->from, drag_->to).normalized());
  }
  if (part == Part::LoopRange) {
    const double other = snapped(time_at(drag_->from.x()), event->modifiers());
    const double end = snapped(time, event->modifiers());
    return workspace_.playback().set_loop_range(
        workspace::TimeRange{std::max(std::min(other, end), 0.0), std::max(other, end)});
  }
  if (begins) {
    const std::map<Part, QString> labels{{Part::Clip, tr("Move Clip")},     {Part::ClipStart, tr("Trim Clip")},
                                         {Part::ClipEnd, tr("Trim Clip")},  {Part::Hit, tr("Move Hit")},
                                         {Part::Key, tr("Move Keys")},      {Part::FirstKeys, tr("Scale Keys")},
                                         {Part::LastKeys, tr("Scale Keys")}};
    workspace_.begin_drag(labels.at(part));
  }
  drag_by(time - time_at(drag_->from.x()), event->modifiers());
  viewport()->update();
}

void TrackView::click(const Drag& press, Qt::KeyboardModifiers modifiers) {
  const auto& [part, lane_index, index] = press.hit;
  const Lane& lane = press.lane;
  if ((part == Part::Key || part == Part::Hit) && !modifiers.testFlag(Qt::ShiftModifier)) {
    workspace_.playback().set_playing(false);
    workspace_.playback().seek(part == Part::Key ? lane.keys[index] : lane.hits[index]);
  } else if (part == Part::BetweenKeys && index > 0 && index < lane.keys.size() &&
             workspace::has_tracks(*document::find(press.scene, lane.address))) {
    // A second click, which adds a key instead, changes the scene before this opens.
    const auto open = [this, press, key = workspace::KeyPlace{lane.address, lane.track.field, index - 1}] {
      if (!drag_ && workspace_.scene() == press.scene) {
        show_easing_popup(*this, workspace_, key, viewport()->mapToGlobal(press.from.toPoint()));
      }
    };
    QTimer::singleShot(std::min(QApplication::doubleClickInterval(), 250), this, open);
  }
}

void TrackView::mouseReleaseEvent(QMouseEvent* event) {
  if (const auto drag = std::exchange(drag_, std::nullopt); drag && !drag->moved) {
    click(*drag, event->modifiers());
  }
  workspace_.end_drag();
  refresh();
}

void TrackView::wheelEvent(QWheelEvent* event) {
  if (!event->modifiers().testFlag(Qt::ControlModifier)) {
    return QAbstractScrollArea::wheelEvent(event);
  }
  const double time = time_at(event->position().x());
  fitting_ = false;
  pixels_a_second_ = std::clamp(pixels_a_second_ * std::pow(1.002, event->angleDelta().y()), 0.1, 20000.0);
  refresh();
  horizontalScrollBar()->setValue(horizontalScrollBar()->value() +
                                  static_cast<int>(x_of(time) - event->position().x()));
}

workspace::SoundPlace TrackView::sound_place_at(QPointF place) const {
  const HitTest hit = hit_test(place);
  const Address address = hit.lane ? lanes_[*hit.lane].address : workspace_.selection();
  if (const stage::TimelineEvent* event = event_at(place)) {
    return {address, event->name, event->time};
  }
  if (hit.lane && lanes_[*hit.lane].kind == kinds::event && lanes_[*hit.lane].clip) {
    return {address, document::find(workspace_.scene(), address)->name, lanes_[*hit.lane].clip->start};
  }
  const double time = place.x() < names_width ? workspace_.playback().time() : snapped(time_at(place.x()), {});
  // Only a drop on a sound's own lane adds takes to it.
  return {hit.lane || address.empty() ? address : Address{address[0]}, {}, std::max(time, 0.0)};
}

void TrackView::dragEnterEvent(QDragEnterEvent* event) {
  // Other files are left to the window.
  event->setAccepted(!sound_files(*event->mimeData()).empty());
}

void TrackView::dragMoveEvent(QDragMoveEvent* event) {
  hovering_sound_ = event->position();
  viewport()->update();
}

void TrackView::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
  hovering_sound_.reset();
  viewport()->update();
}

void TrackView::dropEvent(QDropEvent* event) {
  dragLeaveEvent(nullptr);
  if (const auto files = sound_files(*event->mimeData()); !files.empty()) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    workspace::add_sounds(workspace_, sound_place_at(event->position()), files);
  }
}

} // namespace kakera::ui
