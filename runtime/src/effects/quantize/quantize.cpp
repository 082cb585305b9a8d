#include "effects/quantize/quantize.hpp"

#include "playback/actor.hpp"

namespace kakera {

Quantize::Quantize(const Node& node, Actor& owner, BuildContext& context)
    : EffectWith(node, owner, context), first_held_step_(context.layout.held_steps) {
  context.layout.held_steps += settings_.margin > 0 ? owner.copies() : 0;
  context.cost.bytes += static_cast<double>((context.layout.held_steps - first_held_step_) * sizeof(Hysteresis));
}

void Quantize::quantize_time(Copy& copy) const {
  if (applies_to(copy) && settings_.frame_rate > 0) {
    copy.time = start + std::floor((copy.time - start) * settings_.frame_rate + 1e-6) / settings_.frame_rate;
  }
}

void Quantize::quantize(Copy& copy, const Lens& lens, std::span<Hysteresis> held_steps) const {
  if (applies_to(copy)) {
    Quantization steps = settings_;
    // A child is flattened once, about its parent.
    steps.flatten = steps.flatten && !copy.flattening;
    Hysteresis* held =
        settings_.margin > 0 && !held_steps.empty() ? &held_steps[first_held_step_ + copy.index] : nullptr;
    if (held != nullptr) {
      held->margin = settings_.margin;
    }
    if (const auto flattening = quantize_pose(copy.pose, steps, lens, held)) {
      copy.flattening = flattening;
      step_size(copy, lens);
    }
  }
}

/// A flattened model whose scale grows with its depth projects to exactly the same pixels.
void Quantize::step_size(Copy& copy, const Lens& lens) const {
  const float metres = actor.visual->size(copy) * longest(copy.pose.scale);
  const float steps =
      metres * lens.pixels_per_metre(lens.depth(copy.pose.position)) / (lens.pixel_size * settings_.size_step);
  if (settings_.pixel_snap && settings_.size_step > 0 && steps >= 1) {
    copy.pose.scale *= std::round(steps) / steps;
  }
}

bool Quantize::applies_to(const Copy& copy) const {
  const double elapsed = glm::max(copy.exact_time, 0.0) - start;
  return elapsed >= 0 && (settings_.forever || elapsed < settings_.duration);
}

} // namespace kakera
