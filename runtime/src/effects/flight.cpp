#include "effects/actor.hpp"
#include "effects/flight_settings.hpp"
#include "effects/trail.hpp"

namespace kakera {
namespace {

/// Nearer than this share of the HUD's depth, a copy shrinks, so that it never looms larger on screen.
constexpr float nearest_share = 0.25F;
/// The share of a flight over which debris gives up its own motion.
constexpr float hand_over_share = 0.4F;

/// Along a line, above it and beside it, each as long as the line.
mat3 chord_frame(vec3 from, vec3 to, const Lens& lens) {
  const vec3 chord = to - from;
  const vec3 along = direction_or(chord, x_axis);
  // Leaning on the camera's right keeps the frame steady where the line is upright.
  const vec3 side = direction_or(glm::cross(along, y_axis + 0.05F * lens.right), z_axis);
  return {chord, glm::cross(side, chord), side * glm::length(chord)};
}

class Flight : public Effect {
public:
  Flight(const Node& node, Actor& owner, Workshop& workshop)
      : Effect(node, owner, workshop), settings_(settings_of<FlightSettings>(node)) {
    const Assets& assets = workshop.assets;
    from_ = settings_.from == FlightFrom::Hud ? index_in(assets.anchor_names, settings_.from_anchor)
                                              : index_in(assets.point_names, settings_.from_point);
    to_ = settings_.to == FlightTo::Hud ? index_in(assets.anchor_names, settings_.to_anchor)
                                        : index_in(assets.point_names, settings_.to_point);
    if (settings_.trail > 0) {
      trails_.emplace(owner.copies(), settings_.trail_color, settings_.trail_blend, workshop);
    }
  }

  double length() const override { return wait(actor.copies() - 1) + settings_.duration; }
  double cue(std::size_t /*arrived*/) const override { return wait(0) + duration(0); }
  std::size_t most_events() const override { return std::size_t{2} * actor.copies(); }

  void add_events(EventWindow& window, const Situation& situation) const override {
    const std::int64_t count = actor.copies();
    for (std::uint32_t copy = 0; copy < count; ++copy) {
      if (window.holds(start, copy)) {
        const vec3 place = actor.evaluate(copy, situation.time, situation, nullptr).pose.position;
        window.add(start, {.name = "departed", .copy = copy, .position = plain(place)});
      }
      const double arrival = start + wait(copy) + duration(copy);
      if (window.holds(arrival, copy)) {
        const std::int64_t payout = settings_.payout;
        const std::int64_t share = payout * (copy + 1) / count - payout * copy / count;
        window.add(arrival, {.name = "arrived",
                             .copy = copy,
                             .value = static_cast<double>(share),
                             .position = plain(goal(situation).value_or(vec3(0)))});
      }
    }
  }

  void move(Copy& copy, const Situation& situation) const override {
    const bool waiting = copy.exact_time < start;
    if (waiting && actor.first_flight != this) {
      return;
    }
    const auto way = route(copy, situation);
    if (!way) {
      copy.placed = copy.placed && waiting && settings_.from == FlightFrom::Actor;
      return;
    }
    const bool landed = tidy(copy.exact_time - start) >= tidy(way->wait + way->duration);
    const double elapsed = landed ? HUGE_VAL : glm::max(copy.time - start, 0.0);
    const float t = progress(elapsed - way->wait, way->duration);
    const float u = eased(t);
    const vec3 on_path = way->at(elapsed, u);
    const float own = way->handed_over ? 1 - smooth(progress(elapsed, hand_over_share * way->duration)) : 0;
    copy.pose.position = glm::mix(on_path, copy.pose.position, own);
    copy.placed = true;
    copy.shown = waiting ? copy.shown && settings_.show_before : !landed || settings_.stay;
    if (settings_.align) {
      copy.heading = way->at(elapsed, u + 0.01F) - way->at(elapsed, u - 0.01F);
    }
    if (settings_.turns != vec3(0)) {
      copy.pose.rotation = copy.pose.rotation * rotation_by(settings_.turns * (2 * pi * t));
    }
    copy.tint = copy.tint * settings_.color(t);
    copy.pose.scale *= glm::max(settings_.size(t), 0.0F) * hud_fit(copy, situation, saturate(u));
    if (!waiting || settings_.from == FlightFrom::Hud) {
      copy.layer = layer();
      keep_in_front(copy, situation.lens);
    }
  }

