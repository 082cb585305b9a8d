#include "effects/explode/explode.hpp"

#include "foundation/messages.hpp"

#include <algorithm>

namespace kakera {
namespace {

constexpr std::string_view lead_in = "lead_in";
constexpr std::string_view broke = "broke";
constexpr std::string_view landed = "landed";
constexpr std::string_view finished = "finished";
/// These are in the order of Outcome::Kind.
constexpr std::array<std::string_view, 3> outcome_names{"hit", "collapsed", "destroyed"};

/// A hit's strength multiplies the speed of its shards, up to this.
constexpr float fastest_hit = 4;

std::shared_ptr<const ShardSet> shard_set_for(const Actor& actor, const Options& options) {
  for (const SuppliedShards& supplied : options.shards) {
    if (supplied.actor == actor.name) {
      return std::make_shared<ShardSet>(supplied.shards);
    }
  }
  return actor.assets.shard_set;
}

std::vector<HitSettings> own_hits_of(const Node& node, const ExplodeSettings& settings) {
  if (settings.breaks == Breaks::AtOnce) {
    return {HitSettings()};
  }
  std::vector<HitSettings> hits;
  for (const Node& child : settings.own_hits ? std::span(node.children) : std::span<const Node>()) {
    const auto hit = settings_of<HitSettings>(child);
    const auto is_earlier = [&hit](const HitSettings& other) { return other.time <= hit.time; };
    hits.insert(std::partition_point(hits.begin(), hits.end(), is_earlier), hit);
  }
  return hits;
}

Diagnostic warning(const Actor& actor, std::string_view words) {
  return {Severity::Warning, "", joined({in_quotes(actor.name), words})};
}

} // namespace

Explode::Explode(const Node& node, Actor& owner, BuildContext& context, const Settings& defaults)
    : EffectWith(node, owner, context, defaults), own_hits_(own_hits_of(node, settings_)),
      shard_set_(shard_set_for(owner, context.options)), warp_(settings_.time_curve, settings_.duration),
      no_shards_(warning(owner, " has no shards. Export it from the editor, or supply them.")),
      tilted_(warning(owner, " broke tilted, at another size or in another pose than it was baked in, so its shards "
                             "fall ballistically.")),
      hit_ignored_(warning(owner, " has baked motion, which cannot follow the game's hit. Override its motion with "
                                  "\"ballistic\", or give no hit.")) {
  const bool acts = owner.settings.enabled && timing.enabled;
  if (acts && settings_.breaks == Breaks::AtHits && !owner.settings.loop) {
    context.hits.open();
    game_hits_ = &context.hits;
  }
  const HitQueue hits(own_hits_, game_hits_);
  const std::uint32_t copies = acts ? owner.copies() : 1;
  for (std::uint32_t copy = 0; copy < copies; ++copy) {
    copies_.push_back({hits, hits});
  }
  if (!shard_set_) {
    return;
  }
  const ActorAssets& assets = owner.assets;
  const bool is_baked = shard_set_ == assets.shard_set;
  model_ = std::make_unique<Breakable>(
      Breakable{owner, settings_, warp_, *shard_set_, is_baked ? assets.bonds.get() : nullptr,
                is_baked ? assets.skeleton.get() : nullptr, is_baked ? assets.tracks.get() : nullptr,
                section_looks(shard_set_->shards->mesh, settings_, assets, context.assets)});
  pool_ = ShardPool(shard_set_->shards->shards);
  context.use(*shard_set_, is_baked);
  if (acts && LeadIn::seconds(settings_) > 0) {
    lead_in_ = std::make_unique<LeadIn>(*model_, context);
  }
  context.cost.bytes += static_cast<double>(copies * shard_set_->size() * sizeof(Body));
  const std::size_t max_hits = own_hits_.size() + (takes_hits() ? limits::hits : 0);
  for (std::uint32_t copy = 0; copy < copies && context.cost.within_limits(); ++copy) {
    bodies_.resize(copies * shard_set_->size());
    CopyState& state = copies_[copy];
    state.breakage = std::make_unique<Breakage>(
        *model_, std::span(bodies_).subspan(copy * shard_set_->size(), shard_set_->size()), max_hits, context.cost);
    state.painter = std::make_unique<BreakagePainter>(*model_, *state.breakage, copy == 0 ? &pool_ : nullptr,
                                                      seed_in(context.seed), context);
  }
}

std::vector<Material> Explode::whole_materials(const Assets& assets) const {
  return settings_.change_time > 0 ? model_materials(actor.assets, assets, {})
                                   : broken_materials(settings_, actor.assets, assets);
}

void Explode::on_seed() {
  for (std::uint32_t copy = 0; copy < copies_.size(); ++copy) {
    if (copies_[copy].breakage) {
      // Particles add small numbers to the seed, so the copies' seeds lie far apart.
      copies_[copy].breakage->set_seed(seed + copy * 0x10001U);
    }
  }
}

const Breakage* Explode::breakage(std::uint32_t copy) const {
  return copies_[copy].broken ? copies_[copy].breakage.get() : nullptr;
}

std::span<const Body> Explode::bodies() const {
  const bool any = std::any_of(copies_.begin(), copies_.end(), [](const CopyState& state) { return state.broken; });
  return any ? bodies_ : std::span<const Body>();
}

bool Explode::place_bodies(std::span<const Pose> poses) {
  bool placed = false;
  for (std::uint32_t copy = 0; copy < copies_.size() && poses.size() == bodies_.size(); ++copy) {
    if (const Breakage* broken = breakage(copy)) {
      placed = broken->motion().place_bodies(poses.subspan(copy * shard_set_->size(), shard_set_->size()));
    }
  }
  return placed;
}

const Diagnostic* Explode::problem() const {
  if (!shard_set_) {
    return &no_shards_;
  }
  const bool plays_tracks = settings_.motion == Motion::Baked && model_->tracks != nullptr;
  for (std::uint32_t copy = 0; copy < copies_.size() && plays_tracks; ++copy) {
    const Breakage* broken = breakage(copy);
    if (broken != nullptr && broken->motion().fell_back()) {
      return &tilted_;
    }
    if (broken != nullptr && settings_.breaks == Breaks::AtOnce && actor.kept_break(copy)->hit) {
      return &hit_ignored_;
    }
  }
  return nullptr;
}

double Explode::break_time(std::uint32_t copy) const {
  const CopyState& state = copies_[copy];
  return round_time(start + (state.broken ? state.broke_after : state.hits.next(start_of(copy)).time));
}

Strike Explode::strike_of(const HitQueue::Next& hit, const Break& moment) const {
  const Transform& pose = moment.copy.pose;
  const auto in_box = [this](vec3 fractions) { return glm::mix(shard_set_->low, shard_set_->high, fractions); };
  Strike strike;
  Blast& blast = strike.blast;
  if (settings_.breaks == Breaks::AtOnce) {
    const auto& given = moment.hit;
    blast.speed = settings_.strength * (given ? given->strength : 1);
    blast.impact = given ? to_glm(given->position) : pose(in_box(settings_.impact));
    blast.push = (given ? direction_or(to_glm(given->direction), vec3(0)) : settings_.direction) * blast.speed;
    return strike;
  }
  Blow blow;
  vec3 direction(0);
  if (hit.own != nullptr) {
    blow = {in_box(hit.own->position), hit.own->radius, hit.own->strength};
    blast.impact = pose(blow.position);
    direction = pose.rotation * hit.own->direction;
  } else {
    const TimedHit& given = hit.from_game->hit;
    blast.impact = to_glm(given.position);
    blow = {pose.inverse(blast.impact), given.radius / longest(glm::abs(pose.scale)), given.strength};
    // A model that has no place or no size cannot be hit.
    blow.strength = moment.copy.placed && is_place(blow.position) ? blow.strength : 0;
    direction = to_glm(given.direction);
    strike.from_game = true;
    strike.first_move = hit.from_game->first_move;
  }
  strike.blow = blow;
  // Most shards must leave along the hit, since sideways they would pass through what stands.
  const float speed = settings_.strength * glm::min(blow.strength, fastest_hit);
  blast.speed = speed / 2;
  blast.push = (direction_or(direction, vec3(0)) + settings_.direction) * speed;
  return strike;
}

bool Explode::on_break(const Break& moment) {
  CopyState& state = copies_[moment.copy.index];
  const HitQueue::Next hit = state.hits.next(start_of(moment.copy.index));
  const Strike strike = shard_set_ ? strike_of(hit, moment) : Strike{.blast = {.impact = moment.copy.pose.position}};
  if (shard_set_) {
    state.breakage->stand(moment);
  }
  if (hit.from_game != nullptr && (!strike.blow || !state.breakage->touches(*strike.blow))) {
    state.hits.take(hit);
    return false;
  }
  // The hit stays in the queue, for `catch_up` to give.
  state.hits_at_break = state.hits;
  state.broken = true;
  state.broke_after = hit.time;
  state.broke_at = strike.blast.impact;
  state.first_move = strike.first_move;
  return true;
}

void Explode::strike_until(std::uint32_t copy, double time) {
  CopyState& state = copies_[copy];
  for (auto hit = state.hits.next(start_of(copy)); hit.time <= time; hit = state.hits.next(start_of(copy))) {
    state.hits.take(hit);
    if (state.breakage) {
      Strike strike = strike_of(hit, *actor.kept_break(copy));
      strike.time = round_time(hit.time - state.broke_after);
      state.breakage->strike(strike);
    }
  }
  if (state.breakage) {
    state.breakage->prepare(time - state.broke_after);
  }
}

void Explode::undo_after(CopyState& state, double time) {
  if (state.hits.last_time() > time) {
    state.hits = state.hits_at_break;
    if (state.breakage) {
      state.breakage->mend();
    }
  }
}

void Explode::rewind(double time) {
  for (std::uint32_t copy = 0; copy < copies_.size(); ++copy) {
    CopyState& state = copies_[copy];
    const double after_start = round_time(time - start_of(copy));
    if (actor.has_broken(copy)) {
      undo_after(state, glm::max(after_start, state.broke_after));
    } else if (state.broken) {
      undo_after(state, -HUGE_VAL);
      state.broken = false;
      state.hits.put_back(time, start_of(copy));
    } else if (state.hits.last_time() > after_start) {
      state.hits.put_back(time, start_of(copy));
    }
  }
}

void Explode::catch_up(Time now) {
  for (std::uint32_t copy = 0; copy < copies_.size(); ++copy) {
    if (CopyState& state = copies_[copy]; state.broken) {
      // A loop takes the copy's own time back, although the clock goes on.
      const double time = glm::max(round_time(actor.own_time(copy, now) - start), state.broke_after);
      undo_after(state, time);
      strike_until(copy, time);
    }
  }
}

double Explode::end_after(std::uint32_t copy) const {
  const Breakage* broken = breakage(copy);
  if (settings_.breaks == Breaks::AtOnce || !shard_set_) {
    return length();
  }
  if (broken == nullptr || !broken->is_destroyed() || broken->outcomes().empty()) {
    return HUGE_VAL;
  }
  return copies_[copy].broke_after + broken->outcomes().back().time + settings_.duration;
}

double Explode::overrun() const {
  if (!takes_hits() || game_hits_->entries().empty()) {
    return 0;
  }
  return glm::max(game_hits_->entries().back().hit.time - start - last_own_hit(), 0.0);
}

/// The landing is the first copy's. Until the break it is not known, and if no shard lands it is the end.
double Explode::cue(std::size_t index) const {
  if (index == LeadInStart) {
    return -glm::min(LeadIn::seconds(settings_), start);
  }
  const Breakage* broken = breakage(0);
  return broken != nullptr ? glm::min(copies_[0].broke_after + model_->played_time(broken->first_landing()), length())
                           : length();
}

std::vector<std::string_view> Explode::event_names() const {
  std::vector<std::string_view> names{broke, landed, finished};
  if (LeadIn::seconds(settings_) > 0) {
    names.push_back(lead_in);
  }
  if (settings_.breaks == Breaks::AtHits) {
    names.insert(names.end(), outcome_names.begin(), outcome_names.end());
  }
  return names;
}

std::size_t Explode::max_events() const {
  const Breakage* first = copies_[0].breakage.get();
  return copies_.size() * (3 + (first != nullptr ? first->motion().max_landings() + first->max_outcomes() : 0));
}

void Explode::add_events(EventSink& sink, const TickInputs& inputs) const {
  const auto is_late = [this](std::uint64_t first_move) { return takes_hits() && first_move == game_hits_->move; };
  for (std::uint32_t copy = 0; copy < copies_.size(); ++copy) {
    if (lead_in_) {
      sink.add({lead_in, start + cue(LeadInStart), copy}, [&] { return EventDetails{sink.position_of(copy, inputs)}; });
    }
    const CopyState& state = copies_[copy];
    if (!state.broken) {
      continue;
    }
    const double first = start + state.broke_after;
    const auto at_impact = [&state] { return EventDetails{state.broke_at}; };
    sink.add({broke, first, copy, is_late(state.first_move)}, at_impact);
    const Breakage* broken = state.breakage.get();
    for (const Outcome& each : broken != nullptr ? broken->outcomes() : std::span<const Outcome>()) {
      sink.add({outcome_names[each.kind], first + each.time, copy, is_late(each.first_move)},
               [&each] { return EventDetails{each.position, each.mass}; });
    }
    // Only the game knows when the bodies of its own physics land.
    if (broken != nullptr && settings_.motion != Motion::Host) {
      add_landings(sink, copy, *broken);
    }
    if (const double end = end_after(copy); std::isfinite(end)) {
      sink.add({finished, start + end, copy}, at_impact);
    }
  }
}

void Explode::add_landings(EventSink& sink, std::uint32_t copy, const Breakage& broken) const {
  const double first = start + copies_[copy].broke_after;
  const auto [from, to] = sink.period_of(copy);
  const Range wanted = model_->motion_between(from - first, to - first);
  for (const Landing& landing : broken.landings()) {
    // This takes one branch and not two, since the first of two could not be foreseen.
    if (glm::clamp(landing.time, wanted.low, wanted.high) != landing.time) {
      continue;
    }
    const double after = model_->played_time(landing.time);
    if (!has_gone(broken.bodies()[landing.shard], after)) {
      sink.add({landed, first + after, copy}, [&] {
        return EventDetails{broken.shard_pose(landing.shard, after).position, landing.speed,
                            static_cast<std::uint32_t>(copy * shard_set_->size() + landing.shard)};
      });
    }
  }
}

bool Explode::has_gone(const Body& body, double played) const {
  return settings_.breaks == Breaks::AtHits && played > body.delay - settings_.spread_time + settings_.duration;
}

void Explode::look(Copy& copy) const {
  copy.in_shards = lead_in_ && !copy.broken && start - copy.exact_time < LeadIn::seconds(settings_);
  const bool over = copy.broken && round_time(copy.exact_time - start) >= round_time(end_after(copy.index));
  const bool keeps_parts = shard_set_ && shard_set_->has_fixed_shards;
  copy.shown = copy.shown && (!over || settings_.ending == Ending::Stay || keeps_parts);
}

void Explode::draw(FrameBuilder& builder, std::span<const Copy> copies) const {
  for (const Copy& copy : copies) {
    if (copy.broken && copy.placed && shard_set_) {
      copies_[copy.index].painter->paint(builder, copy, played(copy.index, copy.exact_time));
    } else if (copy.in_shards && copy.visible()) {
      lead_in_->paint(builder, copy, start - copy.exact_time);
    }
  }
}

} // namespace kakera
