#pragma once

#include "playback/actor.hpp"

#include <algorithm>

namespace kakera {

/// Hands a model's shards to debris actors, and knows when each of them leaves.
class ShardPool {
public:
  explicit ShardPool(std::span<const Shard> shards = {}) : owners_(shards.size()) {
    for (std::uint32_t shard = 0; shard < shards.size(); ++shard) {
      if (!shards[shard].fixed) {
        free_.push_back(shard);
      }
    }
  }

  /// How many shards that move are not yet taken.
  std::uint32_t available() const { return free_.size(); }

  /// Orders the available shards so that `take` gives the highest of `ranks` first. Each shard has one.
  void order_by(std::span<const float> ranks) {
    std::sort(free_.begin(), free_.end(),
              [ranks](auto a, auto b) { return std::pair(ranks[a], a) < std::pair(ranks[b], b); });
  }

  /// Gives the next available shard to a copy of a debris actor.
  std::uint32_t take(const Actor& debris, std::uint32_t copy) {
    const std::uint32_t shard = free_.back();
    free_.pop_back();
    owners_[shard] = {&debris, copy};
    return shard;
  }

  bool is_taken(std::uint32_t shard) const { return owners_[shard].debris != nullptr; }
  /// Whether a shard that is taken has left, so that its debris actor draws it.
  bool has_left(std::uint32_t shard, Time time) const {
    const auto [debris, copy] = owners_[shard];
    return debris->own_time(copy, time) >= debris->departure();
  }

private:
  struct Owner {
    const Actor* debris = nullptr;
    std::uint32_t copy = 0;
  };

  std::vector<std::uint32_t> free_;
  std::vector<Owner> owners_;
};

} // namespace kakera
