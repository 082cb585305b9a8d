#pragma once

#include "playback/surface_settings.hpp"
#include "playback/visuals/settings.hpp"

namespace kakera {

enum class Breaks { AtOnce, AtHits };
enum class Support { Ground, Box, Nothing };
enum class Motion { Ballistic, Baked, Host };
enum class ShardLook { Glass, Opaque, Inner };
enum class GlassModel { Refractive, Rim };
enum class ChipShape { Spark, Grit, Splinter, Sliver };
enum class Ending { Fade, Shrink, Stay };

/// One of the designer's hits on a model that breaks at hits.
struct HitSettings {
  double time = 0;
  vec3 position{0.5F, 0.5F, 1};
  vec3 direction{0, 0, -1};
  float radius = 0.3F;
  float strength = 1;

  static constexpr auto declare() {
    using Settings = HitSettings;
    return std::array{
        KAKERA_FIELD(time, "Time", "From the effect's start.").seconds(5).under("Hit").fixed(),
        KAKERA_FIELD(position, "Position", "In fractions of the model's box.").within(-10, 10).fixed(),
        KAKERA_FIELD(direction, "Direction", "The way that it pushes, along the model's own axes.").fixed(),
        KAKERA_FIELD(radius, "Radius", "It grows with the model's scale.").in(Unit::Metres).up_to(2).fixed(),
        KAKERA_FIELD(strength, "Strength", "1 frees all within the radius. Weaker hits crack it, and add up.")
            .up_to(2)
            .fixed(),
    };
  }
};

struct ExplodeSettings {
  Breaks breaks = Breaks::AtOnce;
  bool own_hits = true;
  Support support = Support::Ground;
  vec3 support_low{0, 0.95F, 0};
  vec3 support_high{1, 1, 1};
  float crack_reach = 2;
  float crack_width = 0.04F;
  double break_again_after = 0;

  vec3 impact{0.5F, 0.45F, 0.6F};
  float strength = 2.4F;
  float falloff = 0.4F;
  vec3 direction{0, 0.55F, 0};
  float spread = 0.3F;
  Range spin{120, 620};
  double spread_time = 0.04;
  float inherit = 1;

  Motion motion = Motion::Ballistic;
  double duration = 3;
  float gravity = 9.81F;
  float bounce = 0.3F;
  float friction = 0.6F;
  Curve time_curve;

  ShardLook look = ShardLook::Glass;
  Color color = rgba(0xDDF5FFE6);
  GlassModel glass = GlassModel::Refractive;
  float rim = 0.45F;
  float glass_roughness = 0.02F;
  float ior = 1.5F;
  float glass_thickness = 0.06F;
  Color absorption = rgba(0xF2FCF8FF);
  SurfaceLook inner_look = SurfaceLook::Effect;
  Color inner_color = rgba(0xA8DCEC99);
  std::string inner_texture;
  std::string inner_normal_texture;
  float inner_roughness = 0.85F;
  float inner_metallic = 0;
  Ending ending = Ending::Fade;
  double fade_time = 0.6;

  double change_time = 0;
  double change_hold = 0.4;
  Color change_color = rgba(0xD8F2FFB0);
  double crack_glow_time = 0;
  Color crack_glow_color = rgba(0xFFB347FF);
  float crack_glow_width = 0.07F;

  int chips = 120;
  ChipShape chip_shape = ChipShape::Spark;
  float chip_size = 0.016F;
  Color chip_color = rgba(0xE4F8FFFF);
  Mixing chip_blend = Mixing::Additive;
  float flash = 0.6F;
  Color flash_color = rgba(0xFFF6E0FF);
  Mixing flash_blend = Mixing::Additive;
  int dust = 0;
  Color dust_color = rgba(0xC8BEAE66);
  std::string dust_texture;
  float dust_trails = 0;

