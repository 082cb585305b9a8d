#include "foundation/lens.hpp"
#include "playing.hpp"

namespace kakera {
namespace {

constexpr Quantization world_yaw{.yaw_step = 45, .space = StepSpace::World};

Pose turned(vec3 degrees, Vec3 position = {}) { return {position, plain(from_angles(degrees))}; }

float degrees_between(Quat a, vec3 angles) {
  const quat between = glm::conjugate(to_glm(a)) * from_angles(angles);
  return glm::degrees(2 * std::asin(std::min(glm::length(vec3(between.x, between.y, between.z)), 1.0F)));
}

TEST(Quantize, RoundsAsTheWorkedValuesDo) {
  for (const auto& [yaw, shown] :
       {std::pair{22.4F, 0.0F}, {22.5F, 45}, {-22.5F, 0}, {-22.6F, -45}, {350, 0}, {359, 0}}) {
    EXPECT_LT(degrees_between(quantize(turned({0, yaw, 0}), world_yaw, {}).pose.rotation, {0, shown, 0}), 0.01) << yaw;
  }
}

TEST(Quantize, AStepOfZeroLeavesThatAxisSmooth) {
  EXPECT_LT(degrees_between(quantize(turned({13, 50, 7}), world_yaw, {}).pose.rotation, {13, 45, 7}), 0.01);
}

TEST(Quantize, ThereIsNoFlipThroughNinetyDegreesOfPitch) {
  for (const float pitch : {88.0F, 89.99F, 90.0F, 90.01F, 92.0F}) {
    const Quantized shown = quantize(turned({pitch, 45, 0}), {45, 45, 45, StepSpace::World}, {});
    EXPECT_LT(degrees_between(shown.pose.rotation, {90, 45, 0}), 0.1) << pitch;
  }
}

TEST(Quantize, ViewSpaceRoundsAgainstTheRayFromTheCamera) {
  // The ray to it heads 30 degrees to the right, which is a yaw of -30.
  const Pose pose = turned({0, 0, 0}, {10 * std::tan(pi / 6), 0, -10});
  EXPECT_LT(degrees_between(quantize(pose, {}, {}).pose.rotation, {0, -30 + 45, 0}), 0.01);
  EXPECT_LT(degrees_between(quantize(pose, {}, {.camera = {.ortho_height = 20}}).pose.rotation, {0, 0, 0}), 0.01);
}

TEST(Quantize, HysteresisHoldsOneStepThroughNoiseOnABoundary) {
  Hysteresis state;
  for (const float yaw : {22.0F, 23.0F, 21.5F, 24.0F, 22.5F}) {
    EXPECT_LT(degrees_between(quantize(turned({0, yaw, 0}), world_yaw, {}, &state).pose.rotation, {0, 0, 0}), 0.01);
  }
  EXPECT_LT(degrees_between(quantize(turned({0, 26, 0}), world_yaw, {}, &state).pose.rotation, {0, 45, 0}), 0.01);
}

TEST(Quantize, ASnappedObjectThatCreepsKeepsItsShapeOnTheGrid) {
  const View view{.camera = {.ortho_height = 18}, .viewport = {1920, 1080}, .pixel_size = 6};
  for (int frame = 0; frame < 40; ++frame) {
    // A low-resolution pixel is 0.1 m.
    const Quantized shown = quantize(turned({}, {0.01F * frame, 0, -5}), {.pixel_snap = true}, view);
    const float pixels = shown.pose.position.x / 0.1F;
    EXPECT_NEAR(pixels, std::round(pixels), 1e-3);
    EXPECT_NEAR(pixels, 0.1 * frame, 0.501);
  }
}

TEST(Quantize, TwoCamerasEachGetTheirOwnPose) {
  Playing game(preset_text(R"({"kind": "model", "name": "m", "effects": [{"kind": "quantize", "name": "steps"}]})"));
  const Quat first = game.actor_at(0).pose.rotation;
  const Vec3 aside{10 * std::sin(pi / 18), 0, 10 * std::cos(pi / 18)};
  Frame other = game.instance.make_frame();
  game.instance.draw({.camera = {aside, look_at(aside, {})}}, other);
  EXPECT_LT(degrees_between(other.actors()[0].pose.rotation, {0, 10, 0}), 0.01);
  EXPECT_EQ(game.actor_at(0).pose.rotation, first);
  EXPECT_LT(degrees_between(first, {0, 0, 0}), 0.01);
}

TEST(Quantize, APresetsMarginHoldsAStepUnderAWobblingCameraUntilASeek) {
  const auto flips_with = [](const std::string& margin, double seconds_a_frame) {
    Playing game(current_preset_text(R"({"kind": "model", "name": "m", "rotation": [0, 22.5, 0],
      "effects": [{"kind": "quantize", "name": "steps", "margin": )" +
                                     margin + "}]}"));
    int flips = 0;
    Quat last;
    for (int frame = 0; frame < 30; ++frame) {
      game.aim({frame % 2 == 0 ? 0.087F : -0.087F, 0, 10}, {});
      const Quat shown = game.actor_at(frame * seconds_a_frame).pose.rotation;
      flips += frame > 0 && degrees_between(shown, to_angles(to_glm(last))) > 20 ? 1 : 0;
      last = shown;
    }
    return flips;
  };
  EXPECT_EQ(flips_with("0", 0.016), 29);
  EXPECT_EQ(flips_with("2", 0.016), 0);
  EXPECT_EQ(flips_with("2", 1), 29);
}

TEST(Quantize, TheClockStepsAndAChildStaysAttached) {
  Playing game(preset_text(R"({"kind": "model", "name": "m", "effects": [{"kind": "spin", "name": "spin", "speed": 100},
    {"kind": "quantize", "name": "steps", "yaw_step": 0, "frame_rate": 10}]},
    {"kind": "model", "name": "hat", "parent": "m", "position": [0, 0, 1]})"));
  EXPECT_LT(degrees_between(game.actor_at(0.39).pose.rotation, {0, 30, 0}), 0.01);
  EXPECT_LT(apart(game.actor_at(0.39, 1).pose.position, {0.5F, 0, std::sqrt(0.75F)}), 1e-4);
}

} // namespace
} // namespace kakera
