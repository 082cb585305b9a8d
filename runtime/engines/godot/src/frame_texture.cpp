#include "frame_texture.hpp"

#include <algorithm>
#include <cstring>

namespace kakera::godot {

std::size_t section_of(const Draw& draw) {
  const std::vector<Section>& sections = draw.mesh->sections;
  const std::uint32_t first = draw.ranges.empty() ? 0 : draw.ranges[0].first;
  const auto found = std::ranges::find_if(
      sections, [first](const Section& section) { return first < section.indices.first + section.indices.count; });
  return found == sections.end() ? 0 : found - sections.begin();
}

void FrameTexture::Shown::update(const Draw& draw) {
  if (mesh_id == draw.mesh_id && pieces == draw.poses.size() && std::ranges::equal(ranges, draw.ranges)) {
    return;
  }
  mesh_id = draw.mesh_id;
  pieces = draw.poses.size();
  ranges.assign(draw.ranges.begin(), draw.ranges.end());
  mask.clear();
  if (draw.mesh == nullptr) {
    return;
  }
  const Mesh& mesh = *draw.mesh;
  std::size_t shown_indices = 0;
  for (const IndexRange range : ranges) {
    shown_indices += range.count;
  }
  lowest = 0;
  highest = mesh.vertices.size();
  if (shown_indices == mesh.sections[section_of(draw)].indices.count) {
    return;
  }
  mask.resize(pieces);
  std::swap(lowest, highest);
  for (const IndexRange range : ranges) {
    auto indices = std::span(mesh.indices).subspan(range.first, range.count);
    if (!draw.vertices.empty()) {
      for (const std::uint32_t index : indices) {
        lowest = std::min(lowest, index);
        highest = std::max(highest, index);
      }
      continue;
    }
    // The triangles of a piece are together, so the end of each piece can be searched for.
    while (!indices.empty()) {
      const std::uint32_t piece = mesh.vertices[indices[0]].piece;
      if (piece < pieces) {
        mask[piece] = 1;
      }
      const auto in_piece = [&](std::uint32_t index) { return mesh.vertices[index].piece == piece; };
      indices = {std::ranges::partition_point(indices, in_piece), indices.end()};
    }
  }
}

void FrameTexture::write(std::size_t start, std::span<const std::byte> bytes) {
  const std::size_t end = start + (bytes.size() + sizeof(Texel) - 1) / sizeof(Texel);
  if (end > texels_.size()) {
    texels_.resize((end + width - 1) / width * width);
    changed_ = true;
  }
  if (!bytes.empty() && (changed_ || std::memcmp(&texels_[start], bytes.data(), bytes.size()) != 0)) {
    std::memcpy(&texels_[start], bytes.data(), bytes.size());
    changed_ = true;
  }
  end_ = std::max(end_, end);
}

float FrameTexture::append(std::span<const std::byte> bytes) {
  const std::size_t start = end_;
  write(start, bytes);
  return static_cast<float>(start);
}

std::span<const std::byte> FrameTexture::as_texels(std::span<const Vertex> vertices) {
  vertex_texels_.clear();
  for (const auto& [position, normal, uv, color, piece] : vertices) {
    vertex_texels_.push_back({position.x, position.y, position.z, static_cast<float>(piece)});
    vertex_texels_.push_back({normal.x, normal.y, normal.z, uv.x});
    vertex_texels_.push_back({uv.y, 0, 0, 0});
    vertex_texels_.push_back({color[0] / 255.0F, color[1] / 255.0F, color[2] / 255.0F, color[3] / 255.0F});
  }
  return std::as_bytes(std::span(vertex_texels_));
}

template <class T>
float FrameTexture::place(std::span<const T> values) {
  for (const Placed& placed : placed_) {
    if (placed.source == values.data() && placed.size >= values.size()) {
      return placed.start;
    }
  }
  Placed& placed = placed_.emplace_back(Placed{values.data(), values.size()});
  if constexpr (std::is_same_v<T, Vertex>) {
    placed.start = append(as_texels(values));
  } else {
    placed.start = append(std::as_bytes(values));
  }
  return placed.start;
}

bool FrameTexture::pack(std::span<const Draw> draws, const View& view) {
  changed_ = false;
  end_ = draws.size() * header_texels;
  placed_.clear();
  shown_.resize(std::max(shown_.size(), draws.size()));
  for (std::size_t index = 0; index < draws.size(); ++index) {
    const Draw& draw = draws[index];
    Shown& shown = shown_[index];
    shown.update(draw);
    const bool solid = !draw.solid_poses.empty();
    const bool replaced = !draw.vertices.empty();
    const bool masked = !shown.mask.empty() && !replaced;
    std::array<Texel, header_texels> header{};
    header[0] = {place(draw.poses), place(solid ? draw.solid_poses : draw.poses), place(draw.tints),
                 masked ? append(std::as_bytes(std::span(shown.mask))) : -1};
    header[1] = {replaced ? place(draw.vertices) : -1, static_cast<float>(shown.lowest),
                 static_cast<float>(std::min<std::size_t>(shown.highest, replaced ? draw.vertices.size() - 1 : 0)),
                 static_cast<float>(draw.poses.size())};
    header[2] = {draw.uv_offset.x, draw.uv_offset.y, solid ? 1.0F : 0.0F, draw.layer != Layer::World ? 1.0F : 0.0F};
    const auto clip = clip_matrix(view, draw, view.camera.ortho_height > 0 ? -1000 : 0.05F);
    std::memcpy(&header[3], clip.data(), sizeof(clip));
    header[7] = {draw.glow.r, draw.glow.g, draw.glow.b, 0};
    write(index * header_texels, std::as_bytes(std::span(header)));
  }
  return changed_;
}

} // namespace kakera::godot
