#pragma once

#include "foundation/limits.hpp"
#include "schema/declaration.hpp"

#include <kakera/frame.hpp>

// The parameters that several kinds of actor have, and those that every effect has.
namespace kakera {

struct ActorSettings {
  bool enabled = true;
  Color tint;
  Color glow = rgba(0x000000FF);
  Clock clock = Clock::Game;
  bool loop = false;

  static constexpr auto declare() {
    using Settings = ActorSettings;
    return std::array{
        KAKERA_FIELD(enabled, "Shown", "A hidden actor draws nothing and sends no events.").under("Playback").fixed(),
        KAKERA_FIELD(tint, "Tint", "Multiplies its colour and opacity.").keyable(),
        KAKERA_FIELD(glow, "Glow", "Light that it gives off, as in a flash. Its copies share the first one's.")
            .keyable(),
        KAKERA_FIELD(clock, "Clock", "Unscaled time runs on while the game is paused or slowed.")
            .of("game|unscaled")
            .fixed(),
        KAKERA_FIELD(loop, "Loop", "Start again when its last effect ends."),
    };
  }
};

struct AttachSettings {
  std::string point;
  std::string parent;

  static constexpr auto declare() {
    using Settings = AttachSettings;
    return std::array{
        KAKERA_FIELD(point, "Point", "The place in the game's world that it stands at.")
            .naming(Role::Point)
            .when("parent=&on=")
            .under("Place"),
        KAKERA_FIELD(parent, "Parent", "Another actor that it is attached to.").naming(Role::Actor).when("on=").rare(),
    };
  }
};

struct PlaceSettings {
  vec3 position{0};
  vec3 rotation{0};
  float scale = 1;
  vec3 stretch{1};

  static constexpr auto declare() {
    using Settings = PlaceSettings;
    constexpr auto factor = [](Declaration size) { return size.in(Unit::Factor).within(1e-4, 1e4).usually(0.1F, 4); };
    return std::array{
        KAKERA_FIELD(position, "Position", "From its point, its parent or its event.").in(Unit::Metres).keyable(),
        KAKERA_FIELD(rotation, "Rotation", "Pitch about X, yaw about Y and roll about Z.").in(Unit::Degrees).keyable(),
        factor(KAKERA_FIELD(scale, "Scale", "Multiplies its size.")).keyable(),
        factor(KAKERA_FIELD(stretch, "Stretch", "Multiplies its size along each of its own axes.")).keyable(),
    };
  }
};

struct CopySettings {
  int copies = 1;
  double stagger = 0;
  vec3 spacing{0};

  static constexpr auto declare() {
    using Settings = CopySettings;
    return std::array{
        KAKERA_FIELD(copies, "Copies", "How many of it play. A model that breaks has up to 256.")
            .within(1, limits::copies)
            .usually(1, 100)
            .when("on=")
            .under("Copies"),
        KAKERA_FIELD(stagger, "Stagger", "How long each copy starts after the last.")
            .seconds(0.2F)
            .when("copies!=1&on="),
        KAKERA_FIELD(spacing, "Spacing", "How far each copy stands from the last.")
            .in(Unit::Metres)
            .when("copies!=1&on="),
    };
  }
};

struct ReactionSettings {
  std::string on;
  int plays = 64;

  static constexpr auto declare() {
    using Settings = ReactionSettings;
    return std::array{
        KAKERA_FIELD(on, "Plays on",
                     "Another actor's event, as actor.event. It plays once for each, where that happens.")
            .naming(Role::Event)
            .under("Reaction"),
        KAKERA_FIELD(plays, "Most at once", "After this many, a new play takes the place of an earlier one.")
            .within(1, 10000)
            .usually(1, 200)
            .when("on!="),
    };
  }
};

struct KeySettings {
  KeyTracks keys;

  static constexpr auto declare() {
    using Settings = KeySettings;
    return std::array{KAKERA_FIELD(keys, "Keys", "The keys of its fields.").fixed()};
  }
};

struct Timing {
  bool enabled = true;
  std::string after;
  double start = 0;

  static constexpr auto declare() {
    using Settings = Timing;
    return std::array{
        KAKERA_FIELD(enabled, "On", "A muted effect does nothing, but its cues keep their times.")
            .under("Start")
            .fixed(),
        KAKERA_FIELD(after, "After cue", "Another effect's moment to start from, as actor.effect.cue.")
            .naming(Role::Cue),
        KAKERA_FIELD(start, "Start", "From the beginning, or from the cue.").seconds(3),
    };
  }
};

} // namespace kakera
