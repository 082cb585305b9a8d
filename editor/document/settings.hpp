#pragma once

#include "core/parameter.hpp"

// The parameters that only the editor reads: what a bake needs, and the stage. A game never sees them.
namespace kakera::document {

enum class UpAxis { File, Y, Z, X };
enum class Pivot { File, Base, Center };

struct ModelFile {
  std::string model;
  float import_scale = 1;
  UpAxis up_axis = UpAxis::File;
  Pivot pivot = Pivot::File;
  std::string texture_folder;
  static Table table();
};

enum class MaterialLook { Effect, Glass, Opaque };

/// Named after one of the model's materials.
struct MaterialSettings {
  MaterialLook look = MaterialLook::Effect;
  Color color;
  std::string texture;
  static Table table();
};

/// Named after one of the model's parts.
struct PartSettings {
  bool unbroken = false;
  static Table table();
};

enum class CutMode { Auto, Solid, Shell, Pyramids };
enum class CutPattern { Even, Impact, Radial, Splinters };
enum class Crumbs { Merge, Drop, Keep };

struct CutSettings {
  CutMode mode = CutMode::Auto;
  int shards = 80;
  CutPattern pattern = CutPattern::Impact;
  float focus = 0.45F;
  vec3 grain{0};
  float stretch = 5;
  float thickness = 0;
  float depth = 0.3F;
  bool stay_inside = true;
  Crumbs crumbs = Crumbs::Merge;
  float crumb_size = 0.04F;
  static Table table();
};

struct PhysicsSettings {
  bool collide = true;
  float drag = 0.05F;
  static Table table();
};

enum class CrackPattern { Grid, Voronoi, Web };

struct CrackSettings {
  CrackPattern pattern = CrackPattern::Grid;
  int columns = 12;
  int rows = 7;
  int spokes = 14;
  int rings = 6;
  float irregularity = 1;
  Points more_impacts;
  Points points;
  static Table table();
};

enum class Capture { Image, Stage, StageAndHud };

struct ScreenStandIn {
  Capture capture = Capture::Image;
  std::string next_image;
  static Table table();
};

enum class Widget { Counter, Gauge, Slot, Card, None };

struct AnchorStandIn {
  Widget widget = Widget::Counter;
  Color color = rgba(0xFFC845FF);
  std::string icon;
  double count = 0;
  Keys offset_keys;
  static Table table();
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
  bool floor = true;
  bool grid = true;
  float floor_height = 0;
  std::string backdrop;
  std::string hud_picture;
  double pause_start = 0.5;
  double pause_duration = 0;

  bool pixel_art = false;
  int pixel_rows = 180;
  bool outline = true;
  Color outline_color = rgba(0x1A1423FF);
  int light_bands = 3;
  Palette palette = Palette::None;
  static Table table();
};

struct PointSettings {
  vec3 position{0};
  Keys position_keys;
  vec3 rotation{0};
  static Table table();
};

struct PropSettings {
  std::string model;
  vec3 position{1, 0.25F, 0};
  vec3 rotation{0};
  vec3 size{0.5F};
  Color color = rgba(0x8A90A0FF);
  bool obstacle = true;
  static Table table();
};

} // namespace kakera::document
