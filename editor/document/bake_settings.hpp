#pragma once

#include "authoring/parameters.hpp"
#include "authoring/settings.hpp"

// The parameters that only a bake reads. Importing, cutting and simulating take these same structs.
namespace kakera::document {

struct ModelFile {
  std::string model;

  static constexpr auto declare() {
    using Settings = ModelFile;
    return std::array{
        KAKERA_FIELD(model, "File", "glTF, GLB, FBX, OBJ, Collada, STL or PLY.").naming(Role::Model).under("Model"),
    };
  }
};

enum class UpAxis { File, Y, Z, X };
enum class Pivot { File, Base, Center };

struct ImportSettings {
  float import_scale = 1;
  UpAxis up_axis = UpAxis::File;
  Pivot pivot = Pivot::File;
  std::string texture_folder;
  bool operator==(const ImportSettings&) const = default;

  static constexpr auto declare() {
    using Settings = ImportSettings;
    return std::array{
        KAKERA_FIELD(import_scale, "Import scale", "Multiplies the file's own unit.")
            .in(Unit::Factor)
            .within(1e-6, 1e6)
            .usually(0.01F, 4),
        KAKERA_FIELD(up_axis, "Up axis", "For a model that lies on its back or its side.").of("file|y|z|x"),
        KAKERA_FIELD(pivot, "Pivot", "The origin that the model is placed by and rotates about.")
            .of("file|base|center"),
        KAKERA_FIELD(texture_folder, "Texture folder", "Where to look for missing textures.")
            .naming(Role::Folder)
            .rare(),
    };
  }
};

/// Its node has the name of one of the model's materials.
struct MaterialSettings {
  SurfaceLook look = SurfaceLook::Effect;
  Color color;
  std::string texture;

  static constexpr auto declare() {
    using Settings = MaterialSettings;
    return std::array{
        KAKERA_FIELD(look, "Look", "Glass, opaque, or the same look as the glass explode.")
            .of("effect|glass|opaque")
            .under("Material"),
        KAKERA_FIELD(color, "Colour", "Multiplies the material's own colour."),
        KAKERA_FIELD(texture, "Texture", "Replaces the material's own texture.").naming(Role::Image),
    };
  }
};

/// Its node has the name of one of the model's parts.
struct PartSettings {
  bool hidden = false;
  bool unbroken = false;

  static constexpr auto declare() {
    using Settings = PartSettings;
    return std::array{
        KAKERA_FIELD(hidden, "Hidden", "It is left out of the model and of its shards.").under("Part"),
        KAKERA_FIELD(unbroken, "Leave unbroken", "It stays in place, as a window's frame does.").when("hidden=false"),
    };
  }
};

enum class Substance { Custom, Glass, Stone, Concrete, Wood, Ice, Ceramic, Metal };

/// Setting it sets many other fields, as made_of.hpp says. Afterwards it only records the choice.
struct SubstanceSettings {
  Substance made_of = Substance::Custom;

  static constexpr auto declare() {
    using Settings = SubstanceSettings;
    return std::array{
        KAKERA_FIELD(made_of, "Made of",
                     "Choosing one sets the pattern, roughness, inner faces, physics, chips and dust to suit it.")
            .of("custom|glass|stone|concrete|wood|ice|ceramic|metal")
            .under("Material"),
    };
  }
};

enum class CutMode { Auto, Solid, Shell, Pyramids };
enum class CutPattern { Even, Impact, Radial, Splinters, Planks };
enum class Relief { Craggy, Grainy, Fibrous, Conchoidal };
enum class Crumbs { Merge, Drop, Keep };

struct CutSettings {
  CutMode mode = CutMode::Auto;
  int shards = 80;
  bool join_parts = true;
  CutPattern pattern = CutPattern::Impact;
  float focus = 0.45F;
  float slivers = 0;
  vec3 grain{0};
  float stretch = 5;
  float size_variety = 0;
  float roughness = 0;
  Relief relief = Relief::Craggy;
  int detail = 12000;
  float occlusion = 0;
  float inner_repeats = 0;
  float thickness = 0;
  float depth = 0.3F;
  bool stay_inside = true;
  Crumbs crumbs = Crumbs::Merge;
  float crumb_size = 0.04F;
  bool operator==(const CutSettings&) const = default;

