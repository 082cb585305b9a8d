// Feeds libFuzzer's bytes to the parser that KAKERA_PARSER names, and plays whatever loads.
#include <cstdlib>
#include <iostream>
#include <kakera/kakera.hpp>
#include <nlohmann/json.hpp>
#include <random>

#include "document/scene_file.hpp"
#include "fracture/text_files.hpp"
#include "motion/tracks.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "shards/mesh_format.hpp"
#include "shards/mesh_reader.hpp"
#include "shards/shard_set.hpp"
#include "stage/inputs_file.hpp"
#include "stage/player.hpp"
#include "support/heavy_presets.hpp"

namespace kakera {
namespace {

void require(bool holds, const char* what) {
  if (!holds) {
    std::cerr << "Not so: " << what << '\n';
    std::abort();
  }
}

void require_finite(std::span<const Draw> draws) {
  for (const Draw& draw : draws) {
    const auto* numbers = reinterpret_cast<const float*>(draw.poses.data());
    require(std::all_of(numbers, numbers + 12 * draw.poses.size(), [](float each) { return std::isfinite(each); }),
            "poses are finite");
  }
}

void preset(std::string_view bytes) {
  const Loaded loaded = load(bytes);
  if (!loaded.preset) {
    return require(!loaded.diagnostics.empty(), "a refusal says why");
  }
  Instance instance(*loaded.preset, {.conventions = {.flip_v = bytes.size() % 2 == 0}});
  Frame frame = instance.make_frame();
  Inputs inputs = loaded.preset->make_inputs();
  inputs.view.camera.position = {0.3F, 1, 6};
  std::ranges::fill(inputs.points, Point{});
  Triangles triangles;
  instance.add_hit({0.7, {0, 0.5F, 0}, {0, 0, -1}, 0.4F, 1});
  for (const double time : {0.0, 0.4, 1.1, instance.duration(), 86400.0}) {
    instance.advance(time, inputs);
    require(instance.advance(INFINITY, inputs).empty(), "an infinite time sends no events");
    if (const auto met = instance.cast_ray({0, 0.5F, 6}, {0, 0, -1})) {
      require(instance.shard_state(met->actor, met->body).has_value(), "a ray meets a shard that exists");
    }
    instance.draw(inputs.view, frame);
    require_finite(frame.draws());
    for (const Draw& draw : frame.draws()) {
      const auto matrix = clip_matrix(inputs.view, draw, 0.05F, INFINITY);
      require(std::ranges::all_of(matrix, [](float each) { return std::isfinite(each); }), "clip matrices are finite");
    }
    if (const auto box = frame.bounds()) {
      require(box->low.x <= box->high.x, "bounds are in order");
    }
    if (frame.actors().size() < 1000 && frame.draws().size() < 100) {
      flatten(frame, triangles);
    }
  }
}

/// Changing a file's bytes never makes hundreds of actors or effects, so here the bytes choose counts that multiply.
/// libFuzzer's limits on time and memory then hold the runtime to its own.
void counts(std::string_view bytes) {
  const auto next = [&bytes] {
    const int byte = bytes.empty() ? 0 : static_cast<std::uint8_t>(bytes[0]);
    bytes.remove_prefix(bytes.empty() ? 0 : 1);
    return byte;
  };
  const std::array<std::string, 3> actors{R"("kind": "sprite")", R"("kind": "model")",
                                          R"("kind": "sheet", "subdivisions": 128)"};
  const std::array<std::string, 8> effects{slow_flight,
                                           slow_flight + R"(, "trail": 0.3)",
                                           R"("kind": "event", "start": 0.001)",
                                           R"("kind": "spin")",
                                           R"("kind": "fade")",
                                           R"("kind": "quantize")",
                                           R"("kind": "bulge")",
                                           R"("kind": "glass_explode", "chips": 5000, "dust": 500)"};
  std::string actor = actors[next() % actors.size()];
  actor += R"(, "copies": )" + std::to_string(static_cast<int>(std::pow(1e5, next() / 255.0)));
  actor += next() % 2 == 0 ? R"(, "loop": true)" : "";
  const int actor_count = 1 + next();
  const int effect_count = 1 + next() % std::min(256, 1024 / actor_count);
  std::string all = heavy_actors(actor_count, actor, effect_count, effects[next() % effects.size()]);
  if (const int children = next() * 390; children > 0) {
    all += R"(, {"kind": "sprite", "parent": "actor0", "copies": )" + std::to_string(children) + "}";
  }
  preset(heavy_preset(all));
}

void scene(std::string_view bytes) {
  const document::Scene opened = document::parse_scene(bytes, "/a/b.kscene").scene;
  const std::string saved = document::scene_text(opened, "/a");
  try {
    require(document::scene_text(document::parse_scene(saved, "/a/b.kscene").scene, "/a") == saved, "a save is stable");
  } catch (const Error& error) {
    require(false, error.what());
  }
}

/// The first byte is the count of shards.
void tracks(std::string_view bytes) {
  const std::vector<std::uint8_t> data(bytes.begin(), bytes.end());
  std::string error;
  if (const auto decoded = data.empty() ? nullptr : Tracks::decode(std::span(data).subspan(1), data[0], error)) {
    std::vector<ShardPose> placings(data[0]);
    for (const float fraction : {0.0F, 0.3F, 2.0F}) {
      decoded->sample_all(fraction * decoded->duration(), placings);
    }
  }
}

/// The bytes are the counts of sections and shards, 16 bits of each one's triangles or hull points, and then a mesh
/// without its checksum, which would turn nearly every change away.
void mesh(std::string_view bytes) {
  const auto next = [&bytes] {
    std::uint16_t number = 0;
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&number), sizeof number));
    return number;
  };
  const auto shards = std::make_shared<Shards>();
  shards->mesh.sections.resize(next() % 8);
  std::vector<PackedShard> records(next() % 64);
  shards->shards.resize(records.size());
  std::uint32_t first = 0;
  for (Section& section : shards->mesh.sections) {
    section.indices = {first, 3U * next()};
    first += section.indices.count;
  }
  for (PackedShard& record : records) {
    record.hull_points = next();
  }
  std::vector<std::uint8_t> sealed(4 + bytes.size());
  std::ranges::copy(bytes, sealed.begin() + 4);
  const std::uint32_t sum = mesh_format::checksum(std::span(sealed).subspan(4));
  std::memcpy(sealed.data(), &sum, sizeof sum);
  if (read_mesh(sealed, records, 1U << 24U, *shards) == nullptr && fault_in(*shards) == nullptr) {
    require(ShardSet(shards).size() == records.size(), "every shard has a face to rest on");
  }
}

