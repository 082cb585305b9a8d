#include <gmock/gmock.h>

#include "bake/content_hash.hpp"
#include "bake/disk_cache.hpp"
#include "platform/files.hpp"
#include "shards/meshes.hpp"
#include "support/folders.hpp"
#include "support/scenes.hpp"

#include <set>

namespace kakera::bake {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

std::vector<fs::path> files_in(const fs::path& folder) { return {fs::directory_iterator(folder), {}}; }

TEST(DiskCache, GivesBackOnlyWhatTheSameBuildKeptUnderTheSameKey) {
  const ScratchFolder folder;
  const DiskCache cache{folder / "new/bakes"};
  EXPECT_EQ(cache.find(1), std::nullopt);
  ASSERT_TRUE(cache.keep(1, "tracks"));
  EXPECT_EQ(cache.find(1), "tracks");
  EXPECT_EQ(cache.find(2), std::nullopt);
  EXPECT_EQ(DiskCache({.folder = cache.folder, .build = cache.build + 1}).find(1), std::nullopt);
}

TEST(DiskCache, AnEntryThatIsCutShortAlteredOrAnothersIsMissingAndCanBeKeptAgain) {
  const ScratchFolder folder;
  const DiskCache cache{folder.path()};
  cache.keep(1, "tracks");
  const fs::path file = files_in(folder.path()).at(0);
  const std::string whole = read_file(file);
  std::vector<std::string> damaged{whole + "x"};
  for (std::size_t at = 0; at < whole.size(); ++at) {
    damaged.push_back(whole.substr(0, at));
    ++damaged.emplace_back(whole)[at];
  }
  const DiskCache other{folder / "other"};
  other.keep(2, "tracks");
  damaged.push_back(read_file(files_in(other.folder).at(0)));
  for (const std::string& bytes : damaged) {
    write_file(file, bytes);
    EXPECT_EQ(cache.find(1), std::nullopt);
  }
  cache.keep(1, "tracks");
  EXPECT_EQ(cache.find(1), "tracks");
}

TEST(DiskCache, DropsWhatWasUsedLeastLatelyAndLeavesOtherFiles) {
  const ScratchFolder folder;
  const DiskCache cache{folder.path(), 3500};
  const std::string result(1000, 'x');
  write_file(folder / "notes.txt", result);
  write_file(folder / ".kakera-1.part", result);
  const auto let_a_day_pass = [&] {
    for (const fs::path& file : files_in(folder.path())) {
      fs::last_write_time(file, fs::last_write_time(file) - 24h);
    }
  };
  for (const std::uint64_t key : {1, 2, 3}) {
    cache.keep(key, result);
    let_a_day_pass();
  }
  ASSERT_TRUE(cache.find(1));
  cache.keep(4, result);
  EXPECT_TRUE(cache.find(1) && cache.find(3) && cache.find(4));
  EXPECT_FALSE(cache.find(2));
  EXPECT_FALSE(cache.keep(5, result + result));
  EXPECT_TRUE(fs::exists(folder / "notes.txt"));
  EXPECT_EQ(files_in(folder.path()).size(), 4);
}

TEST(DiskCache, AFolderThatCannotBeWrittenIsNoError) {
  const ScratchFolder folder;
  write_file(folder / "file", "mine");
  const DiskCache cache{folder / "file"};
  EXPECT_FALSE(cache.keep(1, "tracks"));
  EXPECT_EQ(cache.find(1), std::nullopt);
  EXPECT_EQ(read_file(folder / "file"), "mine");
}

TEST(DiskCache, ThereIsNoneUnlessAProgramChoosesOne) { EXPECT_TRUE(disk_cache().folder.empty()); }

TEST(ContentHash, EachInputOfASimulationChangesIt) {
  struct Inputs {
    Shards shards{box(vec3(0), vec3(1)), {Shard{.hull = {{1, 0, 0}}}}};
    std::vector<Body> bodies{1};
    simulate::World world{.boxes = {{}}, .meshes = {{{}, std::make_shared<Mesh>(pane())}}};
  };
  const std::vector<void (*)(Inputs&)> changes{
      [](Inputs& /*unchanged*/) {},
      [](Inputs& in) { in.shards.mesh.vertices[3].position.y = 2; },
      [](Inputs& in) { in.shards.shards[0].hull[0].z = 1; },
      [](Inputs& in) { in.bodies[0].spin.z = 1; },
      [](Inputs& in) { in.bodies[0].delay = INFINITY; },
      [](Inputs& in) { in.world.bounce = 0.123F; },
      [](Inputs& in) { in.world.physics.collide = !in.world.physics.collide; },
      [](Inputs& in) { in.world.floor.reset(); },
      [](Inputs& in) { in.world.floor->point.y = 1; },
      [](Inputs& in) { in.world.boxes[0].pose.scale.x = 2; },
      [](Inputs& in) { in.world.meshes[0].mesh = std::make_shared<Mesh>(vase(1)); },
      [](Inputs& in) { in.world.stages.clusters = {{.lifetime = 1}}; },
      [](Inputs& in) { in.world.stages.struck = {1}; }};
  std::set<std::uint64_t> hashes;
  for (const auto change : changes) {
    for (int again = 0; again < 2; ++again) {
      Inputs inputs;
      change(inputs);
      hashes.insert(hash_of_simulation(inputs.shards, inputs.bodies, inputs.world));
    }
  }
  EXPECT_EQ(hashes.size(), changes.size());
}

/// Each bake has a new baker, as each command has, so only the disk can spare it work.
class CachedBakes : public testing::Test {
protected:
  CachedBakes() { use_cache(); }
  ~CachedBakes() override { set_disk_cache({}); }

