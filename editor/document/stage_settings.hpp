#pragma once

#include "authoring/parameters.hpp"

#include <kakera/inputs.hpp>

// The parameters of the stage, which stands in for the game. A game never sees them.
namespace kakera::document {

enum class Capture { Image, Stage, StageAndHud };

struct ScreenStandIn {
  Capture capture = Capture::Image;
  std::string next_image;

  static constexpr auto declare() {
    using Settings = ScreenStandIn;
    return std::array{
        KAKERA_FIELD(capture, "Capture", "What breaks in the preview.")
            .of("image|stage|stage_and_hud")
            .under("Preview"),
        KAKERA_FIELD(next_image, "Next scene", "The picture shown after the scene swap. Without one, the stage shows.")
            .naming(Role::Image),
    };
  }
};

enum class Widget { Counter, Gauge, Slot, Card, None };

struct AnchorStandIn {
  Widget widget = Widget::Counter;
  Color color = rgba(0xFFC845FF);
  std::string icon;
  double count = 0;
  Keys offset_keys;

  static constexpr auto declare() {
    using Settings = AnchorStandIn;
    return std::array{
        KAKERA_FIELD(widget, "Widget", "What stands in for the game's HUD.")
            .of("counter|gauge|slot|card|none")
            .under("Preview"),
        KAKERA_FIELD(color, "Colour", "The widget's colour.").when("widget!=none"),
        KAKERA_FIELD(icon, "Icon", "Replaces the widget's own icon.").naming(Role::Image).when("widget!=none"),
        KAKERA_FIELD(count, "Starts at", "The counter's first number.").within(-1e9, 1e9).when("widget=counter"),
        KAKERA_FIELD(offset_keys, "Offset keys", "Move it, as a game's HUD might."),
    };
  }
};

enum class Sky { Dusk, Day, Night, Studio };
enum class Palette { None, Handheld, Retro16, Warm32 };

struct StageSettings {
  vec3 camera_position{2.2F, 1.7F, 4.2F};
  Keys camera_position_keys;
  vec3 look_at{0, 0.6F, 0};
  Keys look_at_keys;
  float fov_y = 40;
  float ortho_height = 0;
  vec2 viewport{1920, 1080};

  Sky sky = Sky::Dusk;
  std::string environment;
  float environment_turn = 0;
  float exposure = 0;
  float sun_heading = -42;
  float sun_height = 48;
  float sun_strength = 1;
  bool floor = true;
  bool grid = true;
  float floor_height = 0;
  std::string backdrop;
  std::string hud_picture;
  std::string hud_picture_narrow, hud_picture_wide, hud_picture_upright;
  double pause_start = 0.5;
  double pause_duration = 0;

  bool pixel_art = false;
  bool flat = false;
  int pixel_rows = 180;
  bool outline = true;
  Color outline_color = rgba(0x1A1423FF);
  int light_bands = 3;
  Palette palette = Palette::None;

  bool is_flat() const { return flat && pixel_art; }
  /// The metres that one pixel of a flat stage covers.
  float flat_pixel() const { return (ortho_height > 0 ? ortho_height : 4) / static_cast<float>(pixel_rows); }
  std::optional<Plane> floor_plane() const { return floor ? std::optional(Plane{{0, floor_height, 0}}) : std::nullopt; }