  static constexpr auto declare() {
    using Settings = CutSettings;
    return std::array{
        KAKERA_FIELD(mode, "Mode", "Solid cuts the volume. Shell gives the surface a wall. Auto picks, part by part.")
            .of("auto|solid|shell|pyramids")
            .under("Shards"),
        KAKERA_FIELD(shards, "Shards", "About how many shards to cut.").within(1, 20000).usually(1, 500),
        KAKERA_FIELD(
            join_parts, "Join parts",
            "Parts that touch can stay one shard, so the count holds within a tenth. Otherwise they make more.")
            .when("mode!=pyramids"),
        KAKERA_FIELD(pattern, "Pattern",
                     "Radial suits panes. Splinters run along one grain, and planks along each part's own length.")
            .of("even|impact|radial|splinters|planks")
            .when("mode!=pyramids"),
        KAKERA_FIELD(focus, "Focus", "How tightly shards crowd around the impact.")
            .fraction()
            .when("mode!=pyramids&pattern=impact|radial"),
        KAKERA_FIELD(slivers, "Slivers", "Draws shards out along the lines that run from the impact, as in glass.")
            .fraction()
            .when("mode!=pyramids&pattern=impact"),
        KAKERA_FIELD(grain, "Grain", "The splinters' axis. Zero takes the model's longest.")
            .when("mode!=pyramids&pattern=splinters"),
        KAKERA_FIELD(stretch, "Splinter length", "A splinter's length over its width.")
            .in(Unit::Factor)
            .within(1, 50)
            .usually(1, 12)
            .when("mode!=pyramids&pattern=splinters|planks"),
        KAKERA_FIELD(size_variety, "Size variety", "At 1, sizes follow a power law: a few slabs and many small pieces.")
            .fraction()
            .when("mode!=pyramids"),
        KAKERA_FIELD(roughness, "Roughness", "How far cracks and inner faces wander. 0 cuts flat.")
            .fraction()
            .when("mode!=pyramids"),
        KAKERA_FIELD(relief, "Relief", "Craggy suits stone, grainy concrete, fibrous wood and conchoidal glass.")
            .of("craggy|grainy|fibrous|conchoidal")
            .when("mode!=pyramids&roughness!=0"),
        KAKERA_FIELD(detail, "Detail", "The most triangles that roughness adds to the whole model.")
            .within(100, 1000000)
            .usually(1000, 60000)
            .when("mode!=pyramids&roughness!=0"),
        KAKERA_FIELD(occlusion, "Occlusion", "Darkens the hollows and the depths of inner faces, in their vertices.")
            .fraction()
            .when("mode!=pyramids"),
        KAKERA_FIELD(inner_repeats, "Inner repeats",
                     "How often inner textures repeat across the model. 0 matches the density of its own texture.")
            .within(0, 1000)
            .usually(0, 8)
            .when("mode!=pyramids")
            .rare(),
        KAKERA_FIELD(thickness, "Wall thickness",
                     "The wall given to a surface with no inside. 0 picks one from the model's size.")
            .in(Unit::Metres)
            .up_to(0.1F),
        KAKERA_FIELD(depth, "Depth", "A pyramid's depth, as a fraction of the model's mean side.")
            .within(0, 10)
            .usually(0, 1)
            .when("mode=pyramids"),
        KAKERA_FIELD(stay_inside, "Stay inside", "An apex stops at the opposite surface.").when("mode=pyramids"),
        KAKERA_FIELD(crumbs, "Crumbs", "What becomes of dust-sized shards.")
            .of("merge|drop|keep")
            .when("mode!=pyramids")
            .rare(),
        KAKERA_FIELD(crumb_size, "Crumb size", "A shard is a crumb below this fraction of the mean shard's volume.")
            .fraction()
            .when("mode!=pyramids&crumbs!=keep")
            .rare(),
    };
  }
};

/// What the designer has painted and picked on a model.
struct DirectionSettings {
  Spots fine;
  Spots coarse;
  Spots pinned;
  float brush = 0.12F;
  bool operator==(const DirectionSettings&) const = default;

