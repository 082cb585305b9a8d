#pragma once

#include "render/renderer.hpp"
#include "ui/viewport/orbit.hpp"
#include "ui/viewport/spot_tool.hpp"

namespace kakera::ui {

struct Device {
  QString name;
  float aspect = 0; ///< 0 is the stage's own.
  Insets safe_area; ///< It is in fractions of the device's height.
};

enum class ViewQuality {
  Automatic, ///< Where full pictures would be slow, drafts are drawn while things move.
  Draft,
  Full,
};

/// How the designer has set the viewport up. None of it is saved with the scene.
struct ViewOptions {
  std::vector<Device> devices{{}};
  Tool tool = Tool::Move;
  ViewQuality quality = ViewQuality::Automatic;
  bool snapping = false;
  bool editing_camera = false;
  bool hud = true;
  bool manipulators = true;
  bool ghosts = false;
  bool exploded = false;
  bool compare = false;
  bool shooting = false; ///< A click is a game's hit, and the scene's own hits are left out.
};

/// Shows the workspace's player on one device or several. viewport.cpp draws, and viewport_input.cpp takes the mouse.
class Viewport : public QWidget {
  Q_OBJECT

public:
  using Render = std::function<QImage(const stage::FramePacket&, render::Quality)>;
  Viewport(Workspace& workspace, Render render);

  const ViewOptions& options() const { return options_; }
  void change_options(const std::function<void(ViewOptions&)>& change);

  SpotTool& spot_tool() { return spot_tool_; }

  /// Whether the designer has moved the camera in use away from the stage's.
  bool camera_moved() const;
  void reset_camera();
  /// Makes the present view the stage's camera.
  void keep_camera();
  void frame_selection();

  /// Where the first device's picture is, and what is drawn over it.
  QRect picture_area() const { return screens_.empty() ? rect() : screens_[0].area; }
  const Overlay& overlay() const { return overlay_; }
  /// The handle whose name is shown beside the mouse, or null.
  const Manipulator* hinted() const;
  /// Whether the picture shown is up to date.
  bool drawn() const { return !redraw_.isActive(); }
  /// Whether no finer picture is going to follow it.
  bool refined() const { return drawn() && !refine_.isActive(); }

Q_SIGNALS:
  void camera_changed();

protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  struct Screen {
    QRect area;
    QImage picture;
    std::unique_ptr<stage::Player> player; ///< It is null for the first, which uses the workspace's.
  };
  struct Drag {
    vec2 from;
    vec2 last;
    DragUpdate on_move; ///< It is empty when the drag moves the camera.
    bool moved = false;
  };
  /// The camera that looks at shards while they are held still, in the exploded view or for the spot tool.
  struct CloseUp {
    std::optional<Orbit> orbit;
    float spread = 0; ///< It has framed the shards at this spread. At 0 it has yet to.
    bool moved = false;
  };

  /// Above 0 the shards are held still, this much further from the model's centre.
  float spread() const;
  double shown_time(const stage::Player& player) const;
  stage::Viewing viewing_for(const Device& device, QSize size);
  void frame_close_up(stage::Player& player, stage::Viewing& viewing);
  void refit_close_up();
  void fill_overlay();
  void view_changed();
  void lay_out();
  void redraw();
  void draw_screen(std::size_t index, double scale, render::Quality quality);
  void paint_device(QPainter& painter, std::size_t index) const;
  /// The first device as it stands now. It is empty while there is nothing to show.
  std::optional<Pane> pane();
  vec2 in_pane(const QMouseEvent& event) const;
  Orbit stage_orbit() const;
  /// The camera in use, which from now on counts as moved.
  Orbit& orbit();
  void click(vec2 place);
  void shoot(vec2 place);

  Workspace& workspace_;
  Render render_;
  ViewOptions options_;
  std::vector<Screen> screens_;
  std::optional<Orbit> game_orbit_, editing_orbit_;
  CloseUp close_up_;
  SpotTool spot_tool_{workspace_};
  std::vector<TimedHit> shots_;
  Overlay overlay_;
  std::optional<vec2> mouse_;
  bool hint_spent_ = false; ///< A drag has ended, and the mouse has not left its handle since.
  std::optional<Drag> drag_;
  QString failure_;
  QTimer redraw_, refine_;
  /// This is what a pixel has lately cost, for each quality. Until a full picture has been timed, it is taken to be
  /// slow.
  std::array<double, 2> seconds_per_pixel_{0, HUGE_VAL};
};

} // namespace kakera::ui