  static constexpr auto declare() {
    using Settings = StageSettings;
    return std::array{
        KAKERA_FIELD(camera_position, "Position", "Where the game's camera stands.")
            .in(Unit::Metres)
            .under("Game camera"),
        KAKERA_FIELD(camera_position_keys, "Position keys", "Move the camera."),
        KAKERA_FIELD(look_at, "Looks at", "The middle of its picture.").in(Unit::Metres),
        KAKERA_FIELD(look_at_keys, "Look keys", "Turn the camera."),
        KAKERA_FIELD(fov_y, "Field of view", "The angle from the top of the picture to the bottom.")
            .in(Unit::Degrees)
            .within(1, 170)
            .usually(10, 100)
            .when("ortho_height=0"),
        KAKERA_FIELD(ortho_height, "Orthographic height", "Above 0, there is no perspective.")
            .in(Unit::Metres)
            .up_to(20),
        KAKERA_FIELD(viewport, "Viewport", "The size of the game's picture.").in(Unit::Pixels).within(1, 16384).rare(),

        KAKERA_FIELD(sky, "Sky", "It lights the stage, and colours the sun and the floor.")
            .of("dusk|day|night|studio")
            .under("Light"),
        KAKERA_FIELD(environment, "Own sky",
                     "A panorama, such as an .hdr file, that is seen and lights the stage in place of the sky.")
            .naming(Role::Image),
        KAKERA_FIELD(environment_turn, "Turn own sky", "Turns the panorama about the vertical.")
            .in(Unit::Degrees)
            .usually(-180, 180)
            .when("environment!="),
        KAKERA_FIELD(exposure, "Exposure", "In stops: each doubles all the light.").within(-20, 20).usually(-3, 3),
        KAKERA_FIELD(sun_heading, "Sun heading", "0 shines from +Z, and 90 from +X.")
            .in(Unit::Degrees)
            .usually(-180, 180),
        KAKERA_FIELD(sun_height, "Sun height", "Its angle above the horizon.")
            .in(Unit::Degrees)
            .within(2, 90)
            .usually(2, 90),
        KAKERA_FIELD(sun_strength, "Sun strength", "The sun casts the shadows. 0 leaves only the sky's light.")
            .in(Unit::Factor)
            .within(0, 100)
            .usually(0, 3),

        KAKERA_FIELD(floor, "Floor", "Without a floor, shards keep falling.").under("Scenery"),
        KAKERA_FIELD(grid, "Grid", "Lines on the floor.").when("floor=true"),
        KAKERA_FIELD(floor_height, "Floor height", "Where shards land.")
            .in(Unit::Metres)
            .usually(-2, 2)
            .when("floor=true"),
        KAKERA_FIELD(backdrop, "Backdrop", "A screenshot of your game, behind everything.").naming(Role::Image),
        KAKERA_FIELD(hud_picture, "HUD picture", "Your game's HUD, in place of the stand-in. Counters show over it.")
            .naming(Role::Image),
        KAKERA_FIELD(hud_picture_narrow, "HUD at 4:3", "It is used when its shape is nearest the screen's.")
            .naming(Role::Image)
            .rare(),
        KAKERA_FIELD(hud_picture_wide, "HUD at 21:9", "It is used when its shape is nearest the screen's.")
            .naming(Role::Image)
            .rare(),
        KAKERA_FIELD(hud_picture_upright, "HUD on a phone", "It is used when its shape is nearest the screen's.")
            .naming(Role::Image)
            .rare(),

        KAKERA_FIELD(pause_duration, "Pause for",
                     "It stands for the game's own pause. To stop the game, add a hit-stop.")
            .seconds(3)
            .under("Game time"),
        KAKERA_FIELD(pause_start, "Pause at", "When game time stops.").seconds(5).when("pause_duration!=0"),

        KAKERA_FIELD(pixel_art, "Low resolution", "Draw the world small and enlarge it crisply.").under("Pixel art"),
        KAKERA_FIELD(pixel_rows, "Rows", "180 gives 320 x 180 at 16:9.")
            .in(Unit::Pixels)
            .within(16, 2160)
            .usually(64, 360)
            .when("pixel_art=true"),
        KAKERA_FIELD(
            flat, "Flat 2D",
            "The camera looks straight on, and the floor is a line. A dropped sprite is shown pixel for pixel.")
            .when("pixel_art=true"),
        KAKERA_FIELD(outline, "Outline", "One pixel around each thing.").when("pixel_art=true"),
        KAKERA_FIELD(outline_color, "Outline colour", "A dark colour usually works best.")
            .when("pixel_art=true&outline=true"),
        KAKERA_FIELD(light_bands, "Light bands", "Steps of shading. 0 is smooth.")
            .within(0, 16)
            .usually(0, 8)
            .when("pixel_art=true"),
        KAKERA_FIELD(palette, "Palette", "Limits the colours.")
            .of("none|handheld|retro16|warm32")
            .when("pixel_art=true"),
    };
  }
};

struct PointSettings {
  vec3 position{0};
  Keys position_keys;
  vec3 rotation{0};

  static constexpr auto declare() {
    using Settings = PointSettings;
    return std::array{
        KAKERA_FIELD(position, "Position", "In a game, the game gives it.").in(Unit::Metres).under("Point"),
        KAKERA_FIELD(position_keys, "Position keys", "Move it, as a game might."),
        KAKERA_FIELD(rotation, "Rotation", "Pitch about X, yaw about Y and roll about Z.").in(Unit::Degrees),
    };
  }
};

struct PropSettings {
  std::string model;
  vec3 position{1, 0.25F, 0};
  vec3 rotation{0};
  vec3 size{0.5F};
  Color color = rgba(0x8A90A0FF);
  bool obstacle = true;

  Pose pose() const { return plain(Transform{position, from_angles(rotation), size}); }

  static constexpr auto declare() {
    using Settings = PropSettings;
    return std::array{
        KAKERA_FIELD(model, "Model", "Without a model, the prop is a box.").naming(Role::Model).under("Prop"),
        KAKERA_FIELD(position, "Position", "Where a box's centre or a model's origin is.").in(Unit::Metres),
        KAKERA_FIELD(rotation, "Rotation", "Pitch about X, yaw about Y and roll about Z.").in(Unit::Degrees),
        KAKERA_FIELD(size, "Size", "A box's sides. For a model, its scale.").in(Unit::Metres).within(1e-5, 1e6),
        KAKERA_FIELD(color, "Colour", "A box's colour.").when("model="),
        KAKERA_FIELD(obstacle, "Obstacle", "Baked shards bounce off it."),
    };
  }
};

} // namespace kakera::document