void seeds(std::string_view bytes) {
  for (const auto& [x, y, z] : fracture::parse_seeds(bytes, "seeds")) {
    require(std::isfinite(x) && std::isfinite(y) && std::isfinite(z), "seeds are finite");
  }
}

void inputs(std::string_view bytes) {
  static const auto playable = [] {
    const std::string path = "build/fuzz/corpus/preset/ui-flight.kfx.json";
    auto made = std::make_shared<bake::PlayableScene>(
        bake::PlayableScene{{}, *load(read_file(path)).preset, document::open_scene(path).scene});
    made->textures.resize(made->preset.textures().size());
    made->models.resize(made->preset.actors().size());
    return made;
  }();
  stage::Viewing viewing;
  const auto problems = stage::read_inputs(bytes, *playable, viewing);
  if (std::ranges::none_of(problems, [](auto& each) { return each.severity == Severity::Error; })) {
    require_finite(stage::Player(playable, viewing).packet_at(0.4).draws);
  }
}

/// Changed bytes are seldom JSON any more, so this puts an extreme number, or another value of the file, in a field.
std::string with_one_field_changed(std::string_view text, unsigned seed) {
  auto json = nlohmann::json::parse(text, nullptr, false);
  if (!json.is_object() || json.empty()) {
    return {};
  }
  std::minstd_rand random(seed);
  const auto any_value = [&]() -> nlohmann::json& {
    nlohmann::json* value = &json;
    for (int depth = 0; depth < 12 && value->is_structured() && !value->empty(); ++depth) {
      const bool to_effects = value->contains("effects") && random() % 2 == 0;
      const bool to_actors = value->contains("actors") && random() % 4 != 0;
      value = to_effects  ? &(*value)["effects"]
              : to_actors ? &(*value)["actors"]
                          : &*std::next(value->begin(), random() % value->size());
    }
    return *value;
  };
  constexpr double extremes[] = {0, 1, -1, 1e-30, 1e-6, 0.5, 2, 90, 180, 360, 1000, 3600, 1e6, -1e6};
  nlohmann::json& field = any_value();
  field = field.is_number()    ? nlohmann::json(extremes[random() % std::size(extremes)])
          : field.is_boolean() ? nlohmann::json(!field.get<bool>())
                               : nlohmann::json(any_value());
  return json.dump();
}

} // namespace
} // namespace kakera

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const bool shallow = std::ranges::count(text, '[') + std::ranges::count(text, '{') < 2000;
  const std::string changed = seed % 3 != 0 && shallow ? kakera::with_one_field_changed(text, seed) : "";
  if (changed.empty() || changed.size() > room) {
    return LLVMFuzzerMutate(data, size, room);
  }
  return std::ranges::copy(changed, data).out - data;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace kakera;
  static const auto parse =
      std::map<std::string, void (*)(std::string_view)>{{"preset", preset}, {"counts", counts}, {"scene", scene},
                                                        {"tracks", tracks}, {"mesh", mesh},     {"seeds", seeds},
                                                        {"inputs", inputs}}
          .at(std::getenv("KAKERA_PARSER"));
  try {
    parse({reinterpret_cast<const char*>(data), size});
  } catch (const Error& refusal) {
    require(*refusal.what() != 0, "a refusal says why");
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
