#include "ui/viewport/variation_grid.hpp"

#include "platform/error.hpp"
#include "ui/viewport/overlay_painting.hpp"

#include <QMouseEvent>
#include <QPainter>

namespace kakera::ui {
namespace {

constexpr int cell_gap = 6;

} // namespace

VariationGrid::VariationGrid(Workspace& workspace, const Viewport& viewport, Viewport::Render render,
                             std::function<void(std::size_t)> take)
    : workspace_(workspace), viewport_(viewport), render_(std::move(render)), take_(std::move(take)),
      baker_(workspace.library()) {
  setObjectName("variations");
  setMouseTracking(true);
  setFocusPolicy(Qt::ClickFocus);
  setStatusTip(tr("Click a variation, or type its number, to take it. Escape takes none."));
  redraw_.setSingleShot(true);
  refine_.setSingleShot(true);
  refine_.setInterval(220);
  connect(&redraw_, &QTimer::timeout, this, &VariationGrid::redraw);
  connect(&refine_, &QTimer::timeout, this, &VariationGrid::redraw);
  connect(&job_, &workspace::Job::failed, &workspace, &Workspace::failed);
  const auto later = [this] {
    if (!tiles_.empty()) {
      redraw_.start();
    }
  };
  connect(&workspace.playback(), &workspace::Playback::time_changed, this, later);
  connect(&workspace.playback(), &workspace::Playback::changed, this, later);
  connect(&viewport, &Viewport::camera_changed, this, later);
}

void VariationGrid::set_variations(std::vector<Variation> variations) {
  job_.cancel();
  tiles_.resize(std::min<std::size_t>(variations.size(), capacity));
  for (std::size_t index = 0; index < tiles_.size(); ++index) {
    // The old picture stays, dimmed, until the new one is baked.
    tiles_[index] = {.variation = std::move(variations[index]), .picture = tiles_[index].picture};
  }
  hovered_.reset();
  bake_next();
  update();
}

/// All are drafted first, so that they move soon. The full bakes follow, since that is what a click gets.
void VariationGrid::bake_next() {
  auto tile = std::ranges::find(tiles_, false, &Tile::baked);
  const bool allow_draft = tile != tiles_.end();
  tile = allow_draft ? tile : std::ranges::find(tiles_, true, &Tile::draft);
  if (tile == tiles_.end()) {
    return;
  }
  job_.start({},
             [this, index = tile - tiles_.begin(), scene = tile->variation.scene, allow_draft,
              viewing = viewing(1)](const Task& task) -> workspace::Job::Finish {
               const bake::Baked baked = baker_.bake(scene, {.allow_draft = allow_draft}, task);
               const auto player = baked.playable ? std::make_shared<stage::Player>(baked.playable, viewing) : nullptr;
               const QString problem = player || baked.problems.empty() ? QString() : to_qt(baked.problems[0].message);
               return [this, index, player, problem, draft = baked.draft && allow_draft] {
                 Tile& done = tiles_[index];
                 done = {std::move(done.variation), player, player ? done.picture : QImage(), problem, true, draft};
                 bake_next();
                 redraw_.start();
               };
             });
}

QRect VariationGrid::tile_area(std::size_t index) const {
  const vec2 stage = get(document::stage_of(workspace_.scene()), &document::StageSettings::viewport);
  const float chosen = viewport_.options().devices[0].aspect;
  const QSize room((width() - cell_gap) / side - cell_gap, (height() - cell_gap) / side - cell_gap);
  const QSize size =
      QSizeF(chosen > 0 ? chosen : stage.x / stage.y, 1).scaled(room, Qt::KeepAspectRatio).toSize().expandedTo({2, 2});
  const QSize step = size + QSize(cell_gap, cell_gap);
  const QPoint corner((width() - side * step.width() + cell_gap) / 2, (height() - side * step.height() + cell_gap) / 2);
  const auto number = static_cast<int>(index);
  return {corner + QPoint(number % side * step.width(), number / side * step.height()), size};
}

stage::Viewing VariationGrid::viewing(double scale) const {
  const QSize size = tile_area(0).size() * scale;
  stage::Viewing viewing{plain(vec2(size.width(), size.height()))};
  viewing.game_camera = workspace_.player() != nullptr ? workspace_.player()->viewing().game_camera : std::nullopt;
  viewing.hud = viewport_.options().hud;
  return viewing;
}

void VariationGrid::redraw() {
  const bool at_rest = sender() == &refine_;
  const ViewQuality wanted = viewport_.options().quality;
  const bool full = wanted == ViewQuality::Full || (at_rest && wanted == ViewQuality::Automatic);
  double duration = 0;
  for (Tile& tile : tiles_) {
    if (tile.player) {
      tile.player->set_viewing(viewing(at_rest ? devicePixelRatio() : 1));
      duration = std::max(duration, tile.player->duration());
      try {
        tile.picture = render_(tile.player->packet_at(workspace_.playback().time()),
                               full ? render::Quality::Full : render::Quality::Draft);
      } catch (const Error& error) {
        tile.problem = to_qt(error.what());
      }
    }
  }
  if (duration > 0 && duration != workspace_.playback().duration()) {
    workspace_.playback().set_duration(duration);
  }
  if (at_rest || job_.running() || workspace_.playback().playing()) {
    refine_.stop();
  } else {
    refine_.start();
  }
  update();
}

void VariationGrid::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme::sunken.darker(130));
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  for (std::size_t index = 0; index < tiles_.size(); ++index) {
    const Tile& tile = tiles_[index];
    const QRect area = tile_area(index);
    painter.fillRect(area, theme::panel);
    painter.setOpacity(tile.baked ? 1 : 0.3);
    painter.drawImage(area, tile.picture);
    painter.setOpacity(1);
    painter.setPen(theme::muted);
    painter.drawText(area.adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     tile.baked ? tile.problem : tr("Baking…"));
    const bool present = tile.variation.scene == workspace_.scene();
    paint_tag(painter, area.bottomLeft() + QPoint(4, -25), tile.variation.label + (present ? tr(" (now)") : ""));
    if (hovered_ == index) {
      painter.setPen(QPen(theme::accent, 2));
      painter.setBrush(Qt::NoBrush);
      painter.drawRect(area);
    }
  }
}

void VariationGrid::resizeEvent(QResizeEvent* /*event*/) { redraw_.start(); }

std::optional<std::size_t> VariationGrid::tile_at(QPoint place) const {
  for (std::size_t index = 0; index < tiles_.size(); ++index) {
    if (tile_area(index).contains(place)) {
      return index;
    }
  }
  return std::nullopt;
}

void VariationGrid::mouseMoveEvent(QMouseEvent* event) {
  hovered_ = tile_at(event->pos());
  setCursor(hovered_ ? Qt::PointingHandCursor : Qt::ArrowCursor);
  update();
}

void VariationGrid::leaveEvent(QEvent* /*event*/) {
  hovered_.reset();
  update();
}

void VariationGrid::mouseReleaseEvent(QMouseEvent* event) {
  if (const auto index = tile_at(event->pos()); index && event->button() == Qt::LeftButton) {
    take_(*index);
  }
}

void VariationGrid::keyPressEvent(QKeyEvent* event) {
  if (const int index = event->key() - Qt::Key_1; index >= 0 && index < std::ssize(tiles_)) {
    take_(index);
  } else {
    QWidget::keyPressEvent(event);
  }
}

} // namespace kakera::ui
