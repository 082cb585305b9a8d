#include "fracture/solids/topology.hpp"

#include "authoring/meshes.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace kakera::fracture {
namespace {

std::uint32_t find_fans(std::span<const std::uint32_t> twins, std::vector<std::uint32_t>& fans) {
  // Each corner has the next one around its point.
  std::vector<std::uint32_t> following(twins.size());
  for (std::size_t first = 0; first < twins.size(); first += 3) {
    following[first] = twins[first + 2];
    following[first + 1] = twins[first];
    following[first + 2] = twins[first + 1];
  }
  fans.assign(twins.size(), none);
  std::uint32_t count = 0;
  for (std::uint32_t first = 0; first < twins.size(); ++first) {
    if (fans[first] != none) {
      continue;
    }
    std::uint32_t corner = first;
    for (; corner != none && fans[corner] == none; corner = following[corner]) {
      fans[corner] = count;
    }
    // A fan that ends at a boundary may go on the other way.
    if (corner == none) {
      for (corner = first; twins[corner] != none && fans[next_of(twins[corner])] == none;) {
        corner = next_of(twins[corner]);
        fans[corner] = count;
      }
    }
    ++count;
  }
  return count;
}

} // namespace

std::vector<std::uint32_t> pair_edges(std::span<const std::uint32_t> corners, std::uint32_t points,
                                      bool any_direction) {
  std::vector<std::uint32_t> lows(corners.size());
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    lows[first] = std::min(corners[first], corners[first + 1]);
    lows[first + 1] = std::min(corners[first + 1], corners[first + 2]);
    lows[first + 2] = std::min(corners[first + 2], corners[first]);
  }
  // Each point has the last edge that led to it from a lower one, and how many have done so from that same one.
  struct Arrival {
    std::uint32_t low = none;
    std::uint32_t edge = 0;
    std::uint32_t count = 0;
  };
  std::vector<Arrival> arrivals(points);
  std::vector<std::uint32_t> twins(corners.size() + 1, none);
  const auto spare = static_cast<std::uint32_t>(corners.size());
  const Buckets by_low(lows, points);
  for (const std::uint32_t edge : by_low.all()) {
    const std::uint32_t from = corners[edge];
    Arrival& arrival = arrivals[std::max(from, corners[next_of(edge)])];
    const std::uint32_t earlier = arrival.edge;
    // Half of the edges find a twin, in no order. A branch on that would be slow, so the others write to a spare place.
    const std::uint32_t count = 1 + arrival.count * static_cast<std::uint32_t>(arrival.low == lows[edge]);
    const std::uint32_t pairs =
        static_cast<std::uint32_t>(count == 2) & static_cast<std::uint32_t>(any_direction || corners[earlier] != from);
    twins[std::array{spare, earlier}[pairs]] = edge;
    twins[edge] = std::array{none, earlier}[pairs];
    if (count == 3 && twins[earlier] != none) {
      twins[std::exchange(twins[earlier], none)] = none;
    }
    arrival = {lows[edge], edge, count};
  }
  twins.pop_back();
  return twins;
}

std::vector<std::uint32_t> renumber_points(std::span<std::uint32_t> corners) {
  // Entries that earlier calls left are told apart by the list of old numbers, so this is never cleared.
  thread_local std::vector<std::uint32_t> kept_numbers;
  std::vector<std::uint32_t>& numbers = kept_numbers;
  std::vector<std::uint32_t> used;
  used.reserve(corners.size() / 5);
  for (std::uint32_t& corner : corners) {
    if (corner >= numbers.size()) {
      numbers.resize(std::size_t{2} * corner + 1);
    }
    if (numbers[corner] >= used.size() || used[numbers[corner]] != corner) {
      numbers[corner] = used.size();
      used.push_back(corner);
    }
    corner = numbers[corner];
  }
  return used;
}

Topology::Topology(std::vector<std::uint32_t> paired)
    : twins(std::move(paired)), fan_count(find_fans(twins, fans)), islands(twins.size() / 3, none) {
  // Two solids that share an edge have four faces there, which pair off once each solid has its own points.
  if (std::ranges::find(twins, none) != twins.end()) {
    twins = pair_edges(fans, fan_count, false);
    fan_count = find_fans(twins, fans);
  }
  // Faces are joined through their fans. A face's fans are most often joined already, which a flood would not foresee.
  std::vector<std::uint32_t> parents(fan_count);
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&parents](std::uint32_t fan) {
    while (parents[fan] != parents[parents[fan]]) {
      parents[fan] = parents[parents[fan]];
      fan = parents[fan];
    }
    return parents[fan];
  };
  for (std::size_t first = 0; first < fans.size(); first += 3) {
    const Triangle roots{root_of(fans[first]), root_of(fans[first + 1]), root_of(fans[first + 2])};
    parents[roots[0]] = parents[roots[1]] = parents[roots[2]] = std::min({roots[0], roots[1], roots[2]});
  }
  std::vector<std::uint32_t> numbers(fan_count, none);
  for (std::size_t face = 0; face < islands.size(); ++face) {
    std::uint32_t& number = numbers[root_of(fans[3 * face])];
    islands[face] = number = number == none ? island_count++ : number;
  }
}

} // namespace kakera::fracture
