#include "render/command_builder.hpp"

#include "authoring/math.hpp"
#include "authoring/meshes.hpp"
#include "render/environment.hpp"
#include "render/hud.hpp"
#include "render/palettes.hpp"
#include "render/skies.hpp"
#include "render/surfaces.hpp"
#include "render/uniforms.hpp"

#include <QMatrix4x4>

#include <algorithm>
#include <bit>

namespace kakera::render {
namespace {

constexpr Attachment solid_depth{Target::Solids, true};
constexpr Attachment glass_depth{Target::NearestGlass, true};

Command full_screen_pass(Target target, QByteArray shader, Blending blending = Blending::Replace) {
  static const SharedMesh quad = make_quads(1);
  return {.target = target,
          .shader = std::move(shader),
          .blending = blending,
          .mesh = &quad.mesh,
          .mesh_id = quad.id,
          .ranges = {&quad.mesh.sections[0].indices, 1}};
}

/// Whether it lets some sunlight through and stops the rest, as glass, dust and a sprite do.
bool filters_sunlight(const Surface& surface) {
  const Material& material = surface.material();
  return !surface.is_solid() && material.blend != Blend::Additive &&
         (material.shading != Shading::Unlit || material.texture != no_texture);
}

/// The passes run in this order: shadows, the depths of solid things, ambient occlusion, the sky, solid things, glass,
/// what blends, and the HUD's layers.
class CommandBuilder {
public:
  CommandBuilder(const stage::FramePacket& packet, Quality quality)
      : packet_(packet), scenery_(packet.scenery), lens_(packet.view), environment_(environment_of(scenery_.lighting)),
        full_(quality == Quality::Full), pixelated_(packet.pixel_look.on),
        picture_(full_ ? Target::Multisampled : Target::Result),
        shadows_(full_ && !pixelated_ ? Target::Shadows : Target::DraftShadows) {
    commands_.size = QSize(std::lround(lens_.viewport.x), std::lround(lens_.viewport.y));
    const float distance = glm::distance(lens_.position, to_glm(scenery_.focus));
    farthest_ = 60 * (scenery_.radius + distance);
    nearest_ = lens_.orthographic ? -farthest_ : std::max(0.02F * distance, 1e-6F * farthest_);
    if (pixelated_) {
      // An even size keeps the pixel grid on the picture's centre, which is where the runtime snaps from.
      const vec2 size = 2.0F * glm::ceil(lens_.viewport / (2 * lens_.pixel_size));
      commands_.other_sizes[Target::LowResolution] = QSize(static_cast<int>(size.x), static_cast<int>(size.y));
      world_scale_ = lens_.viewport / (size * lens_.pixel_size);
    }
  }

  Commands run(const std::map<int, Picture>& captures, std::optional<std::uint32_t> skipped_actor) {
    std::array<std::vector<Surface>, 3> layers;
    for (Surface& surface : collect_surfaces(packet_, captures, skipped_actor, commands_.pieces)) {
      layers[static_cast<std::size_t>(surface.draw.layer)].push_back(std::move(surface));
    }
    auto& [world, under_hud, over_hud] = layers;
    set_frame_uniforms();
    const bool lit = has_floor() || std::ranges::any_of(world, [](const Surface& each) {
                       return each.material().shading != Shading::Unlit;
                     });
    if (lit && !world.empty()) {
      add_shadow_pass(world);
      if (full_ && !pixelated_) {
        add_occlusion_passes(world);
      }
    }
    add_background();
    if (pixelated_) {
      add_pixel_art(world);
    } else {
      add_world(world);
    }
    add_hud_layer(under_hud);
    for (HudPatch& patch : packet_.hud.shown ? hud_patches(packet_.hud, commands_.size) : std::vector<HudPatch>()) {
      add_patch(std::move(patch));
    }
    add_hud_layer(over_hud);
    if (full_) {
      // Qt3D's own blit asks for a filter that OpenGL refuses, in some versions and not in others.
      add_resolve(Target::Result, "");
    }
    return std::move(commands_);
  }

private:
  Command& add(Command command) { return commands_.list.emplace_back(std::move(command)); }
  void clear(Target target) { add(full_screen_pass(target, "patch NOTHING")).clear_all = true; }

  Command& add(const Surface& surface, Target target, const QByteArray& shader) {
    Command& command = add(surface.command);
    command.target = target;
    command.shader.prepend(shader);
    QMatrix4x4 zoom;
    if (target == Target::LowResolution) {
      zoom.scale(world_scale_.x, world_scale_.y);
    }
    command.uniforms.emplace_back("to_clip", target == shadows_ ? to_shadow_ : zoom * clip_of(surface.draw));
    return command;
  }

