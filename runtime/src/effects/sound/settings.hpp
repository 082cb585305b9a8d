#pragma once

#include "schema/declaration.hpp"

namespace kakera {

/// One recording. A sound has one of its own, and may hold more.
struct TakeSettings {
  std::string file;

  static constexpr auto declare() {
    using Settings = TakeSettings;
    return std::array{KAKERA_FIELD(file, "File", "A WAV, Ogg, FLAC or MP3.").naming(Role::Sound).under("Sound")};
  }
};

struct SoundSettings {
  std::string file; ///< It comes first, where TakeSettings has it, so that both share one declaration.
  std::string event;
  float volume = 1;
  double full_at = 0;
  Range pitch{0, 0};
  float climb = 0;
  float climb_limit = 12;
  int voices = 4;
  double gap = 0.03;

  static constexpr auto declare() {
    using Settings = SoundSettings;
    constexpr auto interval = [](Declaration step) { return step.in(Unit::Semitones).within(-24, 24); };
    return concatenated(
        TakeSettings::declare(),
        std::array{
            KAKERA_FIELD(event, "Plays on",
                         "One of its actor's events, from its start on. With none it plays at its start.")
                .naming(Role::OwnEvent),
            KAKERA_FIELD(volume, "Volume", "1 is as it was recorded.").in(Unit::Factor).within(0, 4).usually(0, 1.5F),
            KAKERA_FIELD(full_at, "Full volume at",
                         "An event of a lower value, such as a soft landing, is quieter. 0 is off.")
                .up_to(10)
                .when("event!="),
            interval(KAKERA_FIELD(pitch, "Pitch", "Each play takes a pitch from this range.")).usually(-6, 6),
            interval(KAKERA_FIELD(climb, "Climb",
                                  "Each play is this much higher than the last, until half a second's silence."))
                .usually(0, 2)
                .under("Runs"),
            interval(KAKERA_FIELD(climb_limit, "Climb limit", "How far the pitch climbs or falls."))
                .within(0, 24)
                .usually(0, 24)
                .when("climb!=0"),
            KAKERA_FIELD(voices, "Voices", "How many plays sound at once. One more cuts off the oldest.")
                .within(1, 32)
                .usually(1, 8),
            KAKERA_FIELD(gap, "Least gap", "An event this soon after the last play is silent.").seconds(0.2F),
        });
  }
};

} // namespace kakera
