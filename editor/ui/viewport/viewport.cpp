#include "ui/viewport/viewport.hpp"

#include "authoring/settings.hpp"
#include "exporter/export.hpp"
#include "platform/error.hpp"
#include "ui/viewport/overlay_painting.hpp"
#include "ui/viewport/picking.hpp"
#include "ui/viewport/spot_view.hpp"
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

/// A model that only a game's hits break needs one, or it would have no shards to hold apart.
std::vector<TimedHit> hits_that_break_all(const stage::Player& player) {
  const auto waits = [](const Node& actor) {
    const Node* explode = actor.child(kinds::glass_explode);
    return explode != nullptr && get(*explode, &ExplodeSettings::breaks) == Breaks::AtHits &&
           (explode->children.empty() || !get(*explode, &ExplodeSettings::own_hits));
  };
  if (player.spans().empty() || std::ranges::none_of(player.playable().scene.children, waits)) {
    return {};
  }
  return {{.time = std::ranges::max(player.spans(), {}, &authoring::Span::start).start, .radius = 1e5F}};
}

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
    // The camera holds still under the brush.
    if (spot_tool_.field() == nullptr) {
      refit_close_up();
    }
    redraw();
  });
  connect(&spot_tool_, &SpotTool::changed, this, &Viewport::view_changed);
  connect(&workspace, &Workspace::scene_changed, this, [this] {
    // A mark shows at once, and not only after its bake.
    if (spot_tool_.field() != nullptr) {
      redraw_.start();
    }
  });
  connect(&workspace, &Workspace::selection_changed, this, later);
  connect(&workspace.playback(), &workspace::Playback::time_changed, this, later);
  connect(&workspace, &Workspace::scene_replaced, this, [this] {
    game_orbit_ = editing_orbit_ = std::nullopt;
    close_up_ = {};
    shots_.clear();
    overlay_ = {};
    Q_EMIT camera_changed();
  });
}

void Viewport::change_options(const std::function<void(ViewOptions&)>& change) {
  change(options_);
  refit_close_up();
  if (!options_.shooting) {
    shots_.clear();
  }
  view_changed();
}

float Viewport::spread() const { return options_.exploded ? 0.7F : (spot_tool_.field() != nullptr ? 0.004F : 0); }

/// Shards can be held still only once the model has broken, wherever the playhead is.
double Viewport::shown_time(const stage::Player& player) const {
  return spread() > 0 ? player.duration() : workspace_.playback().time();
}

/// Frames the shards again at the next drawing, unless the designer has moved the camera.
void Viewport::refit_close_up() { close_up_.spread = close_up_.moved ? close_up_.spread : 0; }

void Viewport::view_changed() {
  if (spread() == 0) {
    close_up_ = {};
  }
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

stage::Viewing Viewport::viewing_for(const Device& device, QSize size) {
  const Insets& fractions = device.safe_area;
  const auto tall = static_cast<float>(size.height());
  stage::Viewing viewing{
      plain(vec2(size.width(), tall)),
      {fractions.left * tall, fractions.top * tall, fractions.right * tall, fractions.bottom * tall}};
  viewing.game_camera = game_orbit_ ? std::optional(game_orbit_->camera()) : std::nullopt;
  viewing.hud = options_.hud;
  viewing.exploded = spread();
  if (spread() > 0) {
    viewing.editing_camera = close_up_.orbit.value_or(Orbit()).camera();
    viewing.hits = hits_that_break_all(*workspace_.player());
    return viewing;
  }
  viewing.editing_camera = options_.editing_camera ? std::optional(orbit().camera()) : std::nullopt;
  viewing.hits = shots_;
  viewing.own_hits = !options_.shooting;
  viewing.compare = options_.compare;
  return viewing;
}

void Viewport::frame_close_up(stage::Player& player, stage::Viewing& viewing) {
  const auto& in_use = options_.editing_camera ? editing_orbit_ : game_orbit_;
  Orbit orbit = close_up_.orbit.value_or(in_use.value_or(stage_orbit()));
  if (const auto bounds = bounds_of(player.packet_at(shown_time(player)), spot_tool_.actor_in(player))) {
    const auto narrowness = [](const Screen& screen) { return 1.0F * screen.area.height() / screen.area.width(); };
    const float narrowest = narrowness(*std::ranges::max_element(screens_, {}, narrowness));
    orbit.frame(bounds->center, 0.85F * bounds->radius * std::max(narrowest, 1.0F));
  }
  close_up_ = {orbit, spread()};
  viewing.editing_camera = orbit.camera();
  player.set_viewing(viewing);
}

void Viewport::draw_screen(std::size_t index, double scale, render::Quality quality) {
  Screen& screen = screens_[index];
  const QSize size =
      (screen.area.size() * scale).expandedTo({1, 1}).boundedTo({render::longest_side, render::longest_side});
  stage::Viewing viewing = viewing_for(options_.devices[index], size);
  if (index > 0 && !screen.player) {
    screen.player = std::make_unique<stage::Player>(workspace_.baked().playable, viewing);
  }
  stage::Player& player = index == 0 ? *workspace_.player() : *screen.player;
  player.set_viewing(viewing);
  if (index == 0 && player.duration() != workspace_.playback().duration()) {
    workspace_.playback().set_duration(player.duration());
  }
  if (spread() > 0 && close_up_.spread != spread()) {
    frame_close_up(player, viewing);
  }

  const double time = shown_time(player);
  screen.picture = render_(PlainShards(spot_tool_, player, player.packet_at(time)).packet(), quality);
  const bool shows_ghosts = options_.ghosts && !workspace_.playback().playing() && spread() == 0;
  for (const int step : shows_ghosts ? std::vector{-2, 2, -1, 1} : std::vector<int>()) {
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
  if (player == nullptr || screens_.empty() || player->viewing().compare) {
    return std::nullopt;
  }
  const stage::FramePacket& packet = player->packet_at(shown_time(*player));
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
  fill_overlay();
}

void Viewport::fill_overlay() {
  if (const auto shown = spot_tool_.field() != nullptr ? pane() : std::nullopt) {
    return add_spot_marks(*shown, spot_tool_, overlay_);
  }
  if (const auto shown = options_.manipulators && !options_.exploded && !options_.shooting ? pane() : std::nullopt) {
    add_place_manipulators(*shown, overlay_);
    add_anchor_manipulators(*shown, overlay_);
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
  if (options_.shooting && index == 0 && spread() == 0) {
    paint_tag(painter, area.topLeft() + QPointF(8, 8),
              workspace::takes_hits(workspace_.scene())
                  ? tr("Click the model to shoot it. Shots are not saved.")
                  : tr("Nothing can be shot. Set a glass explode's Breaks to At hits."));
  }
  if (options_.compare && spread() == 0) {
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
  if (mouse_ && overlay_.brush_radius > 0) {
    paint_brush(painter, *mouse_, overlay_.brush_radius);
  }
}

} // namespace kakera::ui
