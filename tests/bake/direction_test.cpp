#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "authoring/spots.hpp"
#include "platform/locations.hpp"
#include "stage/player.hpp"
#include "stage/subject.hpp"
#include "support/scenes.hpp"

namespace kakera {
namespace {

/// Holds a bake, and gives its first actor's shards.
struct Broken {
  explicit Broken(const document::Scene& scene) : player(baked(scene).playable) {}

  const Shards& shards() const { return *player.instance().shards(0); }
  vec3 fractions(const Shard& shard) const {
    const Aabb box = box_of(shards().mesh);
    return (to_glm(shard.center) - box.low) / (box.high - box.low);
  }
  std::vector<float> volumes_within(vec3 spot, float radius) const {
    const Aabb box = box_of(shards().mesh);
    std::vector<float> volumes;
    for (const Shard& shard : shards().shards) {
      if (glm::distance(to_glm(shard.center), glm::mix(box.low, box.high, spot)) <
          radius * longest(box.high - box.low)) {
        volumes.push_back(shard.volume);
      }
    }
    return volumes;
  }

  stage::Player player;
};

TEST(Direction, PaintMovesShardsAndKeepsTheirNumberInEveryPattern) {
  for (const auto& [name, pattern] : {std::pair("ice", "even"),
                                      {"wall", "impact"},
                                      {"window-pane", "radial"},
                                      {"ice", "splinters"},
                                      {"wooden-crate", "planks"}}) {
    SCOPED_TRACE(pattern);
    const auto cut = [&](const char* paint) {
      return Broken(scene_of(name, {{"pattern", pattern},
                                    {"shards", "120"},
                                    {"roughness", "0"},
                                    {"motion", "ballistic"},
                                    {paint, *paint == 'p' ? "[]" : "[[0.3, 0.3, 0.8, 0.3]]"}}));
    };
    const Broken bare = cut("pinned");
    const Broken fine = cut("fine");
    const Broken coarse = cut("coarse");
    const auto under_paint = [](const Broken& broken) { return broken.volumes_within({0.3, 0.3, 0.8}, 0.3F); };
    const auto mean = [](const std::vector<float>& all) { return std::reduce(all.begin(), all.end()) / all.size(); };
    // Half of the wall's shards crowd there already, and no shard of the crate can be more than a plank.
    EXPECT_GT(under_paint(fine).size(), std::min<std::size_t>(2 * under_paint(bare).size(), 90));
    EXPECT_GT(mean(under_paint(coarse)), 1.25 * mean(under_paint(bare)));
    for (const Broken* painted : {&fine, &coarse}) {
      EXPECT_NEAR(painted->shards().shards.size(), bare.shards().shards.size(), 15);
    }
  }
}

TEST(Direction, PaintThatMissesOrCoversTheModelStillCutsIt) {
  const auto count = [](const char* shards, const char* paint, const char* spots) {
    return Broken(scene_of("ice", {{"shards", shards}, {"roughness", "0"}, {"motion", "ballistic"}, {paint, spots}}))
        .shards()
        .shards.size();
  };
  for (const char* paint : {"fine", "coarse"}) {
    for (const char* spots : {"[[9, 9, 9, 0.1]]", "[[0.5, 0.5, 0.5, 0]]", "[[0.5, 0.5, 0.5, 10]]"}) {
      EXPECT_NEAR(count("30", paint, spots), 30, 3) << paint << spots;
      EXPECT_EQ(count("1", paint, spots), 1) << paint << spots;
    }
  }
}

TEST(Direction, PinnedShardsStayWhileTheOthersFly) {
  for (const auto& [motion, mode] : {std::pair("ballistic", "pyramids"), {"baked", "auto"}}) {
    Broken broken(scene_of(
        "glass-explode",
        {{"shards", "20"}, {"motion", motion}, {"mode", mode}, {"pinned", "[[0.5, 0, 0.5, 0], [0.5, 0, 0.5, 0]]"}}));
    const auto place_at = [&](double time, std::uint32_t shard) {
      broken.player.packet_at(time);
      return to_glm(broken.player.instance().shard_state(0, shard)->pose.position);
    };
    int still = 0;
    for (std::uint32_t shard = 0; shard < broken.shards().shards.size(); ++shard) {
      if (glm::distance(place_at(0, shard), place_at(1.5, shard)) < 1e-5F) {
        ++still;
        EXPECT_LT(broken.fractions(broken.shards().shards[shard]).y, 0.4);
      }
    }
    EXPECT_EQ(still, 2) << motion;
  }
}

TEST(Direction, AModelWithEveryShardPinnedStillPlays) {
  Broken broken(scene_of(
      "glass-explode",
      {{"shards", "2"}, {"motion", "baked"}, {"pinned", "[[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]"}}));
  EXPECT_TRUE(std::ranges::all_of(broken.shards().shards, &Shard::fixed));
  EXPECT_FALSE(broken.player.packet_at(broken.player.duration()).draws.empty());
}

/// The shards that the debris draws at any time.
std::set<std::uint32_t> flown(Broken& broken) {
  std::set<std::uint32_t> shards;
  for (int tenth = 0; tenth < 10 * broken.player.duration(); ++tenth) {
    for (const Draw& draw : broken.player.packet_at(tenth / 10.0).draws) {
      for (const IndexRange& range :
           draw.actor == 1 && draw.mesh == &broken.shards().mesh ? draw.ranges : std::span<const IndexRange>()) {
        for (std::uint32_t i = range.first; i < range.first + range.count; ++i) {
          shards.insert(draw.mesh->vertices[draw.mesh->indices[i]].piece);
        }
      }
    }
  }
  return shards;
}

TEST(Direction, DebrisIsChosenBySizeNearnessChanceOrHand) {
  const auto scene = [](const std::string& choice) {
    return scene_of("loot-burst", {{"shards", "30"},
                                   {"roughness", "0"},
                                   {"impact", "[0.5, 1, 0.5]"},
                                   {"loot.copies", "5"},
                                   {"loot.become_sprite", "false"},
                                   {"loot.choose", choice},
                                   {"loot.picked", "[[0, 0, 0, 0], [1, 1, 1, 0]]"}});
  };
  Broken largest(scene("largest"));
  const Aabb box = box_of(largest.shards().mesh);
  const auto first = [&](std::size_t count, const auto& rank) {
    std::vector<std::uint32_t> order(largest.shards().shards.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t shard) { return rank(largest.shards().shards[shard]); });
    return std::set(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(count));
  };
  const auto from = [&](vec3 spot) {
    return [place = glm::mix(box.low, box.high, spot)](const Shard& shard) {
      return glm::distance(to_glm(shard.center), place);
    };
  };
  const auto chosen = [&](const std::string& choice) {
    Broken broken(scene(choice));
    return flown(broken);
  };
  EXPECT_EQ(flown(largest), first(5, [](const Shard& shard) { return -shard.volume; }));
  EXPECT_EQ(chosen("smallest"), first(5, [](const Shard& shard) { return shard.volume; }));
  EXPECT_EQ(chosen("nearest"), first(5, from({0.5, 1, 0.5})));
  EXPECT_EQ(chosen("picked"), (std::set{*first(1, from(vec3(0))).begin(), *first(1, from(vec3(1))).begin()}));
  EXPECT_THAT(chosen("chance"), testing::AllOf(testing::SizeIs(5), testing::Ne(flown(largest)), chosen("chance")));
}

TEST(Subject, KeysOfLengthsAreScaledWithTheScene) {
  document::Scene scene = scene_of("ice", {{"subject.position", "[0, 1, 0]"}});
  set(scene.children[0], &KeySettings::keys,
      KeyTracks{{.field = "position", .type = Type::Vec3, .keys = {{.value = {0, 2, 0, 0}}}},
                {.field = "scale", .keys = {{.value = {2, 0, 0, 0}}}}});
  importer::Library library;
  stage::use_model(scene, samples_folder() / "wall.glb", library);
  const float factor = get(scene.children[0], &PlaceSettings::position).y;
  const KeyTracks tracks = get(scene.children[0], &KeySettings::keys);
  EXPECT_GT(factor, 1.5);
  EXPECT_FLOAT_EQ(tracks[0].keys[0].value.y, 2 * factor);
  EXPECT_EQ(tracks[1].keys[0].value.x, 2);
}

} // namespace
} // namespace kakera
