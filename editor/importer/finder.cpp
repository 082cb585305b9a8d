#include "importer/finder.hpp"

#include "importer/image.hpp"

#include <algorithm>
#include <charconv>

namespace kakera::importer {
namespace {

namespace fs = std::filesystem;

constexpr int deepest_search = 3;
/// A model may lie in a home folder, which would take too long to search.
constexpr std::size_t most_entries = 20'000;

std::string folded(const fs::path& name) {
  std::string text = name.generic_string();
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code ignored;
  for (fs::directory_iterator entry(folder, ignored), end; entry != end && entries.size() < most_entries;
       entry.increment(ignored)) {
    entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::optional<fs::path> follow(fs::path folder, const fs::path& relative) {
  for (const fs::path& step : relative) {
    std::error_code ignored;
    if (fs::exists(folder / step, ignored)) {
      folder /= step;
      continue;
    }
    const auto entries = entries_of(folder);
    const auto match =
        std::ranges::find_if(entries, [&](auto& entry) { return folded(entry.filename()) == folded(step); });
    if (match == entries.end()) {
      return std::nullopt;
    }
    folder = *match;
  }
  return is_file(folder) ? std::optional(folder) : std::nullopt;
}

/// The nearest file of that name or, failing that, the nearest picture that differs only in its ending.
std::optional<fs::path> search(std::vector<fs::path> level, const fs::path& name) {
  std::optional<fs::path> converted;
  std::size_t seen = 0;
  for (int depth = 0; depth <= deepest_search; ++depth) {
    std::vector<fs::path> next;
    for (const fs::path& folder : level) {
      for (const fs::path& entry : seen < most_entries ? entries_of(folder) : std::vector<fs::path>()) {
        ++seen;
        if (!is_file(entry)) {
          next.push_back(entry);
        } else if (folded(entry.filename()) == folded(name)) {
          return entry;
        } else if (!converted && is_image_file(entry) && ending_of(name) != ".mtl" && ending_of(name) != ".bin" &&
                   folded(entry.stem()) == folded(name.stem())) {
          converted = entry;
        }
      }
    }
    level = std::move(next);
  }
  return converted;
}

} // namespace

std::string unescaped(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool escape =
        uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += escape ? static_cast<char>(byte) : uri[i];
    i += escape ? 2 : 0;
  }
  return text;
}

std::optional<fs::path> find_file(std::string written, const std::vector<fs::path>& folders) {
  std::erase(written, '"');
  std::ranges::replace(written, '\\', '/');
  for (const fs::path path : {written, unescaped(written)}) {
    // Ever shorter tails of the path, so that C:/art/props/maps/wood.png is found at maps/wood.png.
    for (auto first = path.begin(); first != path.end(); ++first) {
      fs::path tail;
      std::for_each(first, path.end(), [&tail](const fs::path& step) { tail /= step; });
      for (const fs::path& folder : folders) {
        if (auto found = follow(folder, tail)) {
          return found->lexically_normal();
        }
      }
    }
  }
  const fs::path name = fs::path(unescaped(written)).filename();
  const auto found = search(folders, name);
  return found ? found : follow(folders[0].parent_path(), "textures" / name);
}

} // namespace kakera::importer
