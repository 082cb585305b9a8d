#include "effects/settings.hpp"

#include "core/limits.hpp"

namespace kakera {

Table RootSettings::table() {
  using Settings = RootSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(title, "Title", "The effect's name in the gallery.").under("Scene").fixed(),
      KAKERA_FIELD(description, "Description", "One sentence for the gallery.").fixed(),
      KAKERA_FIELD(seed, "Seed", "Picks all that is random. The same seed always plays the same.").within(0, 2e9),
      KAKERA_FIELD(reference_resolution, "HUD design size", "Sizes and offsets on the HUD are pixels of this size.")
          .in("px")
          .within(16, 16384),
      KAKERA_FIELD(main, "Main effect", "The effect that the scene is about, as actor.effect.").fixed().rare(),
  };
  return table_for<Settings>(parameters);
}

Table AnchorSettings::table() {
  using Settings = AnchorSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(corner, "Corner", "The corner or edge of the safe area that it keeps to.")
          .of("top_left|top|top_right|left|center|right|bottom_left|bottom|bottom_right")
          .under("Anchor"),
      KAKERA_FIELD(offset, "Offset", "From that corner, to the right and down.").in("px"),
      KAKERA_FIELD(from_game, "Game must place it", "Report a problem when the game does not say where it is."),
  };
  return table_for<Settings>(parameters);
}

vec2 AnchorSettings::pixel(vec2 viewport, const Insets& safe_area, float hud_scale) const {
  const int index = static_cast<int>(corner);
  const vec2 share = vec2(glm::ivec2(index % 3, index / 3)) / 2.0F;
  return glm::mix(vec2(safe_area.left, safe_area.top), viewport - vec2(safe_area.right, safe_area.bottom), share) +
         offset * hud_scale;
}

Table ActorSettings::table() {
  using Settings = ActorSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(enabled, "Shown", "A hidden actor draws nothing and sends no events.").under("Playback").fixed(),
      KAKERA_FIELD(tint, "Tint", "Multiplies its colour and opacity."),
      KAKERA_FIELD(clock, "Clock", "Unscaled time runs on while the game is paused or slowed.")
          .of("game|unscaled")
          .fixed(),
      KAKERA_FIELD(loop, "Loop", "Start again when its last effect ends."),
  };
  return table_for<Settings>(parameters);
}

Table PlaceSettings::table() {
  using Settings = PlaceSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(point, "Point", "The place in the game's world that it stands at.")
          .naming(Role::Point)
          .when("parent=")
          .under("Place"),
      KAKERA_FIELD(parent, "Parent", "Another actor that it is attached to.").naming(Role::Actor).rare(),
      KAKERA_FIELD(position, "Position", "From its point or parent.").in("m"),
      KAKERA_FIELD(rotation, "Rotation", "Pitch about X, yaw about Y and roll about Z.").in("°"),
      KAKERA_FIELD(scale, "Scale", "Multiplies its size.").in("×").within(1e-4, 1e4).usually(0.1F, 4),
  };
  return table_for<Settings>(parameters);
}

Table CopySettings::table() {
  using Settings = CopySettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(copies, "Copies", "How many of it play. An actor that breaks has one.")
          .within(1, limits::copies)
          .usually(1, 100)
          .under("Copies"),
      KAKERA_FIELD(stagger, "Stagger", "How long each copy starts after the last.").seconds(0.2F).when("copies!=1"),
  };
  return table_for<Settings>(parameters);
}

Table ModelSettings::table() {
  using Settings = ModelSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(clip, "Clip", "The model's animation to play.").naming(Role::Clip).under("Animation"),
      KAKERA_FIELD(clip_speed, "Speed", "1 is as it was made.").in("×").up_to(3).when("clip!=").fixed(),
      KAKERA_FIELD(clip_loop, "Repeat", "Otherwise it holds its last pose.").when("clip!=").fixed(),
  };
  return table_for<Settings>(parameters);
}

double ModelSettings::clip_time(double seconds, double duration) const {
  const double time = glm::max(seconds, 0.0) * clip_speed;
  return clip_loop && duration > 0 ? std::fmod(time, duration) : glm::min(time, duration);
}