  void draw(Canvas& canvas, std::span<const Copy> copies) const override {
    if (trails_) {
      trails_->draw(canvas, layer(), copies,
                    [&](const Copy& copy, Trails::Path& path) { return trace(canvas, copy, path); });
    }
  }

  Guide guide(const Canvas& canvas) const override {
    const Situation& situation = *canvas.situation;
    const auto way = route(before_flight(0, situation), situation);
    Guide guide;
    if (!way) {
      return guide;
    }
    constexpr int marks = 48;
    for (int mark = 0; mark <= marks; ++mark) {
      const float t = static_cast<float>(mark) / marks;
      guide.path.push_back(way->at(way->wait + t * way->duration, eased(t)));
    }
    const vec3 from = guide.path.front();
    if (settings_.path == FlightPath::Quadratic) {
      guide.handles = {{.parameter = "arc_height", .origin = (from + way->to) / 2.0F, .axes = {y_axis, {}, {}}}};
    } else if (settings_.path == FlightPath::Cubic) {
      const mat3 frame = chord_frame(from, way->to, situation.lens);
      guide.handles = {{.parameter = "start_handle", .origin = from, .axes = frame},
                       {.parameter = "end_handle", .origin = from, .axes = frame}};
    }
    return guide;
  }

private:
  /// One copy's way, as the ends stand now. Every shape is held as a cubic.
  struct Route {
    vec3 from, scattered, first, second, to;
    double wait, scatter_time, duration;
    bool handed_over;

    vec3 at(double elapsed, float u) const {
      const float v = 1 - u;
      const vec3 begin = from + scattered * ease(Easing::OutCubic, progress(elapsed, scatter_time));
      return begin * (v * v * v) + first * (3 * v * v * u) + second * (3 * v * u * u) + to * (u * u * u);
    }
  };

  Layer layer() const {
    if (settings_.layer == FlightLayer::World) {
      return Layer::World;
    }
    return settings_.over_hud ? Layer::OverHud : Layer::UnderHud;
  }

  double wait(std::uint32_t copy) const {
    return settings_.scatter > 0 ? settings_.scatter_time + settings_.home_stagger * copy : 0;
  }

  double duration(std::uint32_t copy) const {
    return settings_.duration * (1 - 0.8F * settings_.duration_variation * Random(seed, copy).unit(0));
  }

  float eased(float t) const {
    return settings_.easing == Easing::Custom && t > 0 && t < 1 ? settings_.easing_curve(t) : ease(settings_.easing, t);
  }

  std::optional<vec3> end(bool hud, std::optional<std::uint32_t> index, const Situation& situation) const {
    if (hud && index && situation.anchors[*index]) {
      return situation.lens.at(*situation.anchors[*index], settings_.plane_distance);
    }
    if (!hud && index && situation.points[*index]) {
      return to_glm(situation.points[*index]->position);
    }
    return std::nullopt;
  }

  std::optional<vec3> goal(const Situation& situation) const {
    return end(settings_.to == FlightTo::Hud, to_, situation);
  }

  /// The copy as this flight finds it.
  Copy before_flight(std::uint32_t copy, const Situation& situation) const {
    return actor.evaluate_before(*this, copy, situation);
  }

