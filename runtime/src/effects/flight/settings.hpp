#pragma once

#include "foundation/easing.hpp"
#include "playback/visuals/settings.hpp"

namespace kakera {

enum class FlightFrom { Actor, World, Hud };
enum class FlightTo { World, Hud };
enum class FlightPath { Line, Quadratic, Cubic };
enum class FlightLayer { World, Overlay };

struct FlightSettings {
  FlightFrom from = FlightFrom::Actor;
  std::string from_point;
  std::string from_anchor;
  FlightTo to = FlightTo::Hud;
  std::string to_point;
  std::string to_anchor;
  float plane_distance = 4;
  float hud_size = 0;
  int payout = 0;

  double duration = 1;
  Easing easing = Easing::InQuad;
  Curve easing_curve{{{0, 0}, {1, 1}}};
  FlightPath path = FlightPath::Quadratic;
  float arc_height = 1.5F;
  vec3 start_handle{0.1F, 0.45F, 0};
  vec3 end_handle{0.7F, -0.25F, 0};

  float scatter = 0;
  double scatter_time = 0.4;
  double home_stagger = 0;
  float arc_variation = 0;
  float duration_variation = 0;

  FlightLayer layer = FlightLayer::Overlay;
  bool over_hud = true;
  bool show_before = true;
  bool stay = false;
  bool align = false;
  vec3 turns{0};
  Curve size;
  Gradient color;

  float trail = 0;
  float trail_width = 0.5F;
  Gradient trail_color{{{0, rgba(0xFFE9A8CC)}, {1, rgba(0xFF9A3C00)}}};
  Mixing trail_blend = Mixing::Additive;

  static constexpr auto declare() {
    using Settings = FlightSettings;
    return std::array{
        KAKERA_FIELD(from, "From", "Where the actor is, a point in the world, or a HUD anchor.")
            .of("actor|world|hud")
            .fixed()
            .under("Route"),
        KAKERA_FIELD(from_point, "From point", "The game may move it.").naming(Role::Point).when("from=world"),
        KAKERA_FIELD(from_anchor, "From anchor", "The game may move it.").naming(Role::Anchor).when("from=hud"),
        KAKERA_FIELD(to, "To", "A point in the world, or a HUD anchor.").of("world|hud").fixed(),
        KAKERA_FIELD(to_point, "To point", "It lands there, wherever that moves.").naming(Role::Point).when("to=world"),
        KAKERA_FIELD(to_anchor, "To anchor", "It lands there, wherever that moves.")
            .naming(Role::Anchor)
            .when("to=hud"),
        KAKERA_FIELD(payout, "Payout", "Divided exactly among the copies' arrivals.").within(0, 2e9).usually(0, 500),
        KAKERA_FIELD(hud_size, "Size on HUD", "At an anchor. 0 leaves it to the HUD's depth.")
            .in(Unit::Pixels)
            .up_to(300)
            .keyable(),
        KAKERA_FIELD(plane_distance, "HUD depth", "How far in front of the camera the HUD is taken to be.")
            .in(Unit::Metres)
            .within(1e-5, 1e6)
            .usually(0.5F, 12)
            .keyable(),

        KAKERA_FIELD(duration, "Duration", "From leaving to landing.").seconds(3).under("Path"),
        KAKERA_FIELD(easing, "Easing", "How it speeds up and slows down.").of(easing_names),
        KAKERA_FIELD(easing_curve, "Curve", "The fraction of the path covered. It always lands at the end.")
            .within(-2, 3)
            .usually(0, 1)
            .when("easing=custom"),
        KAKERA_FIELD(path, "Shape", "A straight line, an arc, or a curve with two handles.").of("line|quadratic|cubic"),
        KAKERA_FIELD(arc_height, "Arc height", "How far the arc's handle is above the midpoint.")
            .in(Unit::Metres)
            .usually(-3, 6)
            .when("path=quadratic")
            .keyable(),
        KAKERA_FIELD(start_handle, "First handle", "Along, above and beside the line, in fractions of its length.")
            .within(-10, 10)
            .when("path=cubic")
            .keyable(),
        KAKERA_FIELD(end_handle, "Second handle", "Along, above and beside the line, in fractions of its length.")
            .within(-10, 10)
            .when("path=cubic")
            .keyable(),

        KAKERA_FIELD(scatter, "Scatter", "Copies first burst out this far.").in(Unit::Metres).up_to(3).under("Copies"),
        KAKERA_FIELD(scatter_time, "Scatter takes", "Before the first heads home.").seconds(1).when("scatter!=0"),
        KAKERA_FIELD(home_stagger, "Home stagger", "How long each heads home after the last.")
            .seconds(0.2F)
            .when("scatter!=0"),
        KAKERA_FIELD(arc_variation, "Vary the arc", "How much each copy's path strays.").fraction().keyable(),
        KAKERA_FIELD(duration_variation, "Vary the duration", "A copy is quicker by up to this fraction.").fraction(),

        KAKERA_FIELD(layer, "Layer", "Drawn by the 3D camera, or among the HUD.").of("world|overlay").under("Look"),
        KAKERA_FIELD(over_hud, "Over the HUD", "Otherwise it passes under the HUD.").when("layer=overlay"),
        KAKERA_FIELD(show_before, "Show before", "It can be seen while it waits to leave."),
        KAKERA_FIELD(stay, "Stay after", "It remains where it landed."),
        KAKERA_FIELD(align, "Align to path", "It points the way that it flies."),
        KAKERA_FIELD(turns, "Turns", "Whole turns about X, Y and Z on the way.").within(-1000, 1000).keyable(),
        KAKERA_FIELD(size, "Size", "Multiplies its scale along the way.").within(0, 100).usually(0, 2),
        KAKERA_FIELD(color, "Colour", "Multiplies its colour and opacity along the way."),

        KAKERA_FIELD(trail, "Trail", "How long the trail lasts. The first 1,000 copies get one.")
            .seconds(0.6F)
            .under("Trail"),
        KAKERA_FIELD(trail_width, "Width", "A fraction of the actor's size.")
            .within(0, 100)
            .usually(0, 2)
            .when("trail!=0")
            .keyable(),
        KAKERA_FIELD(trail_color, "Colour", "From its head to its tail.").when("trail!=0"),
        KAKERA_FIELD(trail_blend, "Blend", "Additive glows.").of("alpha|additive").when("trail!=0"),
    };
  }
};

} // namespace kakera