  static constexpr auto declare_damage() {
    using Settings = ExplodeSettings;
    return std::array{
        KAKERA_FIELD(breaks, "Breaks", "All at once, or piece by piece where the designer or the game hits it.")
            .of("at_once|at_hits")
            .under("Damage")
            .fixed(),
        KAKERA_FIELD(own_hits, "Play own hits", "Turn this off to play only the hits that the game adds.")
            .when("breaks=at_hits"),
        KAKERA_FIELD(support, "Held by", "What cannot reach this, or an unbroken part, falls. The ground is its base.")
            .of("ground|box|nothing")
            .when("breaks=at_hits")
            .fixed(),
        KAKERA_FIELD(support_low, "Box from", "In fractions of the model's box. The shards that touch it are held.")
            .within(-10, 10)
            .when("breaks=at_hits&support=box")
            .fixed(),
        KAKERA_FIELD(support_high, "Box to", "The opposite corner.")
            .within(-10, 10)
            .when("breaks=at_hits&support=box")
            .fixed(),
        KAKERA_FIELD(crack_reach, "Cracks reach", "How far a hit weakens the model, in multiples of its radius.")
            .in(Unit::Factor)
            .within(1, 100)
            .usually(1, 4)
            .when("breaks=at_hits")
            .fixed(),
        KAKERA_FIELD(crack_width, "Crack width", "The widest crack, as a fraction of the shard beside it.")
            .within(0, 0.5)
            .usually(0, 0.1F)
            .when("breaks=at_hits")
            .keyable(),
    };
  }

  static constexpr auto declare_motion() {
    using Settings = ExplodeSettings;
    return std::array{
        KAKERA_FIELD(impact, "Impact", "Where it is hit, in fractions of the model's box.")
            .within(-10, 10)
            .under("Launch")
            .baked(),
        KAKERA_FIELD(strength, "Strength", "How fast shards leave the impact.")
            .in(Unit::MetresPerSecond)
            .up_to(10)
            .baked(),
        KAKERA_FIELD(falloff, "Falloff", "How much slower the farthest shards are.").fraction().baked(),
        KAKERA_FIELD(direction, "Direction", "A push that every shard gets. 1 is as strong as the burst.")
            .within(-10, 10)
            .baked(),
        KAKERA_FIELD(spread, "Spread", "How much directions and speeds vary.").fraction().baked(),
        KAKERA_FIELD(spin, "Spin", "Each shard turns about its own centre.")
            .in(Unit::DegreesPerSecond)
            .within(0, 1e4)
            .usually(0, 1200)
            .baked(),
        KAKERA_FIELD(spread_time, "Break spreads", "How long the break takes to reach the farthest shard.")
            .seconds(0.5F)
            .baked(),
        KAKERA_FIELD(inherit, "Inherit motion", "The fraction of the model's own speed and spin that shards keep.")
            .fraction()
            .rare()
            .baked(),

        KAKERA_FIELD(motion, "Motion",
                     "Ballistic suits any pose. Baked tumbles and piles up. Host uses the game's physics.")
            .of("ballistic|baked|host")
            .under("Motion"),
        KAKERA_FIELD(duration, "Duration", "From the break, or from each hit, until its shards are gone or still.")
            .seconds(8),
        KAKERA_FIELD(gravity, "Gravity", "Downward.").in(Unit::MetresPerSecondSquared).up_to(30).baked(),
        KAKERA_FIELD(bounce, "Bounce", "The fraction of its speed that a shard keeps off the floor.")
            .fraction()
            .baked(),
        KAKERA_FIELD(friction, "Friction", "How quickly shards stop sliding.").fraction().baked(),
        KAKERA_FIELD(time_curve, "Speed of time", "Below 1 is slow motion.")
            .within(0, 8)
            .usually(0, 1)
            .when("breaks=at_once"),
        KAKERA_FIELD(break_again_after, "Break again after", "When large shards break again. At 0 they wait to land.")
            .seconds(1)
            .rare()
            .baked(),
    };
  }

  static constexpr auto declare_look() {
    using Settings = ExplodeSettings;
    return std::array{
        KAKERA_FIELD(look, "Look",
                     "Opaque keeps the model's materials. Inner turns all of it to that of the inner faces.")
            .of("glass|opaque|inner")
            .under("Look"),
        KAKERA_FIELD(color, "Glass colour", "Multiplies whatever is glass."),
        KAKERA_FIELD(glass, "Glass", "Refractive glass bends what is behind it. Rim glass is cheaper to draw.")
            .of("refractive|rim"),
        KAKERA_FIELD(rim, "Rim", "Glass's opacity seen head-on. Edge-on it is 1.")
            .within(-1, 1)
            .usually(-1, 1)
            .when("glass=rim"),
        KAKERA_FIELD(glass_roughness, "Frost", "The roughness of glass. A model's own glass keeps its own.")
            .fraction()
            .when("glass=refractive"),
        KAKERA_FIELD(ior, "Index of refraction", "Ice has 1.31, glass 1.5 and diamond 2.42.")
            .within(1, 10)
            .usually(1, 2.5F)
            .when("glass=refractive"),
        KAKERA_FIELD(glass_thickness, "Glass depth", "How far light goes inside, as a fraction of the model's size.")
            .fraction()
            .when("glass=refractive"),
        KAKERA_FIELD(absorption, "Depth colour", "What white light becomes over that depth. Broken edges are deeper.")
            .when("glass=refractive"),
        KAKERA_FIELD(inner_look, "Inner faces", "The faces that the break makes.").of("effect|glass|opaque"),
        KAKERA_FIELD(inner_color, "Inner colour", "Multiplies their texture."),
        KAKERA_FIELD(inner_texture, "Inner texture", "It repeats across the inner faces.").naming(Role::Image),
        KAKERA_FIELD(inner_normal_texture, "Inner normal map", "It gives the inner faces their fine relief.")
            .naming(Role::Image),
        KAKERA_FIELD(inner_roughness, "Inner roughness", "How matt opaque inner faces are.").fraction().rare(),
        KAKERA_FIELD(inner_metallic, "Inner metallic", "1 makes opaque inner faces bare metal.").fraction().rare(),
        KAKERA_FIELD(ending, "Ending", "What becomes of the shards.").of("fade|shrink|stay"),
        KAKERA_FIELD(fade_time, "Ending takes", "The last part of the duration.").seconds(2).when("ending!=stay"),
    };
  }