  static constexpr auto declare() {
    using Settings = DirectionSettings;
    return std::array{
        KAKERA_FIELD(fine, "Fine", "Shards are small where these spots are painted.")
            .within(-10, 10)
            .when("mode!=pyramids")
            .under("By hand"),
        KAKERA_FIELD(coarse, "Coarse", "Shards are large where these spots are painted.")
            .within(-10, 10)
            .when("mode!=pyramids"),
        KAKERA_FIELD(brush, "Brush", "The radius of new spots, as a fraction of the model's size.")
            .within(0.01, 1)
            .usually(0.01F, 0.4F)
            .when("mode!=pyramids"),
        KAKERA_FIELD(pinned, "Pinned", "The shard whose centre is nearest to each of these spots never moves.")
            .within(-10, 10),
    };
  }
};

struct SpriteCutSettings {
  int shards = 14;
  float focus = 0.3F;

  static constexpr auto declare() {
    using Settings = SpriteCutSettings;
    return std::array{
        KAKERA_FIELD(shards, "Pieces", "About how many to cut.").within(1, 2000).usually(1, 60).under("Pieces"),
        KAKERA_FIELD(focus, "Focus", "How tightly they crowd around the impact.").fraction(),
    };
  }
};

struct BreakAgainSettings {
  int break_again = 0;
  int again_pieces = 4;
  bool operator==(const BreakAgainSettings&) const = default;

  static constexpr auto declare() {
    using Settings = BreakAgainSettings;
    return std::array{
        KAKERA_FIELD(break_again, "Break again", "How often large shards break again. Their pieces count as shards.")
            .within(0, 2)
            .usually(0, 2)
            .under("Large shards"),
        KAKERA_FIELD(again_pieces, "Pieces", "About how many a large shard breaks into each time.")
            .within(2, 32)
            .usually(2, 8)
            .when("break_again!=0"),
    };
  }
};

struct PhysicsSettings {
  bool collide = true;
  float drag = 0.05F; ///< Speed and spin decay by exp(-drag x seconds).
  bool operator==(const PhysicsSettings&) const = default;

  static constexpr auto declare() {
    using Settings = PhysicsSettings;
    return std::array{
        KAKERA_FIELD(collide, "Shards collide", "They hit each other and pile up. It takes longer to bake.")
            .when("motion!=ballistic")
            .under("Simulation"),
        KAKERA_FIELD(drag, "Drag", "How much the air slows them.")
            .in(Unit::PerSecond)
            .within(0, 100)
            .usually(0, 3)
            .when("motion!=ballistic"),
    };
  }
};

enum class CrackPattern { Grid, Voronoi, Web };

struct CrackSettings {
  CrackPattern pattern = CrackPattern::Grid;
  int pieces = 0;
  int columns = 12;
  int rows = 7;
  int spokes = 14;
  int rings = 6;
  float irregularity = 1;
  Points more_impacts;
  Points points;

  static constexpr auto declare() {
    using Settings = CrackSettings;
    return std::array{
        KAKERA_FIELD(pattern, "Pattern", "Triangles, cells, or a web around the impact.")
            .of("grid|voronoi|web")
            .under("Pattern"),
        KAKERA_FIELD(pieces, "Pieces",
                     "About how many. The numbers below then only give the proportions. 0 leaves it to them.")
            .within(0, 5000)
            .usually(0, 400),
        KAKERA_FIELD(columns, "Columns", "How many cells go across a 16:9 picture.")
            .within(1, 100)
            .usually(1, 40)
            .when("pattern!=web"),
        KAKERA_FIELD(rows, "Rows", "How many cells go down a 16:9 picture.")
            .within(1, 100)
            .usually(1, 25)
            .when("pattern!=web"),
        KAKERA_FIELD(spokes, "Spokes", "Cracks that run out from the impact.")
            .within(3, 100)
            .usually(3, 40)
            .when("pattern=web"),
        KAKERA_FIELD(rings, "Rings", "Cracks that run around it.").within(0, 50).usually(0, 15).when("pattern=web"),
        KAKERA_FIELD(irregularity, "Irregularity", "0 is evenly spaced.").fraction(),
        KAKERA_FIELD(more_impacts, "More impacts", "Each gets a web of its own.").within(-10, 10).when("pattern=web"),
        KAKERA_FIELD(points, "Points", "Your own points, in place of the generated ones.").within(-10, 10),
    };
  }
};

} // namespace kakera::document