  bool has_floor() const { return scenery_.floor && !scenery_.backdrop && !packet_.transparent; }
  float stage_radius() const { return 1.1F * scenery_.radius; }

  QMatrix4x4 clip_of(const Draw& draw) const {
    return QMatrix4x4(clip_matrix(packet_.view, draw, nearest_, farthest_).data()).transposed();
  }

  void set_frame_uniforms() {
    const stage::Lighting& lighting = scenery_.lighting;
    const float gain = std::exp2(lighting.exposure);
    const float turn = lighting.environment ? glm::radians(lighting.environment_turn) : 0;
    const QVector3D to_sun = to_qt(to_glm(lighting.to_sun));
    const QVector3D focus = to_qt(to_glm(scenery_.focus));
    const float radius = stage_radius();
    to_shadow_.ortho(-radius, radius, -radius, radius, -4 * radius, 4 * radius);
    QMatrix4x4 aim;
    aim.lookAt({}, -to_sun, to_sun.y() > 0.99F ? QVector3D(0, 0, 1) : QVector3D(0, 1, 0));
    aim.translate(-focus);
    to_shadow_ *= aim;
    const int side =
        shadows_ == Target::Shadows ? std::clamp<int>(std::bit_ceil(2U * commands_.size.height()), 512, 4096) : 512;
    commands_.other_sizes[shadows_] = {side, side};
    commands_.uniforms = {{"to_sun", to_sun},
                          {"sun_light", to_qt(colors_of(lighting.sky).sun * lighting.sun_strength * gain)},
                          {"environment_frame", QVector3D(std::cos(turn), std::sin(turn), gain)},
                          {"to_shadow", to_shadow_},
                          {"shadow_texel", QVector2D(1, 2 * radius) / side},
                          {"pixel_scale", QVector2D(1 / lens_.viewport.x, 1 / lens_.viewport.y)},
                          {"world_to_clip", clip_of({})},
                          {"from_clip", clip_of({}).inverted()}};
  }

  void add_shadow_pass(std::span<const Surface> world) {
    clear(shadows_);
    for (const Surface& surface : world) {
      if (surface.is_solid()) {
        const bool fades = surface.material().blend != Blend::Opaque;
        Command& command = add(surface, shadows_, fades ? "surface_depth FROM_SUN FADES" : "surface_depth FROM_SUN");
        command.blending = Blending::Replace;
        command.faces = Faces::Both;
      }
    }
    for (const Surface& surface : world) {
      if (filters_sunlight(surface)) {
        const Material& material = surface.material();
        const bool faint = material.shading == Shading::Glass || material.softness > 0;
        const char* kind = surface.refracts() ? " LIT GLASS" : (faint ? " OPACITY=0.3" : " OPACITY=1.0");
        Command& command = add(surface, shadows_, QByteArray("surface_depth FROM_SUN FILTER") + kind);
        command.blending = Blending::Filter;
        command.depth_test = true;
        command.faces = Faces::Both;
        has_filtered_shadows_ = true;
      }
    }
    has_shadows_ = true;
  }

  void add_occlusion_passes(std::span<const Surface> world) {
    if (has_floor()) {
      add_sky(Target::Solids, " DEPTH_ONLY");
    } else {
      clear(Target::Solids);
    }
    for (const Surface& surface : world) {
      if (surface.is_solid()) {
        add(surface, Target::Solids, "surface_depth LIT").blending = Blending::Replace;
      }
    }
    for (const Target target : {Target::RawOcclusion, Target::Occlusion}) {
      commands_.other_sizes[target] = {(commands_.size.width() + 1) / 2, (commands_.size.height() + 1) / 2};
      Command& command = add(full_screen_pass(target, "occlusion"));
      command.uniforms = {{"camera_right", to_qt(lens_.right)}, {"reach", 0.2F * scenery_.radius}};
      command.attachments = {{"solid_depth", solid_depth}, {"solid_normals", {Target::Solids}}};
    }
    commands_.list.back().shader += " BLUR";
    commands_.list.back().attachments.push_back({"source", {Target::RawOcclusion}});
    has_depths_ = true;
  }

  void receive_shadows(Command& command, bool solid) const {
    if (!has_shadows_) {
      return;
    }
    command.shader += " SHADOWED";
    command.attachments.push_back({"shadow_depth", {shadows_, true}});
    if (solid && has_filtered_shadows_) {
      command.shader += " FILTERED_SHADOW";
      command.attachments.push_back({"shadow_color", {shadows_}});
    }
    if (solid && has_depths_) {
      command.shader += " SOFT_SHADOW OCCLUDED";
      command.attachments.push_back({"ambient_occlusion", {Target::Occlusion}});
    }
  }