  void use_cache() const { set_disk_cache({.folder = folder.path(), .least_time = 0ms}); }

  std::string bytes_of(Changes changes, const std::stop_source& stop = {}, std::string_view stop_at = "") {
    document::Scene scene = scene_of("stone-statue", changes);
    document::set_by_name(scene, "shards", "12");
    document::set_by_name(scene, "detail", "500");
    steps.clear();
    const Task task{stop.get_token(), [&](std::string_view step, double /*fraction*/) {
                      steps.emplace(step.substr(0, step.find(' ')));
                      if (step == stop_at) {
                        std::stop_source(stop).request_stop();
                      }
                    }};
    return Baker(library).bake(scene, {}, task).bytes;
  }

  ScratchFolder folder;
  importer::Library library;
  std::set<std::string> steps;
};

TEST_F(CachedBakes, ASecondOneNeitherCutsNorSimulatesAndGivesTheSameBytes) {
  const std::string first = bytes_of({});
  EXPECT_THAT(steps, testing::IsSupersetOf({"Cutting", "Simulating"}));
  EXPECT_TRUE(bytes_of({}) == first);
  EXPECT_FALSE(steps.contains("Cutting") || steps.contains("Simulating"));
  for (const fs::path& file : files_in(folder.path())) {
    fs::resize_file(file, fs::file_size(file) / 2);
  }
  EXPECT_TRUE(bytes_of({}) == first);
  EXPECT_THAT(steps, testing::IsSupersetOf({"Cutting", "Simulating"}));
}

TEST_F(CachedBakes, AChangedSceneGetsWhatItWouldWithoutTheCache) {
  bytes_of({});
  for (const auto& [name, value] : Changes{{"friction", "0.11"}, {"roughness", "0.21"}, {"strength", "1.23"}}) {
    const std::string cached = bytes_of({{name, value}});
    set_disk_cache({});
    EXPECT_TRUE(cached == bytes_of({{name, value}})) << name;
    use_cache();
  }
}

TEST_F(CachedBakes, ACancelledOneKeepsItsCutAndNothingOfItsSimulation) {
  EXPECT_THROW(bytes_of({}, std::stop_source(), "Simulating"), Cancelled);
  bytes_of({});
  EXPECT_FALSE(steps.contains("Cutting"));
  EXPECT_TRUE(steps.contains("Simulating"));
}

} // namespace
} // namespace kakera::bake
