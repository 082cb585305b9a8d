#include "document/settings.hpp"

namespace kakera::document {

Table ModelFile::table() {
  using Settings = ModelFile;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(model, "File", "glTF, GLB, FBX, OBJ, Collada, STL or PLY.").naming(Role::Model).under("Model"),
      KAKERA_FIELD(import_scale, "Import scale", "On top of the file's own unit.")
          .in("×")
          .within(1e-6, 1e6)
          .usually(0.01F, 4),
      KAKERA_FIELD(up_axis, "Up axis", "For a model that lies on its back or its side.").of("file|y|z|x"),
      KAKERA_FIELD(pivot, "Pivot", "The spot that stands at its point, and that it turns about.")
          .of("file|base|center"),
      KAKERA_FIELD(texture_folder, "Texture folder", "Where to look for missing textures.").naming(Role::Folder).rare(),
  };
  return table_for<Settings>(parameters);
}

Table MaterialSettings::table() {
  using Settings = MaterialSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(look, "Look", "Effect follows the glass explode's look.")
          .of("effect|glass|opaque")
          .under("Material"),
      KAKERA_FIELD(color, "Colour", "Multiplies its own."),
      KAKERA_FIELD(texture, "Texture", "In place of its own.").naming(Role::Image),
  };
  return table_for<Settings>(parameters);
}

Table PartSettings::table() {
  using Settings = PartSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(unbroken, "Leave unbroken", "It stays in place, as a window's frame does.").under("Part"),
  };
  return table_for<Settings>(parameters);
}

Table CutSettings::table() {
  using Settings = CutSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(mode, "Mode", "Solid cuts the volume. Shell gives the surface a wall. Auto picks, part by part.")
          .of("auto|solid|shell|pyramids")
          .under("Shards"),
      KAKERA_FIELD(shards, "Shards", "About how many. Separate parts make more.").within(1, 20000).usually(1, 500),
      KAKERA_FIELD(pattern, "Pattern", "Radial suits panes, and splinters wood.")
          .of("even|impact|radial|splinters")
          .when("mode!=pyramids"),
      KAKERA_FIELD(focus, "Focus", "How tightly shards crowd around the impact.")
          .share()
          .when("mode!=pyramids&pattern=impact|radial"),
      KAKERA_FIELD(grain, "Grain", "The splinters' axis. Zero takes the model's longest.")
          .when("mode!=pyramids&pattern=splinters"),
      KAKERA_FIELD(stretch, "Splinter length", "Times its width.")
          .in("×")
          .within(1, 50)
          .usually(1, 12)
          .when("mode!=pyramids&pattern=splinters"),
      KAKERA_FIELD(thickness, "Wall thickness", "Where the model has no inside. 0 picks one from its size.")
          .in("m")
          .up_to(0.1F),
      KAKERA_FIELD(depth, "Depth", "Of a pyramid, as a share of the model's mean side.")
          .within(0, 10)
          .usually(0, 1)
          .when("mode=pyramids"),
      KAKERA_FIELD(stay_inside, "Stay inside", "An apex stops at the opposite surface.").when("mode=pyramids"),
      KAKERA_FIELD(crumbs, "Crumbs", "What becomes of dust-sized shards.")
          .of("merge|drop|keep")
          .when("mode!=pyramids")
          .rare(),
      KAKERA_FIELD(crumb_size, "Crumb size", "A share of the mean shard's volume.")
          .share()
          .when("mode!=pyramids&crumbs!=keep")
          .rare(),
  };
  return table_for<Settings>(parameters);
}

Table PhysicsSettings::table() {
  using Settings = PhysicsSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(collide, "Shards collide", "They hit each other and pile up. It takes longer to bake.")
          .when("motion!=ballistic")
          .under("Simulation"),
      KAKERA_FIELD(drag, "Drag", "How much the air slows them.")
          .in("/s")
          .within(0, 100)
          .usually(0, 3)
          .when("motion!=ballistic"),
  };
  return table_for<Settings>(parameters);
}

Table CrackSettings::table() {
  using Settings = CrackSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(pattern, "Pattern", "Triangles, cells, or a web around the impact.")
          .of("grid|voronoi|web")
          .under("Pattern"),
      KAKERA_FIELD(columns, "Columns", "Of a 16:9 picture.").within(1, 100).usually(1, 40).when("pattern!=web"),
      KAKERA_FIELD(rows, "Rows", "Of a 16:9 picture.").within(1, 100).usually(1, 25).when("pattern!=web"),
      KAKERA_FIELD(spokes, "Spokes", "Cracks that run out from the impact.")
          .within(3, 100)
          .usually(3, 40)
          .when("pattern=web"),
      KAKERA_FIELD(rings, "Rings", "Cracks that run around it.").within(0, 50).usually(0, 15).when("pattern=web"),
      KAKERA_FIELD(irregularity, "Irregularity", "0 is evenly spaced.").share(),
      KAKERA_FIELD(more_impacts, "More impacts", "Each gets a web of its own.").within(-10, 10).when("pattern=web"),
      KAKERA_FIELD(points, "Points", "Your own, in place of the generated ones.").within(-10, 10),
  };
  return table_for<Settings>(parameters);
}

