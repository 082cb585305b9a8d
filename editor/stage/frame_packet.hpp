#pragma once

#include "document/settings.hpp"
#include "importer/model.hpp"

#include <kakera/frame.hpp>

namespace kakera::stage {

using document::Palette;
using document::Sky;
using document::Widget;

/// A box or a model that stands on the stage.
struct Prop {
  Pose pose;
  Color color;
  std::shared_ptr<const importer::Model> model; ///< It is null for a unit cube about its centre.
};

/// What lights the stage. document::StageSettings says what each value means.
struct Lighting {
  Sky sky = Sky::Dusk;
  std::shared_ptr<const importer::Image> environment;
  float environment_turn = 0;
  float exposure = 0;
  Vec3 to_sun{0, 1, 0}; ///< It has length 1.
  float sun_strength = 1;
};

struct Scenery {
  Lighting lighting;
  std::shared_ptr<const importer::Image> backdrop; ///< It fills the picture in place of sky and floor.
  bool floor = true;
  bool grid = true;
  float floor_height = 0;
  Vec3 focus;       ///< The middle of the action.
  float radius = 3; ///< The radius of the action, in metres. Shadows, the grid and the depth range follow it.
  std::vector<Prop> props;
  bool covered = false; ///< The game has left this stage for the backdrop, so nothing in the world is drawn.
};

/// A piece of the stand-in HUD. Its icon or slot, where flights land, is centred on the anchor.
struct HudWidget {
  std::string name;
  Widget widget = Widget::Counter;
  Vec2 pixel;
  Color color;
  std::shared_ptr<const importer::Image> icon; ///< When it is null, the widget draws its own.
  double value = 0;                            ///< A counter's number.
  float fill = 0;                              ///< How full a gauge is, from 0 to 1. Above 0 a slot is lit.
  float scale = 1;                             ///< It is above 1 while it pulses.
};

struct Hud {
  bool shown = true;
  float scale = 1; ///< How many viewport pixels make one pixel of a 1920 x 1080 design.
  Insets safe_area;
  std::vector<HudWidget> widgets;
  std::shared_ptr<const importer::Image>
      picture; ///< It is stretched over the viewport in place of the widgets, but for counters.
};

/// The world is drawn at the viewport's size over View::pixel_size, and enlarged without smoothing.
struct PixelLook {
  bool on = false;
  bool outline = false;
  Color outline_color{0, 0, 0, 1};
  int light_bands = 0; ///< 0 is smooth.
  Palette palette = Palette::None;
};

struct FramePacket;

/// A texture slot that shows the stage as it was at another moment.
struct Capture {
  int slot = no_texture;
  const FramePacket* packet = nullptr; ///< Draw it without the screen actor `actor`.
  std::uint32_t actor = 0;
  std::uint64_t revision = 0; ///< It stays the same for as long as that picture is.
};

/// All that one picture shows. What it points to belongs to whoever made it.
struct FramePacket {
  View view; ///< Its viewport is the picture's size.
  std::span<const Draw> draws;
  std::span<const std::shared_ptr<const importer::Image>> textures; ///< These are by slot. Null draws as white.
  std::span<const std::shared_ptr<const importer::Model>> models;   ///< These are by actor. Null draws nothing.
  std::vector<Capture> captures;
  Scenery scenery;
  Hud hud;
  PixelLook pixel_look;
  const FramePacket* smooth = nullptr; ///< When it is set, the picture is split and its right half shows this.
  bool transparent = false;            ///< The draws are rendered alone, over a transparent background.
};

} // namespace kakera::stage
