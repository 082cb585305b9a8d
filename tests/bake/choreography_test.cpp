#include <gmock/gmock.h>

#include "platform/files.hpp"
#include "platform/locations.hpp"
#include "stage/player.hpp"
#include "stage/subject.hpp"
#include "support/folders.hpp"
#include "support/scenes.hpp"

namespace kakera {
namespace {

TEST(Parts, AHiddenOneIsInNeitherTheModelNorItsShards) {
  document::Scene scene = scene_of("window-pane", {{"shards", "10"}, {"motion", "ballistic"}});
  const auto whole = baked(scene).playable;
  Node& frame = *std::ranges::find(scene.children[0].children, "frame", &Node::name);
  set(frame, &document::PartSettings::hidden, true);
  const auto pane = baked(scene).playable;
  EXPECT_LT(pane->models[0]->mesh.indices.size(), whole->models[0]->mesh.indices.size() / 2);
  const auto has_fixed_shard = [](const auto& playable) {
    return std::ranges::any_of(stage::Player(playable).instance().shards(0)->shards, &Shard::fixed);
  };
  EXPECT_TRUE(has_fixed_shard(whole));
  EXPECT_FALSE(has_fixed_shard(pane));
}

TEST(Subject, AnotherModelScalesKeyedLengthsAndKeepsTheFreeze) {
  const ScratchFolder folder;
  write_file(folder / "tall.obj", "v 0 0 0\nv 1 0 0\nv 0 12 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
  document::Scene scene = scene_of("frozen-character");
  const KeyTrack lift{"position", "", Type::Vec3, {{0, {0, 1, 0, 0}}}};
  const KeyTrack turn{"rotation", "", Type::Vec3, {{0, {0, 90, 0, 0}}}};
  document::set_value(scene, {0}, &KeySettings::keys, KeyTracks{lift, turn});
  importer::Library library;
  stage::use_model(scene, folder / "tall.obj", library);
  const KeyTracks& tracks = get(scene.children[0], &KeySettings::keys);
  EXPECT_NEAR(tracks[0].keys[0].value.y, 9, 2);
  EXPECT_EQ(tracks[1], turn);
  EXPECT_TRUE(get(scene.children[0], &ModelSettings::clip_freezes));
}

TEST(Shatter, AScreenTakesANumberOfPieces) {
  for (const int pieces : {12, 200}) {
    const auto scene = scene_of("screen-shatter", {{"pattern", "voronoi"}, {"pieces", std::to_string(pieces)}});
    stage::Player player(baked(scene).playable);
    EXPECT_NEAR(player.packet_at(0.5).draws[0].poses.size(), pieces, 0.15 * pieces);
  }
}

} // namespace
} // namespace kakera
