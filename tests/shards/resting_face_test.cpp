#include "foundation/random.hpp"
#include "motion/trajectories.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace kakera {
namespace {

std::vector<vec3> corners_of(vec3 half) {
  std::vector<vec3> corners(8);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    corners[i] = half * vec3(i % 2 == 0 ? 1 : -1, i % 4 < 2 ? 1 : -1, i < 4 ? 1 : -1);
  }
  return corners;
}

TEST(RestingFace, ABoxTipsFromAnyDirectionOntoOneOfItsSides) {
  const vec3 half(1, 2, 3);
  for (std::uint32_t i = 0; i < 200; ++i) {
    const RestingFace face = resting_face_of(corners_of(half), Random(1, i).direction(0), 1);
    EXPECT_NEAR(longest(glm::abs(face.down)), 1, 1e-6) << i;
    EXPECT_NEAR(face.height, glm::dot(glm::abs(face.down), half), 1e-4) << i;
  }
}

TEST(RestingFace, ALeaningShardFallsOffAFaceThatItsCentreIsNotOver) {
  std::vector<vec3> points = corners_of({0.2F, 1, 1});
  for (vec3& point : points) {
    point.x += point.y;
  }
  const RestingFace face = resting_face_of(points, -y_axis, 0.1F);
  EXPECT_LT(glm::distance(face.down, glm::normalize(vec3(1, -1, 0))), 1e-4);
  EXPECT_NEAR(face.height, 0.2 / std::sqrt(2), 1e-4);
}

TEST(RestingFace, APointALineAndAFlatShardLieAtNoHeight) {
  for (const vec3 half : {vec3(0), vec3(1, 0, 0), vec3(1, 0, 2)}) {
    const RestingFace face = resting_face_of(corners_of(half), glm::normalize(vec3(1, -2, 1)), 1);
    EXPECT_NEAR(face.height, 0, 1e-4);
    EXPECT_NEAR(glm::length(face.down), 1, 1e-5);
  }
}

TEST(RestingFace, AThinShardEndsWithThreeCornersOnTheFloorOnEitherSide) {
  // The centre of a tetrahedron is the mean of its corners.
  const std::vector<vec3> points{{1, -0.05F, 0}, {-0.5F, -0.05F, 1}, {-0.5F, -0.05F, -1}, {0, 0.15F, 0}};
  const quat start = from_angles({20, 30, 40});
  const RestingFace face = resting_face_of(points, -y_axis, 1);
  int on_its_base = 0;
  for (std::uint32_t i = 0; i < 40; ++i) {
    const Body body{{{0, 5, 0}, plain(start)}, 1, 0, {1, 2, 0}, plain(Random(2, i).direction(0) * (20.0F * i))};
    Trajectories falls(1);
    falls.plan(std::array{0U}, {{&body}, {&face}, 2, {.floor = Plane{}}});
    const ShardPose pose = falls.sample(0, 60);
    std::vector<float> heights(points.size());
    std::ranges::transform(points, heights.begin(),
                           [&](vec3 point) { return (pose.position + pose.turn * (start * point * 2.0F)).y; });
    on_its_base += heights[3] > 0.1F ? 1 : 0;
    std::ranges::sort(heights);
    EXPECT_NEAR(heights[0], 0, 2e-3) << i;
    EXPECT_NEAR(heights[2], 0, 2e-3) << i;
  }
  EXPECT_GT(on_its_base, 5);
  EXPECT_LT(on_its_base, 35);
}

} // namespace
} // namespace kakera
