// Importing, cutting and simulating.
#include "fracture/fracture.hpp"
#include "fracture/text_files.hpp"
#include "importer/reading.hpp"
#include "measuring.hpp"
#include "platform/files.hpp"
#include "platform/locations.hpp"
#include "platform/process.hpp"
#include "playback/preset_data.hpp"
#include "processor_time.hpp"
#include "shards/meshes.hpp"
#include "support/folders.hpp"
#include "support/scenes.hpp"

#include <assimp/Importer.hpp>
#include <nlohmann/json.hpp>
#include <sys/resource.h>

namespace kakera::bench {
namespace {

namespace fs = std::filesystem;

fs::path koala() { return corpus_folder() / "koala_highpoly_obj/koala.obj"; }
fs::path hammer() { return corpus_folder() / "hammer_scan_obj/hammer.obj"; }
fs::path peers() { return corpus_folder() / "../peers"; }

Mesh ring(std::uint32_t detail) {
  Mesh mesh;
  add_ring(mesh, {}, 1, 0.5F, detail);
  return mesh;
}

fs::path written(const Mesh& mesh, const fs::path& path) {
  write_file(path, fracture::obj_text({mesh, {Shard{}}}));
  return path;
}

void scaling(const std::string& what, const Work& large, const Work& small) {
  at_most(what + ": time", time_ratio(large, small), 12);
  at_most(what + ": memory", peak_bytes(large) / peak_bytes(small), 12);
}

Work cutting(const Mesh& mesh, const fracture::Settings& settings, int threads = 1) {
  return [&mesh, settings, threads] { fracture::break_mesh(mesh, settings, {}, threads); };
}

struct Peer {
  std::string tool; ///< It is the name that the peers' script takes.
  std::string title;
  int pairs;
  std::optional<double> target;
};

/// Both sides give processor time, and ours is the best of three as Manifold's is. They take turns, and the median
/// counts.
void against_peer(const std::string& name, const fs::path& model, const fs::path& seeds, const Peer& peer) {
  const std::string what = name + ": " + peer.title + "'s time over ours";
  const Mesh mesh = importer::read_model(model).mesh;
  const Work cut = cutting(mesh, {.seeds = fracture::parse_seeds(read_file(seeds), seeds)});
  std::vector<double> ours;
  std::vector<double> ratios;
  for (int pair = 0; pair < peer.pairs; ++pair) {
    const Finished finished = run_program(peers() / "run", {peer.tool, model, seeds});
    if (finished.status != 0) {
      return left_out(what, "it failed, or is not installed");
    }
    ours.push_back(processor_seconds({cut})[0]);
    ratios.push_back(nlohmann::json::parse(finished.output)["seconds"].get<double>() / ours.back());
  }
  if (peer.tool == "native") {
    note(name + ": seconds on one thread", median(ours));
  }
  peer.target ? at_least(what, median(ratios), *peer.target) : note(what, median(ratios));
}

void rough_over_flat(const std::string& name, const Mesh& mesh, int shards) {
  const document::CutSettings flat{.shards = shards, .size_variety = 1};
  document::CutSettings rough = flat;
  rough.roughness = rough.occlusion = 0.8F;
  const auto times = processor_seconds({cutting(mesh, {.cut = rough}), cutting(mesh, {.cut = flat})}, 5);
  at_most("Cutting " + name + " in " + std::to_string(shards) + " shards: rough over flat", times[0] / times[1], 3);
}

void peak_memory(const ScratchFolder& folder) {
  run_program(program_folder() / "kakera", {"fracture", koala(), "--shards", "1000", "-o", folder / "koala.obj"});
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  at_most("The koala in 1,000 shards: peak megabytes of the whole command", usage.ru_maxrss * 1024 / 1e6, 500);
}

} // namespace

void importing() {
  if (fs::exists(koala())) {
    const auto times =
        seconds({[] { importer::read_model(koala()); }, [] { Assimp::Importer().ReadFile(koala(), 0); }});
    at_most("Importing the koala: our own work over Assimp's reading", times[0] / times[1] - 1, 1.5);
  } else {
    left_out("Importing the koala", "no corpus");
  }
  const ScratchFolder folder;
  const fs::path large = written(ring(158), folder / "large.obj");
  const fs::path small = written(ring(50), folder / "small.obj");
  scaling(
      "Importing 100,000 triangles over 10,000", [&] { importer::read_model(large); },
      [&] { importer::read_model(small); });
}

void fracturing() {
  const ScratchFolder folder;
  if (fs::exists(koala())) {
    // It comes first, since the figure is the most that any child process has held.
    peak_memory(folder);
    rough_over_flat("the hammer", importer::read_model(hammer()).mesh, 150);
  } else {
    left_out("Cutting the hammer and the koala", "no corpus");
  }
  const Mesh large = ring(158);
  const Mesh small = ring(50);
  scaling("Cutting 100,000 triangles over 10,000", cutting(large, {fracture::even_cut(60)}),
          cutting(small, {fracture::even_cut(60)}));
  scaling("Cutting 1,000 shards over 100", cutting(small, {.cut = fracture::even_cut(1000)}),
          cutting(small, {.cut = fracture::even_cut(100)}));
  rough_over_flat("100,000 triangles", large, 150);
  rough_over_flat("10,000 triangles", small, 150);
  rough_over_flat("a box", box(vec3(0), vec3(1)), 150);

  Mesh leaves;
  for (int leaf = 0; leaf < 1000; ++leaf) {
    const vec3 corner(glm::ivec3(leaf % 10, leaf / 10 % 10, leaf / 100));
    add_sheet(leaves, 10, 5, [&](float u, float v) { return corner + 0.8F * vec3(u, v, u * u * v); });
  }
  const std::vector<std::string> call{"fracture",        written(leaves, folder / "leaves.obj"), "--shards", "60", "-o",
                                      folder / "out.obj"};
  at_most("An open mesh of 100,000 triangles in 1,000 parts: seconds for the whole command",
          seconds({[&] { run_program(program_folder() / "kakera", call); }})[0], 10);
}

void cutting_peers() {
  if (!fs::exists(hammer()) || !fs::exists(peers())) {
    return left_out("Cutting beside other programs", "no corpus");
  }
  const std::string manifold = "native Manifold";
  const fs::path hundred = peers() / "hammer-100.seeds";
  against_peer("The hammer in 100 cells", hammer(), hundred, {"native", manifold, 5, 20});
  against_peer("The hammer in 1,000 cells", hammer(), peers() / "hammer-1000.seeds", {"native", manifold, 5, 45});
  against_peer("The hammer in 100 cells", hammer(), hundred, {"blender", "Blender", 1, 100});
}

void cores() {
  const Mesh large = ring(158);
  const fracture::Settings settings{fracture::even_cut(1000)};
  at_least("Cutting 1,000 shards: one thread's time over that of two",
           time_ratio(cutting(large, settings, 1), cutting(large, settings, 2)), 1.7);
}

void tracks() {
  for (const fs::path& path : document::templates_in(gallery_folder())) {
    const bake::Baked result = baked(document::open_scene(path).scene);
    const auto& played = result.playable->preset.data().assets.actors[0];
    if (!played.tracks) {
      continue;
    }
    double moving = 0;
    for (std::uint32_t shard = 0; shard < played.shard_set->size(); ++shard) {
      const ShardPose rest = played.tracks->sample(shard, played.tracks->duration());
      float time = played.tracks->duration();
      while (time > 0 && glm::distance(played.tracks->sample(shard, time).position, rest.position) < 1e-6F) {
        time -= 1 / 120.0F;
      }
      moving += time;
    }
    const double bytes = 0.75 * nlohmann::json::parse(result.bytes)["baked"][0]["tracks"].get<std::string>().size();
    at_most("Tracks of " + path.stem().string() + ": bytes for each second that a shard moves", bytes / moving, 160);
  }
}

} // namespace kakera::bench
