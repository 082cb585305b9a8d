#include "bake/cached_cut.hpp"

#include "bake/content_hash.hpp"
#include "bake/disk_cache.hpp"

#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

namespace kakera::bake {
namespace {

template <class Archive, class T>
void transfer_size(Archive& archive, std::vector<T>& values) {
  std::size_t size = values.size();
  archive(size);
  values.resize(size);
}

template <class Archive, class T>
  requires std::is_trivially_copyable_v<T>
void transfer_plain(Archive& archive, std::vector<T>& values) {
  transfer_size(archive, values);
  archive(cereal::binary_data(values.data(), values.size() * sizeof(T)));
}

/// Lists the members once, for reading and for writing.
template <class Archive>
void transfer(Archive archive, fracture::Fractured& fractured) {
  auto& [shards, mode, diagnosis] = fractured;
  auto& [mesh, pieces] = shards;
  auto& [vertices, indices, sections] = mesh;
  archive(mode, diagnosis, indices);
  transfer_plain(archive, vertices);
  transfer_plain(archive, sections);
  transfer_size(archive, pieces);
  for (auto& [center, volume, hull, fixed] : pieces) {
    archive(center.x, center.y, center.z, volume, fixed);
    transfer_plain(archive, hull);
  }
}

} // namespace

fracture::Fractured cached_cut(const Mesh& mesh, const fracture::Settings& settings, const Task& task) {
  const std::uint64_t key = hash_of_cut(mesh, settings);
  fracture::Fractured fractured;
  if (auto kept = disk_cache().find(key)) {
    std::istringstream stream(std::move(*kept));
    transfer(cereal::BinaryInputArchive(stream), fractured);
    return fractured;
  }
  const auto start = DiskCache::Clock::now();
  fractured = fracture::break_mesh(mesh, settings, task);
  if (disk_cache().is_worth_keeping(start)) {
    std::ostringstream stream;
    transfer(cereal::BinaryOutputArchive(stream), fractured);
    disk_cache().keep(key, std::move(stream).str());
  }
  return fractured;
}

} // namespace kakera::bake
