#include "support/folders.hpp"

#include <cstdlib>
#include <random>
#include <string>

namespace kakera {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
  std::random_device random;
  do {
    path_ = fs::temp_directory_path() / ("kakera-test-" + std::to_string(random()));
  } while (!fs::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path corpus_folder() {
  const char* folder = std::getenv("KAKERA_CORPUS");
  return fs::absolute(folder != nullptr ? folder : "../shared/models").lexically_normal();
}

} // namespace kakera
