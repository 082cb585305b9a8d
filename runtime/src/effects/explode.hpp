#pragma once

#include "effects/burst.hpp"
#include "effects/shard_painter.hpp"
#include "effects/time_warp.hpp"
#include "shards/falls.hpp"

namespace kakera {

class Explosion : public Effect {
public:
  Explosion(const Node& node, Actor& owner, Workshop& workshop);

  double length() const override { return settings_.duration; }
  double cue(std::size_t /*landed*/) const override;
  std::size_t most_events() const override;
  void add_events(EventWindow& window, const Situation& situation) const override;
  const Diagnostic* problem() const override;
  void on_break(const Break& moment) override;
  void look(Copy& copy) const override;
  void draw(Canvas& canvas, std::span<const Copy> copies) const override;
  Guide guide(const Canvas& canvas) const override;

  Glass glass() const { return {settings_.look == ShardLook::Glass, settings_.color, settings_.rim}; }
  /// Null when it has no shards.
  const Rubble* rubble() const { return rubble_.get(); }
  std::span<const Body> bodies() const { return actor.has_broken() ? std::span(bodies_) : std::span<const Body>(); }
  bool place_bodies(std::span<const Pose> poses);

  // For debris.
  ShardPainter make_painter(Workshop& workshop) const;
  /// How many shards that move are not yet taken.
  std::uint32_t spare_shards() const { return spare_.size(); }
  /// Hands the largest spare shard to a copy of another actor, from the moment that the copy departs.
  std::uint32_t take_shard(const Actor& taker, std::uint32_t copy);
  /// At a time on the actor's clock, once it has broken.
  Placing placing(std::uint32_t shard, double time) const;
  /// From the model's space to the world.
  mat4x3 shard_matrix(std::uint32_t shard, const Placing& placing, vec3 scale) const;
  const Transform& broken_pose() const { return pose_; }

private:
  struct Taken {
    const Actor* taker = nullptr;
    std::uint32_t copy = 0;
  };

  /// What is random in a shard's launch. It is drawn beforehand, to keep the frame of the break short.
  struct Whim {
    vec3 scatter, spin;
    float haste;
  };

  Body launch(std::uint32_t shard, const Break& moment, float farthest) const;
  bool fit_tracks();
  Placing from_tracks(const Placing& baked) const;
  void place_shards(std::span<Placing> placings, float seconds, float exploded) const;
  float remaining(double played, float lead) const;

  ExplodeSettings settings_;
  std::shared_ptr<const Rubble> rubble_;
  const Tracks* tracks_ = nullptr;
  TimeWarp warp_;
  Burst burst_;
  std::optional<ShardPainter> painter_;
  std::vector<std::uint32_t> spare_; ///< Smallest first.
  std::vector<Taken> taken_;
  std::vector<Whim> whims_;
  Diagnostic no_shards_, tilted_;

  // From the break.
  Transform pose_;
  mat3 linear_{1};
  Burst::Source source_;
  std::vector<Body> bodies_;
  std::vector<Ballistic> falls_;
  Falls all_falls_;
  std::vector<Placing> hosted_;
  bool host_has_placed_ = false;
  bool on_tracks_ = false;
  Transform track_shift_; ///< From the world that the tracks were baked in.
  float first_landing_ = INFINITY;
};

/// Null unless the actor is a model that breaks.
Explosion* explosion_of(const Actor& actor);

} // namespace kakera
