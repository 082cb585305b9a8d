#include "effects/flight/flight.hpp"

#include "effects/flight/shape.hpp"
#include "playback/actor.hpp"

namespace kakera {
namespace {

/// Nearer than this fraction of the HUD's depth, a copy shrinks, so that it never looms larger on screen.
constexpr float nearest_fraction = 0.25F;
/// The fraction of a flight over which debris gives up its own motion.
constexpr float blend_in_fraction = 0.4F;

/// ScatterDirection takes two channels.
enum Channel : std::uint32_t { Duration = 0, ScatterDirection = 1, ScatterDistance = 3, ArcUp = 4, ArcSide = 5 };

} // namespace

Flight::Flight(const Node& node, Actor& owner, BuildContext& context) : EffectWith(node, owner, context) {
  const Assets& assets = context.assets;
  from_ = settings_.from == FlightFrom::Hud ? index_in(assets.anchor_names, settings_.from_anchor)
                                            : index_in(assets.point_names, settings_.from_point);
  to_ = settings_.to == FlightTo::Hud ? index_in(assets.anchor_names, settings_.to_anchor)
                                      : index_in(assets.point_names, settings_.to_point);
  if (settings_.trail > 0) {
    trails_.emplace(owner.copies(), settings_.trail_color, settings_.trail_blend, context);
  }
}

double Flight::length() const { return wait(actor.copies() - 1) + settings_.duration; }

std::size_t Flight::max_events() const { return std::size_t{2} * actor.copies(); }

void Flight::add_events(EventSink& sink, const TickInputs& inputs) const {
  for (std::uint32_t copy = 0; copy < actor.copies(); ++copy) {
    sink.add({departed, start, copy}, [&] { return EventDetails{sink.position_of(copy, inputs)}; });
    sink.add({arrived, arrival(copy), copy}, [&] {
      return EventDetails{.position = goal(inputs).value_or(vec3(0)),
                          .value = share(copy),
                          .layer = settings_.to == FlightTo::Hud ? layer() : Layer::World};
    });
  }
}

void Flight::add_feedback(FeedbackSum& sum, Time now) const {
  const double time = on(actor.settings.clock, now);
  for (std::uint32_t copy = 0; copy < actor.copies() && settings_.to == FlightTo::Hud && to_; ++copy) {
    const double first = arrival(copy) + actor.delay(copy);
    if (const double last = actor.latest_turn(first, time); last <= time) {
      const double turns = actor.period > 0 ? std::round((last - first) / actor.period) : 0;
      sum.add_arrivals(*to_, turns + 1, share(copy), time - last);
    }
  }
}

double Flight::share(std::uint32_t copy) const {
  const std::int64_t count = actor.copies();
  const std::int64_t payout = settings_.payout;
  const std::int64_t amount = payout * (copy + 1) / count - payout * copy / count;
  return static_cast<double>(amount);
}

void Flight::move(Copy& copy, const TickInputs& inputs) const {
  const bool waiting = copy.exact_time < start;
  if (waiting && actor.first_flight != this) {
    return;
  }
  const auto curve = route(copy, inputs);
  if (!curve) {
    copy.placed = copy.placed && waiting && settings_.from == FlightFrom::Actor;
    return;
  }
  const bool landed = round_time(copy.exact_time - start) >= round_time(curve->wait + curve->duration);
  const double elapsed = landed ? HUGE_VAL : glm::max(copy.time - start, 0.0);
  const float t = progress(elapsed - curve->wait, curve->duration);
  const float u = eased(t);
  const vec3 on_path = curve->at(elapsed, u);
  const float own = curve->blends_in ? 1 - smooth(progress(elapsed, blend_in_fraction * curve->duration)) : 0;
  copy.pose.position = glm::mix(on_path, copy.pose.position, own);
  copy.placed = true;
  copy.shown = waiting ? copy.shown && settings_.show_before : !landed || settings_.stay;
  if (settings_.align) {
    copy.heading = curve->at(elapsed, u + 0.01F) - curve->at(elapsed, u - 0.01F);
  }
  if (settings_.turns != vec3(0)) {
    copy.pose.rotation = copy.pose.rotation * rotation_by(settings_.turns * (2 * pi * t));
  }
  copy.tint = copy.tint * settings_.color(t);
  copy.pose.scale *= glm::max(settings_.size(t), 0.0F) * hud_fit(copy, inputs, saturate(u));
  if (!waiting || settings_.from == FlightFrom::Hud) {
    copy.layer = layer();
    shrink_near_camera(copy, inputs.lens);
  }
}

void Flight::draw(FrameBuilder& builder, std::span<const Copy> copies) const {
  if (trails_) {
    trails_->draw(builder, layer(), copies,
                  [&](const Copy& copy, Trails::Path& path) { return trace(builder, copy, path); });
  }
}

Layer Flight::layer() const {
  if (settings_.layer == FlightLayer::World) {
    return Layer::World;
  }
  return settings_.over_hud ? Layer::OverHud : Layer::UnderHud;
}

double Flight::wait(std::uint32_t copy) const {
  return settings_.scatter > 0 ? settings_.scatter_time + settings_.home_stagger * copy : 0;
}

double Flight::duration(std::uint32_t copy) const {
  return settings_.duration * (1 - 0.8F * settings_.duration_variation * Random(seed, copy).unit(Duration));
}

float Flight::eased(float t) const {
  return settings_.easing == Easing::Custom && t > 0 && t < 1 ? settings_.easing_curve(t) : ease(settings_.easing, t);
}

std::optional<vec3> Flight::end(bool hud, std::optional<std::uint32_t> index, const TickInputs& inputs) const {
  if (hud && index && inputs.anchors[*index]) {
    return inputs.lens.at(*inputs.anchors[*index], settings_.plane_distance);
  }
  if (!hud && index && inputs.points[*index]) {
    return to_glm(inputs.points[*index]->position);
  }
  return std::nullopt;
}

std::optional<vec3> Flight::goal(const TickInputs& inputs) const {
  return end(settings_.to == FlightTo::Hud, to_, inputs);
}

std::optional<Route> Flight::route(const Copy& copy, const TickInputs& inputs) const {
  std::optional<vec3> from;
  std::optional<vec3> left_at;
  if (settings_.from != FlightFrom::Actor) {
    from = end(settings_.from == FlightFrom::Hud, from_, inputs);
  } else if (copy.placed) {
    left_at = actor.first_flight == this ? actor.visual->was_at(copy, start, inputs) : std::nullopt;
    from = left_at.value_or(copy.pose.position);
  }
  const auto to = goal(inputs);
  if (!from || !to) {
    return std::nullopt;
  }

  const Random random(seed, copy.index);
  vec3 scattered(0);
  if (settings_.scatter > 0) {
    scattered =
        random.direction(ScatterDirection) * (settings_.scatter * (0.35F + 0.65F * random.unit(ScatterDistance)));
    // Out of the world it bursts upward, clear of the floor.
    if (settings_.from != FlightFrom::Hud) {
      scattered.y = std::abs(scattered.y);
    }
  }
  const vec3 begin = *from + scattered;
  auto [first, second, bend] = path_shape(settings_, begin, *to, inputs.lens);
  if (settings_.arc_variation > 0) {
    const vec3 offset =
        vec3(0, random.either_way(ArcUp), random.either_way(ArcSide)) * (0.3F * settings_.arc_variation);
    bend += chord_frame(begin, *to, inputs.lens) * offset;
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
float Flight::hud_fit(const Copy& copy, const TickInputs& inputs, float u) const {
  const float pixels = actor.visual->size(copy) * inputs.lens.pixels_per_metre(settings_.plane_distance);
  if (settings_.hud_size <= 0 || pixels <= 1e-6F) {
    return 1;
  }
  const float fit = settings_.hud_size * inputs.hud_scale / (pixels * actor.own_scale());
  return glm::mix(settings_.from == FlightFrom::Hud ? fit : 1, settings_.to == FlightTo::Hud ? fit : 1, u);
}

void Flight::shrink_near_camera(Copy& copy, const Lens& lens) const {
  const bool on_hud = settings_.from == FlightFrom::Hud || settings_.to == FlightTo::Hud;
  if (lens.orthographic || (!on_hud && copy.layer == Layer::World)) {
    return;
  }
  const float fraction = lens.depth(copy.pose.position) / settings_.plane_distance;
  copy.overlay_scale = 1 / glm::max(fraction, nearest_fraction);
  copy.pose.scale *= saturate(fraction / nearest_fraction);
  copy.shown = copy.shown && fraction > nearest_fraction / 10;
}

/// Fills in where the copy has lately been, and returns the trail's width, or 0 for none.
float Flight::trace(const FrameBuilder& builder, const Copy& shown, Trails::Path& path) const {
  const double elapsed = shown.time - start;
  if (elapsed <= 0 || shown.broken || elapsed >= wait(shown.index) + duration(shown.index)) {
    return 0;
  }
  const auto curve = route(builder.preceding[shown.index], *builder.inputs);
  if (!curve) {
    return 0;
  }
  // The trail is drawn in as the copy lands, so that it does not vanish at once.
  const double left = curve->wait + curve->duration - elapsed;
  const double span = glm::min(glm::min(double{settings_.trail}, elapsed), 2 * left);
  const auto place = [&](double time) { return curve->at(time, eased(progress(time - curve->wait, curve->duration))); };
  const vec3 drift = shown.pose.position - place(elapsed);
  for (std::size_t i = 0; i < path.size(); ++i) {
    const float age = static_cast<float>(i) / (path.size() - 1);
    path[i] = place(elapsed - span * age) + drift * (1 - age);
  }
  return settings_.trail_width * actor.visual->size(shown) * shown.pose.scale.y;
}

} // namespace kakera