Table ScreenStandIn::table() {
  using Settings = ScreenStandIn;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(capture, "Capture", "What breaks in the preview.").of("image|stage|stage_and_hud").under("Preview"),
      KAKERA_FIELD(next_image, "Next scene", "Shows once the scene is swapped. None is the stage.").naming(Role::Image),
  };
  return table_for<Settings>(parameters);
}

Table AnchorStandIn::table() {
  using Settings = AnchorStandIn;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(widget, "Widget", "What stands in for the game's HUD.")
          .of("counter|gauge|slot|card|none")
          .under("Preview"),
      KAKERA_FIELD(color, "Colour", "Of the widget.").when("widget!=none"),
      KAKERA_FIELD(icon, "Icon", "In place of the widget's own.").naming(Role::Image).when("widget!=none"),
      KAKERA_FIELD(count, "Starts at", "The counter's first number.").within(-1e9, 1e9).when("widget=counter"),
      KAKERA_FIELD(offset_keys, "Offset keys", "Move it, as a game's HUD might."),
  };
  return table_for<Settings>(parameters);
}

Table StageSettings::table() {
  using Settings = StageSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(camera_position, "Position", "Of the game's camera.").in("m").under("Game camera"),
      KAKERA_FIELD(camera_position_keys, "Position keys", "Move the camera."),
      KAKERA_FIELD(look_at, "Looks at", "The middle of its picture.").in("m"),
      KAKERA_FIELD(look_at_keys, "Look keys", "Turn the camera."),
      KAKERA_FIELD(fov_y, "Field of view", "From top to bottom.")
          .in("°")
          .within(1, 170)
          .usually(10, 100)
          .when("ortho_height=0"),
      KAKERA_FIELD(ortho_height, "Orthographic height", "Above 0, there is no perspective.").in("m").up_to(20),
      KAKERA_FIELD(viewport, "Viewport", "The game's picture.").in("px").within(1, 16384).rare(),

      KAKERA_FIELD(sky, "Sky", "It also colours the light.").of("dusk|day|night|studio").under("Scenery"),
      KAKERA_FIELD(floor, "Floor", "Without one, shards fall on."),
      KAKERA_FIELD(grid, "Grid", "Lines on the floor.").when("floor=true"),
      KAKERA_FIELD(floor_height, "Floor height", "Where shards land.").in("m").usually(-2, 2).when("floor=true"),
      KAKERA_FIELD(backdrop, "Backdrop", "A screenshot of your game, behind everything.").naming(Role::Image),
      KAKERA_FIELD(hud_picture, "HUD picture", "Your game's HUD, in place of the stand-in.").naming(Role::Image),

      KAKERA_FIELD(pause_duration, "Pause for", "Game time stops, and unscaled time runs on.")
          .seconds(3)
          .under("Game time"),
      KAKERA_FIELD(pause_start, "Pause at", "When game time stops.").seconds(5).when("pause_duration!=0"),

      KAKERA_FIELD(pixel_art, "Low resolution", "Draw the world small and enlarge it crisply.").under("Pixel art"),
      KAKERA_FIELD(pixel_rows, "Rows", "180 gives 320 x 180 at 16:9.")
          .in("px")
          .within(16, 2160)
          .usually(64, 360)
          .when("pixel_art=true"),
      KAKERA_FIELD(outline, "Outline", "One pixel around each thing.").when("pixel_art=true"),
      KAKERA_FIELD(outline_color, "Outline colour", "Usually dark.").when("pixel_art=true&outline=true"),
      KAKERA_FIELD(light_bands, "Light bands", "Steps of shading. 0 is smooth.")
          .within(0, 16)
          .usually(0, 8)
          .when("pixel_art=true"),
      KAKERA_FIELD(palette, "Palette", "Limits the colours.").of("none|handheld|retro16|warm32").when("pixel_art=true"),
  };
  return table_for<Settings>(parameters);
}

Table PointSettings::table() {
  using Settings = PointSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(position, "Position", "In a game, the game gives it.").in("m").under("Point"),
      KAKERA_FIELD(position_keys, "Position keys", "Move it, as a game might."),
      KAKERA_FIELD(rotation, "Rotation", "Pitch about X, yaw about Y and roll about Z.").in("°"),
  };
  return table_for<Settings>(parameters);
}

Table PropSettings::table() {
  using Settings = PropSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(model, "Model", "None is a box.").naming(Role::Model).under("Prop"),
      KAKERA_FIELD(position, "Position", "Of a box's centre, or a model's origin.").in("m"),
      KAKERA_FIELD(rotation, "Rotation", "Pitch about X, yaw about Y and roll about Z.").in("°"),
      KAKERA_FIELD(size, "Size", "A box's sides. For a model, its scale.").in("m").within(1e-5, 1e6),
      KAKERA_FIELD(color, "Colour", "Of a box.").when("model="),
      KAKERA_FIELD(obstacle, "Obstacle", "Baked shards bounce off it."),
  };
  return table_for<Settings>(parameters);
}

} // namespace kakera::document
