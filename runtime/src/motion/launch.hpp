#pragma once

#include "schema/value.hpp"
#include "shards/shard_set.hpp"

#include <kakera/instance.hpp>

namespace kakera {

/// The blow that breaks a model, in the world.
struct Blast {
  vec3 impact{0};
  vec3 push{0};    ///< A velocity that every shard gets.
  float speed = 0; ///< How fast the nearest shards leave the impact.
  float reach = 1; ///< The shards at this distance are the slowest, and the last to leave.
  float time = 0;  ///< The seconds after the model first broke.
};

/// The model at the moment that it breaks, in the world.
struct ModelState {
  Transform pose;
  vec3 velocity{0};
  vec3 spin{0}; ///< An axis times radians a second.
};

/// The shards as one rigid body, which has no rotation and leaves with the first of them.
Body joined_body(std::span<const Body> bodies, std::span<const std::uint32_t> shards);

/// Gives each shard its mass, delay, velocity and spin as it comes loose. Its pose must be filled in before.
class Launcher {
public:
  /// Each means what the glass_explode parameter of that name does.
  struct Spread {
    float falloff;
    float spread;
    Range spin;
    double spread_time;
    float inherit;
    bool flat; ///< Shards stay in the model's XY plane, and turn only within it.
  };

  /// It keeps the references to `shards` and `bodies`. Set a seed before the first launch.
  Launcher(const ShardSet& shards, const Spread& spread, std::span<Body> bodies);

  void set_seed(std::uint32_t seed);
  /// Throws the shards away from the impact, each on its own.
  void launch(const ModelState& model, const Blast& blast, std::span<const std::uint32_t> shards);
  /// Lets shards that have lost their support fall as one piece, which leans the way that the blast pushes.
  /// Returns that piece.
  Body drop(const ModelState& model, const Blast& blast, std::span<const std::uint32_t> shards);
  /// Makes shards that have been launched move as one piece.
  void join(std::span<const std::uint32_t> shards);

private:
  /// What is random in a shard's launch. It is drawn beforehand, to keep the frame of the break short.
  struct Variation {
    vec3 direction{0};
    vec3 spin{0};
    float speed = 0;
  };

  float mass_of(std::uint32_t shard, float volume_scale) const;
  void move_with(const Body& whole, std::span<const std::uint32_t> shards);

  const std::vector<Shard>& shards_;
  Spread spread_;
  std::vector<Variation> variations_;
  std::span<Body> bodies_;
};

} // namespace kakera
