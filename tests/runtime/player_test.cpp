#include <atomic>
#include <cstdlib>
#include <kakera/kakera.h>
#include <thread>

#include "bricks.hpp"
#include "foundation/random.hpp"
#include "playback/preset_data.hpp"

namespace {
std::atomic<long> allocations;
std::atomic<long> releases;
} // namespace

void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
// Not inlined, or GCC would take the pair for a mismatch of new and free.
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  releases += memory != nullptr ? 1 : 0;
  std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace kakera {
namespace {

using ::testing::HasSubstr;

TEST(Player, PlayingSeekingAndScrubbingBackGiveTheSameFrame) {
  Playing played(everything());
  std::vector<std::vector<float>> frames;
  frames.reserve(40);
  for (int tick = 0; tick < 40; ++tick) {
    frames.push_back(numbers_of(played.at(tick * 0.1)));
  }
  for (int tick = 39; tick >= 0; --tick) {
    ASSERT_EQ(numbers_of(played.at(tick * 0.1)), frames[tick]) << tick;
    Playing sought(everything());
    sought.instance.seek(tick * 0.1, sought.inputs);
    sought.instance.draw(sought.inputs.view, sought.frame);
    ASSERT_EQ(numbers_of(sought.frame), frames[tick]) << tick;
  }
  EXPECT_NE(frames[5], frames[6]);
}

TEST(Player, PosesAndEventsAgreeAtAnyFrameRate) {
  const auto at_rate = [](int rate) {
    Playing game(everything());
    for (int tick = 0; tick <= rate * 3 / 2; ++tick) {
      game.at(static_cast<double>(tick) / rate);
    }
    std::vector<std::pair<std::string, double>> events;
    events.reserve(game.events.size());
    for (const Event& event : game.events) {
      events.emplace_back(event.name, event.time);
    }
    std::sort(events.begin(), events.end());
    return std::pair(numbers_of(game.frame), events);
  };
  EXPECT_EQ(at_rate(30), at_rate(60));
  EXPECT_EQ(at_rate(30), at_rate(144));
}

TEST(Player, AdvanceAndDrawAllocateNothing) {
  for (const Conventions& conventions : {Conventions{}, Conventions{Axes::LeftHandedYUp, 100, true, true, true}}) {
    Playing game(everything(), {.conventions = conventions});
    std::size_t work = 0;
    const long before = allocations;
    for (int tick = 0; tick < 300; ++tick) {
      work += game.instance.advance(tick / 60.0, game.inputs).size();
      game.instance.draw(game.inputs.view, game.frame);
      work += game.frame.draws().size();
    }
    game.instance.seek(0.4, game.inputs);
    game.instance.skip(game.inputs);
    EXPECT_EQ(allocations - before, 0);
    EXPECT_GT(work, 300U);
  }
}

TEST(Player, KeysShakesReactionsAndFeedbackAgreeAtAnyRateAndAfterASeekAndAllocateNothing) {
  const Preset preset = must_load(read_file("tests/released/v2/everything.kfx.json"));
  for (const int sixths : {3, 7}) {
    Playing sought(preset);
    sought.at(2.5);
    sought.instance.seek(sixths / 6.0, sought.inputs);
    sought.instance.draw(sought.inputs.view, sought.frame);
    for (const int rate : {30, 60, 144}) {
      Playing game(preset);
      const long before = allocations;
      for (int tick = 0; tick <= rate * sixths / 6; ++tick) {
        game.instance.advance(static_cast<double>(tick) / rate, game.inputs);
        game.instance.feedback();
        game.instance.draw(game.inputs.view, game.frame);
      }
      EXPECT_EQ(allocations - before, 0);
      // A sprite breaks facing the camera as it was between two ticks, which differs in the last bit.
      EXPECT_THAT(numbers_of(game.frame), testing::Pointwise(testing::FloatNear(1e-5F), numbers_of(sought.frame)))
          << sixths << " at " << rate;
    }
  }
}

TEST(Player, HitsCollapsesAndRaysAllocateNothing) {
  Playing game(Bricks{.chunks = std::vector<PackedChunk>(35)}.text());
  const long before = allocations;
  std::size_t events = 0;
  for (int column = 0; column < 7; ++column) {
    game.instance.add_hit(hit_on(column, column, 1));
    events += game.instance.advance(column + 0.5, game.inputs).size();
    game.instance.draw(game.inputs.view, game.frame);
    events += game.instance.cast_ray({0.5F, 0.5F, 5}, {0, 0, -1}) ? 1 : 0;
  }
  game.instance.seek(2, game.inputs);
  game.instance.remove_hits_after(1);
  EXPECT_EQ(allocations - before, 0);
  EXPECT_GT(events, 14);
}

TEST(Player, AResetInstancePlaysAsANewOneWithThatSeedAndAllocatesNothing) {
  Playing pooled(everything(), {.seed = 5});
  const std::vector<float> first = numbers_of(pooled.at(0.9));
  for (const std::uint32_t seed : {6U, 7U}) {
    pooled.at(0.7 * seed - 3.5);
    const long before = allocations;
    pooled.instance.reset(seed);
    EXPECT_EQ(allocations - before, 0);
    EXPECT_FALSE(pooled.instance.finished());
    pooled.events.clear();
    Playing fresh(everything(), {.seed = seed});
    EXPECT_EQ(pooled.instance.duration(), fresh.instance.duration());
    // The point has moved, so a latch that was kept would show.
    pooled.point("source").position.x = fresh.point("source").position.x = static_cast<float>(seed);
    for (const double time : {1.0, 1.4, 2.5}) {
      ASSERT_EQ(numbers_of(pooled.at(time)), numbers_of(fresh.at(time))) << time;
    }
    EXPECT_EQ(pooled.events.size(), fresh.events.size());
    EXPECT_GT(pooled.paid(), 0);
  }
  pooled.point("source") = {};
  pooled.instance.reset(6);
  EXPECT_NE(numbers_of(pooled.at(0.9)), first);
  pooled.instance.reset();
  EXPECT_EQ(numbers_of(pooled.at(0.9)), first);
}

TEST(Player, APooledInstanceOfTheCApiAllocatesNothing) {
  const std::string bytes = read_file(everything_path);
  kakera_preset* preset = nullptr;
  kakera_instance* instance = nullptr;
  ASSERT_EQ(kakera_preset_load(bytes.data(), bytes.size(), &preset), KAKERA_OK);
  ASSERT_EQ(kakera_instance_create(preset, nullptr, &instance), KAKERA_OK);
  const long before = allocations;
  std::array<kakera_status, 3> plays{};
  for (std::uint32_t seed = 0; seed < plays.size(); ++seed) {
    kakera_instance_reset(instance, &seed);
    kakera_instance_advance(instance, 0.6, 0.6);
    plays[seed].size = sizeof(kakera_status);
    kakera_instance_status(instance, &plays[seed]);
  }
  EXPECT_EQ(allocations - before, 0);
  EXPECT_GT(plays[2].event_count, 0U);
  kakera_instance_free(instance);
  kakera_preset_free(preset);
}

TEST(Player, AThousandPlaysLeaveNothingBehind) {
  const auto play = [] { Playing(everything(), {.conventions = {.flip_v = true}}).at(1); };
  play();
  const long live = allocations - releases;
  for (int round = 0; round < 1000; ++round) {
    play();
  }
  EXPECT_EQ(allocations - releases, live);
}

TEST(Player, AHundredInstancesShareOnePresetAcrossThreads) {
  const Options options{.conventions = {.clockwise = true}};
  std::vector<std::vector<float>> frames(100);
  std::vector<const Shards*> shards(frames.size());
  {
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (std::size_t first = 0; first < 4; ++first) {
      threads.emplace_back([&, first] {
        for (std::size_t i = first; i < frames.size(); i += 4) {
          Playing game(everything(), options);
          frames[i] = numbers_of(game.at(1));
          shards[i] = game.instance.shards(*everything().find_actor("crate"));
        }
      });
    }
  }
  EXPECT_EQ(std::count(frames.begin(), frames.end(), frames[0]), 100);
  EXPECT_THAT(shards, ::testing::Each(::testing::AllOf(::testing::NotNull(), shards[0])));
}

TEST(Tracks, GiveWayToBallisticsWhenTiltedAndSaySo) {
  Playing game(everything());
  game.point("source").rotation = plain(from_angles({0, 70, 0}));
  game.at(1);
  EXPECT_EQ(game.problems(), "");
  game.point("source").rotation = plain(from_angles({20, 0, 0}));
  game.at(0);
  game.at(1);
  EXPECT_THAT(game.problems(), HasSubstr("ballistically"));
}

TEST(Events, ALoopThatWrapsFiresEachOnceInOrderAndScrubbingFiresNone) {
  Playing game(preset_text(R"({"kind": "sprite", "name": "s", "loop": true, "effects": [
    {"kind": "spin", "name": "spin", "duration": 1}, {"kind": "event", "name": "b", "start": 0.9, "value": 7},
    {"kind": "event", "name": "a", "start": 0.1}]})"));
  for (const double time : {0.0, 1.2, 1.2, 2.0}) {
    game.at(time);
  }
  game.instance.seek(5, game.inputs);
  game.at(5.05);
  game.at(0.5);
  std::string names;
  for (const Event& event : game.events) {
    names += event.name;
  }
  EXPECT_EQ(names, "abab");
  EXPECT_EQ(game.events[3].time, 1.9);
  EXPECT_EQ(game.events[3].value, 7);
}

TEST(Events, ACueStartsAnEffectOfAnotherActor) {
  Playing game(preset_text(R"({"kind": "sprite", "name": "a", "effects": [{"kind": "event", "name": "ping",
    "after": "b.fade.end", "start": 0.25}]}, {"kind": "sprite", "name": "b", "effects": [{"kind": "fade", "name": "fade",
    "start": 1, "duration": 2}]})"));
  game.at(10);
  EXPECT_EQ(game.heard("ping").at(0).time, 3.25);
}

