// Where the shards of whole scenes end up, as a game sees them.
#include <gmock/gmock.h>

#include "platform/files.hpp"
#include "stage/player.hpp"
#include "support/folders.hpp"
#include "support/scenes.hpp"

namespace kakera {
namespace {

/// Returns the height of each shard's lowest vertex at that time, for the scene's first actor.
std::vector<float> lowest_vertices(stage::Player& player, double time) {
  const auto draws = player.packet_at(time).draws;
  const auto found = std::ranges::find(draws, &player.instance().shards(0)->mesh, &Draw::mesh);
  if (found == draws.end()) {
    throw std::runtime_error("The shards are not drawn.");
  }
  const Draw& draw = *found;
  std::vector<float> heights(draw.poses.size(), INFINITY);
  for (const Vertex& vertex : draw.mesh->vertices) {
    const float height = moved(to_glm(draw.poses[vertex.piece]), to_glm(vertex.position)).y;
    heights[vertex.piece] = std::min(heights[vertex.piece], height);
  }
  return heights;
}

float size_of(const stage::Player& player) {
  Aabb bounds;
  for (const Vertex& vertex : player.instance().shards(0)->mesh.vertices) {
    bounds.add(to_glm(vertex.position));
  }
  return longest(bounds.high - bounds.low);
}

TEST(Resting, BallisticShardsLieOnTheFloor) {
  for (const char* name : {"loot-burst", "wooden-crate", "stone-statue", "bottle", "glass-explode"}) {
    document::Scene scene = scene_of(name, {{"motion", "ballistic"}, {"ending", "stay"}, {"duration", "8"}});
    // The loot would take shards away, and the sparkle plays on its events.
    std::erase_if(scene.children,
                  [](const Node& node) { return node.kind == kinds::debris || node.kind == kinds::sprite; });
    stage::Player player(baked(scene).playable);
    const auto heights = lowest_vertices(player, 8);
    EXPECT_THAT(heights, testing::Each(testing::FloatNear(0, 0.001F * size_of(player)))) << name;
  }
}

TEST(Resting, AModelOfOneCentimetreComesToRestOnTheFloor) {
  for (const char* collide : {"true", "false"}) {
    document::Scene scene = scene_of("glass-explode", {{"motion", "baked"},
                                                       {"subject.model", "sample:chest.glb"},
                                                       {"subject.import_scale", "0.006"},
                                                       {"gravity", "9.81"},
                                                       {"strength", "0.3"},
                                                       {"ending", "stay"},
                                                       {"duration", "6"},
                                                       {"collide", collide}});
    stage::Player player(baked(scene).playable);
    const auto heights = lowest_vertices(player, 2);
    EXPECT_EQ(lowest_vertices(player, 6), heights) << "collide is " << collide;
    ASSERT_LT(size_of(player), 0.011);
    EXPECT_GT(std::ranges::min(heights), -0.005F * size_of(player));
    EXPECT_LT(std::ranges::max(heights), 0.5F * size_of(player));
  }
}

TEST(Resting, NoShardOfARealSizeBottlePassesThroughAFlatModel) {
  const ScratchFolder folder;
  write_file(folder / "ground.obj", "v -60 0 -60\nv -60 0 60\nv 60 0 60\nv 60 0 -60\nf 1 2 3\nf 1 3 4\n");
  constexpr const char* text = R"({"format": "kakera-scene", "version": 1,
    "actors": [{"kind": "model", "name": "bottle", "model": "sample:bottle.glb", "pivot": "base", "scale": 0.25,
      "position": [0, 1, 0], "effects": [{"kind": "glass_explode", "name": "explode", "shards": 80, "motion": "baked",
      "ending": "stay", "duration": 2}]}],
    "stage": {"floor": false,
      "props": [{"name": "ground", "model": "ground.obj", "position": [0, 0, 0], "size": [1, 1, 1]}]}})";
  document::Scene scene = document::parse_scene(text, folder / "a.kscene").scene;
  for (const char* collide : {"true", "false"}) {
    document::set_by_name(scene, "collide", collide);
    stage::Player player(baked(scene).playable);
    EXPECT_THAT(lowest_vertices(player, 1.99), testing::Each(testing::Gt(-0.002))) << "collide is " << collide;
  }
}

TEST(Resting, NoShardPassesThroughATableTop) {
  document::Scene scene =
      scene_of("bottle", {{"shards", "300"}, {"direction", "0,-0.5,0"}, {"ending", "stay"}, {"stage.floor", "false"}});
  const document::Address table = document::add_new(scene, document::stage_address(scene), kinds::prop);
  document::set_value(scene, table, &document::PropSettings::position, vec3(0, -0.01F, 0));
  document::set_value(scene, table, &document::PropSettings::size, vec3(400, 0.02F, 400));
  for (const char* strength : {"2.4", "8", "20"}) {
    for (const char* collide : {"true", "false"}) {
      document::set_by_name(scene, "strength", strength);
      document::set_by_name(scene, "collide", collide);
      stage::Player player(baked(scene).playable);
      EXPECT_THAT(lowest_vertices(player, 3.9), testing::Each(testing::Gt(-0.005))) << strength << ", " << collide;
    }
  }
}

} // namespace
} // namespace kakera
