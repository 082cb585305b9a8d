#include "effects/shard_painter.hpp"

#include <algorithm>

namespace kakera {

ShardPainter::ShardPainter(const Rubble& rubble, std::vector<Material> materials, std::vector<Wrap> wraps,
                           Workshop& workshop)
    : rubble_(rubble), materials_(std::move(materials)), wraps_(std::move(wraps)),
      slate_(workshop.reserve({.draws = materials_.size(),
                               .pieces = rubble.lies.size(),
                               .solid_pieces = rubble.lies.size(),
                               .ranges = rubble.run_count,
                               .numbers = rubble.lies.size(),
                               .placings = rubble.lies.size()})) {}

std::span<IndexRange> ShardPainter::collect(Canvas& canvas, std::size_t section, std::span<IndexRange> room,
                                            bool sorted) const {
  const Slate& posed = slate(canvas);
  const std::vector<Run>& runs = rubble_.runs[section];
  // Through glass, the inner faces of shards still in place would give the break away.
  const float least = sorted && rubble_.shards->mesh.sections[section].inner ? 1 : 0;
  std::size_t count = 0;
  for (std::uint32_t run = 0; run < runs.size(); ++run) {
    const auto& [shard, indices] = runs[run];
    if (posed.numbers[shard] < least) {
      continue;
    }
    if (sorted) {
      // Until they are sorted, a range holds its run and its depth. Positive floats sort as their bits do.
      const float depth = canvas.lens.depth(posed.placings[shard].position);
      room[count++] = {run, glm::floatBitsToUint(depth > 0 ? depth : 0.0F)};
    } else if (count > 0 && room[count - 1].first + room[count - 1].count == indices.first) {
      room[count - 1].count += indices.count;
    } else {
      room[count++] = indices;
    }
  }
  const auto ranges = room.first(count);
  if (sorted) {
    std::sort(ranges.begin(), ranges.end(),
              [](IndexRange a, IndexRange b) { return std::pair(a.count, a.first) > std::pair(b.count, b.first); });
    for (IndexRange& range : ranges) {
      range = runs[range.first].indices;
    }
  }
  return ranges;
}

void ShardPainter::paint(Canvas& canvas, Layer layer, const Copy& look, bool lit_by_solid_poses) const {
  Slate& posed = slate(canvas);
  bool faded = false;
  for (std::size_t shard = 0; shard < posed.tints.size(); ++shard) {
    faded = faded || (posed.numbers[shard] >= 0 && posed.tints[shard].a < 1);
  }
  std::span<IndexRange> room = posed.ranges;
  for (const bool clear : {false, true}) {
    // Inner faces come last in the mesh, and lie behind the outer ones.
    for (std::size_t section = materials_.size(); section-- > 0;) {
      if ((materials_[section].blend != Blend::Opaque) != clear) {
        continue;
      }
      const auto ranges = collect(canvas, section, room, clear);
      room = room.subspan(ranges.size());
      if (ranges.empty()) {
        continue;
      }
      Draw& draw = canvas.add(layer, materials_[section]);
      draw.material.blend = faded && !clear ? Blend::Alpha : draw.material.blend;
      draw.depth_write = !clear;
      draw.mesh = &rubble_.shards->mesh;
      draw.mesh_id = rubble_.mesh_id;
      draw.ranges = ranges;
      draw.poses = posed.poses;
      draw.solid_poses = std::span(posed.solid_poses).first(lit_by_solid_poses ? posed.poses.size() : 0);
      draw.tints = posed.tints;
      draw.uv_offset = plain(look.uv_offset);
      draw.wrap = look.wrap.value_or(wraps_[section]);
    }
  }
}

} // namespace kakera
