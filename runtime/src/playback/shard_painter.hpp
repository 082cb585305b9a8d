#pragma once

#include "playback/build_context.hpp"
#include "playback/frame_builder.hpp"

namespace kakera {

/// How one section of a mesh of shards is drawn.
struct SectionLook {
  Material material;
  Wrap wrap = Wrap::Repeat;
  bool in_one_plane = false; ///< Depth cannot order its shards, so they are drawn in the mesh's order.
};

/// What a frame's `scalars` say of each shard.
namespace shard_state {
inline constexpr float hidden = -1;
inline constexpr float in_place = 0;
inline constexpr float cracked = 0.5F; ///< It stands, and shows all its faces.
inline constexpr float loose = 1;
/// The shard moves with the others of that cluster.
inline float joined(std::uint32_t cluster) { return static_cast<float>(cluster) + 2; }
} // namespace shard_state

/// Draws posed shards, section by section: the opaque first, and then what blends, from far to near.
class ShardPainter {
public:
  /// `looks` has one for each section. With `bonds`, the faces between shards of the same state are left out, unless
  /// that state is loose or cracked. It keeps all three references.
  ShardPainter(const ShardSet& shard_set, std::span<const SectionLook> looks, BuildContext& context,
               const BondGraph* bonds = nullptr);

  /// Fill in each shard's poses, tint and state here before `paint`.
  DrawBuffers& buffers(FrameBuilder& builder) const { return builder.buffers[buffers_]; }
  /// `exposed`, unless it is empty, is 0 for the shards whose neighbours are all in place, as they are.
  void paint(FrameBuilder& builder, Layer layer, const Copy& look, bool lit_by_solid_poses,
             std::span<const std::uint8_t> exposed = {}) const;

private:
  std::span<IndexRange> collect(FrameBuilder& builder, std::size_t section, std::span<const std::uint8_t> exposed,
                                std::span<IndexRange> room) const;
  /// Does the same more quickly when every shard is loose.
  std::span<IndexRange> collect_all(FrameBuilder& builder, std::size_t section, std::span<IndexRange> room) const;

  const ShardSet& shard_set_;
  std::span<const SectionLook> looks_;
  const BondGraph* bonds_;
  std::size_t buffers_;
};

} // namespace kakera
