#pragma once

#include "schema/declaration.hpp"

#include <kakera/frame.hpp>

namespace kakera {

struct ModelSettings {
  std::string clip;
  float clip_speed = 1;
  bool clip_loop = true;
  double clip_start = 0;
  double clip_offset = 0;
  bool clip_freezes = false;
  double clip_length = 1;

  static constexpr auto declare() {
    using Settings = ModelSettings;
    return std::array{
        KAKERA_FIELD(clip, "Clip", "The model's animation to play.").naming(Role::Clip).under("Animation"),
        KAKERA_FIELD(clip_speed, "Speed", "1 is as it was made.").in(Unit::Factor).up_to(3).when("clip!=").fixed(),
        KAKERA_FIELD(clip_loop, "Repeat", "Otherwise it holds its last pose.").when("clip!=").fixed(),
        KAKERA_FIELD(clip_start, "Starts at", "Until then it holds its first pose.").seconds(3).when("clip!=").fixed(),
        KAKERA_FIELD(clip_offset, "Offset", "How far into the clip it starts.").seconds(3).when("clip!=").fixed(),
        KAKERA_FIELD(clip_freezes, "Freeze", "It stops in mid-move, and holds that pose.").when("clip!=").fixed(),
        KAKERA_FIELD(clip_length, "Freeze after", "How long it plays first.")
            .seconds(3)
            .when("clip!=&clip_freezes=true")
            .fixed(),
    };
  }

  /// Seconds into a clip of that duration.
  double clip_time(double seconds, double duration) const;
};

inline double ModelSettings::clip_time(double seconds, double duration) const {
  const double time =
      clip_offset + glm::clamp(seconds - clip_start, 0.0, clip_freezes ? clip_length : HUGE_VAL) * clip_speed;
  return clip_loop && duration > 0 ? std::fmod(time, duration) : glm::min(time, duration);
}

/// How a sprite, a trail, a chip or a flash blends with what is behind it.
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

  static constexpr auto declare() {
    using Settings = SpriteSettings;
    return std::array{
        KAKERA_FIELD(image, "Picture", "A PNG, JPEG or WebP.").naming(Role::Image).under("Sprite"),
        KAKERA_FIELD(size, "Height", "Its width follows from the picture.").in(Unit::Metres).up_to(3),
        KAKERA_FIELD(blend, "Blend", "Additive glows.").of("alpha|additive"),
        KAKERA_FIELD(crisp, "Crisp pixels", "Do not smooth the picture, for pixel art."),
        KAKERA_FIELD(frame_columns, "Flipbook columns", "Frames across the picture.")
            .within(1, 256)
            .usually(1, 8)
            .rare(),
        KAKERA_FIELD(frame_rows, "Flipbook rows", "Frames down the picture.").within(1, 256).usually(1, 8).rare(),
        KAKERA_FIELD(frames_per_second, "Flipbook speed", "How fast frames change.")
            .in(Unit::FramesPerSecond)
            .up_to(60)
            .rare(),
    };
  }

  /// The column and the row of the flipbook's frame that a copy shows at a time of its own.
  glm::ivec2 frame_at(double seconds, std::uint32_t copy) const {
    const double frames = std::floor(glm::max(seconds, 0.0) * frames_per_second + 1e-6) + 3.0 * copy;
    const auto frame = static_cast<int>(std::fmod(frames, frame_columns * frame_rows));
    return {frame % frame_columns, frame / frame_columns};
  }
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
  bool crisp = false;

  static constexpr auto declare() {
    using Settings = SheetSettings;
    return std::array{
        KAKERA_FIELD(image, "Picture", "A PNG, JPEG or WebP.").naming(Role::Image).under("Sheet"),
        KAKERA_FIELD(place, "Placed in", "The 3D world, or the HUD.").of("world|hud").fixed(),
        KAKERA_FIELD(size, "Height", "Its width follows from the picture.")
            .in(Unit::Metres)
            .up_to(5)
            .when("place=world"),
        KAKERA_FIELD(anchor, "Anchor", "Where its centre is. None is the middle of the screen.")
            .naming(Role::Anchor)
            .when("place=hud"),
        KAKERA_FIELD(hud_size, "Height", "Its width follows from the picture.")
            .in(Unit::Pixels)
            .up_to(1080)
            .when("place=hud"),
        KAKERA_FIELD(over_hud, "Over the HUD", "Otherwise the game's HUD covers it.").when("place=hud"),
        KAKERA_FIELD(fov, "Perspective", "The field of view of its own camera.")
            .in(Unit::Degrees)
            .within(1, 150)
            .usually(10, 90)
            .when("place=hud"),
        KAKERA_FIELD(crisp, "Crisp pixels", "Do not smooth the picture, for pixel art."),
        KAKERA_FIELD(subdivisions, "Subdivisions", "Squares along each side, for a bulge.")
            .within(1, 128)
            .usually(1, 128)
            .rare(),
    };
  }
};

struct ScreenSettings {
  std::string image;
  bool over_hud = true;
  float fov = 40;

  static constexpr auto declare() {
    using Settings = ScreenSettings;
    return std::array{
        KAKERA_FIELD(image, "Picture", "Stands in for the game's capture of its screen.")
            .naming(Role::Image)
            .under("Screen"),
        KAKERA_FIELD(over_hud, "Over the HUD", "Otherwise the game's HUD covers it."),
        KAKERA_FIELD(fov, "Perspective", "The field of view of its own camera.")
            .in(Unit::Degrees)
            .within(1, 150)
            .usually(10, 90),
    };
  }
};

} // namespace kakera
