#include "playback/actor.hpp"

#include "playback/reaction.hpp"

#include <algorithm>

namespace kakera {

Actor::Actor(const Node& node, std::uint32_t actor_index, const CopySettings& copies, std::uint32_t displacers,
             const Assets& all_assets)
    : name(node.name), index(actor_index), settings(settings_of<ActorSettings>(node)),
      assets(all_assets.actors[actor_index]), place_{settings_of<PlaceSettings>(node)},
      point_(index_in(all_assets.point_names, settings_of<AttachSettings>(node).point)), copies_(copies.copies),
      stagger_(copies.stagger), spacing_(copies.spacing), displacer_count_(displacers), event_positions_(copies_) {
  place_.rotation = from_angles(place_.settings.rotation);
  given_bones.reserve(assets.skeleton ? assets.skeleton->names.size() : 0);
}

Actor::~Actor() = default;

void Actor::add_effect(std::unique_ptr<Effect> effect, Step step) {
  Effect* added = effects.emplace_back(std::move(effect)).get();
  if (!settings.enabled || !added->timing.enabled) {
    return;
  }
  const auto later = std::upper_bound(active_steps_.begin(), active_steps_.end(), step);
  active.insert(active.begin() + (later - active_steps_.begin()), added);
  if (step != Step::Keys) {
    pipeline_.insert(pipeline_.begin() + (later - active_steps_.begin()), added);
  }
  active_steps_.insert(later, step);
  preceding_copies_ = glm::max(preceding_copies_, added->preceding_copies());
  if (step == Step::Break) {
    breaker = added;
    breaks_.resize(copies_);
  } else if (step == Step::Deform) {
    displacers_.push_back(added);
  } else if (step == Step::Flight && first_flight == nullptr) {
    first_flight = added;
  }
}

void Actor::add_keys(const KeyTrack& track, Effect* effect, Table effect_table) {
  const Parameter* of_place = effect == nullptr ? table_of<PlaceSettings>().find(track.field) : nullptr;
  const Parameter* parameter =
      of_place != nullptr ? of_place : (effect != nullptr ? effect_table : table_of<ActorSettings>()).find(track.field);
  auto field = std::make_unique<KeyedField>(track, *parameter, *this);
  if (effect != nullptr) {
    field->timing.enabled = effect->timing.enabled;
    effect_keys_.emplace_back(field.get(), effect);
  } else {
    (of_place != nullptr ? place_keys_ : look_keys_).push_back(field.get());
  }
  add_effect(std::move(field), Step::Keys);
}

void Actor::react_to(const Actor& source, std::string event) {
  reaction = std::make_unique<Reaction>(*this, source, std::move(event));
  copy_times = reaction.get();
  settings.clock = source.settings.clock;
  settings.loop = false;
}

void Actor::animate(Time time) {
  if (effect_keys_.empty() && place_keys_.empty() && look_keys_.empty()) {
    return;
  }
  const double own = animated_time_ = own_time(0, time);
  for (const auto& [field, effect] : effect_keys_) {
    field->write(*effect, own);
  }
  animated_place_ = keyed_place(own);
  animated_look_ = settings;
  for (const KeyedField* field : look_keys_) {
    field->write(&animated_look_, own);
  }
}

Actor::Place Actor::keyed_place(double time) const {
  Place place = place_;
  for (const KeyedField* field : place_keys_) {
    field->write(&place.settings, time);
  }
  if (place.settings.rotation != place_.settings.rotation) {
    place.rotation = from_angles(place.settings.rotation);
  }
  return place;
}

void Actor::apply_look(Copy& copy) const {
  const bool is_known = look_keys_.empty() || copy.exact_time == animated_time_;
  ActorSettings look = look_keys_.empty() ? settings : animated_look_;
  for (const KeyedField* field : is_known ? std::span<const KeyedField* const>() : look_keys_) {
    field->write(&look, copy.exact_time);
  }
  copy.tint = look.tint;
  copy.glow = {look.glow.r * look.glow.a, look.glow.g * look.glow.a, look.glow.b * look.glow.a, 1};
}

double Actor::steps_per_copy() const {
  double steps = 20 + (parent != nullptr ? parent->steps_per_copy() : 0);
  for (const Effect* effect : active) {
    steps += effect->steps_per_copy();
  }
  return steps;
}

double Actor::length() const {
  double end = 0;
  for (const Effect* effect : active) {
    end = glm::max(end, effect->start + effect->length());
  }
  return round_time(end);
}

double Actor::overrun() const {
  if (copy_times != nullptr) {
    return copy_times->overrun();
  }
  return breaker != nullptr ? breaker->overrun() : 0;
}

double Actor::departure() const { return first_flight != nullptr ? first_flight->start : INFINITY; }

double Actor::own_time(std::uint32_t copy, Time time) const {
  const double own = on(settings.clock, time) - delay(copy);
  return round_time(period > 0 && own > 0 ? own - period * std::floor((own + 1e-10) / period) : own);
}

double Actor::latest_turn(double first, double now) const {
  return round_time(period > 0 && now > first ? first + period * std::floor((now - first + 1e-10) / period) : first);
}

std::optional<double> Actor::latest_start(double own, double now) const {
  std::optional<double> latest;
  for (std::uint32_t copy = 0; copy < copies_; ++copy) {
    if (const double moment = latest_turn(own + delay(copy), now); moment <= now && moment >= latest.value_or(moment)) {
      latest = moment;
    }
  }
  return latest;
}

void Actor::bind(Copy& copy, Time time, const TickInputs& inputs, const Purpose& purpose) const {
  Transform base;
  if (reaction) {
    base.position = reaction->play(copy.index).position;
    copy.layer = reaction->play(copy.index).layer;
  } else if (parent != nullptr) {
    const Copy above = parent->evaluate(copy.index % parent->copies_, time, inputs, purpose);
    base = above.pose;
    copy.placed = above.placed;
    copy.shown = above.shown;
    copy.flattening = above.flattening;
    copy.layer = above.layer;
    copy.overlay_scale = above.overlay_scale;
  } else if (point_) {
    const auto& point = inputs.points[*point_];
    copy.placed = point.has_value();
    if (point) {
      base = {to_glm(point->position), to_glm(point->rotation)};
    }
  }
  const auto& [own, rotation] =
      place_keys_.empty() ? place_ : (copy.time == animated_time_ ? animated_place_ : keyed_place(copy.time));
  copy.pose = {base(own.position + spacing_ * static_cast<float>(copy.index)), base.rotation * rotation,
               base.scale * own.scale * own.stretch};
  visual->place(copy, inputs);
}

Copy Actor::evaluate(std::uint32_t copy_index, Time time, const TickInputs& inputs, const Purpose& purpose) const {
  const double own = own_time(copy_index, time);
  Copy copy{.index = copy_index, .exact_time = own, .time = own, .shape_time = own};
  if (reaction && !reaction->shows(own)) {
    copy.placed = false;
    return copy;
  }
  const std::span<const Effect* const> none;
  const auto quantizers = purpose.lens != nullptr && !inputs.inspection.smooth ? pipeline_ : none;
  const auto shakers = purpose.steady ? none : pipeline_;
  if (const Break* kept = kept_break(copy_index); kept != nullptr && own >= breaker->break_time(copy_index)) {
    copy = kept->copy;
    copy.exact_time = copy.time = own;
    copy.broken = true;
    copy.uv_offset = {};
    apply_look(copy);
    for (const Effect* effect : shakers) {
      effect->shake(copy);
    }
  } else {
    apply_look(copy);
    for (const Effect* effect : quantizers) {
      effect->quantize_time(copy);
    }
    copy.shape_time = copy.time;
    bind(copy, time, inputs, purpose);
    for (const Effect* effect : pipeline_) {
      effect->move(copy, inputs);
    }
    for (const Effect* effect : shakers) {
      effect->shake(copy);
    }
    visual->face(copy, purpose.lens != nullptr ? *purpose.lens : inputs.lens);
    for (const Effect* effect : quantizers) {
      effect->quantize(copy, *purpose.lens, purpose.held_steps);
    }
  }
  for (const Effect* effect : pipeline_) {
    effect->look(copy);
  }
  copy.shown = copy.shown && settings.enabled;
  return copy;
}

Copy Actor::unmoved(std::uint32_t copy_index, const TickInputs& inputs) const {
  const double own = own_time(copy_index, inputs.time);
  Copy copy{.index = copy_index, .exact_time = own, .time = own, .shape_time = own};
  bind(copy, inputs.time, inputs, {});
  return copy;
}

vec3 Actor::event_position(std::uint32_t copy, const TickInputs& inputs) {
  EventPosition& known = event_positions_[copy];
  if (known.tick != tick_) {
    known = {tick_, evaluate(copy, inputs.time, inputs, {}).pose.position};
  }
  return known.position;
}

float Actor::displacement(vec2 position, float aspect, double time) const {
  float sum = 0;
  for (const Effect* effect : displacers_) {
    sum += effect->displacement(position, aspect, time);
  }
  return sum;
}

std::optional<std::uint32_t> Actor::next_to_break() const {
  std::optional<std::uint32_t> next;
  double earliest = HUGE_VAL;
  for (std::uint32_t copy = 0; copy < breaks_.size(); ++copy) {
    if (const double moment = breaks_[copy] ? HUGE_VAL : break_moment(copy); moment < earliest) {
      next = copy;
      earliest = moment;
    }
  }
  return next;
}

void Actor::rewind(double time) {
  for (std::uint32_t copy = 0; copy < breaks_.size(); ++copy) {
    if (breaks_[copy] && time < break_moment(copy)) {
      breaks_[copy].reset();
    }
  }
  if (breaker != nullptr) {
    breaker->rewind(time);
  }
}

void Actor::latch_break(std::uint32_t copy, const TickInputs& inputs) {
  constexpr double moment = 1.0 / 256;
  const Time now = inputs.time;
  // A shake is quick and follows the seed, so shards must inherit neither its speed nor its tilt.
  const Transform after = evaluate(copy, now, inputs, {.steady = true}).pose;
  // At time 0 there is no past, so the speed is that of the first moment.
  const double step = breaker->break_time(copy) >= moment ? -moment : moment;
  const Transform other = evaluate(copy, {now.game + step, now.unscaled + step}, inputs, {.steady = true}).pose;
  const quat turn = other.rotation * glm::conjugate(after.rotation);
  const auto rate = static_cast<float>(1 / step);

  Break kept{evaluate(copy, now, inputs, {.lens = &inputs.lens, .steady = true}),
             (other.position - after.position) * rate,
             vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -2 * rate : 2 * rate), inputs.hit, inputs.floor};
  kept.copy.shown = true;
  kept.copy.flattening.reset();
  const Actor* root = this;
  while (root->parent != nullptr) {
    root = root->parent;
  }
  if (root->point_ && inputs.points[*root->point_]) {
    const Point& point = *inputs.points[*root->point_];
    const vec3 spin = glm::radians(to_glm(point.spin));
    kept.velocity += to_glm(point.velocity) + glm::cross(spin, after.position - to_glm(point.position));
    kept.spin += spin;
  }
  if (!is_place(kept.copy.pose.position) || !is_place(kept.copy.pose.scale * 1e3F) || !is_place(kept.velocity)) {
    kept = {.copy = {.index = copy, .placed = false}};
  }
  if (breaker->on_break(kept)) {
    breaks_[copy] = kept;
  }
}

std::span<const Copy> Actor::draw(FrameBuilder& builder) const {
  builder.actor = index;
  const std::span copies(builder.copies.data(), copies_);
  for (std::uint32_t copy = 0; copy < copies_; ++copy) {
    copies[copy] = evaluate(copy, builder.inputs->time, *builder.inputs, {&builder.lens, builder.held_steps});
  }
  // These go through the effects once, beside the drawing, so that no effect has to run the earlier ones again.
  const std::span preceding(builder.preceding.data(), preceding_copies_);
  for (std::uint32_t copy = 0; copy < preceding.size(); ++copy) {
    preceding[copy] = unmoved(copy, *builder.inputs);
  }
  for (const Effect* effect : pipeline_) {
    effect->draw(builder, copies);
    for (Copy& copy : preceding) {
      effect->move(copy, *builder.inputs);
    }
  }
  if (!std::all_of(copies.begin(), copies.end(), [](const Copy& copy) { return copy.broken; })) {
    visual->draw(builder, copies);
  }
  return copies;
}

} // namespace kakera