TEST(Player, AwkwardTimesAndViewsGiveADiagnosticOrAFiniteFrame) {
  const std::array<float, 8> awkward{NAN, INFINITY, -INFINITY, 0, -1, 1e30F, -1e30F, 1e-30F};
  for (const float value : awkward) {
    Playing game(everything());
    EXPECT_TRUE(is_finite(game.at(value))) << value;
    EXPECT_EQ(game.problems().empty(), std::isfinite(value));
  }
  for (std::uint32_t trial = 0; trial < 150; ++trial) {
    Playing game(everything());
    View& view = game.inputs.view;
    Point& point = game.point("source");
    game.inputs.hit = Hit{};
    const std::array fields{&view.viewport.x,
                            &view.pixel_size,
                            &view.camera.fov_y,
                            &view.camera.ortho_height,
                            &view.camera.position.y,
                            &view.camera.rotation.w,
                            &point.position.x,
                            &point.rotation.w,
                            &point.velocity.y,
                            &point.spin.z,
                            &game.inputs.hit->strength,
                            &game.inputs.floor->normal.y,
                            &game.inputs.safe_area.right};
    *fields[trial % fields.size()] = awkward[trial / fields.size() % awkward.size()];
    ASSERT_TRUE(is_finite(game.at(3 * Random(1, trial).unit(0)))) << trial;
  }
}

TEST(Player, ARefusedOverrideIsNamedAndTheRestPlays) {
  Playing game(everything(), {.overrides = {{"crate.explode.strenght", "1"}, {"crate.explode.bounce", "7"}}});
  EXPECT_FALSE(game.at(1).draws().empty());
  EXPECT_THAT(game.problems(), ::testing::AllOf(HasSubstr("Did you mean \"strength\""), HasSubstr("from 0 to 1")));
}

} // namespace
} // namespace kakera