  void add_patch(HudPatch patch) {
    Command& command = add(full_screen_pass(picture_, "patch", Blending::Over));
    const QRectF area = patch.area;
    command.uniforms = {{"area", QVector4D(area.x() / lens_.viewport.x, area.y() / lens_.viewport.y,
                                           area.width() / lens_.viewport.x, area.height() / lens_.viewport.y)}};
    command.pictures = {{"base_map", std::move(patch.picture)}};
  }

  Command& add_sky(Target target, const char* words) {
    Command& sky = add(full_screen_pass(target, QByteArray(has_floor() ? "sky FLOOR" : "sky") + words));
    sky.depth_write = true;
    const SkyColors& colors = colors_of(scenery_.lighting.sky);
    const vec2 half = lens_.viewport / (2 * lens_.focal);
    sky.uniforms = {
        {"eye", QVector4D(to_qt(lens_.position), lens_.orthographic ? 0 : 1)},
        {"ahead", to_qt(lens_.forward)},
        {"across", to_qt(lens_.right * half.x)},
        {"upward", to_qt(lens_.up * half.y)},
        {"stage_area", QVector4D(scenery_.focus.x, scenery_.focus.z, stage_radius(), scenery_.floor_height)},
        {"grid", scenery_.grid ? std::pow(10.0F, std::floor(std::log10(scenery_.radius * 0.75F))) : 0.0F},
        {"cells", QVector4D(lens_.viewport.x / 2, lens_.viewport.y / 2, pixelated_ ? lens_.pixel_size : 0, 0)},
        {"zenith", to_qt(colors.zenith)},
        {"horizon", to_qt(colors.horizon)},
        {"floor_color", to_qt(colors.floor)},
        {"floor_light", to_qt(environment_.floor_light * std::exp2(scenery_.lighting.exposure))}};
    return sky;
  }

  void add_background() {
    if (packet_.transparent || scenery_.backdrop) {
      clear(picture_);
      if (!packet_.transparent) {
        add_patch({picture_of(scenery_.backdrop, packet_.view.viewport), QRectF({}, commands_.size)});
      }
      return;
    }
    Command& sky = add_sky(picture_, environment_.panorama ? " PANORAMA" : "");
    if (environment_.panorama) {
      sky.pictures.emplace_back("panorama", *environment_.panorama);
    }
    if (has_floor()) {
      receive_shadows(sky, true);
    }
    add_palette(sky);
  }

  void add_palette(Command& command) const {
    if (const stage::Palette palette = packet_.pixel_look.palette; pixelated_ && palette != stage::Palette::None) {
      command.shader += " PALETTE";
      command.pictures.push_back(
          {"palette", {static_cast<std::uint64_t>(palette), [palette] { return palette_picture(palette); }}});
    }
  }

  const char* shader_for(const Surface& surface) const {
    const Material& material = surface.material();
    if (material.shading == Shading::Unlit) {
      return "surface";
    }
    if (material.shading == Shading::Glass) {
      return "surface LIT SHADING=rim_glass";
    }
    if (surface.refracts()) {
      return "surface_glass LIT";
    }
    if (pixelated_ && packet_.pixel_look.light_bands > 0) {
      return "surface LIT SHADING=banded";
    }
    return material.softness > 0 ? "surface LIT SHADING=particle" : "surface LIT SHADING=metal_rough";
  }

  Command& add_shaded(const Surface& surface, Target target) {
    Command& command = add(surface, target, shader_for(surface));
    const Material& material = surface.material();
    if (material.shading != Shading::Unlit) {
      command.pictures.emplace_back("environment", environment_.atlas);
    }
    if (surface.draw.layer == Layer::World && material.shading == Shading::Lit) {
      receive_shadows(command, surface.is_solid());
      if (material.softness > 0 && has_depths_) {
        command.shader += " SOFT_EDGES";
        command.attachments.emplace_back("solid_depth", solid_depth);
      }
    }
    return command;
  }

  /// Glass that is only blended has its far side drawn first.
  void add_blended(const Surface& surface, Target target) {
    if (surface.material().shading == Shading::Glass || surface.refracts()) {
      add_shaded(surface, target).faces = Faces::Back;
      add_shaded(surface, target).faces = Faces::Front;
    } else {
      add_shaded(surface, target);
    }
  }

  void add_resolve(Target target, const char* words) {
    add(full_screen_pass(target, QByteArray(full_ ? "resolve MULTISAMPLED" : "resolve") + words)).attachments = {
        {"source", {picture_}}};
  }

