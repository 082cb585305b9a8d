#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace kakera::bake {

/// It differs between builds whose cuts or simulations may differ.
std::uint64_t build_id();

/// Keeps the results of slow steps in a folder, for later runs. Any number of programs may share the folder. It never
/// fails: an entry that cannot be read or written, or that is damaged, is only missing.
struct DiskCache {
  using Clock = std::chrono::steady_clock;

  std::filesystem::path folder; ///< Without one, nothing is kept.
  std::uintmax_t most_bytes = 500'000'000;
  std::chrono::milliseconds least_time{250}; ///< A result that took less time than this is not worth keeping.
  std::uint64_t build = build_id();          ///< Only the entries of the same build are found.

  /// `key` is a hash of all that the result depends on.
  std::optional<std::string> find(std::uint64_t key) const;
  /// Tells whether a result that was begun at `start`, and is ready now, should be kept.
  bool is_worth_keeping(Clock::time_point start) const { return !folder.empty() && Clock::now() - start >= least_time; }
  /// The entries that were used least lately make room for it. Returns whether it could be kept.
  bool keep(std::uint64_t key, std::string result) const;
};

/// Chooses the cache that every bake uses. Until then there is none. Call it only while no bake is running.
void set_disk_cache(DiskCache cache);
const DiskCache& disk_cache();

/// Returns the cache that KAKERA_CACHE names, or else Kakera's own within the user's folder for caches.
DiskCache users_disk_cache(const std::filesystem::path& caches);

} // namespace kakera::bake
