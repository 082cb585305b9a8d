#include "bake/disk_cache.hpp"

#include "importer/image.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

// An entry is a file that holds the result and then a checksum of it, which also covers the key and the build.
namespace kakera::bake {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view entry_ending = ".kakera-bake";
constexpr std::size_t checksum_size = sizeof(std::uint64_t);
/// A draft that is older than this was left by a program that was killed.
constexpr std::chrono::hours longest_write{24};

std::string text_of(std::uint64_t number) { return {reinterpret_cast<const char*>(&number), sizeof number}; }

std::uint64_t name_of(const DiskCache& cache, std::uint64_t key) {
  return importer::hash_of(text_of(key), cache.build);
}
fs::path file_of(const DiskCache& cache, std::uint64_t key) {
  return cache.folder / std::to_string(name_of(cache, key)).append(entry_ending);
}
std::string checksum_of(const DiskCache& cache, std::uint64_t key, std::string_view result) {
  return text_of(importer::hash_of(result, name_of(cache, key)));
}

/// Another program may be removing the same files meanwhile. Files that are not Kakera's are left alone.
void trim(const DiskCache& cache) {
  struct Entry {
    fs::file_time_type used;
    std::uintmax_t size;
    fs::path path;
  };
  std::vector<Entry> entries;
  for (const fs::directory_entry& file : fs::directory_iterator(cache.folder)) {
    std::error_code no_time;
    std::error_code no_size;
    Entry entry{file.last_write_time(no_time), file.file_size(no_size), file.path()};
    if (no_time || no_size) {
      continue;
    }
    if (entry.path.extension() == entry_ending) {
      entries.push_back(std::move(entry));
    } else if (entry.path.extension() == ".part" && entry.path.filename().string().starts_with(".kakera-") &&
               entry.used < fs::file_time_type::clock::now() - longest_write) {
      fs::remove(entry.path, no_time);
    }
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  std::uintmax_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.size;
    if (std::error_code gone; total > cache.most_bytes) {
      fs::remove(entry.path, gone);
    }
  }
}

DiskCache& chosen_cache() {
  static DiskCache cache;
  return cache;
}

} // namespace

std::optional<std::string> DiskCache::find(std::uint64_t key) const {
  const fs::path file = file_of(*this, key);
  std::error_code absent;
  if (folder.empty() || fs::file_size(file, absent) > most_bytes || absent) {
    return std::nullopt;
  }
  std::string bytes;
  try {
    bytes = read_file(file);
  } catch (const Error&) {
    return std::nullopt;
  }
  const std::size_t size = bytes.size() - std::min(bytes.size(), checksum_size);
  if (bytes.substr(size) != checksum_of(*this, key, {bytes.data(), size})) {
    return std::nullopt;
  }
  fs::last_write_time(file, fs::file_time_type::clock::now(), absent);
  bytes.resize(size);
  return bytes;
}

bool DiskCache::keep(std::uint64_t key, std::string result) const {
  // One huge result must not push out all the others.
  if (folder.empty() || result.size() > most_bytes / 2) {
    return false;
  }
  result += checksum_of(*this, key, result);
  try {
    fs::create_directories(folder);
    write_file(file_of(*this, key), result);
    trim(*this);
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

void set_disk_cache(DiskCache cache) { chosen_cache() = std::move(cache); }
const DiskCache& disk_cache() { return chosen_cache(); }

DiskCache users_disk_cache(const fs::path& caches) {
  const char* variable = std::getenv("KAKERA_CACHE");
  const std::string_view chosen = variable != nullptr ? variable : "";
  if (chosen == "off" || (chosen.empty() && caches.empty())) {
    return {};
  }
  return {chosen.empty() ? caches / "kakera" / "bakes" : fs::path(chosen)};
}

} // namespace kakera::bake
