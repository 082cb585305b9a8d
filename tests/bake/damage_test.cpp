#include <gmock/gmock.h>

#include <set>

#include "runtime/bricks.hpp"
#include "support/scenes.hpp"

namespace kakera {
namespace {

using ::testing::HasSubstr;

Preset preset_of(std::string_view name, Changes changes = {}) {
  return baked(scene_of(name, changes)).playable->preset;
}

const Options game_hits_only{.overrides = {{"subject.explode.own_hits", "false"}}};

std::vector<vec3> places(const Instance& instance) {
  std::vector<vec3> found;
  for (std::uint32_t body = 0; const auto state = instance.shard_state(0, body); ++body) {
    found.push_back(to_glm(state->pose.position));
  }
  return found;
}

TEST(BakedDamage, TheWallLosesOnlyWhatIsShotUntilItIsCutThrough) {
  Playing game(preset_of("wall", {{"roughness", "0"}}), game_hits_only);
  game.at(0);
  const auto stood = places(game.instance);
  ASSERT_GE(stood.size(), 200);
  const vec3 shot(0.3F, 1.2F, 0);
  game.instance.add_hit({0, plain(shot), {0, 0, -1}, 0.4F, 1});
  for (std::uint32_t shard = 0; shard < stood.size(); ++shard) {
    EXPECT_EQ(game.instance.bodies(0)[shard].mass > 0, glm::distance(stood[shard], shot) <= 0.4F);
  }
  for (int step = -6; step <= 6; ++step) {
    game.instance.add_hit({1, {0.3F * step, 1.2F, 0}, {0, 0, -1}, 0.4F, 1});
  }
  game.at(1);
  for (std::uint32_t shard = 0; shard < stood.size(); ++shard) {
    if (std::abs(stood[shard].y - 1.2F) > 0.6F) {
      EXPECT_EQ(game.instance.bodies(0)[shard].mass > 0, stood[shard].y > 1.2F);
    }
  }
  EXPECT_FALSE(game.heard("collapsed").empty());
}

TEST(BakedDamage, ThePaneCracksTwiceAndThenFallsOutOfItsFrame) {
  Playing game(preset_of("cracking-pane", {{"motion", "ballistic"}, {"roughness", "0"}}));
  game.at(10);
  const auto hits = game.heard("hit");
  ASSERT_EQ(hits.size(), 3);
  EXPECT_EQ(hits[0].value + hits[1].value, 0);
  EXPECT_GT(loose_shards(game.instance).size(), 0.8 * places(game.instance).size());
}

TEST(BakedDamage, OwnHitsPlayTheirTracksAndFromAGamesHitOnShardsAreBallistic) {
  const Preset preset = preset_of("pillar", {{"shards", "40"}, {"roughness", "0"}});
  Playing alone(preset);
  Playing ballistic(preset, {.overrides = {{"subject.explode.motion", "\"ballistic\""}}});
  Playing shot(preset);
  const TimedHit tap{0.5, {0, 1.8F, 0}, {}, 0.1F, 0.01F};
  shot.instance.add_hit(tap);
  ballistic.instance.add_hit(tap);
  alone.at(0.6);
  const auto early = loose_shards(alone.instance);
  ASSERT_FALSE(early.empty());
  for (Playing* game : {&alone, &ballistic, &shot}) {
    game->at(4);
    EXPECT_EQ(game->problems(), "");
  }
  EXPECT_NE(places(alone.instance), places(ballistic.instance));
  for (const std::uint32_t shard : loose_shards(shot.instance)) {
    const Playing& like = std::ranges::count(early, shard) > 0 ? alone : ballistic;
    EXPECT_EQ(places(shot.instance)[shard], places(like.instance)[shard]);
  }
}

TEST(BakedDamage, BakedShardsLeaveTheHoleThatAHitMakes) {
  Playing game(preset_of("wall", {{"motion", "baked"}, {"roughness", "0"}}));
  game.at(0.8);
  const auto first_hit = loose_shards(game.instance);
  ASSERT_GT(first_hit.size(), 8);
  game.at(4);
  // One may come to lie on the hole's lower edge.
  EXPECT_LE(std::ranges::count_if(first_hit, [&](std::uint32_t shard) { return places(game.instance)[shard].y > 0.6; }),
            1);
}

TEST(BakedDamage, BakedMotionReportsTheOverridesAndTheHitThatItCannotFollow) {
  const Preset preset = preset_of("glass-explode", {{"motion", "baked"}, {"shards", "8"}});
  for (const std::string name : {"strength", "gravity"}) {
    Options options{.overrides = {{"subject.explode." + name, "1"}}};
    EXPECT_THAT(Playing(preset, options).problems(), HasSubstr(name + "\" does not change baked motion"));
    options.overrides.push_back({"subject.explode.motion", "\"ballistic\""});
    EXPECT_EQ(Playing(preset, options).problems(), "");
  }
  Playing game(preset);
  game.inputs.hit = Hit{};
  game.at(1);
  EXPECT_THAT(game.problems(), HasSubstr("cannot follow the game's hit"));
}

TEST(BakedDamage, ARiggedModelBreaksInThePoseOfThatMoment) {
  const auto playable = baked(scene_of("frozen-character", {{"subject.clip", "idle"},
                                                            {"clip_freezes", "false"},
                                                            {"change_time", "0"},
                                                            {"crack_glow_time", "0"},
                                                            {"start", "0"},
                                                            {"roughness", "0"},
                                                            {"rotation", "0,0,0"}}))
                            .playable;
  const importer::Model& model = *playable->models[0];
  const auto bounds_at = [&](double clip_time) {
    Aabb box;
    for (const Vertex& vertex : importer::posed(model, "idle", clip_time)) {
      box.add(to_glm(vertex.position));
    }
    return box;
  };
  const auto gap = [](const Aabb& a, const Aabb& b) {
    return glm::distance(a.low, b.low) + glm::distance(a.high, b.high);
  };
  const auto shards_of = [](const Frame& frame) {
    Aabb box;
    const Draw& draw = frame.draws()[0];
    for (const Vertex& vertex : draw.mesh->vertices) {
      box.add(moved(to_glm(draw.poses[vertex.piece]), to_glm(vertex.position)));
    }
    return box;
  };
  const double later = 0.25 * std::ranges::find(model.clips, "idle", &importer::Clip::name)->duration;
  const float change = gap(bounds_at(0), bounds_at(later));
  ASSERT_GT(change, 0.02);

  Playing delayed(playable->preset, {.overrides = {{"subject.explode.start", std::to_string(later)}}});
  EXPECT_LT(gap(shards_of(delayed.at(later + 1e-5)), bounds_at(later)), change / 3);
  Playing told(playable->preset);
  EXPECT_TRUE(told.instance.set_clip_time(0, later));
  EXPECT_LT(gap(shards_of(told.at(0)), bounds_at(later)), change / 3);

  Playing posed(playable->preset);
  EXPECT_FALSE(posed.instance.set_bones(0, std::vector<Pose>(999)));
  EXPECT_TRUE(posed.instance.set_bones(0, std::vector<Pose>(posed.instance.bones(0).size(), Pose{{0, 5, 0}})));
  EXPECT_NEAR(shards_of(posed.at(0)).low.y, model.low.y + 5, 0.05);
}

TEST(BakedDamage, BreakingAgainLeavesFewerPiecesAtFirst) {
  const auto pieces = [](const std::string& depth) {
    Playing game(preset_of("stone-statue", {{"break_again", depth}, {"motion", "ballistic"}, {"roughness", "0"}}));
    game.at(1);
    std::set<float> spins;
    for (const Body& body : game.instance.bodies(0)) {
      spins.insert(body.spin.x);
    }
    return static_cast<double>(spins.size());
  };
  EXPECT_LT(pieces("1"), 0.7 * pieces("0"));
  EXPECT_LT(pieces("2"), pieces("1"));
}

} // namespace
} // namespace kakera
