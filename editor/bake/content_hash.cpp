#include "bake/content_hash.hpp"

#include "importer/image.hpp"

namespace kakera::bake {
namespace {

template <class T, class... Listed>
concept OneOf = (std::same_as<T, Listed> || ...);

/// These types have no padding, so their bytes depend on their values alone.
template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                OneOf<T, vec3, glm::vec4, Vec3, Pose, Plane, Vertex, IndexRange, Body, std::array<double, 3>,
                      simulate::Cluster, simulate::BoxObstacle>;

/// Each struct is taken apart by a structured binding, so that a new member does not compile until it is hashed too.
class Hasher {
public:
  template <class... T>
  Hasher& all(const T&... values) {
    (one(values), ...);
    return *this;
  }

  std::uint64_t hash() const { return hash_; }

private:
  void bytes(const void* data, std::size_t size) {
    hash_ = importer::hash_of({static_cast<const char*>(data), size}, hash_);
  }

  template <Plain T>
  void one(const T& value) {
    bytes(&value, sizeof value);
  }

  template <std::ranges::contiguous_range List>
    requires(!Plain<List>)
  void one(const List& values) {
    one(values.size());
    if constexpr (Plain<std::ranges::range_value_t<List>>) {
      bytes(values.data(), std::span(values).size_bytes());
    } else {
      for (const auto& value : values) {
        one(value);
      }
    }
  }

  void one(const Section& section) {
    const auto& [indices, material, inner] = section;
    all(indices, material, inner);
  }

  void one(const Mesh& mesh) {
    const auto& [vertices, indices, sections] = mesh;
    all(vertices, indices, sections);
  }

  void one(const Shard& shard) {
    const auto& [center, volume, hull, fixed] = shard;
    all(center, volume, hull, fixed);
  }

  void one(const fracture::CutSettings& cut) {
    const auto& [mode, shards, join_parts, pattern, focus, slivers, grain, stretch, size_variety, roughness, relief,
                 detail, occlusion, inner_repeats, thickness, depth, stay_inside, crumbs, crumb_size] = cut;
    all(mode, shards, join_parts, pattern, focus, slivers, grain, stretch, size_variety, roughness, relief, detail,
        occlusion, inner_repeats, thickness, depth, stay_inside, crumbs, crumb_size);
  }

  void one(const fracture::Settings& settings) {
    const auto& [cut, seed, impact, unbroken_parts, seeds, cutout_materials, texture_pixels, fine, coarse] = settings;
    all(cut, seed, impact, unbroken_parts, seeds, cutout_materials, texture_pixels, fine, coarse);
  }

  void one(const simulate::MeshObstacle& obstacle) {
    const auto& [pose, mesh] = obstacle;
    all(pose, *mesh);
  }

  void one(const simulate::World& world) {
    const auto& [gravity, friction, bounce, physics, duration, floor, boxes, meshes, stages] = world;
    const auto& [collide, drag] = physics;
    const auto& [clusters, cluster_of, standing_collides, struck] = stages;
    all(gravity, friction, bounce, collide, drag, duration, floor.has_value(), floor.value_or(Plane{}), boxes, meshes,
        clusters, cluster_of, standing_collides, struck);
  }

  std::uint64_t hash_ = 0;
};

} // namespace

std::uint64_t hash_of_cut(const Mesh& mesh, const fracture::Settings& settings) {
  return Hasher().all(std::string_view("cut"), mesh, settings).hash();
}

std::uint64_t hash_of_simulation(const Shards& shards, std::span<const Body> bodies, const simulate::World& world) {
  const auto& [mesh, pieces] = shards;
  return Hasher().all(std::string_view("simulation"), mesh, pieces, bodies, world).hash();
}

} // namespace kakera::bake
