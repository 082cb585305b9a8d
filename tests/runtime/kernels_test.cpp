#include "foundation/random.hpp"
#include "motion/trajectory_batch.hpp"
#include "playback/depth_order.hpp"
#include "playback/preset_data.hpp"
#include "playing.hpp"

namespace kakera {
namespace {

/// Every width must give the bits that one lane gives, which are returned.
template <class Work>
auto same_in_every_width(const Work& work) {
  const auto expected = work(scalar_kernels());
  for (const Kernels* kernels : {&vector_kernels(), &fastest_kernels()}) {
    EXPECT_EQ(std::memcmp(work(*kernels).data(), expected.data(), std::span(expected).size_bytes()), 0);
  }
  return expected;
}

void expect_near(const ShardPose& pose, const ShardPose& expected, float tolerance) {
  ASSERT_LT(glm::distance(pose.position, expected.position), tolerance);
  ASSERT_LT(glm::distance(pose.turn * vec3(1, 2, 3), expected.turn * vec3(1, 2, 3)), 2e-4);
}

TEST(Kernels, TrajectoriesAgreeWithTheReference) {
  constexpr std::uint32_t count = 101;
  std::vector<Trajectory> reference;
  std::vector<std::uint32_t> places;
  TrajectoryBatch falls(count);
  for (std::uint32_t shard = 0; shard < count; ++shard) {
    const Random random(5, shard);
    const Body body{{{0, 2 * random.unit(0), 0}},
                    shard % 10 == 0 ? 0.0F : 1,
                    0.1F * random.unit(1),
                    plain(random.direction(2) * 4.0F),
                    plain(random.direction(4) * 900.0F)};
    const Environment around{.floor = shard % 7 == 0 ? std::nullopt : std::optional(Plane{})};
    falls.set(shard, reference.emplace_back(body, RestingFace{random.direction(6), 0.02F, 0.1F}, around));
    places.push_back(count - shard);
  }
  for (int tick = -1; tick < 60; ++tick) {
    const auto poses = same_in_every_width([&](const Kernels& kernels) {
      std::vector<ShardPose> out(count + 1);
      falls.sample_into(tick * 0.05F, places, out, kernels);
      return out;
    });
    EXPECT_EQ(poses[0].position, vec3(0));
    for (std::uint32_t shard = 0; shard < count; ++shard) {
      ASSERT_NO_FATAL_FAILURE(expect_near(poses[places[shard]], reference[shard].at(tick * 0.05F), 2e-4F)) << shard;
    }
  }
}

TEST(Kernels, TracksAgreeWithTheReferenceInAWorldThatIsMovedAndTurned) {
  const ActorAssets& crate = everything().data().assets.actors[*everything().find_actor("crate")];
  const Transform shift{{1, 2, 3}, from_angles({0, 70, 0})};
  for (float time = -0.1F; time < crate.tracks->duration() + 0.3F; time += 0.0037F) {
    const auto poses = same_in_every_width([&](const Kernels& kernels) {
      std::vector<ShardPose> out(crate.shard_set->size());
      crate.tracks->sample_all(time, out, shift, kernels);
      return out;
    });
    for (std::uint32_t shard = 0; shard < poses.size(); ++shard) {
      const auto [position, turn] = crate.tracks->sample(shard, time);
      const ShardPose expected{shift(position), shift.rotation * turn * glm::conjugate(shift.rotation)};
      ASSERT_NO_FATAL_FAILURE(expect_near(poses[shard], expected, 1e-5F)) << shard << " at " << time;
    }
  }
}

TEST(Kernels, AMatrixTurnsItsShardAboutItsCentreAndOthersAreLeftAlone) {
  std::vector<Shard> shards(23);
  std::vector<ShardPose> poses(shards.size());
  std::vector<std::uint32_t> listed;
  for (std::uint32_t shard = 0; shard < shards.size(); ++shard) {
    const Random random(3, shard);
    shards[shard].center = plain(random.direction(0));
    poses[shard] = {random.direction(2) * 3.0F, rotation_by(random.direction(4) * 2.0F)};
    if (shard % 2 == 1) {
      listed.push_back(shard);
    }
  }
  const Transform model{vec3(0), from_angles({10, 20, 30}), {1, 2, -3}};
  const auto matrices = same_in_every_width([&](const Kernels& kernels) {
    std::vector<Affine> out(shards.size());
    kernels.make_matrices(listed, shards.data(), poses.data(), mat3(model.matrix()), out.data());
    return out;
  });
  const vec3 point(0.3F, -0.2F, 0.7F);
  for (std::uint32_t shard = 0; shard < shards.size(); ++shard) {
    const vec3 posed = poses[shard].position + poses[shard].turn * model(point - to_glm(shards[shard].center));
    EXPECT_LT(glm::distance(moved(to_glm(matrices[shard]), point), shard % 2 == 1 ? posed : point), 1e-5) << shard;
  }
}

TEST(DepthOrder, RunsFromFarToNearEvenWithADistantOrAZeroDepth) {
  for (const float outlier : {5.0F, 0.0F, 3e4F}) {
    std::vector<float> depths{outlier};
    std::vector<DepthEntry> entries{{0, glm::floatBitsToUint(outlier)}};
    for (std::uint32_t i = 1; i < 700; ++i) {
      entries.push_back({i, glm::floatBitsToUint(depths.emplace_back(2 + 6 * Random(4, i).unit(0)))});
    }
    std::vector<DepthEntry> spare(entries.size());
    sort_far_to_near(entries, spare);
    std::vector<int> seen(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
      ++seen[entries[i].first];
      ASSERT_TRUE(i == 0 || depths[entries[i].first] <= depths[entries[i - 1].first] * 1.0005F) << i;
    }
    EXPECT_THAT(seen, ::testing::Each(1));
  }
}

TEST(DepthOrder, OfEqualDepthsTheLaterComesFirst) {
  const std::uint32_t depth = glm::floatBitsToUint(3.0F);
  std::array<DepthEntry, 3> entries{{{0, depth}, {1, depth}, {2, depth}}};
  std::array<DepthEntry, 3> spare;
  sort_far_to_near(entries, spare);
  EXPECT_THAT((std::array{entries[0].first, entries[1].first, entries[2].first}), ::testing::ElementsAre(2, 1, 0));
}

TEST(Flatten, GivesEveryCornerItsPosedPlaceAndNothingOfTheFrameBefore) {
  const std::string box = R"({"kind": "model", "name": "box", "effects": [{"kind": "glass_explode", "name": "explode",
                              "look": "glass", "chips": 0, "flash": 0}]})";
  Triangles triangles;
  // The larger has more vertices than are kept at once.
  for (const std::uint32_t shards : {400, 30}) {
    Playing game(preset_text(box), with_shards(shards));
    flatten(game.at(0.5), triangles);
    std::size_t next = 0;
    for (const Draw& draw : game.frame.draws()) {
      for (const IndexRange range : draw.ranges) {
        for (const std::uint32_t index : std::span(draw.mesh->indices).subspan(range.first, range.count)) {
          const Vertex& vertex = draw.mesh->vertices[index];
          const FlatVertex& flat = triangles.vertices.at(next++);
          ASSERT_LT(apart(flat.position, plain(moved(to_glm(draw.poses[vertex.piece]), to_glm(vertex.position)))),
                    1e-5);
          ASSERT_EQ(flat.uv, vertex.uv);
        }
      }
    }
    EXPECT_GT(next, 6 * shards);
    EXPECT_EQ(triangles.vertices.size(), next);
  }
}

} // namespace
} // namespace kakera
