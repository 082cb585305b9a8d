#pragma once

#include "playback/effect.hpp"

namespace kakera {

// Every compiler gives the offsets of a plain struct with one plain base, though the standard does not ask it to.
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#endif
struct QuantizeSettings : Quantization {
  float margin = 0;
  float size_step = 4;
  float frame_rate = 0;
  bool forever = true;
  double duration = 2;

  static constexpr auto declare() {
    using Settings = QuantizeSettings;
    constexpr auto step = [](Declaration angle) { return angle.in(Unit::Degrees).within(0, 180).usually(0, 90); };
    return std::array{
        step(KAKERA_FIELD(yaw_step, "Yaw step", "45 gives eight directions. 0 is smooth.")).under("Steps").keyable(),
        step(KAKERA_FIELD(pitch_step, "Pitch step", "For nodding. 0 is smooth.")).keyable(),
        step(KAKERA_FIELD(roll_step, "Roll step", "For leaning. 0 is smooth.")).keyable(),
        KAKERA_FIELD(margin, "Margin", "A step holds until the angle is this far past its boundary. A seek forgets it.")
            .in(Unit::Degrees)
            .within(0, 45)
            .usually(0, 10),
        KAKERA_FIELD(space, "Space", "View keeps the same few views wherever it is on screen.").of("world|view"),
        KAKERA_FIELD(flatten, "Flatten", "Draw it without perspective, so that each step is one sprite."),
        KAKERA_FIELD(pixel_snap, "Snap to pixels", "Move in whole pixels of the low-resolution view."),
        KAKERA_FIELD(size_step, "Size step", "Under perspective it grows by this many of those pixels at a time.")
            .in(Unit::Pixels)
            .within(0, 1000)
            .usually(0, 16)
            .when("flatten=true&pixel_snap=true")
            .keyable(),
        KAKERA_FIELD(frame_rate, "Frame rate", "Its motion and its clip move in jumps. 0 is smooth.")
            .in(Unit::FramesPerSecond)
            .within(0, 1000)
            .usually(0, 30)
            .keyable(),
        KAKERA_FIELD(forever, "Forever", "Stay quantized to the end."),
        KAKERA_FIELD(duration, "Duration", "After this it is smooth again.").seconds(10).when("forever=false"),
    };
  }
};
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

class Quantize : public EffectWith<QuantizeSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"quantize", "Quantized rotation", "Turns in jumps and moves in whole pixels, like pixel art."},
      "model|sheet|debris",
      Step::Quantize};

  Quantize(const Node& node, Actor& owner, BuildContext& context);

  double length() const override { return settings_.forever ? 0 : settings_.duration; }
  bool endless() const override { return settings_.forever; }
  bool still() const override { return true; }
  double steps_per_copy() const override { return 25; }
  void quantize_time(Copy& copy) const override;
  void quantize(Copy& copy, const Lens& lens, std::span<Hysteresis> held_steps) const override;

private:
  bool applies_to(const Copy& copy) const;
  void step_size(Copy& copy, const Lens& lens) const;

  std::size_t first_held_step_;
};

} // namespace kakera
