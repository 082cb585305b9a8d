#include "effects/actor.hpp"

#include "effects/figures.hpp"

namespace kakera {
namespace {

bool has_step(const Node& actor, Step step) {
  for (const Node& child : actor.children) {
    const EffectKind* kind = find_effect_kind(child.kind);
    if (kind != nullptr && kind->step == step && settings_of<Timing>(child).enabled) {
      return true;
    }
  }
  return false;
}

} // namespace

void Figure::face(Copy& copy, const Lens& /*lens*/) const {
  if (copy.heading != vec3(0)) {
    // A model's front is +Z, as in glTF, and a camera's is -Z.
    copy.pose.rotation = to_glm(look_at(plain(copy.heading), {})) * copy.pose.rotation;
  }
}

Actor::Actor(const Node& node, std::uint32_t place, Actor* source, Workshop& workshop)
    : name(node.name), index(place), settings(settings_of<ActorSettings>(node)), assets(workshop.assets.actors[place]),
      place_(settings_of<PlaceSettings>(node)), rotation_(from_angles(place_.rotation)),
      point_(index_in(workshop.assets.point_names, place_.point)), swells_(has_step(node, Step::Deform)) {
  if (node.kind == "debris") {
    const auto debris = settings_of<DebrisSettings>(node);
    copies_ = debris_count(debris, *source);
    stagger_ = debris.stagger;
  } else if (!has_step(node, Step::Break)) {
    const auto copies = settings_of<CopySettings>(node);
    copies_ = copies.copies;
    stagger_ = copies.stagger;
  }
  add_effects(node, workshop);
  figure = make_figure(node, *this, source, workshop);
}

void Actor::add_effects(const Node& node, Workshop& workshop) {
  for (const Node& child : node.children) {
    effects.push_back(find_effect_kind(child.kind)->make(child, *this, workshop));
  }
  for (const Step step : {Step::Spin, Step::Flight, Step::Quantize, Step::Deform, Step::Break, Step::Look}) {
    for (std::size_t i = 0; i < effects.size() && settings.enabled; ++i) {
      if (effects[i]->timing.enabled && find_effect_kind(node.children[i].kind)->step == step) {
        active.push_back(effects[i].get());
        breaker = step == Step::Break ? active.back() : breaker;
        first_flight = step == Step::Flight && first_flight == nullptr ? active.back() : first_flight;
      }
    }
  }
}

double Actor::length() const {
  double end = 0;
  for (const Effect* effect : active) {
    end = glm::max(end, effect->start + effect->length());
  }
  return tidy(end);
}

double Actor::departure() const { return first_flight != nullptr ? first_flight->start : INFINITY; }

double Actor::own_time(std::uint32_t copy, Time time) const {
  const double own = on(settings.clock, time) - stagger_ * copy;
  return tidy(period > 0 && own > 0 ? own - period * std::floor((own + 1e-10) / period) : own);
}

void Actor::bind(Copy& copy, Time time, const Situation& situation, const Lens* lens) const {
  Transform base;
  if (parent != nullptr) {
    const Copy above = parent->evaluate(copy.index % parent->copies_, time, situation, lens);
    base = above.pose;
    copy.placed = above.placed;
    copy.shown = above.shown;
    copy.flattening = above.flattening;
    copy.layer = above.layer;
    copy.overlay_scale = above.overlay_scale;
  } else if (point_) {
    const auto& point = situation.points[*point_];
    copy.placed = point.has_value();
    base = point ? Transform{to_glm(point->position), to_glm(point->rotation)} : base;
  }
  copy.pose = {base(place_.position), base.rotation * rotation_, base.scale * place_.scale};
  figure->place(copy, situation);
}

Copy Actor::evaluate(std::uint32_t copy_index, Time time, const Situation& situation, const Lens* lens) const {
  const double own = own_time(copy_index, time);
  Copy copy{.index = copy_index, .exact_time = own, .time = own, .shape_time = own, .tint = settings.tint};
  const bool quantizes = lens != nullptr && !situation.inspection.smooth;
  if (break_ && own >= breaker->start) {
    copy = break_->copy;
    copy.exact_time = copy.time = own;
    copy.broken = true;
    copy.tint = settings.tint;
    copy.uv_offset = {};
  } else {
    for (const Effect* effect : active) {
      if (quantizes) {
        effect->step_clock(copy);
      }
    }
    copy.shape_time = copy.time;
    bind(copy, time, situation, lens);
    for (const Effect* effect : active) {
      effect->move(copy, situation);
    }
    figure->face(copy, lens != nullptr ? *lens : situation.lens);
    for (const Effect* effect : active) {
      if (quantizes) {
        effect->quantize(copy, *lens);
      }
    }
  }
  for (const Effect* effect : active) {
    effect->look(copy);
  }
  copy.shown = copy.shown && settings.enabled;
  return copy;
}

Copy Actor::evaluate_before(const Effect& effect, std::uint32_t copy_index, const Situation& situation) const {
  const double own = own_time(copy_index, situation.time);
  Copy copy{.index = copy_index, .exact_time = own, .time = own, .shape_time = own};
  bind(copy, situation.time, situation, nullptr);
  for (auto earlier = active.begin(); earlier != active.end() && *earlier != &effect; ++earlier) {
    (*earlier)->move(copy, situation);
  }
  return copy;
}

float Actor::swell(vec2 place, float aspect, double time) const {
  float sum = 0;
  for (const Effect* effect : active) {
    sum += effect->swell(place, aspect, time);
  }
  return sum;
}

void Actor::latch_break(const Situation& situation) {
  constexpr double moment = 1.0 / 256;
  const Time now = situation.time;
  const Transform after = evaluate(0, now, situation, nullptr).pose;
  // At time 0 there is no past, so the speed is that of the first moment.
  const double step = breaker->start >= moment ? -moment : moment;
  const Transform other = evaluate(0, {now.game + step, now.unscaled + step}, situation, nullptr).pose;
  const quat turn = other.rotation * glm::conjugate(after.rotation);
  const auto rate = static_cast<float>(1 / step);

  Break kept{evaluate(0, now, situation, &situation.lens), (other.position - after.position) * rate,
             vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -2 * rate : 2 * rate), situation.hit, situation.floor};
  kept.copy.shown = true;
  kept.copy.flattening.reset();
  const Actor* root = this;
  while (root->parent != nullptr) {
    root = root->parent;
  }
  if (root->point_ && situation.points[*root->point_]) {
    const Point& point = *situation.points[*root->point_];
    const vec3 spin = glm::radians(to_glm(point.spin));
    kept.velocity += to_glm(point.velocity) + glm::cross(spin, after.position - to_glm(point.position));
    kept.spin += spin;
  }
  if (!is_place(kept.copy.pose.position) || !is_place(kept.copy.pose.scale * 1e3F) || !is_place(kept.velocity)) {
    kept = {.copy = {.placed = false}};
  }
  break_ = kept;
  breaker->on_break(kept);
}

std::span<const Copy> Actor::draw(Canvas& canvas) const {
  canvas.actor = index;
  const std::span copies(canvas.copies.data(), copies_);
  for (std::uint32_t copy = 0; copy < copies_; ++copy) {
    copies[copy] = evaluate(copy, canvas.situation->time, *canvas.situation, &canvas.lens);
  }
  for (const Effect* effect : active) {
    effect->draw(canvas, copies);
  }
  if (!copies[0].broken) {
    figure->draw(canvas, copies);
  }
  return copies;
}

} // namespace kakera
