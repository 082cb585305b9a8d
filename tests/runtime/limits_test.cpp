#include <cfloat>

#include "playing.hpp"
#include "support/heavy_presets.hpp"

namespace kakera {
namespace {

using ::testing::HasSubstr;

std::string refusal_of_actors(const std::string& actors) {
  const Loaded loaded = load(heavy_preset(actors));
  return loaded.preset ? "" : messages(loaded.diagnostics);
}

const std::string flies = R"("kind": "ui_flight", "to_anchor": "target")";

TEST(Limits, CountsThatMultiplyPastATicksWorkAreRefusedByName) {
  EXPECT_THAT(refusal_of_actors(heavy_actors(1, R"("kind": "sprite", "copies": 100000)", 256, flies)),
              HasSubstr("steps for a tick"));
  // Each of the child's copies runs all of its parent's effects too.
  EXPECT_THAT(refusal_of_actors(heavy_actors(1, R"("kind": "sprite")", 256, flies) +
                                R"(, {"kind": "sprite", "parent": "actor0", "copies": 100000})"),
              HasSubstr("steps for a tick"));
}

TEST(Limits, CountsThatMultiplyPastAnInstancesMemoryAreRefusedByName) {
  EXPECT_THAT(
      refusal_of_actors(heavy_actors(4, R"("kind": "sprite", "copies": 1000)", 256, flies + R"(, "trail": 0.2)")),
      HasSubstr("450 MB"));
}

TEST(Limits, EachLimitAloneCanStillBeReached) {
  EXPECT_EQ(refusal_of_actors(heavy_actors(1, R"("kind": "sprite", "copies": 100000)", 8, flies + R"(, "trail": 0.2)")),
            "");
  EXPECT_EQ(refusal_of_actors(heavy_actors(4, R"("kind": "sprite", "copies": 100)", 256, flies + R"(, "trail": 0.2)")),
            "");
  EXPECT_EQ(refusal_of_actors(heavy_actors(1, R"("kind": "sprite", "copies": 20000)", 256, R"("kind": "event")")), "");
  EXPECT_EQ(refusal_of_actors(heavy_actors(256, R"("kind": "sheet", "subdivisions": 128)", 1, R"("kind": "bulge")")),
            "");
}

TEST(Limits, OverridesCannotTakeAnInstancePastThem) {
  Playing game(heavy_preset(heavy_actors(1, R"("kind": "sprite", "copies": 2)", 256, flies)),
               {.overrides = {{"actor0.copies", "100000"}}});
  EXPECT_EQ(game.at(0.5).actors().size(), 2U);
  EXPECT_THAT(game.problems(), HasSubstr("steps for a tick"));
}

TEST(Limits, AnInfiniteTimeIsIgnoredAndPaysNothingTwice) {
  for (const Time glitch : {Time(INFINITY), Time(-INFINITY), Time(0.6, INFINITY)}) {
    Playing game(heavy_preset(
        heavy_actors(1, R"("kind": "sprite", "copies": 10, "stagger": 0.1)", 1, flies + R"(, "payout": 100)")));
    for (int tick = 0; tick < 30; ++tick) {
      game.at(tick * 0.1);
      game.at(glitch);
      ASSERT_THAT(game.problems(), HasSubstr("not a finite number"));
    }
    EXPECT_EQ(game.paid(), 100);
  }
}

TEST(Limits, ATickThatLosesTurnsOfALoopSaysSo) {
  Playing game(heavy_preset(heavy_actors(1, R"("kind": "sprite", "loop": true)", 1, flies)));
  game.at(60.5);
  EXPECT_EQ(game.heard("arrived").size(), 60U);
  EXPECT_EQ(game.problems(), "");
  game.at(200.5);
  EXPECT_THAT(game.problems(), HasSubstr("64 turns"));
}

TEST(Limits, AnInfiniteFarPlaneGivesTheLimitMatrix) {
  for (const float ortho_height : {0.0F, 5.0F}) {
    const View view{{.position = {1, 2, 3}, .ortho_height = ortho_height}};
    const auto distant = clip_matrix(view, {}, 2, 1e9F);
    for (const float farthest : {INFINITY, FLT_MAX}) {
      EXPECT_THAT(clip_matrix(view, {}, 2, farthest), ::testing::Pointwise(::testing::FloatNear(1e-5F), distant));
    }
  }
}

} // namespace

} // namespace kakera
