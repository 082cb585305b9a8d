#include "player/boundary.hpp"

#include <algorithm>

namespace kakera {
namespace {

/// The preset's own meshes are converted once, so that instances share them and hosts upload them once.
std::shared_ptr<const ConvertedMesh> convert(const OfferedMesh& offered, const Conventions& game,
                                             const Preset::Data& preset) {
  const std::lock_guard lock(preset.converted_mutex);
  for (const auto& known : preset.converted) {
    if (known->source == offered.id && known->conventions == game) {
      return known;
    }
  }
  const Shards own = offered.shards != nullptr ? *offered.shards : Shards{*offered.mesh};
  auto made =
      std::make_shared<const ConvertedMesh>(ConvertedMesh{offered.id, game, Passage::to_game(game).shards(own)});
  if (offered.id < preset.first_foreign_mesh) {
    preset.converted.push_back(made);
  }
  return made;
}

/// Converts values that lie in a slate into the same place of its twin, since several draws may share them.
template <class T, class Change>
std::span<const T> twinned(std::span<const T> values, std::vector<T> Slate::* list, std::span<const Slate> slates,
                           std::span<Slate> twins, const Change& change) {
  for (std::size_t i = 0; i < slates.size() && !values.empty(); ++i) {
    const std::vector<T>& own = slates[i].*list;
    if (!std::less()(values.data(), own.data()) && std::less()(values.data(), own.data() + own.size())) {
      const auto twin = std::span(twins[i].*list).subspan(values.data() - own.data(), values.size());
      std::transform(values.begin(), values.end(), twin.begin(), change);
      return twin;
    }
  }
  return {};
}

Material material_for(Material material, const Passage& out) {
  material.color = out.color(material.color);
  material.emissive = out.color(material.emissive);
  return material;
}

} // namespace

Boundary::Boundary(const Conventions& game, const Preset::Data& preset, std::span<const OfferedMesh> meshes)
    : in(Passage::from_game(game)), out(Passage::to_game(game)), preset_(preset) {
  for (const OfferedMesh& offered : meshes.first(out.changes_nothing() ? 0 : meshes.size())) {
    meshes_.emplace_back(offered.mesh, convert(offered, game, preset));
  }
}

const ConvertedMesh& Boundary::converted(const Mesh* mesh) const {
  return *std::find_if(meshes_.begin(), meshes_.end(), [mesh](auto& each) { return each.first == mesh; })->second;
}

void Boundary::receive(const Inputs& given, Inputs& own) const {
  own.view = in.view(given.view);
  own.safe_area = given.safe_area;
  for (std::size_t i = 0; i < own.anchors.size(); ++i) {
    own.anchors[i] = i < given.anchors.size() ? given.anchors[i] : std::nullopt;
  }
  for (std::size_t i = 0; i < own.points.size(); ++i) {
    auto& point = own.points[i] = i < given.points.size() ? given.points[i] : std::nullopt;
    if (point) {
      point = {in.place(point->position), in.rotation(point->rotation), in.place(point->velocity),
               in.spin(point->spin)};
    }
  }
  if (own.hit = given.hit; own.hit) {
    own.hit = {in.place(own.hit->position), plain(in.direction(to_glm(own.hit->direction))), own.hit->strength};
  }
  if (own.floor = given.floor; own.floor) {
    own.floor = {in.place(own.floor->point), plain(in.direction(to_glm(own.floor->normal)))};
  }
}

Boundary::Room Boundary::make_room(std::span<const SlateSize> slates, std::size_t draws) const {
  Room room;
  if (!out.changes_nothing()) {
    for (const SlateSize& size : slates) {
      room.slates.emplace_back(SlateSize{0, size.pieces, size.solid_pieces, size.vertices});
    }
    for (const ActorAssets& actor : preset_.assets.actors) {
      room.model_materials.emplace_back(actor.surfaces.size());
    }
    room.draws.reserve(draws);
  }
  return room;
}

void Boundary::hand_over(std::span<const Draw> draws, std::span<const Slate> slates, Room& room) const {
  for (Draw draw : draws) {
    const auto poses_to = [this](bool world) {
      return [=, this](const Affine& each) { return out.pose(each, world); };
    };
    draw.poses = twinned(draw.poses, &Slate::poses, slates, room.slates, poses_to(draw.layer == Layer::World));
    draw.solid_poses = twinned(draw.solid_poses, &Slate::solid_poses, slates, room.slates, poses_to(true));
    draw.tints = twinned(draw.tints, &Slate::tints, slates, room.slates, [this](Color c) { return out.color(c); });
    draw.vertices = twinned(draw.vertices, &Slate::vertices, slates, room.slates,
                            [this](const Vertex& each) { return out.vertex(each); });
    draw.material = material_for(draw.material, out);
    draw.uv_offset.y = out.uv(draw.uv_offset).y - out.uv({}).y;
    if (draw.mesh != nullptr) {
      const ConvertedMesh& mesh = converted(draw.mesh);
      draw.mesh = &mesh.shards.mesh;
      draw.mesh_id = mesh.id;
    } else {
      std::vector<Material>& materials = room.model_materials[draw.actor];
      std::transform(draw.model_materials.begin(), draw.model_materials.end(), materials.begin(),
                     [this](const Material& each) { return material_for(each, out); });
      draw.model_materials = materials;
    }
    room.draws.push_back(draw);
  }
}

} // namespace kakera
