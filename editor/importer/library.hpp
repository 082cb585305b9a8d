#pragma once

#include "importer/import_settings.hpp"
#include "importer/model.hpp"
#include "importer/sound.hpp"
#include "platform/task.hpp"

namespace kakera::importer {

/// Tells whether the name ends as a model's does, in any letter case.
bool is_model_file(const std::filesystem::path& path);

/// Imports each file once, and again when it or a file that it uses changes on disk. It keeps only those used
/// lately. Threads may share it. Its functions throw Error, naming the file and the cause, or Cancelled.
class Library {
public:
  Library();
  ~Library();

  /// Reads in a child process, so that a file that crashes or hangs the importing library harms nothing.
  /// A change of scale, up axis or pivot does not read the file again.
  std::shared_ptr<const Model> model(const std::filesystem::path& path, const ImportSettings& settings = {},
                                     const Task& task = {});
  std::shared_ptr<const Image> image(const std::filesystem::path& path);
  std::shared_ptr<const Sound> sound(const std::filesystem::path& path);

  /// Makes room for a scene that names that many files, so that baking it again reads none of them again.
  void reserve(std::size_t models, std::size_t images);

private:
  struct Caches;
  std::unique_ptr<Caches> caches_;
};

} // namespace kakera::importer