Table SpriteSettings::table() {
  using Settings = SpriteSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(image, "Picture", "A PNG, JPEG or WebP.").naming(Role::Image).under("Sprite"),
      KAKERA_FIELD(size, "Height", "Its width follows from the picture.").in("m").up_to(3),
      KAKERA_FIELD(blend, "Blend", "Additive glows.").of("alpha|additive"),
      KAKERA_FIELD(crisp, "Crisp pixels", "Do not smooth the picture, for pixel art.").rare(),
      KAKERA_FIELD(frame_columns, "Flipbook columns", "Frames across the picture.").within(1, 256).usually(1, 8).rare(),
      KAKERA_FIELD(frame_rows, "Flipbook rows", "Frames down the picture.").within(1, 256).usually(1, 8).rare(),
      KAKERA_FIELD(frames_per_second, "Flipbook speed", "How fast frames change.").in("fps").up_to(60).rare(),
  };
  return table_for<Settings>(parameters);
}

Table SheetSettings::table() {
  using Settings = SheetSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(image, "Picture", "A PNG, JPEG or WebP.").naming(Role::Image).under("Sheet"),
      KAKERA_FIELD(place, "Placed in", "The 3D world, or the HUD.").of("world|hud").fixed(),
      KAKERA_FIELD(size, "Height", "Its width follows from the picture.").in("m").up_to(5).when("place=world"),
      KAKERA_FIELD(anchor, "Anchor", "Where its centre is. None is the middle of the screen.")
          .naming(Role::Anchor)
          .when("place=hud"),
      KAKERA_FIELD(hud_size, "Height", "Its width follows from the picture.").in("px").up_to(1080).when("place=hud"),
      KAKERA_FIELD(over_hud, "Over the HUD", "Otherwise the game's HUD covers it.").when("place=hud"),
      KAKERA_FIELD(fov, "Perspective", "The field of view of its own camera.")
          .in("°")
          .within(1, 150)
          .usually(10, 90)
          .when("place=hud"),
      KAKERA_FIELD(subdivisions, "Subdivisions", "Squares along each side, for a bulge.")
          .within(1, 128)
          .usually(1, 128)
          .rare(),
  };
  return table_for<Settings>(parameters);
}

Table ScreenSettings::table() {
  using Settings = ScreenSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(image, "Picture", "Stands in for the game's capture of its screen.")
          .naming(Role::Image)
          .under("Screen"),
      KAKERA_FIELD(over_hud, "Over the HUD", "Otherwise the game's HUD covers it."),
      KAKERA_FIELD(fov, "Perspective", "The field of view of its own camera.").in("°").within(1, 150).usually(10, 90),
  };
  return table_for<Settings>(parameters);
}

Table DebrisSettings::table() {
  using Settings = DebrisSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(source, "Shards of", "The model that breaks.").naming(Role::Actor).under("Debris"),
      KAKERA_FIELD(all, "Take all", "Every shard that moves.").fixed(),
      KAKERA_FIELD(copies, "Shards", "How many to take, largest first.")
          .within(1, limits::shards)
          .usually(1, 100)
          .when("all=false"),
      KAKERA_FIELD(stagger, "Stagger", "How long each leaves after the last.").seconds(0.2F),
      KAKERA_FIELD(become_sprite, "Turn into sprite", "Each shard turns into the picture below as it leaves.").fixed(),
      KAKERA_FIELD(change_time, "Change takes", "How long the turning takes.").seconds(1).when("become_sprite=true"),
  };
  return table_for<Settings>(parameters);
}

Table SurfaceSettings::table() {
  using Settings = SurfaceSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(look, "Look", "Whether it is drawn as glass.").of("effect|glass|opaque"),
      KAKERA_FIELD(shading, "Shading", "As the model has it.").of("unlit|lit"),
      KAKERA_FIELD(blend, "Blend", "As the model has it.").of("opaque|alpha|additive"),
      KAKERA_FIELD(color, "Colour", "Multiplies the texture."),
      KAKERA_FIELD(emissive, "Glow", "Light of its own."),
      KAKERA_FIELD(texture, "Texture", "Base colour.").naming(Role::Image),
      KAKERA_FIELD(normal_texture, "Normal map", "As in glTF.").naming(Role::Image),
      KAKERA_FIELD(metal_roughness_texture, "Metal and roughness map", "As in glTF.").naming(Role::Image),
      KAKERA_FIELD(wrap, "Wrap", "Beyond the texture's edge.").of("repeat|mirror|clamp"),
      KAKERA_FIELD(metallic, "Metallic", "As in glTF.").share(),
      KAKERA_FIELD(roughness, "Roughness", "As in glTF.").share(),
      KAKERA_FIELD(alpha_cutoff, "Alpha cut-off", "Pixels below this are not drawn.").share(),
      KAKERA_FIELD(double_sided, "Double sided", "Back faces are drawn."),
      KAKERA_FIELD(crisp, "Crisp", "The texture is not smoothed."),
  };
  return table_for<Settings>(parameters);
}

} // namespace kakera
