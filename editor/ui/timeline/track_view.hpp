#pragma once

#include "ui/timeline/key_commands.hpp"
#include "ui/timeline/waveforms.hpp"
#include "workspace/sounds.hpp"

#include <QAbstractScrollArea>

namespace kakera::ui {

/// The ruler and the lanes. track_view.cpp lays them out, track_input.cpp handles the mouse, the keyboard and drops,
/// track_dragging.cpp makes the edits of a drag, and track_painting.cpp draws.
class TrackView : public QAbstractScrollArea {
public:
  explicit TrackView(Workspace& workspace);

  void set_in_frames(bool frames);
  void set_snapping(bool snapping) { snapping_ = snapping; }
  void zoom_to_fit();

  double x_of(double time) const;
  std::span<const Lane> lanes() const { return lanes_; }
  QRectF lane_area(std::size_t lane) const;
  /// It is empty for an effect that has no clip yet. For a model it is that of its animation.
  QRectF clip_area(const Address& address) const;
  /// The frame whose sides scale the selected keys in time. It is empty unless they have different times.
  QRectF selection_area() const;

  static constexpr int names_width = 190;
  static constexpr int ruler_height = 24;
  static constexpr int lane_height = 24;

protected:
  bool event(QEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragMoveEvent(QDragMoveEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  /// Dragging one from Clip on makes an edit.
  enum class Part {
    Nothing,
    Ruler,
    LoopRange,
    Name,
    Mute,
    Solo,
    BetweenKeys,
    Clip,
    ClipStart,
    ClipEnd,
    Hit,
    Key,
    FirstKeys,
    LastKeys
  };
  struct HitTest {
    Part part = Part::Nothing;
    std::optional<std::size_t> lane;
    std::size_t index = 0; ///< Of the hit or the key. Between keys, it is that of the next.
  };
  struct Drag {
    HitTest hit;
    QPointF from;
    QPointF to;
    Lane lane;
    /// These three are as they were at the press.
    document::Scene scene;
    workspace::KeySelection keys;
    workspace::TimeRange key_times;
    bool moved = false;
  };

  static constexpr double grab_pixels = 6;

  void refresh();
  void show_selected_lane();
  double time_at(double x) const;
  QRectF clip_area(std::size_t lane) const;
  bool is_selected(const Lane& lane, std::size_t key) const;
  workspace::TimeRange selected_times() const;
  HitTest hit_test(QPointF place) const;
  /// The event that is drawn there, or null.
  const stage::TimelineEvent* event_at(QPointF place) const;
  QString tip_at(QPointF place) const;

  void select_at(const HitTest& hit, Qt::KeyboardModifiers modifiers);
  void select_keys_in(QRectF box);
  void click(const Drag& press, Qt::KeyboardModifiers modifiers);
  bool show_key_menu(QPoint place);
  workspace::SoundPlace sound_place_at(QPointF place) const;

  double snapped(double time, Qt::KeyboardModifiers modifiers) const;
  void drag_by(double shift, Qt::KeyboardModifiers modifiers);
  void drag_clip(double shift);
  void drag_animation(double shift);
  void move_keys(double from, double to);
  void scale_keys(double pivot, double from, double to);

  void paint_ruler(QPainter& painter) const;
  void paint_lane(QPainter& painter, std::size_t index) const;
  void paint_clip(QPainter& painter, std::size_t index) const;
  void paint_plays(QPainter& painter, std::size_t index) const;
  void paint_keys(QPainter& painter, std::size_t index) const;
  void paint_marks(QPainter& painter) const;
  void paint_name(QPainter& painter, std::size_t index) const;

  Workspace& workspace_;
  std::vector<stage::TimelineEvent> events_;
  std::vector<Lane> lanes_;
  KeyCommands keys_;
  mutable Waveforms waveforms_;
  double pixels_a_second_ = 100;
  bool fitting_ = true; ///< The zoom follows the duration, until the designer zooms.
  bool in_frames_ = false;
  bool snapping_ = true;
  std::optional<Drag> drag_;
  std::optional<QPointF> hovering_sound_;
};

} // namespace kakera::ui
