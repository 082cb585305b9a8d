#include "effects/actor.hpp"

namespace kakera {
namespace {

// Every compiler gives the offsets of a plain struct with one plain base, though the standard does not ask it to.
#pragma GCC diagnostic ignored "-Winvalid-offsetof"

struct Settings : Quantization {
  float frame_rate = 0;
  bool forever = true;
  double duration = 2;

  static Table table() {
    constexpr auto step = [](Parameter angle) { return angle.in("°").within(0, 180).usually(0, 90); };
    static constexpr Parameter parameters[] = {
        step(KAKERA_FIELD(yaw_step, "Yaw step", "45 gives eight directions. 0 is smooth.")).under("Steps"),
        step(KAKERA_FIELD(pitch_step, "Pitch step", "For nodding. 0 is smooth.")),
        step(KAKERA_FIELD(roll_step, "Roll step", "For leaning. 0 is smooth.")),
        KAKERA_FIELD(space, "Space", "View keeps the same few views wherever it is on screen.").of("world|view"),
        KAKERA_FIELD(flatten, "Flatten", "Draw it without perspective, so that each step is one sprite."),
        KAKERA_FIELD(pixel_snap, "Snap to pixels", "Move in whole pixels of the low-resolution view."),
        KAKERA_FIELD(frame_rate, "Frame rate", "Its motion and its clip move in jumps. 0 is smooth.")
            .in("fps")
            .within(0, 1000)
            .usually(0, 30),
        KAKERA_FIELD(forever, "Forever", "Stay quantized to the end."),
        KAKERA_FIELD(duration, "Duration", "After this it is smooth again.").seconds(10).when("forever=false"),
    };
    return table_for<Settings>(parameters);
  }
};

class Quantize : public Effect {
public:
  Quantize(const Node& node, Actor& owner, Workshop& workshop)
      : Effect(node, owner, workshop), settings_(settings_of<Settings>(node)) {}

  double length() const override { return settings_.forever ? 0 : settings_.duration; }
  bool endless() const override { return settings_.forever; }
  bool still() const override { return true; }

  void step_clock(Copy& copy) const override {
    if (holds(copy) && settings_.frame_rate > 0) {
      copy.time = start + std::floor((copy.time - start) * settings_.frame_rate + 1e-6) / settings_.frame_rate;
    }
  }

  void quantize(Copy& copy, const Lens& lens) const override {
    if (holds(copy)) {
      Quantization steps = settings_;
      // A child is flattened once, about its parent.
      steps.flatten = steps.flatten && !copy.flattening;
      if (const auto flattening = step_pose(copy.pose, steps, lens)) {
        copy.flattening = flattening;
      }
    }
  }

private:
  bool holds(const Copy& copy) const {
    const double elapsed = glm::max(copy.exact_time, 0.0) - start;
    return elapsed >= 0 && (settings_.forever || elapsed < settings_.duration);
  }

  Settings settings_;
};

} // namespace

EffectKind quantize_kind() {
  return effect_kind({"quantize", "Quantized rotation", "Turns in jumps and moves in whole pixels, like pixel art."},
                     Settings::table(), "model|sheet|debris", Step::Quantize, make_effect<Quantize>);
}

} // namespace kakera