  static constexpr auto declare_lead_in() {
    using Settings = ExplodeSettings;
    return std::array{
        KAKERA_FIELD(
            change_time, "Change takes",
            "It starts in its own materials, and the look above spreads from the impact. 0 has it from the start.")
            .seconds(2)
            .under("Before the break"),
        KAKERA_FIELD(change_hold, "Then holds", "From the end of the change to this effect's start.")
            .seconds(2)
            .when("change_time!=0"),
        KAKERA_FIELD(change_color, "Change glows", "The light along the edge of the change.")
            .when("change_time!=0")
            .keyable(),
        KAKERA_FIELD(crack_glow_time, "Cracks glow",
                     "For this long before its start, glowing cracks spread from the impact.")
            .seconds(2),
        KAKERA_FIELD(crack_glow_color, "Crack colour", "The light inside.").when("crack_glow_time!=0").keyable(),
        KAKERA_FIELD(crack_glow_width, "Cracks open", "How wide they get, as a fraction of the shard beside them.")
            .within(0, 0.5)
            .usually(0, 0.2F)
            .when("crack_glow_time!=0")
            .keyable(),
    };
  }

  static constexpr auto declare_burst() {
    using Settings = ExplodeSettings;
    return std::array{
        KAKERA_FIELD(chips, "Chips", "Fine splinters that spray out.").within(0, 5000).usually(0, 400).under("Burst"),
        KAKERA_FIELD(chip_shape, "Chip shape", "Sparks are flat and glow. The others are lit, and settle on the floor.")
            .of("spark|grit|splinter|sliver")
            .when("chips!=0"),
        KAKERA_FIELD(chip_size, "Chip size", "A fraction of the model's size.")
            .within(0, 1)
            .usually(0, 0.05F)
            .when("chips!=0")
            .keyable(),
        KAKERA_FIELD(chip_color, "Chip colour", "They twinkle as they turn.").when("chips!=0"),
        KAKERA_FIELD(chip_blend, "Chip blend", "Additive glows.")
            .of("alpha|additive")
            .when("chips!=0&chip_shape=spark")
            .rare(),
        KAKERA_FIELD(flash, "Flash", "Its radius, as a fraction of the model's size.").within(0, 10).usually(0, 2),
        KAKERA_FIELD(flash_color, "Flash colour", "At its centre.").when("flash!=0").keyable(),
        KAKERA_FIELD(flash_blend, "Flash blend", "Additive glows.").of("alpha|additive").when("flash!=0").rare(),
        KAKERA_FIELD(dust, "Dust", "Puffs of dust or mist.").within(0, 500).usually(0, 60),
        KAKERA_FIELD(dust_color, "Dust colour", "Its opacity is that of one puff.").when("dust!=0"),
        KAKERA_FIELD(dust_texture, "Dust texture",
                     "Four puffs, two by two. With one, dust is lit and soft where it meets things.")
            .naming(Role::Image)
            .when("dust!=0"),
        KAKERA_FIELD(dust_trails, "Dust trails", "The fraction of the puffs that trail the fastest shards.")
            .fraction()
            .when("dust!=0"),
    };
  }

  static constexpr auto declare() {
    return concatenated(declare_damage(), declare_motion(), declare_look(), declare_lead_in(), declare_burst());
  }
};

} // namespace kakera
