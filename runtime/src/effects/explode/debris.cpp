#include "effects/explode/debris.hpp"

#include "shards/spots.hpp"

namespace kakera {
namespace {

/// The shards of one hit leave in this many groups, a stagger apart.
constexpr std::uint32_t groups = 10;

/// For each shard, a number that is highest for the one to take first.
std::vector<float> ranks_of(const DebrisSettings& settings, const Explode& explode, std::uint32_t seed) {
  const ShardSet& set = *explode.shard_set();
  const std::vector<Shard>& shards = set.shards->shards;
  const auto distance = [&](std::size_t shard, vec3 fractions) {
    return glm::distance(to_glm(shards[shard].center), glm::mix(set.low, set.high, fractions));
  };
  std::vector<float> ranks(shards.size());
  for (std::uint32_t shard = 0; shard < ranks.size(); ++shard) {
    const std::array by_choice{shards[shard].volume, -shards[shard].volume, -distance(shard, explode.settings().impact),
                               Random(seed, shard).unit(0), 0.0F};
    ranks[shard] = by_choice[static_cast<std::size_t>(settings.choose)];
  }
  if (settings.choose == DebrisChoice::Picked) {
    const std::vector<std::uint32_t> picked = shards_at(settings.picked, *set.shards, true);
    for (std::size_t pick = 0; pick < picked.size(); ++pick) {
      ranks[picked[pick]] = static_cast<float>(picked.size() - pick);
    }
  }
  return ranks;
}

} // namespace

CopySettings DebrisVisual::copies_for(const Node& node, const Actor& source) {
  const auto settings = settings_of<DebrisSettings>(node);
  Explode* explode = explode_of(source);
  const int available = explode != nullptr ? static_cast<int>(explode->pool().available()) : 0;
  const int wanted = settings.choose == DebrisChoice::Picked ? static_cast<int>(settings.picked.size())
                                                             : (settings.all ? available : settings.copies);
  return {glm::max(glm::min(available, wanted), 1), settings.stagger};
}

DebrisVisual::DebrisVisual(const Node& node, Actor& actor, const Actor& source, BuildContext& context)
    : settings_(settings_of<DebrisSettings>(node)), actor_(actor), source_(source), explode_(explode_of(source)) {
  if (explode_ == nullptr || explode_->pool().available() == 0 || !actor.settings.enabled) {
    return;
  }
  if (settings_.choose == DebrisChoice::Picked) {
    context.cost.steps += static_cast<double>(settings_.picked.size() * explode_->shard_set()->size());
    if (settings_.picked.empty() || !context.cost.within_limits()) {
      return;
    }
  }
  explode_->pool().order_by(ranks_of(settings_, *explode_, Random::seed_for(context.seed, actor.name)));
  for (std::uint32_t copy = 0; copy < actor.copies(); ++copy) {
    shards_.push_back(explode_->pool().take(actor, copy));
  }
  for (std::size_t layer = 0; layer < all_layers.size(); ++layer) {
    painters_.emplace_back(*explode_->shard_set(), explode_->model()->looks, context);
  }
  if (explode_->model()->breaks_at_hits()) {
    actor.copy_times = this;
  }
  if (settings_.become_sprite) {
    sprites_.emplace(node, actor, context);
    buffers_ = context.reserve({.draws = 0, .copies = actor.copies()});
  }
}

float DebrisVisual::size(const Copy& copy) const {
  if (sprites_ || shards_.empty()) {
    return sprites_ ? sprites_->size(copy) : 0;
  }
  const Breakage* broken = explode_->breakage(0);
  const float scale = broken != nullptr ? longest(broken->pose().scale) : 1;
  return 2 * explode_->shard_set()->resting_faces[shards_[copy.index]].radius * scale;
}

double DebrisVisual::delay(std::uint32_t copy) const {
  const Breakage* broken = explode_->breakage(0);
  if (broken == nullptr || broken->bodies()[shards_[copy]].mass <= 0) {
    return 2 * limits::seconds;
  }
  const double freed = explode_->break_time(0) - explode_->start + broken->bodies()[shards_[copy]].delay;
  return freed + settings_.stagger * (copy % groups);
}

double DebrisVisual::last_delay() const {
  // A body's delay is a float, so it can be a little more than the sum of these.
  constexpr double rounding = 1e-3;
  return explode_->last_own_hit() + explode_->settings().spread_time + settings_.stagger * (groups - 1) + rounding;
}

ShardPose DebrisVisual::shard_pose(std::uint32_t copy, double time) const {
  return explode_->breakage(0)->shard_pose(shards_[copy], explode_->played(0, time));
}

void DebrisVisual::place(Copy& copy, const TickInputs& inputs) const {
  copy.placed = !shards_.empty() && source_.has_broken(0);
  if (copy.placed) {
    const ShardPose pose = shard_pose(copy.index, source_.own_time(0, inputs.time));
    copy.pose = {pose.position, pose.turn};
  }
  // Until it departs, its source draws it.
  copy.shown = false;
}

std::optional<vec3> DebrisVisual::was_at(const Copy& copy, double time, const TickInputs& inputs) const {
  if (source_.settings.clock != actor_.settings.clock) {
    return copy.pose.position;
  }
  return shard_pose(copy.index, source_.own_time(0, inputs.time) - (copy.exact_time - time)).position;
}

void DebrisVisual::draw(FrameBuilder& builder, std::span<const Copy> copies) const {
  if (shards_.empty() || builder.inputs->inspection.exploded > 0) {
    return;
  }
  Copy look = source_.evaluate(0, builder.inputs->time, *builder.inputs, {});
  look.glow = copies[0].glow;
  for (const Layer layer : all_layers) {
    draw_shards(builder, layer, copies, look);
  }
  if (sprites_) {
    const std::span<Copy> pictures = builder.buffers[buffers_].copies;
    for (const Copy& copy : copies) {
      Copy& picture = pictures[copy.index] = copy;
      picture.pose.rotation = no_rotation;
      picture.pose.scale *= changed(copy);
      sprites_->face(picture, builder.lens);
    }
    sprites_->draw(builder, pictures);
  }
}

float DebrisVisual::changed(const Copy& copy) const {
  return sprites_ ? smooth(progress(copy.exact_time - actor_.departure(), settings_.change_time)) : 0;
}

void DebrisVisual::draw_shards(FrameBuilder& builder, Layer layer, std::span<const Copy> copies,
                               const Copy& look) const {
  const ShardPainter& painter = painters_[static_cast<std::size_t>(layer)];
  DrawBuffers& buffers = painter.buffers(builder);
  std::fill(buffers.scalars.begin(), buffers.scalars.end(), shard_state::hidden);
  std::fill(buffers.poses.begin(), buffers.poses.end(), collapsed);
  bool any = false;
  for (const Copy& copy : copies) {
    if (copy.layer == layer && copy.visible() && changed(copy) < 1 && source_.has_broken(0)) {
      const std::uint32_t shard = shards_[copy.index];
      buffers.shard_poses[shard] = {copy.pose.position, copy.pose.rotation};
      const mat4x3 world =
          explode_->breakage(0)->shard_matrix(shard, buffers.shard_poses[shard], copy.pose.scale * (1 - changed(copy)));
      buffers.poses[shard] = plain(builder.drawn_matrix(copy, world));
      buffers.solid_poses[shard] = plain(solid_matrix(copy, world));
      buffers.tints[shard] = copy.tint * source_.settings.tint;
      buffers.scalars[shard] = shard_state::loose;
      any = true;
    }
  }
  if (any) {
    painter.paint(builder, layer, look, true);
  }
}

} // namespace kakera
