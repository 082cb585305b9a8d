#include "simulate/broadphase.hpp"

#include <utility>

namespace kakera::simulate {
namespace {

template <class Visit>
class LeafVisitor : public btDbvt::ICollide {
public:
  explicit LeafVisitor(Visit visit) : visit_(visit) {}
  using ICollide::Process;
  void Process(const btDbvtNode* leaf) override { visit_(leaf->data); }

private:
  Visit visit_;
};

} // namespace

template <class Visit>
void Broadphase::visit_obstacles(const btDbvtVolume& box, const Visit& visit) const {
  LeafVisitor visitor([&](const void* entry) {
    visit(static_cast<std::uint32_t>(static_cast<const Entry*>(entry) - entries_.data()));
  });
  tree_.collideTVNoStackAlloc(tree_.m_root, box, stack_, visitor);
}

void Broadphase::note(std::uint32_t shard, Change change) {
  if (std::exchange(entries_[shard].change, change) == Change::None) {
    changed_.push_back(shard);
  }
}

void Broadphase::add(std::uint32_t shard, const btDbvtVolume& box, bool is_obstacle) {
  remove(shard);
  Entry& entry = entries_[shard];
  entry.box = box;
  entry.leaf = is_obstacle ? tree_.insert(box, &entry) : nullptr;
  note(shard, Change::Added);
}

void Broadphase::remove(std::uint32_t shard) {
  if (btDbvtNode* leaf = std::exchange(entries_[shard].leaf, nullptr)) {
    tree_.remove(leaf);
  }
  note(shard, Change::Removed);
}

void Broadphase::move(std::uint32_t shard, const btDbvtVolume& box) {
  Entry& entry = entries_[shard];
  entry.box = box;
  if (entry.leaf != nullptr) {
    tree_.update(entry.leaf, entry.box);
  }
  if (entry.change == Change::None) {
    note(shard, Change::Moved);
  }
}

const std::vector<Broadphase::Pair>& Broadphase::new_pairs() {
  found_.clear();
  for (const std::uint32_t shard : changed_) {
    const Entry& own = entries_[shard];
    if (own.change == Change::Removed) {
      continue;
    }
    visit_obstacles(own.box, [&](std::uint32_t index) {
      const Entry& other = entries_[index];
      const bool finds_it_too = other.change != Change::None && own.leaf != nullptr;
      if (finds_it_too && index <= shard) {
        return;
      }
      if (own.change == Change::Added || other.change == Change::Added ||
          !Intersect(own.earlier_box, other.earlier_box)) {
        found_.push_back({shard, index});
      }
    });
  }
  for (const std::uint32_t shard : changed_) {
    entries_[shard].earlier_box = entries_[shard].box;
    entries_[shard].change = Change::None;
  }
  changed_.clear();
  return found_;
}

std::vector<std::uint32_t> Broadphase::obstacles_in(const btDbvtVolume& box) const {
  std::vector<std::uint32_t> shards;
  visit_obstacles(box, [&](std::uint32_t shard) { shards.push_back(shard); });
  return shards;
}

} // namespace kakera::simulate
