#include "foundation/random.hpp"
#include "plain_trajectory.hpp"
#include "playback/depth_order.hpp"
#include "playback/preset_data.hpp"
#include "playing.hpp"

namespace kakera {
namespace {

/// Every width must give the bits that one lane gives, which are returned.
template <class Work>
auto same_in_every_width(const Work& work) {
  auto expected = work(scalar_kernels());
  for (const Kernels* kernels : {&vector_kernels(), &fastest_kernels()}) {
    EXPECT_EQ(std::memcmp(work(*kernels).data(), expected.data(), std::span(expected).size_bytes()), 0);
  }
  return expected;
}

void expect_near(const ShardPose& pose, const ShardPose& expected, float tolerance) {
  ASSERT_LT(glm::distance(pose.position, expected.position), tolerance);
  ASSERT_LT(glm::distance(pose.turn * vec3(1, 2, 3), expected.turn * vec3(1, 2, 3)), 2e-4);
}

/// Random shards of a model that is turned and twice its own size. Every fifth is thin, and some start under the floor.
struct Thrown {
  explicit Thrown(std::uint32_t count) {
    for (std::uint32_t shard = 0; shard < count; ++shard) {
      const Random random(5, shard);
      bodies.push_back({{{0, 3 * random.unit(0) - 0.6F, 0}, plain(rotation_by(random.direction(8)))},
                        1,
                        0.1F * random.unit(1),
                        plain(random.direction(2) * 4.0F),
                        plain(random.direction(4) * (shard % 9 == 0 ? 0.0F : 900.0F))});
      const vec3 down = random.direction(6);
      faces.push_back({down, 0.01F, 0.05F, shard % 5 == 0 ? -down : vec3(0), 0.015F});
    }
  }

  /// Plans so many at a time.
  Trajectories planned(const Environment& around, std::size_t at_once, const Kernels& kernels) const {
    Trajectories falls(bodies.size(), kernels);
    for (std::uint32_t next = 0; next < bodies.size();) {
      TrajectoryStarts starts{.scale = 2, .environment = around};
      std::vector<std::uint32_t> places;
      for (; places.size() < at_once && next < bodies.size(); places.push_back(next++)) {
        starts.bodies[places.size()] = &bodies[next];
        starts.faces[places.size()] = &faces[next];
      }
      falls.plan(places, starts);
    }
    return falls;
  }

  PlainTrajectory reference(std::uint32_t shard, const Environment& around) const {
    const quat turn = to_glm(bodies[shard].pose.rotation);
    return {bodies[shard], {turn * faces[shard].down, 0.02F, 0.1F, turn * faces[shard].back, 0.03F}, around};
  }

