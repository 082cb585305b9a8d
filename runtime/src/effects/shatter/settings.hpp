#pragma once

#include "schema/declaration.hpp"

namespace kakera {

enum class Exit { Fall, Sweep, Burst, Suck };
enum class Order { Distance, Direction, Index, Random };
enum class Behind { NextScene, Color, Nothing };

/// Lengths are in picture heights.
struct ShatterSettings {
  vec2 impact{0.5F};
  double crack_time = 0.2;
  Curve crack_curve{{{0, 0, 1, 1}, {1, 1, 1, 1}}};
  double hold = 0.3;
  float askew = 0.35F;
  float flash = 0.5F;
  float shake = 0.012F;
  Color crack_color = rgba(0xF0F8FFE6);
  float crack_width = 0.0035F;

  Exit exit = Exit::Fall;
  double duration = 1.2;
  Curve exit_curve{{{0, 0, 1, 1}, {1, 1, 1, 1}}};
  Order order = Order::Distance;
  double stagger = 0.35;
  float direction = 180;
  vec2 target{0.5F};
  Range kick_side{0, 0.45F};
  Range kick_up{0, 0.7F};
  Range kick_depth{-0.2F, 0.9F};
  Range spin{90, 420};
  float gravity = 3.4F;
  float shrink = 0.15F;

  float thickness = 0.012F;
  Color edge_color = rgba(0xCFEFFFFF);
  float glint = 0.7F;
  bool back_faces = true;
  Color back_color = rgba(0xC4D2E8FF);
  Behind behind = Behind::NextScene;
  Color behind_color = rgba(0x000000FF);
  bool reverse = false;

  static constexpr auto declare() {
    using Settings = ShatterSettings;
    constexpr auto speed = [](Declaration kick) { return kick.in(Unit::PerSecond).within(-100, 100).usually(-2, 2); };
    return std::array{
        KAKERA_FIELD(impact, "Impact", "A fraction of the picture, from its top left.").within(-10, 10).under("Crack"),
        KAKERA_FIELD(crack_time, "Cracks grow", "How long the cracks take to cross the picture.").seconds(1),
        KAKERA_FIELD(crack_curve, "Growth curve", "How far across the cracks have come. They always finish.")
            .fraction(),
        KAKERA_FIELD(hold, "Hold", "The breath before the pieces go.").seconds(1),
        KAKERA_FIELD(askew, "Askew", "How far pieces slip out of place while they hold.")
            .within(0, 5)
            .usually(0, 1)
            .keyable(),
        KAKERA_FIELD(flash, "Flash", "A white flash at the impact.").fraction().keyable(),
        KAKERA_FIELD(shake, "Shake", "In picture heights.").within(0, 0.2).usually(0, 0.05F).keyable(),
        KAKERA_FIELD(crack_color, "Crack colour", "Transparent hides the cracks.").keyable(),
        KAKERA_FIELD(crack_width, "Crack width", "In picture heights.")
            .within(0, 0.05)
            .usually(0, 0.01F)
            .fixed()
            .rare(),

        KAKERA_FIELD(exit, "Exit", "How the pieces leave.").of("fall|sweep|burst|suck").under("Exit"),
        KAKERA_FIELD(duration, "Duration", "How long each piece takes to leave.").seconds(3),
        KAKERA_FIELD(exit_curve, "Exit curve", "How far along its way a piece has come. Flat parts slow it down.")
            .fraction(),
        KAKERA_FIELD(order, "Order", "Which pieces go first.").of("distance|direction|index|random"),
        KAKERA_FIELD(stagger, "Stagger", "From the first piece's start to the last one's.").seconds(2),
        KAKERA_FIELD(direction, "Direction", "Of a sweep, and of the order by direction. 0 is right and 90 up.")
            .in(Unit::Degrees)
            .within(-360, 360)
            .usually(0, 360),
        KAKERA_FIELD(target, "Target", "Where the pieces go, as a fraction of the picture.")
            .within(-10, 10)
            .when("exit=suck")
            .keyable(),
        speed(KAKERA_FIELD(kick_side, "Kick aside", "Picture heights a second, away from the centre line.")),
        speed(KAKERA_FIELD(kick_up, "Kick up", "Picture heights a second.")),
        speed(KAKERA_FIELD(kick_depth, "Kick forward", "Picture heights a second, toward the viewer.")),
        KAKERA_FIELD(spin, "Spin", "Each piece turns about its own centre.").in(Unit::DegreesPerSecond).usually(0, 900),
        KAKERA_FIELD(gravity, "Gravity", "In picture heights.")
            .in(Unit::PerSecondSquared)
            .within(-100, 100)
            .usually(0, 8)
            .when("exit=fall"),
        KAKERA_FIELD(shrink, "Shrink", "The last fraction of its time, in which a piece dwindles away.")
            .fraction()
            .rare()
            .keyable(),

        KAKERA_FIELD(thickness, "Thickness", "In picture heights.")
            .within(0, 1)
            .usually(0, 0.06F)
            .under("Glass")
            .keyable(),
        KAKERA_FIELD(edge_color, "Edge colour", "Of the broken edges.").keyable(),
        KAKERA_FIELD(glint, "Glint", "How brightly a piece catches the light as it turns.").fraction().keyable(),
        KAKERA_FIELD(back_faces, "Back faces", "Pieces can be seen from behind."),
        KAKERA_FIELD(back_color, "Back colour", "Multiplies the picture there.").when("back_faces=true").keyable(),
        KAKERA_FIELD(behind, "Behind",
                     "With the next scene, the game is told to swap at once; with a colour, at the end.")
            .of("next_scene|color|nothing"),
        KAKERA_FIELD(behind_color, "Behind colour", "What the pieces uncover.").when("behind=color").keyable(),
        KAKERA_FIELD(reverse, "Reverse", "Assemble the picture from its pieces."),
    };
  }
};

} // namespace kakera