  std::optional<Route> route(const Copy& copy, const Situation& situation) const {
    std::optional<vec3> from;
    std::optional<vec3> left_at;
    if (settings_.from != FlightFrom::Actor) {
      from = end(settings_.from == FlightFrom::Hud, from_, situation);
    } else if (copy.placed) {
      left_at = actor.first_flight == this ? actor.figure->was_at(copy, start, situation) : std::nullopt;
      from = left_at.value_or(copy.pose.position);
    }
    const auto to = goal(situation);
    if (!from || !to) {
      return std::nullopt;
    }

    const Random random(seed, copy.index);
    vec3 scattered(0);
    if (settings_.scatter > 0) {
      scattered = random.direction(1) * (settings_.scatter * (0.35F + 0.65F * random.unit(3)));
      // Out of the world it bursts upward, clear of the floor.
      scattered.y = settings_.from == FlightFrom::Hud ? scattered.y : std::abs(scattered.y);
    }
    const vec3 begin = *from + scattered;
    vec3 first = glm::mix(begin, *to, 1.0F / 3);
    vec3 second = glm::mix(begin, *to, 2.0F / 3);
    vec3 bend(0);
    if (settings_.path == FlightPath::Quadratic) {
      bend = y_axis * (settings_.arc_height * 2 / 3);
    } else if (settings_.path == FlightPath::Cubic) {
      const mat3 frame = chord_frame(begin, *to, situation.lens);
      first = begin + frame * settings_.start_handle;
      second = begin + frame * settings_.end_handle;
    }
    if (settings_.arc_variation > 0) {
      const vec3 stray = vec3(0, random.either_way(4), random.either_way(5)) * (0.3F * settings_.arc_variation);
      bend += chord_frame(begin, *to, situation.lens) * stray;
    }
    return Route{*from,
                 scattered,
                 first + bend,
                 second + bend,
                 *to,
                 wait(copy.index),
                 settings_.scatter_time,
                 duration(copy.index),
                 left_at.has_value()};
  }

  /// What multiplies the copy's scale, so that at an anchor it is `hud_size` pixels across.
  float hud_fit(const Copy& copy, const Situation& situation, float u) const {
    const float pixels = actor.figure->size(copy) * situation.lens.pixels_per_metre(settings_.plane_distance);
    if (settings_.hud_size <= 0 || pixels <= 1e-6F) {
      return 1;
    }
    const float fit = settings_.hud_size * situation.hud_scale / (pixels * actor.own_scale());
    return glm::mix(settings_.from == FlightFrom::Hud ? fit : 1, settings_.to == FlightTo::Hud ? fit : 1, u);
  }

  void keep_in_front(Copy& copy, const Lens& lens) const {
    const bool on_hud = settings_.from == FlightFrom::Hud || settings_.to == FlightTo::Hud;
    if (lens.orthographic || (!on_hud && copy.layer == Layer::World)) {
      return;
    }
    const float share = lens.depth(copy.pose.position) / settings_.plane_distance;
    copy.overlay_scale = 1 / glm::max(share, nearest_share);
    copy.pose.scale *= saturate(share / nearest_share);
    copy.shown = copy.shown && share > nearest_share / 10;
  }

  /// Fills in where the copy has lately been, and returns the trail's width, or 0 for none.
  float trace(const Canvas& canvas, const Copy& shown, Trails::Path& path) const {
    const double elapsed = shown.time - start;
    if (elapsed <= 0 || shown.broken || elapsed >= wait(shown.index) + duration(shown.index)) {
      return 0;
    }
    const auto way = route(before_flight(shown.index, *canvas.situation), *canvas.situation);
    if (!way) {
      return 0;
    }
    // The trail is drawn in as the copy lands, so that it does not vanish at once.
    const double left = way->wait + way->duration - elapsed;
    const double span = glm::min(glm::min(double{settings_.trail}, elapsed), 2 * left);
    const auto place = [&](double time) { return way->at(time, eased(progress(time - way->wait, way->duration))); };
    const vec3 drift = shown.pose.position - place(elapsed);
    for (std::size_t i = 0; i < path.size(); ++i) {
      const float age = static_cast<float>(i) / (path.size() - 1);
      path[i] = place(elapsed - span * age) + drift * (1 - age);
    }
    return settings_.trail_width * actor.figure->size(shown) * shown.pose.scale.y;
  }

  FlightSettings settings_;
  std::optional<std::uint32_t> from_;
  std::optional<std::uint32_t> to_;
  std::optional<Trails> trails_;
};

} // namespace

EffectKind ui_flight_kind() {
  return effect_kind({.name = "ui_flight",
                      .label = "UI flight",
                      .help = "Flies along a curve between the 3D world and the HUD.",
                      .cues = "arrived"},
                     FlightSettings::table(), "model|sprite|debris", Step::Flight, make_effect<Flight>);
}

} // namespace kakera
