#pragma once

#include "core/parameter.hpp"

#include <kakera/frame.hpp>

// The parameters of what is not an effect: the preset as a whole, its anchors and its actors.
namespace kakera {

struct RootSettings {
  std::string title;
  std::string description;
  std::string main;
  int seed = 1;
  vec2 reference_resolution{1920, 1080};
  static Table table();

  /// Viewport pixels to a reference pixel. Short sides are compared, so that turning a phone changes no size.
  float hud_scale(vec2 viewport) const {
    return glm::min(viewport.x, viewport.y) / glm::min(reference_resolution.x, reference_resolution.y);
  }
};

enum class Corner { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

struct AnchorSettings {
  Corner corner = Corner::TopRight;
  vec2 offset{-260, 80};
  bool from_game = false;
  static Table table();

  vec2 pixel(vec2 viewport, const Insets& safe_area, float hud_scale) const;
};

struct ActorSettings {
  bool enabled = true;
  Color tint;
  Clock clock = Clock::Game;
  bool loop = false;
  static Table table();
};

struct PlaceSettings {
  std::string point;
  std::string parent;
  vec3 position{0};
  vec3 rotation{0};
  float scale = 1;
  static Table table();
};

struct CopySettings {
  int copies = 1;
  double stagger = 0;
  static Table table();
};

struct ModelSettings {
  std::string clip;
  float clip_speed = 1;
  bool clip_loop = true;
  static Table table();

  /// Seconds into a clip of that duration.
  double clip_time(double seconds, double duration) const;
};

/// How a sprite, a trail, a chip or a flash joins what is behind it.
enum class Mixing { Alpha, Additive };
inline Blend blend_of(Mixing mixing) { return mixing == Mixing::Alpha ? Blend::Alpha : Blend::Additive; }

struct SpriteSettings {
  std::string image;
  float size = 0.5F;
  Mixing blend = Mixing::Alpha;
  bool crisp = false;
  int frame_columns = 1;
  int frame_rows = 1;
  float frames_per_second = 16;
  static Table table();
};

enum class SheetPlace { World, Hud };

struct SheetSettings {
  std::string image;
  SheetPlace place = SheetPlace::World;
  float size = 1;
  std::string anchor;
  float hud_size = 400;
  bool over_hud = true;
  float fov = 40;
  int subdivisions = 48;
  static Table table();
};

struct ScreenSettings {
  std::string image;
  bool over_hud = true;
  float fov = 40;
  static Table table();
};

struct DebrisSettings {
  std::string source;
  bool all = false;
  int copies = 12;
  double stagger = 0.04;
  bool become_sprite = false;
  float change_time = 0.25F;
  static Table table();
};

/// Whether a surface of a model is drawn as glass. Effect leaves it to the model's glass_explode.
enum class SurfaceLook { Effect, Glass, Opaque };

/// One of a model's materials, as baked.
struct SurfaceSettings {
  SurfaceLook look = SurfaceLook::Effect;
  Shading shading = Shading::Lit;
  Blend blend = Blend::Opaque;
  Color color;
  Color emissive{0, 0, 0, 1};
  std::string texture;
  std::string normal_texture;
  std::string metal_roughness_texture;
  Wrap wrap = Wrap::Repeat;
  float metallic = 0;
  float roughness = 0.6F;
  float alpha_cutoff = 0;
  bool double_sided = false;
  bool crisp = false;
  static Table table();
};

} // namespace kakera
