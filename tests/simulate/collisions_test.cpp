#include "blocks.hpp"
#include "foundation/random.hpp"

namespace kakera::simulate {
namespace {

TEST(FreeFall, FollowsTheExactCurveWithAndWithoutDrag) {
  Model model = blocks({{0, 0, 0}});
  model.bodies[0].velocity = {3, 4, 0};
  model.bodies[0].spin = {0, 0, 45};
  World world{.gravity = 10, .physics = {.drag = 0}, .floor = std::nullopt};
  // Steps of a 240th of a second would be 4 cm off by now.
  const ShardPose pose = pose_at(model.run(world), 0, 2);
  EXPECT_LT(glm::distance(pose.position, vec3(6, -12, 0)), 1e-4);
  EXPECT_LT(glm::distance(pose.turn * x_axis, y_axis), 1e-4);

  // It coasts for 2 (1 - 1 / e) seconds' worth, and its final speed is 20.
  world.physics.drag = 0.5F;
  EXPECT_LT(glm::distance(pose_at(model.run(world), 0, 2).position, vec3(3.79272F, -9.65821F, 0)), 1e-4);
}

TEST(Collisions, ShardsThatMeetAfterALongFlightShareTheirMomentum) {
  Model model = blocks({{-3, 0, 0}, {0, 0, 0}});
  model.bodies[0].velocity = {2, 0, 0};
  World world{.gravity = 0, .bounce = 0, .physics = {.drag = 0}, .duration = 3, .floor = std::nullopt};
  const Recording recording = model.run(world);
  // They touch after 1.4 seconds, and go on at half the speed.
  EXPECT_NEAR(pose_at(recording, 1, 1.35F).position.x, 0, 1e-4);
  EXPECT_NEAR(pose_at(recording, 1, 2.4F).position.x, 1, 0.15);
  EXPECT_NEAR(pose_at(recording, 0, 2.4F).position.x + pose_at(recording, 1, 2.4F).position.x, 1.8, 0.01);
  world.physics.collide = false;
  EXPECT_NEAR(pose_at(model.run(world), 0, 2.4F).position.x, 1.8, 1e-4);
}

TEST(Collisions, ACornerThatTurnsTowardsANeighbourHitsIt) {
  Model model = blocks({{0, 0, 0}, {0.22F, 0, 0}});
  model.bodies[0].spin = {0, 0, 180};
  const Recording recording = model.run({.gravity = 0, .duration = 1, .floor = std::nullopt});
  EXPECT_GT(pose_at(recording, 1, 1).position.x, 0.24);
}

TEST(Collisions, AHeapComesToRestOnAThinTableWithNoShardInAnother) {
  std::vector<vec3> centers(72);
  for (std::uint32_t i = 0; i < centers.size(); ++i) {
    centers[i] = vec3(i % 3, 1 + i / 9, i / 3 % 3) * 0.28F + Random(1, i).direction(0) * 0.035F;
  }
  const Recording recording = blocks(centers).run(
      {.duration = 8, .floor = std::nullopt, .boxes = {{{.position = {0, -0.001F, 0}, .scale = {40, 0.002F, 40}}}}});
  for (std::size_t shard = 0; shard < centers.size(); ++shard) {
    EXPECT_LT(seconds_moving(recording, shard), 6);
    EXPECT_GT(recording.paths[shard].back().position.y, 0.095);
    for (std::size_t other = 0; other < shard; ++other) {
      // The centres of two cubes are at least a side apart.
      EXPECT_GT(glm::distance(recording.paths[shard].back().position, recording.paths[other].back().position), 0.175);
    }
  }
}

} // namespace
} // namespace kakera::simulate
