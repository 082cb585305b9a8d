#include "core/limits.hpp"
#include "effects/explode.hpp"
#include "player/state.hpp"

#include <algorithm>

namespace kakera {
namespace {

Explosion* explosion_in(const Cast& cast, std::uint32_t actor) {
  return actor < cast.size() ? explosion_of(*cast[actor]) : nullptr;
}

} // namespace

Instance::State::State(Preset source, const Options& options)
    : preset(std::move(source)), conventions(options.conventions),
      cast(make_cast(preset.data(), options, needs, refusals)), boundary(conventions, preset.data(), needs.meshes),
      received(preset.make_inputs()), reception(preset.data()),
      schedule(cast, preset.data().links, reception.make_situation()), before(reception.make_situation()), now(before),
      too_many_events{Severity::Warning, "", "One tick held more than 250,000 events, and the rest are lost."} {
  std::size_t most_events = 0;
  for (const auto& actor : cast) {
    for (const Effect* effect : actor->active) {
      most_events += effect->most_events() * (actor->settings.loop ? limits::loops + 1 : 1);
    }
  }
  for (const auto& actor : cast) {
    const Explosion* explosion = boundary.out.changes_nothing() ? nullptr : explosion_of(*actor);
    const std::size_t count =
        explosion != nullptr && explosion->rubble() != nullptr ? explosion->rubble()->lies.size() : 0;
    handed_bodies.emplace_back(count);
    placed_bodies.resize(std::max(placed_bodies.size(), count));
  }
  events.reserve(std::min(most_events, limits::events));
  unsorted.reserve(events.capacity());
  order.reserve(events.capacity());
  problems.reserve(refusals.size() + reception.most_problems() + preset.data().links.size() + 1);
  for (const Diagnostic& refusal : refusals) {
    problems.push_back(&refusal);
  }
}

std::span<const Event> Instance::State::move(Time time, const Inputs& inputs, bool with_events) {
  before = now;
  problems.resize(refusals.size());
  if (!boundary.in.changes_nothing()) {
    boundary.receive(inputs, received);
  }
  reception.receive(time, boundary.in.changes_nothing() ? inputs : received, now, problems);
  schedule.move(before, now, has_moved);
  has_moved = true;

  unsorted.clear();
  if (with_events && !schedule.add_events(before.time, now, unsorted)) {
    problems.push_back(&too_many_events);
  }
  schedule.mark_begun(now.time);
  for (const auto& actor : cast) {
    if (const Diagnostic* problem = actor->breaker != nullptr ? actor->breaker->problem() : nullptr) {
      problems.push_back(problem);
    }
  }

  // The two clocks are compared by how far through the tick each event is.
  order.clear();
  for (const Event& event : unsorted) {
    const double from = on(event.clock, before.time);
    order.emplace_back((event.time - from) / std::max(on(event.clock, now.time) - from, 1e-9), order.size());
  }
  std::sort(order.begin(), order.end());
  events.clear();
  for (const auto& [share, index] : order) {
    events.emplace_back(unsorted[index]).position = boundary.out.place(unsorted[index].position);
  }
  return events;
}

Instance::Instance(const Preset& preset, const Options& options) : state_(std::make_unique<State>(preset, options)) {}
Instance::Instance(Instance&&) noexcept = default;
Instance& Instance::operator=(Instance&&) noexcept = default;
Instance::~Instance() = default;

std::span<const Event> Instance::advance(Time time, const Inputs& inputs) { return state_->move(time, inputs, true); }

void Instance::seek(Time time, const Inputs& inputs) { state_->move(time, inputs, false); }

std::span<const Event> Instance::skip(const Inputs& inputs) {
  // Cues that are not yet known are taken at their latest, so one step is far enough.
  const Time now = state_->now.time;
  const double left = std::max(duration() - std::min(now.game, now.unscaled), 0.0) + 1e-8;
  return advance({now.game + left, now.unscaled + left}, inputs);
}

double Instance::duration() const {
  double end = 0;
  for (const auto& actor : state_->cast) {
    for (const Effect* effect : actor->active) {
      end = std::max(end, Schedule::end_of(*effect));
    }
  }
  return end;
}

bool Instance::finished() const { return state_->has_moved && state_->schedule.finished(state_->now.time); }

std::span<const Diagnostic* const> Instance::problems() const { return state_->problems; }

std::span<const Moment> Instance::latches_before(Time time) { return state_->schedule.latches_before(time); }

const Shards* Instance::shards(std::uint32_t actor) const {
  const Explosion* explosion = explosion_in(state_->cast, actor);
  if (explosion == nullptr || explosion->rubble() == nullptr) {
    return nullptr;
  }
  const Shards* own = explosion->rubble()->shards.get();
  return state_->boundary.out.changes_nothing() ? own : &state_->boundary.converted(&own->mesh).shards;
}

std::span<const Body> Instance::bodies(std::uint32_t actor) const {
  const Explosion* explosion = explosion_in(state_->cast, actor);
  const auto own = explosion != nullptr ? explosion->bodies() : std::span<const Body>();
  const Passage& out = state_->boundary.out;
  if (own.empty() || out.changes_nothing()) {
    return own;
  }
  std::transform(own.begin(), own.end(), state_->handed_bodies[actor].begin(), [&out](const Body& body) {
    return Body{out.pose(body.pose), body.mass, body.delay, out.place(body.velocity), out.spin(body.spin)};
  });
  return state_->handed_bodies[actor];
}

bool Instance::place_bodies(std::uint32_t actor, std::span<const Pose> poses) {
  Explosion* explosion = explosion_in(state_->cast, actor);
  if (std::vector<Pose>& own = state_->placed_bodies; !own.empty() && poses.size() <= own.size()) {
    std::transform(poses.begin(), poses.end(), own.begin(),
                   [this](auto& pose) { return state_->boundary.in.pose(pose); });
    poses = std::span(own).first(poses.size());
  }
  return explosion != nullptr && explosion->place_bodies(poses);
}

} // namespace kakera
