#include "playing.hpp"

namespace kakera {
namespace {

using testing::ContainsRegex;

std::string keyed(const std::string& tracks, const std::string& effects = "") {
  return current_preset_text(R"({"kind": "model", "name": "box", "keys": [)" + tracks + R"(], "effects": [)" + effects +
                             "]}");
}

std::string refusal_of(const std::string& text) {
  const Loaded loaded = load(text);
  EXPECT_FALSE(loaded.preset);
  return messages(loaded.diagnostics);
}

TEST(Keys, EachEasingShapesTheWayToTheNextKeyAndTheEndsHold) {
  Playing game(keyed(R"({"field": "position", "keys": [[1, [0, 0, 0]], [2, [4, 0, 0], "ease_in_quad"],
    [3, [8, 0, 0], "hold"], [4, [1, 0, 0], [[0, 0, 0, 0], [1, 1, 0, 0]]], [5, [3, 0, 0]]]})"));
  for (const auto& [time, x] : {std::pair{0.0, 0.0}, {1.25, 1}, {2.5, 5}, {3.99, 8}, {4, 1}, {4.25, 1.3125}, {9, 3}}) {
    EXPECT_NEAR(game.actor_at(time).pose.position.x, x, 1e-5) << time;
  }
  EXPECT_EQ(game.instance.duration(), 5);
}

TEST(Keys, ScaleOnEachAxisTintAndGlowReachTheFrame) {
  Playing game(current_preset_text(R"({"kind": "sprite", "name": "s", "keys": [
    {"field": "stretch", "keys": [[0, [1, 1, 1]], [1, [2, 0.5, 1]]]},
    {"field": "tint", "keys": [[0, "#ffffffff"], [1, "#00ffffff"]]},
    {"field": "glow", "keys": [[0, "#000000ff"], [1, "#ff0000ff"]]}]})"));
  const Vec3 plain_scale = game.actor_at(0).pose.scale;
  const Vec3 scale = game.actor_at(0.5).pose.scale;
  EXPECT_FLOAT_EQ(scale.x / plain_scale.x, 1.5);
  EXPECT_FLOAT_EQ(scale.y / plain_scale.y, 0.75);
  EXPECT_FLOAT_EQ(game.frame.draws()[0].tints[0].r, 0.5);
  EXPECT_FLOAT_EQ(game.frame.draws()[0].glow.r, 0.5);
}

TEST(Keys, ThoseThatCountFromACueFollowItAndMayComeBeforeIt) {
  const Preset preset =
      must_load(keyed(R"({"field": "position", "after": "box.mark.start", "keys": [[-1, [0, 0, 0]], [0, [1, 0, 0]]]})",
                      R"({"kind": "event", "name": "mark", "start": 2})"));
  EXPECT_FLOAT_EQ(Playing(preset).actor_at(1.5).pose.position.x, 0.5);
  EXPECT_FLOAT_EQ(Playing(preset, {.overrides = {{"box.mark.start", "5"}}}).actor_at(4.75).pose.position.x, 0.75);
}

TEST(Keys, AKeyedSpeedIsIntegrated) {
  Playing game(
      keyed("", R"({"kind": "spin", "name": "spin", "keys": [{"field": "speed", "keys": [[0, 0], [1, 120]]}]})"));
  for (const auto& [time, degrees] : {std::pair{0.5, 15.0}, {1, 60}, {1.5, 120}}) {
    EXPECT_NEAR(glm::degrees(glm::angle(to_glm(game.actor_at(time).pose.rotation))), degrees, 0.01);
  }
}

TEST(Keys, AFaultIsNamedWithItsFieldAndKey) {
  EXPECT_THAT(refusal_of(keyed(R"({"field": "scale", "keys": [[1, 1], [0.5, 2]]})")),
              ContainsRegex("Key 2 of \"scale\".*order"));
  for (const std::string key : {"[null, 1]", "[1, \"NaN\"]", "[1, 1e300]", "[1, 0]", "[1, 1, \"bouncy\"]"}) {
    EXPECT_THAT(refusal_of(keyed(R"({"field": "scale", "keys": [[0, 1], )" + key + "]}")),
                ContainsRegex("Key 2 of \"scale\""));
  }
  EXPECT_THAT(refusal_of(keyed(R"({"field": "scael", "keys": [[0, 1]]})")), ContainsRegex("\"scael\".*\"scale\""));
  EXPECT_THAT(refusal_of(keyed(R"({"field": "scale", "after": "box.no.end", "keys": [[0, 1]]})")),
              ContainsRegex("box.no.end"));
  EXPECT_THAT(refusal_of(keyed("", R"({"kind": "glass_explode", "name": "e",
    "keys": [{"field": "strength", "keys": [[0, 1]]}]})")),
              ContainsRegex("\"strength\" cannot have keys.*baked"));
}

TEST(Shake, ItKeepsVolumeStaysWithinItsSizeAndEndsAtRest) {
  Playing game(keyed("", R"({"kind": "shake", "name": "s", "start": 1, "position": [0.1, 0, 0], "squash": 0.4})"));
  const Pose rest = game.actor_at(0).pose;
  float farthest = 0;
  float flattest = 1;
  for (int tick = 0; tick < 100; ++tick) {
    const auto [position, rotation, scale] = game.actor_at(1 + tick / 200.0).pose;
    EXPECT_NEAR(scale.x * scale.y * scale.z, 1, 1e-5);
    farthest = std::max(farthest, std::abs(position.x));
    flattest = std::min(flattest, scale.y);
  }
  EXPECT_THAT(farthest, testing::AllOf(testing::Gt(0.03), testing::Le(0.1)));
  EXPECT_LT(flattest, 0.9);
  EXPECT_EQ(game.actor_at(1.5).pose, rest);
}

TEST(Shake, TheSeedPicksThePatternAndAPunchSquashesFirst) {
  const auto pose_with = [](const std::string& effect) { return Playing(keyed("", effect)).actor_at(0.06).pose; };
  EXPECT_NE(pose_with(R"({"kind": "shake", "name": "s"})"), pose_with(R"({"kind": "shake", "name": "s", "seed": 1})"));
  EXPECT_LT(pose_with(R"({"kind": "punch", "name": "p"})").scale.y, 0.85);
}

} // namespace
} // namespace kakera
