#pragma once

#include "ui/viewport/viewport.hpp"
#include "workspace/job.hpp"

namespace kakera::ui {

struct Variation {
  QString label;
  document::Scene scene;
};

/// Bakes up to nine scenes in the background, and plays them side by side at the playhead.
class VariationGrid : public QWidget {
public:
  static constexpr int side = 3;
  static constexpr int capacity = side * side;

  /// `take` gets the index of the variation that is clicked, or whose number is typed.
  VariationGrid(Workspace& workspace, const Viewport& viewport, Viewport::Render render,
                std::function<void(std::size_t)> take);

  /// With none, it rests and holds nothing.
  void set_variations(std::vector<Variation> variations);
  const Variation& variation(std::size_t index) const { return tiles_[index].variation; }
  QRect tile_area(std::size_t index) const;
  /// Whether a bake or a drawing is under way.
  bool busy() const { return job_.running() || (redraw_.isActive() && !workspace_.playback().playing()); }

protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  struct Tile {
    Variation variation;
    std::shared_ptr<stage::Player> player;
    QImage picture;
    QString problem;
    bool baked = false;
    bool draft = false;
  };

  void bake_next();
  void redraw();
  stage::Viewing viewing(double scale) const;
  std::optional<std::size_t> tile_at(QPoint place) const;

  Workspace& workspace_;
  const Viewport& viewport_;
  Viewport::Render render_;
  std::function<void(std::size_t)> take_;
  std::vector<Tile> tiles_;
  std::optional<std::size_t> hovered_;
  QTimer redraw_, refine_;
  bake::Baker baker_;  ///< It is not the preview's, whose cache nine more scenes would empty.
  workspace::Job job_; ///< It comes last, so that its work stops before the baker goes.
};

} // namespace kakera::ui
