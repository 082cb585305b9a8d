#include "render/surfaces.hpp"

#include "authoring/math.hpp"
#include "authoring/meshes.hpp"
#include "render/hud.hpp"
#include "render/uniforms.hpp"

namespace kakera::render {
namespace {

using PictureLookup = std::function<std::optional<Picture>(int)>;

const SharedMesh& cube() {
  static const SharedMesh mesh = [] {
    SharedMesh made;
    for (const vec3 angles :
         {vec3(0), vec3(0, 90, 0), vec3(0, 180, 0), vec3(0, 270, 0), vec3(90, 0, 0), vec3(-90, 0, 0)}) {
      const quat turn = from_angles(angles);
      const auto corner = [&](float x, float y) {
        return Vertex{plain(turn * vec3(x, y, 0.5F)), plain(turn * z_axis)};
      };
      made.add_quad({corner(-0.5F, -0.5F), corner(0.5F, -0.5F), corner(0.5F, 0.5F), corner(-0.5F, 0.5F)});
    }
    made.end_section();
    return made;
  }();
  return mesh;
}

struct Map {
  int Material::* slot;
  const char* sampler;
  const char* word;
};

constexpr std::array maps{Map{&Material::texture, "base_map", " BASE_MAP"},
                          Map{&Material::normal_texture, "normal_map", " NORMAL_MAP"},
                          Map{&Material::metal_roughness_texture, "finish_map", " FINISH_MAP"},
                          Map{&Material::emissive_texture, "glow_map", " GLOW_MAP"},
                          Map{&Material::occlusion_texture, "occlusion_map", " OCCLUSION_MAP"},
                          Map{&Material::transmission_texture, "transmission_map", " TRANSMISSION_MAP"}};

/// Beer's law turns the colour after a distance into the fraction lost in each metre.
vec3 absorption_of(const Material& material) {
  return material.attenuation_distance > 0
             ? -glm::log(glm::max(linear_light(material.attenuation_color), 1e-6F)) / material.attenuation_distance
             : vec3(0);
}

class Collector {
public:
  Collector(const stage::FramePacket& packet, const std::map<int, Picture>& captures, std::vector<PieceData>& pieces)
      : packet_(packet), captures_(captures), pieces_(pieces), lens_(packet.view) {}

  void add_prop(const stage::Prop& prop) {
    const Affine pose = plain(to_glm(prop.pose).matrix());
    const Color white;
    Draw draw{.poses = {&pose, 1}, .tints = {&white, 1}};
    if (prop.model) {
      add_model(draw, *prop.model);
    } else {
      draw.mesh = &cube().mesh;
      draw.mesh_id = cube().id;
      draw.ranges = {&cube().mesh.sections[0].indices, 1};
      draw.material = {.shading = Shading::Lit, .color = prop.color, .roughness = 0.8F};
      add_draw(draw);
    }
    offsets_.clear();
  }

  void add_draw(const Draw& draw) {
    if (draw.mesh == nullptr) {
      if (const auto& model = packet_.models[draw.actor]) {
        add_model(draw, *model);
      }
      return;
    }
    Command command{
        .mesh = draw.mesh, .mesh_id = draw.mesh_id, .vertices = bytes_of(draw.vertices), .ranges = draw.ranges};
    add_surface(std::move(command), draw, first_piece(draw), [this](int slot) { return slot_picture(slot); });
  }

  std::vector<Surface> surfaces;

private:
  /// Draws that share their poses and tints share their place in the texture too.
  int first_piece(const Draw& draw) {
    const auto [entry, added] =
        offsets_.try_emplace({draw.poses.data(), draw.poses.size(), draw.tints.data()}, pieces_.size());
    for (std::size_t i = 0; added && i < draw.poses.size(); ++i) {
      pieces_.push_back({draw.poses[i], draw.solid_poses.empty() ? draw.poses[i] : draw.solid_poses[i], draw.tints[i]});
    }
    return entry->second;
  }

  std::optional<Picture> slot_picture(int slot) const {
    if (const auto capture = captures_.find(slot); capture != captures_.end()) {
      return capture->second;
    }
    return slot != no_texture && packet_.textures[slot]
               ? std::optional(picture_of(packet_.textures[slot], packet_.view.viewport))
               : std::nullopt;
  }

