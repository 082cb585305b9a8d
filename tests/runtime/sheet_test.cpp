#include "playing.hpp"

namespace kakera {
namespace {

std::string picture(const std::string& kind, const std::string& effects) {
  return preset_text(R"({"kind": ")" + kind + R"(", "name": "picture", "effects": [)" + effects + "]}", two_halves());
}

const std::string shatter = R"({"kind": "screen_shatter", "name": "shatter")";

TEST(Shatter, TheStaggeredFallFollowsTheWorkedValues) {
  Playing game(picture("sheet", shatter + R"(, "crack_time": 0, "hold": 0, "askew": 0, "shake": 0, "order": "index",
    "stagger": 0.25, "duration": 3, "kick_side": 0.2, "kick_up": 1, "kick_depth": 0, "spin": 0, "gravity": 2})"));
  const auto moved_by = [&](double time, std::size_t piece) {
    const Affine pose = game.at(time).draws()[0].poses[piece];
    return Vec2{pose.rows[0][3], pose.rows[1][3]};
  };
  EXPECT_LT(apart(moved_by(0.5, 0), {-0.1F, 0.25F}), 1e-5);
  EXPECT_LT(apart(moved_by(0.75, 1), {0.1F, 0.25F}), 1e-5);
  EXPECT_LT(apart(moved_by(1.5, 0), {-0.3F, -0.75F}), 1e-5);
  EXPECT_LT(apart(moved_by(1.75, 1), {0.3F, -0.75F}), 1e-5);
}

TEST(Shatter, EachEventFiresOnceAndInOrderThroughAStall) {
  Playing game(picture("screen", shatter + R"(, "crack_time": 0.1, "hold": 0.1, "stagger": 0, "duration": 0.2,
    "behind": "color"})"));
  for (const double time : {0.0, 0.016, 0.516, 0.532}) {
    game.at(time);
  }
  std::vector<std::pair<std::string_view, double>> heard;
  heard.reserve(game.events.size());
  for (const Event& event : game.events) {
    heard.emplace_back(event.name, event.time);
  }
  using ::testing::Pair;
  EXPECT_THAT(heard, ::testing::ElementsAre(Pair("cracked", 0.1), Pair("released", 0.2), Pair("swap", 0.4),
                                            Pair("finished", 0.4)));
}

TEST(Shatter, NothingIsLeftAtTheEndAndZeroDurationsAreFinite) {
  for (const std::string exit : {"fall", "sweep", "burst", "suck"}) {
    for (const std::string times : {"", R"(, "crack_time": 0, "hold": 0, "stagger": 0, "duration": 0)"}) {
      Playing game(picture("screen", std::string(shatter).append(times).append(R"(, "exit": ")").append(exit) + "\"}"));
      EXPECT_TRUE(is_finite(game.at(0)));
      EXPECT_TRUE(is_finite(game.at(game.instance.duration() / 2)));
      EXPECT_TRUE(game.at(game.instance.duration()).draws().empty()) << exit;
    }
  }
}

TEST(Shatter, TheGamesCameraChangesNothingAndReducedMotionKeepsItStill) {
  Playing game(picture("screen", shatter + "}"));
  const auto first = game.at(0.8).draws()[0].poses;
  const std::vector<Affine> poses(first.begin(), first.end());
  game.aim({5, 5, 5}, {});
  EXPECT_THAT(poses, ::testing::ElementsAreArray(game.at(0.8).draws()[0].poses));

  Playing calm(game.preset, {.reduced_motion = true});
  const Affine whole = calm.at(0).draws()[0].poses[0];
  EXPECT_EQ(calm.at(0.03).draws()[0].poses[0], whole);
  EXPECT_NE(game.at(0.03).draws()[0].poses[0], whole);
  EXPECT_EQ(calm.frame.draws().size() + 1, game.frame.draws().size()) << "the flash";
}

/// The height of the sheet's vertex that lies that far right of its centre.
float swelling(const Frame& frame, float x) {
  for (const Vertex& vertex : frame.draws()[0].vertices) {
    if (apart(Vec2{vertex.position.x, vertex.position.y}, {x, 0}) < 1e-4F) {
      return vertex.position.z;
    }
  }
  return NAN;
}

TEST(Bulge, FollowsTheWorkedValues) {
  Playing game(picture("sheet", R"({"kind": "bulge", "name": "bulge", "amplitude": 2, "radius": 0.5, "duration": 2})"),
               {.overrides = {{"picture.subdivisions", "20"}}});
  for (const auto& [distance, height] : {std::pair{0.0F, 2.0F}, {0.25F, 1.4142F}, {0.4F, 0.6180F}, {0.5F, 0}}) {
    EXPECT_NEAR(swelling(game.at(1), distance), height, 1e-4) << distance;
  }
  EXPECT_NEAR(swelling(game.at(2), 0), 0, 1e-6);
}

TEST(Bulge, AZeroRadiusOrDurationIsFinite) {
  for (const std::string zero : {"radius", "duration"}) {
    Playing game(picture("sheet", R"({"kind": "bulge", "name": "bulge", ")" + zero + "\": 0}"));
    EXPECT_NEAR(swelling(game.at(1), 0), 0, 1e-6);
  }
}

TEST(Scroll, IsAsExactAfterTenHoursAsAfterOneSecond) {
  Playing game(picture("sheet", R"({"kind": "uv_scroll", "name": "scroll", "velocity": [0.1, -0.3]})"));
  for (const double time : {1.0, 36001.0}) {
    EXPECT_LT(apart(game.at(time).draws()[0].uv_offset, {0.1F, 0.7F}), 1e-6) << time;
  }
}

TEST(Sheet, BreaksFromThePictureAndShapeThatItHasThen) {
  Playing game(picture("sheet", R"({"kind": "uv_scroll", "name": "scroll", "velocity": [0.25, 0]},
    {"kind": "bulge", "name": "bulge", "amplitude": 1, "center": [0.5, 0], "duration": 2}, )" +
                                    shatter + R"(, "start": 1})"));
  const Draw& pieces = game.at(1.1).draws()[0];
  EXPECT_FLOAT_EQ(pieces.uv_offset.x, 0.25F);
  EXPECT_NEAR(std::ranges::max(pieces.vertices, {}, [](auto& each) { return each.position.z; }).position.z, 1, 1e-4);
}

} // namespace
} // namespace kakera