  std::vector<Body> bodies;
  std::vector<RestingFace> faces;
};

const std::array<Environment, 5> environments{{{.floor = Plane{}},
                                               {.bounce = 0.6F, .floor = Plane{{0, -0.1F, 0}, {0.28F, 0.96F, 0}}},
                                               {.bounce = 0, .friction = 1, .floor = Plane{}},
                                               {.gravity = 0, .floor = Plane{}},
                                               {}}};

TEST(Kernels, TrajectoriesAgreeWithTheReference) {
  constexpr std::uint32_t count = 101;
  const Thrown thrown(count);
  std::vector<std::uint32_t> shards(count);
  for (std::uint32_t place = 0; place < count; ++place) {
    shards[place] = count - place;
  }
  for (const Environment& around : environments) {
    for (int tick = -1; tick < 30; ++tick) {
      const auto poses = same_in_every_width([&](const Kernels& kernels) {
        std::vector<ShardPose> out(count + 1);
        thrown.planned(around, most_lanes, kernels).sample_all(tick * 0.1F, shards, out);
        return out;
      });
      EXPECT_EQ(poses[0].position, vec3(0));
      for (std::uint32_t place = 0; place < count; ++place) {
        const ShardPose expected = thrown.reference(place, around).at(tick * 0.1F);
        ASSERT_NO_FATAL_FAILURE(expect_near(poses[shards[place]], expected, 2e-4F)) << place << " at " << tick;
      }
    }
  }
}

TEST(Kernels, ATrajectoryLandsWithTheReferenceHoweverManyArePlannedAtOnce) {
  const Thrown thrown(43);
  for (const Environment& around : environments) {
    const Trajectories in_blocks = thrown.planned(around, most_lanes, fastest_kernels());
    const Trajectories in_threes = thrown.planned(around, 3, fastest_kernels());
    for (std::uint32_t place = 0; place < thrown.bodies.size(); ++place) {
      const PlainTrajectory reference = thrown.reference(place, around);
      EXPECT_EQ(in_threes.sample(place, 0.9F).turn, in_blocks.sample(place, 0.9F).turn);
      EXPECT_LT(glm::distance(in_threes.sample(place, 0.9F).position, reference.at(0.9F).position), 2e-4);
      for (std::size_t landing = 0; landing < TrajectoryBlock::landings; ++landing) {
        EXPECT_THAT(in_threes.landing_time(place, landing),
                    ::testing::FloatNear(reference.landing_time(landing), 1e-5));
        if (std::isfinite(reference.landing_time(landing))) {
          EXPECT_NEAR(in_threes.landing_speed(place, landing), reference.landing_speed(landing), 1e-4);
        }
      }
    }
  }
}

TEST(Kernels, TracksAgreeWithTheReferenceInAWorldThatIsMovedAndTurned) {
  const ActorAssets& crate = everything().data().assets.actors[*everything().find_actor("crate")];
  const Transform shift{{1, 2, 3}, from_angles({0, 70, 0})};
  for (int tick = -30; tick * 0.0037F < crate.tracks->duration() + 0.3F; ++tick) {
    const float time = tick * 0.0037F;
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

TEST(Landings, ShortTicksSendThoseThatOneLongTickSendsWhateverTheSpeedOfTime) {
  for (const std::string curve : {"[[0, 1], [1, 1]]", "[[0, 3], [0.1, 0], [0.3, 0], [0.31, 2], [1, 0.5]]"}) {
    const auto landings_in_ticks = [&](int ticks) {
      Playing game(preset_text(R"({"kind": "model", "name": "box", "effects": [{"kind": "glass_explode",
                                   "name": "explode", "start": 0.2, "duration": 3, "time_curve": )" +
                               curve + "}]}"),
                   with_shards(200));
      game.inputs.floor = Plane{{0, -1, 0}};
      std::vector<std::pair<double, std::uint32_t>> found;
      for (int tick = 0; tick <= ticks; ++tick) {
        for (const Event& event : game.instance.advance(3.5 * tick / ticks, game.inputs)) {
          if (event.name == "landed") {
            found.emplace_back(event.time, event.copy);
          }
        }
      }
      std::ranges::sort(found);
      return found;
    };
    const auto at_once = landings_in_ticks(1);
    EXPECT_GT(at_once.size(), 150);
    EXPECT_EQ(landings_in_ticks(997), at_once);
  }
}

/// Gives the indices of the depths.
std::vector<std::uint32_t> far_to_near(const std::vector<float>& depths) {
  std::vector<IndexRange> room(2 * depths.size());
  DepthOrder order(room);
  for (std::uint32_t i = 0; i < depths.size(); ++i) {
    order.add(i, depths[i]);
  }
  std::vector<std::uint32_t> indices;
  for (const IndexRange range : order.far_to_near([](std::uint32_t i) { return IndexRange{3 * i, 3}; })) {
    indices.push_back(range.first / range.count);
  }
  return indices;
}

TEST(DepthOrder, RunsFromFarToNearEvenWithADepthThatIsDistantOrBehindTheCamera) {
  for (const float outlier : {5.0F, 0.0F, -3.0F, 3e4F}) {
    std::vector<float> depths{outlier};
    for (std::uint32_t i = 1; i < 700; ++i) {
      depths.push_back(2 + 6 * Random(4, i).unit(0));
    }
    const auto order = far_to_near(depths);
    std::vector<int> seen(depths.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
      ++seen[order[i]];
      ASSERT_TRUE(i == 0 || depths[order[i]] <= depths[order[i - 1]] * 1.0005F) << i;
    }
    EXPECT_THAT(seen, ::testing::Each(1));
  }
}

TEST(DepthOrder, OfEqualDepthsTheLaterComesFirst) {
  EXPECT_THAT(far_to_near({3, 3, 3}), ::testing::ElementsAre(2, 1, 0));
  EXPECT_THAT(far_to_near({}), ::testing::IsEmpty());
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