  void add_world(std::span<const Surface> world) {
    std::vector<const Surface*> glass;
    std::vector<const Surface*> blended;
    for (const Surface& surface : world) {
      if (surface.refracts()) {
        glass.push_back(&surface);
      } else if (surface.is_solid()) {
        add_shaded(surface, picture_);
      } else {
        blended.push_back(&surface);
      }
    }
    if (!glass.empty()) {
      add_glass(glass, blended);
    }
    for (const Surface* surface : blended) {
      add_blended(*surface, picture_);
    }
  }

  /// surface_glass.frag says how these passes make a picture that no order changes.
  void add_glass(std::span<const Surface* const> glass, std::span<const Surface* const> blended) {
    add_resolve(Target::Behind, " TO_LIGHT");
    if (has_depths_) {
      add_hidden_layers(glass, blended);
    }
    for (const Surface* surface : glass) {
      Command& command = add_shaded(*surface, picture_);
      command.shader += has_depths_ ? " NEAREST LAYERS" : " NEAREST";
      command.attachments.push_back({"behind", {Target::Behind}});
      if (has_depths_) {
        command.attachments.emplace_back("solid_depth", solid_depth);
        command.shader += surface->material().roughness > 0.1F ? " FROSTED" : "";
      }
      command.blending = Blending::Replace;
      command.depth_write = true;
    }
  }

  void add_hidden_layers(std::span<const Surface* const> glass, std::span<const Surface* const> blended) {
    for (const Surface* surface : glass) {
      Command& command = add(*surface, Target::NearestGlass, "surface_depth LIT");
      command.blending = Blending::Replace;
      command.depth_write = true;
    }
    const auto add_behind = [&](const Surface& surface, const char* word, Blending blending) {
      Command& command = add_shaded(surface, Target::Behind);
      command.shader += word;
      command.blending = blending;
      command.depth_test = command.depth_write = false;
      command.faces = Faces::Both;
      command.attachments.insert(
          command.attachments.end(),
          {{"solid_depth", solid_depth}, {"glass_depth", glass_depth}, {"glass_normals", {Target::NearestGlass}}});
    };
    for (const Surface* surface : blended) {
      if (surface->draw.depth_test) {
        add_behind(*surface, " BEHIND_GLASS", Blending::Over);
      }
    }
    // A layer's shine is dimmed by those in front of it, whose order is not known. Doing the last 0.3 of the filtering
    // after it comes within a tenth of that for up to ten like layers.
    for (const auto& [word, blending] :
         {std::pair(" FILTER=0.7", Blending::Filter), std::pair(" SHINE", Blending::Over),
          std::pair(" FILTER=0.3", Blending::Filter)}) {
      for (const Surface* surface : glass) {
        add_behind(*surface, word, blending);
      }
    }
  }

  void add_pixel_art(std::span<const Surface> surfaces) {
    clear(Target::LowResolution);
    for (const Surface& surface : surfaces) {
      add_blended(surface, Target::LowResolution);
    }
    Command& command = add(full_screen_pass(picture_, "enlarge", Blending::Over));
    const stage::PixelLook& look = packet_.pixel_look;
    command.uniforms = {{"cells", QVector4D(lens_.viewport.x / 2, lens_.viewport.y / 2, lens_.pixel_size, 0)},
                        {"outline", to_qt(faded(look.outline_color, look.outline ? 1 : 0))}};
    command.attachments = {{"small_picture", {Target::LowResolution}}};
    add_palette(command);
  }

  /// Screens and sheets stay sharp in pixel art, since a capture must be shown exactly as it was taken.
  void add_hud_layer(std::span<Surface> layer) {
    const auto sharp = std::ranges::stable_partition(
        layer, [this](const Surface& surface) { return pixelated_ && surface.draw.eye_distance == 0; });
    if (sharp.size() < layer.size()) {
      add_pixel_art({layer.begin(), sharp.begin()});
    }
    const std::size_t first = commands_.list.size();
    for (const Surface& surface : sharp) {
      add_blended(surface, picture_);
    }
    if (!sharp.empty()) {
      commands_.list[first].clear_depth = true;
    }
  }

  const stage::FramePacket& packet_;
  const stage::Scenery& scenery_;
  Lens lens_;
  Environment environment_;
  bool full_, pixelated_;
  Target picture_, shadows_;
  bool has_shadows_ = false, has_filtered_shadows_ = false, has_depths_ = false;
  float nearest_ = 0, farthest_ = 0;
  vec2 world_scale_{1}; ///< The low-resolution picture reaches a little beyond the viewport.
  QMatrix4x4 to_shadow_;
  Commands commands_;
};

} // namespace

Commands build_commands(const stage::FramePacket& packet, Quality quality, const std::map<int, Picture>& captures,
                        std::optional<std::uint32_t> skipped_actor) {
  return CommandBuilder(packet, quality).run(captures, skipped_actor);
}

} // namespace kakera::render
