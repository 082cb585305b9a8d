#include "ui/viewport/viewport.hpp"

#include "exporter/export.hpp"
#include "platform/error.hpp"
#include "ui/viewport/overlay_painting.hpp"
#include "workspace/hits.hpp"
#include "workspace/preview.hpp"

#include <QPainter>

namespace kakera::ui {
namespace {

constexpr int gap = 10;
constexpr int caption_height = 20;
/// While things move, the picture is drawn as a draft, and then smaller, if that is what it takes to keep a frame this
/// short.
constexpr double frame_budget = 0.045;

} // namespace

Viewport::Viewport(Workspace& workspace, Render render) : workspace_(workspace), render_(std::move(render)) {
  setObjectName("viewport");
  setMinimumSize(320, 200);
  setMouseTracking(true);
  setFocusPolicy(Qt::ClickFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setStatusTip(tr("Drag to orbit, Shift+drag to pan, and scroll to zoom. Click to select."));
  redraw_.setSingleShot(true);
  refine_.setSingleShot(true);
  refine_.setInterval(220);
  connect(&redraw_, &QTimer::timeout, this, &Viewport::redraw);
  connect(&refine_, &QTimer::timeout, this, &Viewport::redraw);
  const auto later = [this] { redraw_.start(); };
  connect(&workspace, &Workspace::baked_changed, this, [this] {
    screens_.resize(std::min<std::size_t>(screens_.size(), 1));
    redraw();
  });
  connect(&workspace, &Workspace::selection_changed, this, later);
  connect(&workspace.playback(), &workspace::Playback::time_changed, this, later);
  connect(&workspace, &Workspace::scene_replaced, this, [this] {
    game_orbit_ = editing_orbit_ = std::nullopt;
    shots_.clear();
    overlay_ = {};
    Q_EMIT camera_changed();
  });
}

void Viewport::change_options(const std::function<void(ViewOptions&)>& change) {
  change(options_);
  if (!options_.shooting) {
    shots_.clear();
  }
  view_changed();
}

void Viewport::view_changed() {
  redraw_.start();
  Q_EMIT camera_changed();
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) { redraw_.start(); }

void Viewport::showEvent(QShowEvent* /*event*/) { redraw_.start(); }

/// Places the devices two to a row, as tall as they fit.
void Viewport::lay_out() {
  const std::size_t count = options_.devices.size();
  screens_.resize(count);
  const auto stage = get(document::stage_of(workspace_.player()->playable().scene), &document::StageSettings::viewport);
  const auto aspect = [&](std::size_t i) {
    return options_.devices[i].aspect > 0 ? options_.devices[i].aspect : stage.x / stage.y;
  };
  const int space = count > 1 ? gap : 0;
  const int caption = count > 1 ? caption_height : 0;
  const std::size_t across = count > 2 ? 2 : count;
  const std::size_t rows = (count + across - 1) / across;
  std::vector<double> widths(rows);
  for (std::size_t i = 0; i < count; ++i) {
    widths[i / across] += aspect(i);
  }
  const double tall = std::max(std::min((height() - space) / static_cast<double>(rows) - caption,
                                        (width() - space * (across + 1.0)) / std::ranges::max(widths)),
                               2.0);
  double x = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i / across;
    x = i % across == 0 ? (width() - widths[row] * tall - space * (across - 1.0)) / 2 : x;
    const double y = (height() - rows * (tall + caption)) / 2 + row * (tall + caption) + caption;
    screens_[i].area = QRect(qRound(x), qRound(y), std::max(qRound(aspect(i) * tall), 2), qRound(tall));
    x += aspect(i) * tall + space;
  }
}

void Viewport::draw_screen(std::size_t index, double scale, render::Quality quality) {
  Screen& screen = screens_[index];
  const QSize size =
      (screen.area.size() * scale).expandedTo({1, 1}).boundedTo({render::longest_side, render::longest_side});
  const Insets& fractions = options_.devices[index].safe_area;
  const auto tall = static_cast<float>(size.height());
  stage::Viewing viewing{
      plain(vec2(size.width(), tall)),
      {fractions.left * tall, fractions.top * tall, fractions.right * tall, fractions.bottom * tall}};
  viewing.game_camera = game_orbit_ ? std::optional(game_orbit_->camera()) : std::nullopt;
  viewing.editing_camera = options_.editing_camera ? std::optional(orbit().camera()) : std::nullopt;
  viewing.hits = shots_;
  viewing.own_hits = !options_.shooting;
  viewing.hud = options_.hud;
  viewing.exploded = options_.exploded ? 0.7F : 0;
  viewing.compare = options_.compare;
  if (index > 0 && !screen.player) {
    screen.player = std::make_unique<stage::Player>(workspace_.baked().playable, viewing);
  }
  stage::Player& player = index == 0 ? *workspace_.player() : *screen.player;
  player.set_viewing(viewing);
  if (index == 0 && player.duration() != workspace_.playback().duration()) {
    workspace_.playback().set_duration(player.duration());
  }

  // The exploded view needs the model to have broken, wherever the playhead is.
  const double time = options_.exploded ? player.duration() : workspace_.playback().time();
  screen.picture = render_(player.packet_at(time), quality);
  for (const int step :
       options_.ghosts && !workspace_.playback().playing() ? std::vector{-2, 2, -1, 1} : std::vector<int>()) {
    stage::FramePacket ghost = player.packet_at(std::max(time + 0.08 * step, 0.0));
    ghost.transparent = true;
    ghost.hud.shown = false;
    ghost.smooth = nullptr;
    QPainter painter(&screen.picture);
    painter.setOpacity(std::abs(step) == 1 ? 0.3 : 0.14);
    painter.drawImage(0, 0, exporter::additive_to_alpha(render_(ghost, render::Quality::Draft)));
  }
}

std::optional<Pane> Viewport::pane() {
  stage::Player* player = workspace_.player();
  if (player == nullptr || screens_.empty() || options_.compare) {
    return std::nullopt;
  }
  const stage::FramePacket& packet =
      player->packet_at(options_.exploded ? player->duration() : workspace_.playback().time());
  const vec2 size(screens_[0].area.width(), screens_[0].area.height());
  return Pane{workspace_, *player, packet, Lens({packet.view.camera, plain(size)}), size.y / packet.view.viewport.y};
}

void Viewport::redraw() {
  const bool at_rest = sender() == &refine_;
  // A bake is about to replace the picture, and a slow frame now would stall the drag that asked for it.
  if (at_rest && workspace_.preview().busy()) {
    return refine_.start();
  }
  redraw_.stop();
  refine_.stop();
  overlay_ = {};
  update();
  // The variations have taken its place.
  if (!isVisible() && window()->isVisible()) {
    return;
  }
  if (workspace_.player() == nullptr) {
    return screens_.clear();
  }
  lay_out();
  double pixels = 0;
  for (const Screen& screen : screens_) {
    pixels += screen.area.width() * screen.area.height();
  }
  const bool crisp =
      get(document::stage_of(workspace_.player()->playable().scene), &document::StageSettings::pixel_art);
  const double full = devicePixelRatio();
  const auto is_slow = [&](render::Quality level) {
    return !at_rest && seconds_per_pixel_[static_cast<std::size_t>(level)] * pixels * full * full > frame_budget;
  };
  const bool drafts_for_speed = options_.quality == ViewQuality::Automatic && is_slow(render::Quality::Full);
  const auto quality =
      drafts_for_speed || options_.quality == ViewQuality::Draft ? render::Quality::Draft : render::Quality::Full;
  const double scale = !crisp && full > 1 && is_slow(quality) ? 1 : full;
  QElapsedTimer clock;
  clock.start();
  try {
    for (std::size_t index = 0; index < screens_.size(); ++index) {
      draw_screen(index, scale, quality);
    }
    failure_.clear();
  } catch (const Error& error) {
    failure_ = to_qt(error.what());
  }
  // A frame that compiles shaders is slow only once, so a quick frame counts at once and a slow one by degrees.
  double& cost = seconds_per_pixel_[static_cast<std::size_t>(quality)];
  const double measured = clock.nsecsElapsed() * 1e-9 / (pixels * scale * scale);
  cost = measured < cost ? measured : glm::mix(cost, measured, 0.2);
  if (scale < full || drafts_for_speed) {
    refine_.start();
  }
  if (const auto shown = options_.manipulators && !options_.exploded && !options_.shooting ? pane() : std::nullopt) {
    add_place_manipulators(*shown, overlay_);
    add_gizmo(*shown, options_.tool, overlay_);
    add_effect_manipulators(*shown, overlay_);
  }
}

void Viewport::paint_device(QPainter& painter, std::size_t index) const {
  const QRectF area = screens_[index].area;
  const Device& device = options_.devices[index];
  painter.drawImage(area, screens_[index].picture);
  if (const Insets& safe = device.safe_area; safe != Insets{}) {
    const double tall = area.height();
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(QColor(255, 255, 255, 90), 1, Qt::DashLine));
    painter.drawRect(area.adjusted(safe.left * tall, safe.top * tall, -safe.right * tall, -safe.bottom * tall));
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::black);
    painter.drawRoundedRect(
        QRectF(area.center().x() - 0.07 * tall, area.top() + 0.012 * tall, 0.14 * tall, 0.035 * tall), 0.02 * tall,
        0.02 * tall);
  }
  if (screens_.size() > 1) {
    painter.setPen(theme::muted);
    painter.drawText(area.topLeft() - QPointF(0, 5), device.name);
  }
  if (options_.shooting && index == 0) {
    paint_tag(painter, area.topLeft() + QPointF(8, 8),
              workspace::takes_hits(workspace_.scene())
                  ? tr("Click the model to shoot it. Shots are not saved.")
                  : tr("Nothing can be shot. Set a glass explode's Breaks to At hits."));
  }
  if (options_.compare) {
    paint_tag(painter, area.bottomLeft() + QPointF(8, -30), tr("Quantized"));
    paint_tag(painter, QPointF(area.center().x() + 8, area.bottom() - 30), tr("Smooth"));
  }
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme::sunken.darker(130));
  if (screens_.empty() || !failure_.isEmpty()) {
    painter.setPen(theme::muted);
    const QString waiting = workspace_.baked().problems.empty()
                                ? tr("Loading…")
                                : tr("This scene cannot play yet. The Problems list says why.");
    painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     failure_.isEmpty() ? waiting : failure_);
    return;
  }
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  for (std::size_t index = 0; index < std::min(screens_.size(), options_.devices.size()); ++index) {
    paint_device(painter, index);
  }
  // Manipulators may lie beyond the picture, and are then all the more needed.
  painter.setClipRect(screens_.size() > 1 ? picture_area() : rect());
  painter.translate(picture_area().topLeft());
  paint_overlay(painter, overlay_, hinted());
}

} // namespace kakera::ui
