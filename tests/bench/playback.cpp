#include "foundation/random.hpp"
#include "measuring.hpp"
#include "motion/trajectories.hpp"
#include "playback/preset_data.hpp"
#include "support/scenes.hpp"

#include <kakera/kakera.hpp>
#include <nlohmann/json.hpp>

#include <chrono>
#include <ctime>
#include <filesystem>
#include <numeric>

namespace kakera::bench {
namespace {

struct Game {
  explicit Game(const Preset& preset, const Options& options = {})
      : instance(preset, options), frame(instance.make_frame()), inputs(preset.make_inputs()) {
    inputs.view.camera.position = {0, 1, 5};
    std::ranges::fill(inputs.points, Point{});
  }
  void play(double time) {
    instance.advance(time, inputs);
    instance.draw(inputs.view, frame);
  }
  void seek(double time) {
    instance.seek(time, inputs);
    instance.draw(inputs.view, frame);
  }

  Instance instance;
  Frame frame;
  Inputs inputs;
};

/// The processor's seconds that each piece of work takes at best. They take many short turns, so that other programs
/// on a busy machine slow them alike.
std::vector<double> processor_seconds(const std::vector<Work>& works) {
  std::vector<double> best(works.size(), HUGE_VAL);
  for (int turn = 0; turn < 40; ++turn) {
    for (std::size_t i = 0; i < works.size(); ++i) {
      const std::clock_t start = std::clock();
      int calls = 0;
      for (; std::clock() - start < CLOCKS_PER_SEC / 500; ++calls) {
        works[i]();
      }
      best[i] = std::min(best[i], static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / calls);
    }
  }
  return best;
}

double processor_ratio(const Work& over, const Work& under) {
  const auto times = processor_seconds({over, under});
  return times[0] / times[1];
}

constexpr int fall_ticks = 96;

/// Calls `sample` at each sixtieth of a second from 0.3 to 1.9, when all is in motion.
template <class Sample>
Work through_the_fall(const Sample& sample) {
  return [sample] {
    for (int tick = 18; tick < 18 + fall_ticks; ++tick) {
      sample(tick / 60.0F);
    }
  };
}

/// All three do the same arithmetic, and none calls the maths library.
void compare_kernels(const std::string& what, const std::function<Work(const Kernels&)>& with) {
  const auto times = processor_seconds({with(scalar_kernels()), with(vector_kernels()), with(fastest_kernels())});
  at_least(what + ": one at a time over four", times[0] / times[1], 2);
  if (wide_kernels() != nullptr) {
    note(what + ": four at a time over eight", times[1] / times[2]);
  }
}

/// What a frame allocates, from the break until the shards are at rest.
double bytes_in_flight(const Preset& preset, const Options& options = {}) {
  Game game(preset, options);
  return peak_bytes([&] {
    for (int tick = 0; tick < 180; ++tick) {
      game.play(tick / 60.0);
    }
  });
}

/// Plays the fall as an adapter does, up to the calls into its graphics library.
Work with_adapter(const Preset& preset) {
  const auto game = std::make_shared<Game>(preset, Options{.conventions = engine_conventions::unity});
  const auto upload = std::make_shared<std::vector<std::byte>>();
  return through_the_fall([game, upload](float time) {
    game->play(time);
    std::ignore = game->frame.bounds();
    upload->clear();
    const auto copy = [&](auto bytes) { upload->insert(upload->end(), bytes.begin(), bytes.end()); };
    for (const Draw& draw : game->frame.draws()) {
      copy(std::as_bytes(draw.poses));
      copy(std::as_bytes(draw.tints));
      copy(std::as_bytes(draw.ranges));
    }
  });
}

void sampling() {
  const Preset preset =
      baked(scene_of("glass-explode",
                     {{"mode", "pyramids"}, {"shards", "10000"}, {"motion", "baked"}, {"collide", "false"}}))
          .playable->preset;
  const ActorAssets& assets = preset.data().assets.actors[0];
  const std::uint32_t count = assets.shard_set->size();
  std::vector<ShardPose> out(count);
  compare_kernels("Sampling 10,000 baked shards", [&](const Kernels& kernels) {
    return through_the_fall([&](float time) { assets.tracks->sample_all(time, out, {}, kernels); });
  });

  Game game(preset);
  game.play(1);
  std::vector<std::uint32_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  const auto planned = [&](const Kernels& kernels) {
    Trajectories falls(count, kernels);
    for (const std::uint32_t& shard : places) {
      falls.plan({&shard, 1},
                 {{&game.instance.bodies(0)[shard]}, {&assets.shard_set->resting_faces[shard]}, 1, {.floor = Plane{}}});
    }
    return through_the_fall([&, falls](float time) { falls.sample_all(time, places, out); });
  };
  compare_kernels("Sampling 10,000 ballistic shards", planned);

  // Both seek, since advancing would also look for events.
  const Work in_order = through_the_fall([&](float time) { game.seek(time); });
  const Work shuffled = through_the_fall([&](float time) { game.seek(0.3 + 1.6 * Random(1, 60 * time).unit(0)); });
  const auto times = processor_seconds({shuffled, in_order, through_the_fall([&](float time) { game.play(time); })});
  at_most("10,000 baked shards: a seek to a random time over one to the next frame", times[0] / times[1], 1.2);
  note("10,000 baked glass shards: milliseconds to advance and draw", 1000 * times[2] / fall_ticks);
  note("The same with an adapter's work: converting, bounds and copying for upload",
       1000 * processor_seconds({with_adapter(preset)})[0] / fall_ticks);
  at_most("10,000 baked shards: bytes allocated from the break to rest", bytes_in_flight(preset), 0);
  at_most("10,000 ballistic shards: bytes allocated from the break to rest",
          bytes_in_flight(preset, {.overrides = {{"subject.explode.motion", "ballistic"}}}), 0);
}

void drawing() {
  const Preset preset =
      baked(scene_of("stone-statue",
                     {{"shards", "1000"}, {"roughness", "0"}, {"collide", "false"}, {"chips", "0"}, {"dust", "0"}}))
          .playable->preset;
  Game opaque(preset);
  Game refracting(preset, {.overrides = {{"subject.explode.look", "glass"}}});
  Game rim(preset, {.overrides = {{"subject.explode.look", "glass"}, {"subject.explode.glass", "rim"}}});
  const auto playing = [](Game& game) { return through_the_fall([&game](float time) { game.play(time + 0.4); }); };
  const auto times = processor_seconds({playing(opaque), playing(refracting), playing(rim)});
  note("1,000 opaque shards: microseconds to advance and draw", 1e6 * times[0] / fall_ticks);
  at_most("1,000 shards of refracting glass over opaque ones", times[1] / times[0], 1.5);
  at_most("1,000 shards of rim glass, which is sorted, over opaque ones", times[2] / times[0], 1.5);

  Game statue(baked(scene_of("stone-statue")).playable->preset);
  statue.play(1);
  Triangles triangles;
  note("The gallery's statue: milliseconds to flatten",
       1000 * processor_seconds({[&] { flatten(statue.frame, triangles); }})[0]);
}

/// The seconds of each frame in the first half second, from the first in motion. Each is at its quickest in many plays
/// by new instances.
std::vector<double> first_frames(const Preset& preset, const Options& options = {}) {
  std::vector<double> best(30, HUGE_VAL);
  for (int round = 0; round < 100; ++round) {
    Game game(preset, options);
    for (std::size_t tick = 0; tick < best.size(); ++tick) {
      const auto start = std::chrono::steady_clock::now();
      game.play(static_cast<double>(tick + 1) / 60);
      best[tick] =
          std::min(best[tick], std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
  }
  return best;
}

void triggers() {
  const Preset screen = baked(scene_of("screen-shatter", {{"columns", "41"}, {"rows", "23"}})).playable->preset;
  // The first frames cost little, since the picture is one quad until it cracks, and then the pieces leave one by one.
  const auto pieces = first_frames(screen);
  at_most("2,000 screen pieces: the costliest frame until all move, over one when they do",
          std::ranges::max(pieces) / pieces.back(), 1.5);
  note("2,000 screen pieces: microseconds for a frame in which all move", 1e6 * pieces.back());
  Game game(screen);
  at_most("2,000 screen pieces: making the instance over a frame",
          processor_ratio([&] { const Game made(screen); }, [&] { game.play(0.8); }), 10);
  for (const std::string motion : {"baked", "ballistic"}) {
    const auto scene = scene_of("glass-explode", {{"shards", "500"}, {"start", "0"}, {"motion", motion}});
    const Preset preset = baked(scene).playable->preset;
    const auto frames = first_frames(preset);
    at_most("500 " + motion + " shards with chips: the frame of the break over a later one",
            frames.front() / frames.back(), 1.2);
    const auto bare = first_frames(preset, {.overrides = {{"subject.explode.chips", "0"}}});
    note("The same without chips", bare.front() / bare.back());
    note("The same without chips: microseconds for the frame of the break", 1e6 * bare.front());
  }
}

void hits() {
  const Preset wall =
      baked(scene_of("wall", {{"shards", "2000"}, {"roughness", "0"}, {"chips", "0"}, {"dust", "0"}})).playable->preset;
  const Options options{.overrides = {{"subject.explode.own_hits", "false"}}};
  Game flying(wall, options);
  flying.instance.add_hit({0, {0, 1.2F, 0}, {0, 1, 0}, 10, 1});
  const auto timed = [](const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  // The earlier hits cut all of its foot but the middle, so that the last one brings the whole wall down.
  const TimedHit last{1, {0, 0.3F, 0}, {0, 0, -1}, 0.45F, 1};
  Game game(wall, options);
  const auto undercut = [&] {
    game.instance.reset();
    for (const float x : {-1.6F, -1.3F, -1.0F, -0.7F, -0.45F, 0.45F, 0.7F, 1.0F, 1.3F, 1.6F}) {
      game.instance.add_hit({0, {x, 0.3F, 0}, {0, 0, -1}, 0.3F, 1});
    }
    game.play(1);
  };
  std::array<double, 2> best{HUGE_VAL, HUGE_VAL};
  std::vector<double> falling(40, HUGE_VAL);
  for (int round = 0; round < 200; ++round) {
    undercut();
    best[0] = std::min(best[0], timed([&] { game.instance.add_hit(last); }));
    for (std::size_t tick = 0; tick < falling.size(); ++tick) {
      falling[tick] = std::min(falling[tick], timed([&] { game.play(1 + static_cast<double>(tick + 1) / 60); }));
    }
    flying.play(0.3);
    best[1] = std::min(best[1], timed([&] { flying.play(0.31); }));
  }
  note("2,000 bonded shards: the percentage that is loose after the collapse",
       static_cast<double>(
           std::ranges::count_if(game.instance.bodies(0), [](const Body& body) { return body.mass > 0; })) *
           100 / static_cast<double>(game.instance.bodies(0).size()));
  at_most("2,000 bonded shards: a hit with its collapse, over a frame of all in flight", best[0] / best[1], 3);
  note("2,000 bonded shards: the costliest frame of their fall and landing, over the same",
       std::ranges::max(falling) / best[1]);
  undercut();
  at_most("2,000 bonded shards: bytes allocated by that hit", peak_bytes([&] { game.instance.add_hit(last); }), 0);

  game.instance.reset();
  for (std::uint32_t index = 0; index < 200; ++index) {
    const Random random(1, index);
    game.instance.add_hit(
        {index / 1000.0, {1.8F * random.either_way(0), 2.4F * random.unit(1), 0}, {0, 0, -1}, 0.08F, 1});
  }
  at_most("2,000 bonded shards: a frame after 200 hits, over one after a full break",
          processor_ratio([&] { game.play(0.3); }, [&] { flying.play(0.3); }), 1);
}

void copies() {
  const Preset preset = baked(scene_of("coin-shower")).playable->preset;
  const auto flying = [&](const char* count) {
    return Options{.overrides = {{"coins.copies", count},
                                 {"coins.stagger", "0"},
                                 {"coins.flight.home_stagger", "0"},
                                 {"coins.flight.trail", "0"}}};
  };
  Game many(preset, flying("10000"));
  Game few(preset, flying("1000"));
  const auto times = processor_seconds({[&] { many.play(0.7); }, [&] { few.play(0.7); }});
  at_most("10,000 copies over 1,000", times[0] / times[1], 12);
  note("10,000 copies: milliseconds to advance and draw", 1000 * times[0]);
  at_most("10,000 copies: bytes allocated from the first frame to the last arrival",
          bytes_in_flight(preset, flying("10000")), 0);
}

/// A hundred sprites, each an actor with these fields.
Preset sprites_with(std::string_view fields) {
  nlohmann::json file{{"format", "kakera-preset"}, {"version", 2}};
  for (int index = 0; index < 100; ++index) {
    auto& actor = file["actors"].emplace_back(nlohmann::json::parse(fields));
    actor.update({{"kind", "sprite"}, {"name", "sprite" + std::to_string(index)}});
  }
  return load(file.dump()).preset.value();
}

void keys_and_shakes() {
  const Preset keyed = sprites_with(R"({"keys": [
    {"field": "position", "keys": [[0, [0, 0, 0]], [1, [1, 2, 0], "ease_out_quad"], [3, [2, 0, 0]]]},
    {"field": "rotation", "keys": [[0, [0, 0, 0]], [3, [20, 90, 10]]]},
    {"field": "tint", "keys": [[0, "#ffffff"], [3, "#ff0000"]]}]})");
  const Preset shaken = sprites_with(
      R"({"effects": [{"kind": "shake", "duration": 3, "position": [1, 1, 1], "rotation": [3, 3, 3], "squash": 0.2}]})");
  const auto playing = [](const Preset& preset) {
    return through_the_fall([game = std::make_shared<Game>(preset)](float time) { game->play(time); });
  };
  const auto times = processor_seconds({playing(sprites_with("{}")), playing(keyed), playing(shaken)});
  at_most("An actor with keys on its position, rotation and tint, over a plain one", times[1] / times[0], 2);
  at_most("An actor that shakes in every way, over a plain one", times[2] / times[0], 2);
  at_most("Keyed and shaken actors: bytes allocated as they play", bytes_in_flight(keyed) + bytes_in_flight(shaken), 0);
}

void sizes() {
  std::size_t largest = 0;
  for (const auto& file : std::filesystem::directory_iterator("presets")) {
    if (file.path().extension() == ".kscene") {
      largest = std::max(largest, baked(scene_of(file.path().stem().string())).bytes.size());
    }
  }
  at_most("The gallery's largest preset: megabytes", largest / 1e6, 1);
}

void loading() {
  const std::string bytes = baked(scene_of("stone-statue", {{"shards", "1000"}, {"collide", "false"}})).bytes;
  const auto times = processor_seconds({[&] { load(bytes); }, [&] { std::ignore = nlohmann::json::parse(bytes); }});
  at_most("Loading 1,000 shards over parsing the file", times[0] / times[1], 2);
  note("Loading 1,000 shards: milliseconds", 1000 * times[0]);
  const double peak = peak_bytes([&] { load(bytes); });
  at_most("Loading 1,000 shards: peak memory over the file's size", peak / bytes.size(), 6);
  note("Loading 1,000 shards: peak megabytes", peak / 1e6);
  const double before = heap_bytes();
  const Preset preset = *load(bytes).preset;
  const double loaded = heap_bytes();
  const Game game(preset);
  note("1,000 shards: an instance's and its frame's memory over the preset's",
       (heap_bytes() - loaded) / (loaded - before));
}

} // namespace

void playback() {
  sampling();
  drawing();
  triggers();
  hits();
  copies();
  keys_and_shakes();
  sizes();
  loading();
}

} // namespace kakera::bench
