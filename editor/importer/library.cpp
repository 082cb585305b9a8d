#include "importer/library.hpp"

#include "importer/rig.hpp"
#include "importer/transfer.hpp"
#include "platform/error.hpp"
#include "platform/locations.hpp"
#include "platform/process.hpp"
#include "platform/recent.hpp"

#include <algorithm>
#include <mutex>

namespace kakera::importer {
namespace {

namespace fs = std::filesystem;

// The library keeps this many files besides those of the scene that is being baked.
constexpr std::size_t spare_models = 12;
constexpr std::size_t spare_images = 24;
constexpr std::size_t kept_sounds = 128;

using Stamps = std::vector<std::pair<fs::file_time_type, std::uintmax_t>>;

Stamps stamps_of(std::span<const fs::path> files) {
  Stamps stamps;
  for (const fs::path& file : files) {
    std::error_code absent;
    stamps.emplace_back(fs::last_write_time(file, absent), fs::file_size(file, absent));
  }
  return stamps;
}

std::shared_ptr<const Model> import_in_child_process(const fs::path& path, const std::string& texture_folder,
                                                     const Task& task) {
  task.report("Importing " + path.filename().string(), -1);
  Finished child = run_program(program_folder() / "kakera-import", {path.string(), texture_folder}, task);
  if (child.status == 0) {
    return std::make_shared<Model>(deserialize(std::move(child.output)));
  }
  throw Error(child.status == 1 ? child.output
                                : path.string() + ": It is cut short or damaged: reading it crashed or stalled the "
                                                  "importer. Export it again, as GLB if you can.");
}

} // namespace

bool is_model_file(const fs::path& path) {
  constexpr std::array endings{".gltf", ".glb", ".fbx", ".obj", ".dae", ".stl", ".ply"};
  return std::ranges::find(endings, ending_of(path)) != endings.end();
}

struct Library::Caches {
  template <class T>
  struct Stamped {
    std::shared_ptr<const T> asset;
    Stamps stamps;
  };

  std::mutex mutex;
  Recent<std::pair<fs::path, std::string>, Stamped<Model>> files{spare_models};
  Recent<std::pair<std::shared_ptr<const Model>, ImportSettings>, std::shared_ptr<const Model>> adjustments{
      spare_models};
  Recent<fs::path, Stamped<Image>> images{spare_images};
  Recent<fs::path, Stamped<Sound>> sounds{kept_sounds};
};

Library::Library() : caches_(std::make_unique<Caches>()) {}
Library::~Library() = default;

void Library::reserve(std::size_t models, std::size_t images) {
  const std::lock_guard lock(caches_->mutex);
  caches_->files.set_capacity(models + spare_models);
  caches_->adjustments.set_capacity(models + spare_models);
  caches_->images.set_capacity(images + spare_images);
}

std::shared_ptr<const Model> Library::model(const fs::path& path, const ImportSettings& settings, const Task& task) {
  std::unique_lock lock(caches_->mutex);
  const auto* known = caches_->files.find({path, settings.texture_folder});
  auto model = known != nullptr && known->stamps == stamps_of(known->asset->files) ? known->asset : nullptr;
  if (!model) {
    lock.unlock();
    const Stamps before = stamps_of({&path, 1});
    model = import_in_child_process(path, settings.texture_folder, task);
    Stamps stamps = stamps_of(model->files);
    stamps[0] = before[0];
    lock.lock();
    caches_->files.put({path, settings.texture_folder}, {model, std::move(stamps)});
  }
  if (settings == ImportSettings{.texture_folder = settings.texture_folder}) {
    return model;
  }
  return caches_->adjustments.find_or({model, settings},
                                      [&] { return std::make_shared<const Model>(adjusted(*model, settings)); });
}

std::shared_ptr<const Sound> Library::sound(const fs::path& path) {
  const std::lock_guard lock(caches_->mutex);
  Stamps stamps = stamps_of({&path, 1});
  if (const auto* known = caches_->sounds.find(path); known != nullptr && known->stamps == stamps) {
    return known->asset;
  }
  auto sound = std::make_shared<const Sound>(read_sound(path));
  caches_->sounds.put(path, {sound, std::move(stamps)});
  return sound;
}

std::shared_ptr<const Image> Library::image(const fs::path& path) {
  std::unique_lock lock(caches_->mutex);
  Stamps stamps = stamps_of({&path, 1});
  if (const auto* known = caches_->images.find(path); known != nullptr && known->stamps == stamps) {
    return known->asset;
  }
  lock.unlock();
  auto image = std::make_shared<const Image>(read_image(path));
  lock.lock();
  caches_->images.put(path, {image, std::move(stamps)});
  return image;
}

} // namespace kakera::importer