  void add_model(const Draw& draw, const importer::Model& model) {
    const int first = first_piece(draw);
    const bool animated = !draw.clip.empty() && model.rig;
    const bool replaced = draw.model_materials.size() == model.surfaces.size();
    const auto own_picture = [&](int image) {
      return image == no_texture ? std::nullopt : std::optional(picture_of(model.images[image], packet_.view.viewport));
    };
    // Copies at one time of their clip are drawn as instances of one pose. A crowd shares a few poses.
    const std::size_t least_run = draw.poses.size() / 32 + 1;
    for (std::size_t from = 0, to = 0; from < draw.poses.size(); from = to) {
      while (to < draw.poses.size() &&
             (!animated || to - from < least_run || draw.clip_times[to] == draw.clip_times[from])) {
        ++to;
      }
      const auto posed = animated ? importer::posed(model, draw.clip, draw.clip_times[from]) : std::vector<Vertex>();
      const QByteArray vertices = bytes_of(std::span(posed));
      for (const bool translucent : {false, true}) {
        for (const Section& section : model.mesh.sections) {
          Draw part = draw;
          part.material = replaced ? draw.model_materials[section.material] : model.surfaces[section.material].material;
          if ((part.material.blend != Blend::Opaque || part.material.transmission > 0) != translucent) {
            continue;
          }
          part.depth_write = !translucent || part.material.alpha_cutoff > 0;
          if (part.material.blend == Blend::Opaque) {
            part.material.blend = translucent ? Blend::Alpha : draw.material.blend;
          }
          part.wrap = draw.uv_offset == Vec2{} ? model.surfaces[section.material].wrap : draw.wrap;
          // Models are numbered by their hashes, and the runtime's meshes from 1.
          Command command{.shader = " WHOLE",
                          .mesh = &model.mesh,
                          .mesh_id = model.hash | std::uint64_t{1} << 63U,
                          .vertices = vertices,
                          .ranges = {&section.indices, 1},
                          .instances = static_cast<int>(to - from)};
          add_surface(std::move(command), part, first + static_cast<int>(from),
                      [&](int i) { return replaced ? slot_picture(i) : own_picture(i); });
        }
      }
    }
  }

  QVector4D eye_for(const Draw& draw, bool seen_flat) const {
    if (seen_flat) {
      return {0, 0, 1, 0};
    }
    return lens_.orthographic || !draw.solid_poses.empty() ? QVector4D(to_qt(-lens_.forward), 0)
                                                           : QVector4D(to_qt(lens_.position), 1);
  }

  void add_surface(Command command, const Draw& draw, int first, const PictureLookup& picture) {
    const Material& material = draw.material;
    const bool lit = material.shading != Shading::Unlit;
    for (const Map& map : std::span(maps).first(lit ? maps.size() : 1)) {
      if (auto found = picture(material.*map.slot)) {
        found->wrap = draw.wrap;
        found->crisp = material.crisp;
        command.pictures.emplace_back(map.sampler, std::move(*found));
        command.shader += map.word;
      }
    }
    if (material.alpha_cutoff > 0) {
      command.shader += " CUTOUT";
    }
    const bool seen_flat = draw.layer != Layer::World && draw.solid_poses.empty();
    const float bands = packet_.pixel_look.on ? packet_.pixel_look.light_bands : 0;
    const vec3 glow =
        linear_light(material.emissive) * material.emissive_strength * std::exp2(packet_.scenery.lighting.exposure);
    command.uniforms = {
        {"first_piece", first},
        {"base_color", lit ? QVector4D(to_qt(linear_light(material.color)), material.color.a) : to_qt(material.color)},
        {"uv_offset", QVector2D(draw.uv_offset.x, draw.uv_offset.y)},
        {"finish", QVector4D(material.metallic, material.roughness, material.rim, material.alpha_cutoff)},
        {"mixing", QVector4D(material.blend == Blend::Opaque ? 1 : 0, material.blend == Blend::Additive ? 1 : 0, bands,
                             seen_flat ? 1 : 0)},
        {"added_glow", to_qt(lit ? linear_light(draw.glow) : vec3(draw.glow.r, draw.glow.g, draw.glow.b))},
        {"glow", QVector4D(to_qt(glow), material.occlusion_strength)},
        {"glass", QVector4D(material.transmission, material.ior, material.thickness, material.softness)},
        {"absorption", to_qt(absorption_of(material))},
        {"eye", eye_for(draw, seen_flat)}};
    command.blending = material.blend == Blend::Opaque ? Blending::Replace : Blending::Over;
    command.depth_test = draw.depth_test;
    command.depth_write = draw.depth_write;
    command.faces = material.double_sided ? Faces::Both : Faces::Front;
    surfaces.push_back({std::move(command), draw});
  }

  const stage::FramePacket& packet_;
  const std::map<int, Picture>& captures_;
  std::vector<PieceData>& pieces_;
  Lens lens_;
  std::map<std::tuple<const void*, std::size_t, const void*>, int> offsets_;
};

} // namespace

std::vector<Surface> collect_surfaces(const stage::FramePacket& packet, const std::map<int, Picture>& captures,
                                      std::optional<std::uint32_t> skipped_actor, std::vector<PieceData>& pieces) {
  Collector collector(packet, captures, pieces);
  for (const stage::Prop& prop : packet.transparent ? std::span<const stage::Prop>() : packet.scenery.props) {
    collector.add_prop(prop);
  }
  for (const Draw& draw : packet.draws) {
    if (draw.actor != skipped_actor && !(packet.scenery.covered && draw.layer == Layer::World)) {
      collector.add_draw(draw);
    }
  }
  return std::move(collector.surfaces);
}

} // namespace kakera::render
