#pragma once

#include <gmock/gmock.h>
#include <kakera/kakera.hpp>
#include <stdexcept>
#include <string>

#include "authoring/packing.hpp"
#include "authoring/writer.hpp"
#include "foundation/math.hpp"
#include "platform/files.hpp"
#include "shards/meshes.hpp"

// Presets written in the tests, and a game's loop in short.
namespace kakera {

inline std::string preset_text(const std::string& actors, const std::string& rest = "") {
  return R"({"format": "kakera-preset", "version": 1, "anchors": [{"name": "target"}], "actors": [)" + actors + "]" +
         rest + "}";
}

/// The same in today's version, which no migration changes.
inline std::string current_preset_text(const std::string& actors) {
  return R"({"format": "kakera-preset", "version": 2, "anchors": [{"name": "target"}], "actors": [)" + actors + "]}";
}

inline std::string messages(std::span<const Diagnostic> diagnostics) {
  std::string text;
  for (const Diagnostic& each : diagnostics) {
    text += each.pointer + ": " + each.message + "\n";
  }
  return text;
}

/// The baked data of an actor "picture" that is cracked down the middle: piece 0 is the left half.
inline std::string two_halves() {
  const auto text = [](const auto& records) { return authoring::value_text(authoring::bytes_of(records)); };
  const std::vector<vec2> corners{{0, 0}, {0.5F, 0}, {1, 0}, {0, 1}, {0.5F, 1}, {1, 1}};
  const std::vector<std::uint32_t> pieces{4, 0, 3, 4, 1, 4, 1, 4, 5, 2};
  return R"(, "baked": [{"name": "picture", "patterns": [{"name": "square", "corners": )" + text(corners) +
         R"(, "pieces": )" + text(pieces) + "}]}]";
}

/// Gives the actor "box" a cube of side 1, standing on its origin, in about that many shards.
inline Options with_shards(std::uint32_t count, Options options = {}) {
  const Mesh cube = box({-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F});
  options.shards = {{"box", std::make_shared<Shards>(break_into_pyramids(cube, {.shards = count}))}};
  return options;
}

inline Preset must_load(const std::string& text) {
  Loaded loaded = load(text);
  if (!loaded.preset) {
    throw std::runtime_error(messages(loaded.diagnostics));
  }
  return *loaded.preset;
}

inline constexpr const char* everything_path = "tests/released/v1/everything.kfx.json";

/// It has every kind of actor and effect, with baked shards, tracks and patterns.
inline const Preset& everything() {
  static const Preset preset = must_load(read_file(everything_path));
  return preset;
}

struct Playing {
  explicit Playing(const std::string& text, const Options& options = {}) : Playing(must_load(text), options) {}
  explicit Playing(const Preset& source, const Options& options = {})
      : preset(source), instance(preset, options), frame(instance.make_frame()), inputs(preset.make_inputs()) {
    aim({0, 2, 10}, {0, 1, 0});
    std::fill(inputs.points.begin(), inputs.points.end(), Point{});
  }

  void aim(Vec3 from, Vec3 target) { inputs.view.camera = {from, look_at(from, target)}; }
  Point& point(std::string_view name) { return *inputs.points.at(preset.find_point(name).value()); }

  /// Advances and draws.
  const Frame& at(Time time) {
    const auto fired = instance.advance(time, inputs);
    events.insert(events.end(), fired.begin(), fired.end());
    instance.draw(inputs.view, frame);
    return frame;
  }
  ActorState actor_at(Time time, std::size_t index = 0) { return at(time).actors()[index]; }

  std::vector<Event> heard(std::string_view name) const {
    std::vector<Event> found;
    std::copy_if(events.begin(), events.end(), std::back_inserter(found),
                 [&](auto& each) { return each.name == name; });
    return found;
  }
  double paid() const {
    double sum = 0;
    for (const Event& arrival : heard("arrived")) {
      sum += arrival.value;
    }
    return sum;
  }
  std::string problems() const {
    std::string text;
    for (const Diagnostic* problem : instance.problems()) {
      text += problem->message + "\n";
    }
    return text;
  }

  Preset preset;
  Instance instance;
  Frame frame;
  Inputs inputs;
  std::vector<Event> events;
};

/// All that a frame shows, as a list of numbers.
inline std::vector<float> numbers_of(const Frame& frame) {
  Triangles triangles;
  flatten(frame, triangles);
  std::vector<float> numbers;
  for (const auto& [p, uv, c] : triangles.vertices) {
    numbers.insert(numbers.end(), {p.x, p.y, p.z, uv.x, uv.y, c.r, c.g, c.b, c.a});
  }
  for (const ActorState& actor : frame.actors()) {
    const auto& [p, q, s] = actor.pose;
    numbers.insert(numbers.end(), {actor.visible ? 1.0F : 0.0F, p.x, p.y, p.z, q.x, q.y, q.z, q.w, s.x, s.y, s.z});
  }
  return numbers;
}

inline bool is_finite(const Frame& frame) {
  const auto numbers = numbers_of(frame);
  return std::all_of(numbers.begin(), numbers.end(), [](float each) { return std::isfinite(each); });
}

inline float apart(Vec3 a, Vec3 b) { return glm::distance(to_glm(a), to_glm(b)); }
inline float apart(Vec2 a, Vec2 b) { return glm::distance(to_glm(a), to_glm(b)); }

} // namespace kakera
