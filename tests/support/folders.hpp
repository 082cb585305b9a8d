#pragma once

#include <filesystem>

namespace kakera {

/// A new empty folder, removed with all that it holds when this goes.
class ScratchFolder {
public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
  std::filesystem::path path_;
};

/// Other people's models: KAKERA_CORPUS, or ../shared/models. Tests skip when it does not exist.
std::filesystem::path corpus_folder();

} // namespace kakera
