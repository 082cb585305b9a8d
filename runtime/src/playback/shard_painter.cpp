#include "playback/shard_painter.hpp"

#include "playback/depth_order.hpp"

#include <algorithm>

namespace kakera {
namespace {

bool is_blended(const SectionLook& look) { return look.material.blend != Blend::Opaque; }
/// Refracting glass is resolved by depth, so it needs no order, and stays one range.
bool is_sorted(const SectionLook& look) {
  return is_blended(look) && look.material.transmission <= 0 && !look.in_one_plane;
}

/// Sorting needs as much room again.
std::size_t most_ranges(const ShardSet& shards, std::span<const SectionLook> looks, const BondGraph* bonds) {
  const std::size_t drawn = shards.run_count + (bonds != nullptr ? bonds->faces().size() : 0);
  return std::any_of(looks.begin(), looks.end(), is_sorted) ? 2 * drawn : drawn;
}

} // namespace

ShardPainter::ShardPainter(const ShardSet& shard_set, std::span<const SectionLook> looks, BuildContext& context,
                           const BondGraph* bonds)
    : shard_set_(shard_set), looks_(looks), bonds_(bonds),
      buffers_(context.reserve({.draws = looks.size(),
                                .pieces = shard_set.size(),
                                .solid_pieces = shard_set.size(),
                                .ranges = most_ranges(shard_set, looks, bonds),
                                .scalars = shard_set.size(),
                                .shard_poses = shard_set.size()})) {}

std::span<IndexRange> ShardPainter::collect_all(FrameBuilder& builder, std::size_t section,
                                                std::span<IndexRange> room) const {
  const std::span<const Run> runs = shard_set_.runs[section];
  if (!is_sorted(looks_[section]) && !runs.empty()) {
    room[0] = shard_set_.shards->mesh.sections[section].indices;
    return room.first(1);
  }
  const std::span<const ShardPose> poses = buffers(builder).shard_poses;
  DepthOrder order(room);
  for (std::uint32_t run = 0; run < runs.size(); ++run) {
    order.add(run, builder.lens.depth(poses[runs[run].shard].position));
  }
  return order.far_to_near([runs](std::uint32_t run) { return runs[run].indices; });
}

std::span<IndexRange> ShardPainter::collect(FrameBuilder& builder, std::size_t section,
                                            std::span<const std::uint8_t> exposed, std::span<IndexRange> room) const {
  const bool blended = is_blended(looks_[section]);
  const bool sorted = is_sorted(looks_[section]);
  const bool inner = shard_set_.shards->mesh.sections[section].inner;
  const DrawBuffers& posed = buffers(builder);
  const std::vector<Run>& runs = shard_set_.runs[section];
  const auto faces = bonds_ != nullptr ? bonds_->faces() : std::span<const BondGraph::Face>();
  const auto run_count = static_cast<std::uint32_t>(runs.size());
  // A stretch is one of the runs or, numbered on from those, one of the faces.
  const auto indices_of = [&](std::uint32_t stretch) {
    return stretch < run_count ? runs[stretch].indices : faces[stretch - run_count].indices;
  };
  DepthOrder order(room);
  std::size_t count = 0;
  const auto add = [&](std::uint32_t shard, std::uint32_t stretch) {
    const IndexRange indices = indices_of(stretch);
    if (sorted) {
      order.add(stretch, builder.lens.depth(posed.shard_poses[shard].position));
    } else if (count > 0 && room[count - 1].first + room[count - 1].count == indices.first) {
      room[count - 1].count += indices.count;
    } else {
      room[count++] = indices;
    }
  };
  // Through glass, the inner faces of shards still in place would give the break away.
  const bool draws_all = !inner || (bonds_ == nullptr && !blended);
  for (std::uint32_t run = 0; run < run_count; ++run) {
    const std::uint32_t shard = runs[run].shard;
    const float state = posed.scalars[shard];
    if (state == shard_state::hidden) {
      continue;
    }
    if (draws_all || state == shard_state::loose || state == shard_state::cracked) {
      add(shard, run);
    } else if (bonds_ != nullptr && (exposed.empty() || exposed[shard] != 0 || bonds_->has_open_face(shard))) {
      // In glass, one side of a crack is enough to show it. An engine that hides whole shards then shows the same.
      const bool is_standing_glass = blended && state == shard_state::in_place;
      const float also_hides = is_standing_glass ? shard_state::cracked : state;
      const IndexRange own = bonds_->faces_of(section, run);
      for (std::uint32_t face = own.first; face < own.first + own.count; ++face) {
        const std::uint32_t neighbour = faces[face].neighbour;
        const bool is_open = neighbour >= posed.scalars.size();
        if (is_open ? !is_standing_glass
                    : posed.scalars[neighbour] != state && posed.scalars[neighbour] != also_hides) {
          add(shard, run_count + face);
        }
      }
    }
  }
  return sorted ? order.far_to_near(indices_of) : room.first(count);
}

void ShardPainter::paint(FrameBuilder& builder, Layer layer, const Copy& look, bool lit_by_solid_poses,
                         std::span<const std::uint8_t> exposed) const {
  DrawBuffers& posed = buffers(builder);
  std::uint32_t loose = 0;
  std::uint32_t fading = 0;
  for (std::size_t shard = 0; shard < posed.tints.size(); ++shard) {
    loose += posed.scalars[shard] == shard_state::loose ? 1 : 0;
    fading += posed.tints[shard].a < 1 && posed.scalars[shard] != shard_state::hidden ? 1 : 0;
  }
  std::span<IndexRange> room = posed.ranges;
  for (const bool blended : {false, true}) {
    // Inner faces come last in the mesh, and lie behind the outer ones.
    for (std::size_t section = looks_.size(); section-- > 0;) {
      if (is_blended(looks_[section]) != blended) {
        continue;
      }
      const auto ranges = loose == posed.scalars.size() ? collect_all(builder, section, room)
                                                        : collect(builder, section, exposed, room);
      room = room.subspan(ranges.size());
      if (ranges.empty()) {
        continue;
      }
      Draw& draw = builder.add(layer, looks_[section].material);
      if (fading > 0 && !blended) {
        draw.material.blend = Blend::Alpha;
      }
      draw.depth_write = !blended;
      draw.mesh = &shard_set_.shards->mesh;
      draw.mesh_id = shard_set_.mesh_id;
      draw.ranges = ranges;
      draw.poses = posed.poses;
      draw.solid_poses = posed.solid_poses.first(lit_by_solid_poses ? posed.poses.size() : 0);
      draw.tints = posed.tints;
      draw.glow = look.glow;
      draw.uv_offset = plain(look.uv_offset);
      draw.wrap = look.wrap.value_or(looks_[section].wrap);
    }
  }
}

} // namespace kakera
