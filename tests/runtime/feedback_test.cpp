#include "playing.hpp"

namespace kakera {
namespace {

std::string with_effects(const std::string& effects) {
  return current_preset_text(R"({"kind": "sprite", "name": "s", "effects": [)" + effects + "]}");
}

const std::string coins = R"({"kind": "sprite", "name": "coins", "copies": 5, "stagger": 0.1, "spacing": [1, 0, 0],
  "effects": [{"kind": "ui_flight", "name": "flight", "to_anchor": "target", "duration": 1, "payout": 100})";

Feedback feedback_at(Playing& game, Time time) {
  game.at(time);
  return game.instance.feedback();
}

TEST(Feedback, AHitStopEndsInAGameThatObeysItAtAnyFrameRate) {
  for (const int rate : {30, 60, 144}) {
    Playing game(with_effects(R"({"kind": "hit_stop", "name": "stop", "start": 0.5, "duration": 0.2})"));
    Time time{0, 0};
    for (int tick = 1; tick <= rate; ++tick) {
      time = {time.game + feedback_at(game, time).time_scale / rate, 1.0 * tick / rate};
    }
    EXPECT_NEAR(time.game, 0.8, 1.01 / rate) << rate;
    EXPECT_EQ(feedback_at(game, time).time_scale, 1);
    EXPECT_TRUE(game.instance.finished());
  }
}

TEST(Feedback, TheSlowestOfTwoStopsCountsAndKicksAddUp) {
  const std::string kick = R"("kind": "camera_shake", "shake": 0, "kick": [0, 0, 1], "fov": 2, "envelope": [[0, 1]])";
  Playing game(with_effects(R"({"kind": "hit_stop", "name": "a", "time_scale": 0.5, "duration": 0.3},
    {"kind": "hit_stop", "name": "b", "time_scale": 0.25}, {"name": "c", )" +
                            kick + R"(}, {"name": "d", )" + kick + "}"));
  feedback_at(game, 0);
  const Feedback early = feedback_at(game, 0.05);
  EXPECT_EQ(early.time_scale, 0.25);
  EXPECT_EQ(early.camera_offset, (Vec3{0, 0, 2}));
  EXPECT_EQ(early.fov_offset, 4);
  EXPECT_EQ(feedback_at(game, 0.2).time_scale, 0.5);
  EXPECT_EQ(feedback_at(game, 0.5).camera_offset, Vec3{});
}

TEST(Feedback, ReducedMotionLeavesOutOnlyTheCameras) {
  const Preset preset =
      must_load(with_effects(R"({"kind": "camera_shake", "name": "c", "fov": 3}, {"kind": "hit_stop", "name": "h"})"));
  Playing game(preset);
  Playing calm(preset, {.reduced_motion = true});
  EXPECT_NE(feedback_at(game, 0.05).camera_offset, Vec3{});
  const Feedback feedback = feedback_at(calm, 0.05);
  EXPECT_EQ(feedback.camera_offset, Vec3{});
  EXPECT_EQ(feedback.camera_turn, Quat{});
  EXPECT_EQ(feedback.fov_offset, 0);
  EXPECT_EQ(feedback.time_scale, 0);
}

TEST(Feedback, AnAnchorPulsesAndCountsWhatTheEventsPaidAlsoAfterASeek) {
  Playing game(current_preset_text(coins + "]}"));
  EXPECT_EQ(feedback_at(game, 0.9).anchors[0].scale, 1);
  const AnchorFeedback third = feedback_at(game, 1.25).anchors[0];
  EXPECT_EQ(third.arrivals, 3U);
  EXPECT_EQ(third.paid, game.paid());
  EXPECT_GT(third.scale, 1.05);
  EXPECT_EQ(feedback_at(game, 3).anchors[0].paid, 100);
  EXPECT_EQ(game.instance.feedback().anchors[0].scale, 1);
  game.instance.seek(1.25, game.inputs);
  EXPECT_EQ(game.instance.feedback().anchors[0].paid, 60);
  EXPECT_EQ(game.instance.feedback().anchors[0].scale, third.scale);
}

std::vector<Vec3> places_of_puffs(const Frame& frame) {
  std::vector<Vec3> places;
  for (const ActorState& state : frame.actors()) {
    if (state.actor == 1 && state.visible) {
      places.push_back(state.pose.position);
    }
  }
  return places;
}

const std::string puff = R"(]}, {"kind": "sprite", "name": "puff", "on": "coins.departed",
  "effects": [{"kind": "fade", "name": "fade", "duration": 0.15})";

TEST(Reaction, ItPlaysOnceForEachOccurrenceAtItsPlace) {
  Playing game(current_preset_text(coins + puff + R"(, {"kind": "event", "name": "puffed"}]})"));
  for (int tick = 0; tick <= 22; ++tick) {
    game.at(tick * 0.01);
  }
  const auto places = places_of_puffs(game.frame);
  ASSERT_EQ(places.size(), 2U);
  EXPECT_LT(apart(places[0], game.heard("departed")[1].position), 1e-4);
  EXPECT_LT(apart(places[1], game.heard("departed")[2].position), 1e-4);
  EXPECT_EQ(places_of_puffs(Playing(game.preset).at(0.22)), places);
  EXPECT_TRUE(places_of_puffs(game.at(2)).empty());
  EXPECT_EQ(game.heard("puffed").size(), 5U);
}

TEST(Reaction, ItsCameraShakeComesAtEachOccurrence) {
  Playing game(current_preset_text(coins + puff + R"(, {"kind": "camera_shake", "name": "c", "duration": 0.05}]})"));
  for (int tick = 0; tick < 60; ++tick) {
    const bool shakes = feedback_at(game, tick * 0.01 + 0.005).camera_offset != Vec3{};
    EXPECT_EQ(shakes, tick < 50 && tick % 10 < 5) << tick;
  }
}

TEST(Reaction, AnEventThatNobodySendsIsNamed) {
  const Loaded loaded =
      load(current_preset_text(coins + R"(]}, {"kind": "sprite", "name": "p", "on": "coins.arived"})"));
  const std::string problems = loaded.preset ? Playing(*loaded.preset).problems() : "";
  EXPECT_THAT(messages(loaded.diagnostics) + problems, testing::ContainsRegex("arived.*arrived"));
}

TEST(Sound, ARunClimbsTakesAlternateAndVoicesAreCapped) {
  Playing game(current_preset_text(coins + R"(, {"kind": "sound", "name": "chime", "file": "a.wav", "event": "arrived",
    "climb": 4, "voices": 2, "volume": 0.5, "full_at": 40, "takes": [{"name": "b", "file": "b.ogg"}]}]})"));
  ASSERT_EQ(game.preset.sounds().size(), 2U);
  game.at(3);
  const auto arrivals = game.heard("arrived");
  ASSERT_EQ(arrivals.size(), 5U);
  for (std::size_t play = 0; play < arrivals.size(); ++play) {
    EXPECT_FLOAT_EQ(arrivals[play].pitch, std::exp2(std::min(4.0F * play, 12.0F) / 12));
    EXPECT_FLOAT_EQ(arrivals[play].volume, 0.25);
    EXPECT_EQ(arrivals[play].voice, play % 2);
    EXPECT_EQ(arrivals[play].sound, (arrivals[0].sound + play) % 2);
  }
  EXPECT_EQ(game.heard("departed")[0].sound, no_sound);
}

TEST(Sound, PlaysAreTheSameAtAnyFrameRateAndKeepTheirGap) {
  const auto plays_at = [](int rate) {
    Playing game(current_preset_text(coins + R"(, {"kind": "sound", "name": "chime", "file": "a.wav",
      "event": "arrived", "pitch": [-3, 3], "gap": 0.15}]})"));
    for (int tick = 0; tick <= 2 * rate; ++tick) {
      game.at(1.0 * tick / rate);
    }
    std::vector<float> pitches;
    for (const Event& event : game.events) {
      if (event.sound != no_sound) {
        pitches.push_back(event.pitch);
      }
    }
    return pitches;
  };
  const auto pitches = plays_at(144);
  ASSERT_EQ(pitches.size(), 3U);
  EXPECT_NE(pitches[0], pitches[1]);
  EXPECT_EQ(plays_at(30), pitches);
  EXPECT_EQ(plays_at(1), pitches);
}

} // namespace
} // namespace kakera
