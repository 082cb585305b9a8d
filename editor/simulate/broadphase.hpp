#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <array>
#include <cstdint>
#include <vector>

namespace kakera::simulate {

/// Keeps a box for each shard, and tells which boxes have come to overlap.
class Broadphase {
public:
  using Pair = std::array<std::uint32_t, 2>;

  explicit Broadphase(std::size_t shards) : entries_(shards) {}

  /// Starts the shard afresh, so that all boxes that overlap this one count as new. Other shards find only one that
  /// `is_obstacle`.
  void add(std::uint32_t shard, const btDbvtVolume& box, bool is_obstacle);
  void remove(std::uint32_t shard);
  void move(std::uint32_t shard, const btDbvtVolume& box);

  const btDbvtVolume& box(std::uint32_t shard) const { return entries_[shard].box; }
  bool overlap(Pair pair) const { return Intersect(box(pair[0]), box(pair[1])); }

  /// Returns each pair that overlaps now, and did not at the last call.
  const std::vector<Pair>& new_pairs();
  /// Returns the obstacles whose boxes overlap that one.
  std::vector<std::uint32_t> obstacles_in(const btDbvtVolume& box) const;

private:
  enum class Change : std::uint8_t { None, Moved, Added, Removed };

  struct Entry {
    btDbvtVolume box;
    btDbvtVolume earlier_box; ///< It had this at the last search.
    btDbvtNode* leaf = nullptr;
    Change change = Change::None;
  };

  void note(std::uint32_t shard, Change change);
  template <class Visit>
  void visit_obstacles(const btDbvtVolume& box, const Visit& visit) const;

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> changed_;
  std::vector<Pair> found_;
  btDbvt tree_;
  mutable btNodeStack stack_;
};

} // namespace kakera::simulate
