#include "playback/frame_converter.hpp"

#include <algorithm>

namespace kakera {
namespace {

/// The preset's own meshes are converted once, so that instances share them and hosts upload them once.
std::shared_ptr<const ConvertedMesh> convert(const UsedMesh& used, const Conventions& game,
                                             const Preset::Data& preset) {
  const std::lock_guard lock(preset.mutex);
  for (auto [known, end] = preset.converted.equal_range(used.id); known != end; ++known) {
    if (known->second->conventions == game) {
      return known->second;
    }
  }
  auto made = std::make_shared<const ConvertedMesh>(
      ConvertedMesh{game, Converter::to_game(game).shards(used.shards != nullptr ? *used.shards : Shards{*used.mesh})});
  if (used.shared) {
    preset.converted.emplace(used.id, made);
  }
  return made;
}

/// Converts stretches of one array into the same stretches of another. The sections of one mesh are drawn one after
/// the other with the same poses, so the stretch that was converted last is not converted again.
template <class T>
class ArrayConverter {
public:
  ArrayConverter(const std::vector<T>& source, std::vector<T>& target) : source_(source), target_(target) {}

  template <class Change>
  std::span<const T> operator()(std::span<const T> values, const Change& change) {
    if (values.empty()) {
      return {};
    }
    const auto converted = std::span(target_).subspan(values.data() - source_.data(), values.size());
    if (values.data() != last_.data() || values.size() != last_.size()) {
      std::transform(values.begin(), values.end(), converted.begin(), change);
      last_ = values;
    }
    return converted;
  }

private:
  const std::vector<T>& source_;
  std::vector<T>& target_;
  std::span<const T> last_;
};

Material material_for(Material material, const Converter& out) {
  material.color = out.color(material.color);
  material.emissive = out.color(material.emissive);
  material.attenuation_color = out.color(material.attenuation_color);
  for (float* length : {&material.thickness, &material.attenuation_distance, &material.softness}) {
    *length = out.length(*length);
  }
  return material;
}

} // namespace

FrameConverter::FrameConverter(const Conventions& game, const Preset::Data& preset, const FrameLayout& layout)
    : in(Converter::from_game(game)), out(Converter::to_game(game)), preset_(preset) {
  if (!out.changes_nothing()) {
    for (const auto& [mesh, used] : layout.meshes) {
      meshes_.emplace(mesh, convert(used, game, preset));
    }
  }
}

void FrameConverter::convert_inputs(const Inputs& given, Inputs& own) const {
  own.view = in.view(given.view);
  own.safe_area = given.safe_area;
  for (std::size_t i = 0; i < own.anchors.size(); ++i) {
    auto& anchor = own.anchors[i] = i < given.anchors.size() ? given.anchors[i] : std::nullopt;
    if (anchor) {
      anchor = in.pixel(*anchor, given.view.viewport.y);
    }
  }
  for (std::size_t i = 0; i < own.points.size(); ++i) {
    auto& point = own.points[i] = i < given.points.size() ? given.points[i] : std::nullopt;
    if (point) {
      point = {in.position(point->position), in.rotation(point->rotation), in.position(point->velocity),
               in.spin(point->spin)};
    }
  }
  if (own.hit = given.hit; own.hit) {
    own.hit = {in.position(own.hit->position), plain(in.direction(to_glm(own.hit->direction))), own.hit->strength};
  }
  if (own.floor = given.floor; own.floor) {
    own.floor = {in.position(own.floor->point), plain(in.direction(to_glm(own.floor->normal)))};
  }
}

FrameConverter::Storage FrameConverter::make_storage(const FrameLayout& layout) const {
  Storage storage;
  if (!out.changes_nothing()) {
    const BufferSizes& total = layout.total;
    storage.arrays =
        FrameArrays({.pieces = total.pieces, .solid_pieces = total.solid_pieces, .vertices = total.vertices});
    for (const ActorAssets& actor : preset_.assets.actors) {
      storage.model_materials.emplace_back(actor.surfaces.size());
    }
    storage.draws.reserve(total.draws);
  }
  return storage;
}

void FrameConverter::convert_draws(std::span<const Draw> draws, const FrameArrays& arrays, Storage& storage) const {
  ArrayConverter poses(arrays.poses, storage.arrays.poses);
  ArrayConverter solid_poses(arrays.solid_poses, storage.arrays.solid_poses);
  ArrayConverter tints(arrays.tints, storage.arrays.tints);
  ArrayConverter vertices(arrays.vertices, storage.arrays.vertices);
  for (Draw draw : draws) {
    const bool in_world = draw.layer == Layer::World;
    draw.poses = poses(draw.poses, [&](const Affine& each) { return out.pose(each, in_world); });
    draw.solid_poses = solid_poses(draw.solid_poses, [this](const Affine& each) { return out.pose(each, true); });
    draw.tints = tints(draw.tints, [this](Color each) { return out.color(each); });
    draw.vertices = vertices(draw.vertices, [this](const Vertex& each) { return out.vertex(each); });
    draw.material = material_for(draw.material, out);
    draw.glow = out.color(draw.glow);
    draw.uv_offset.y = out.uv(draw.uv_offset).y - out.uv({}).y;
    if (draw.mesh != nullptr) {
      const ConvertedMesh& mesh = converted(draw.mesh);
      draw.mesh = &mesh.shards.mesh;
      draw.mesh_id = mesh.id;
    } else {
      std::vector<Material>& materials = storage.model_materials[draw.actor];
      std::transform(draw.model_materials.begin(), draw.model_materials.end(), materials.begin(),
                     [this](const Material& each) { return material_for(each, out); });
      draw.model_materials = materials;
    }
    storage.draws.push_back(draw);
  }
}

} // namespace kakera
