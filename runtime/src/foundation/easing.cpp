#include "foundation/easing.hpp"

#include "foundation/math.hpp"

namespace kakera {
namespace {

enum class Family { Quad, Cubic, Sine, Expo, Back, Elastic, Bounce };

/// Arcs that each last half as long as the next and rise a quarter as high. The last stops at its top.
float bounce_in(float t) {
  float width = 1.0F / 11;
  float from = 0;
  while (t > from + width && width < 0.5F) {
    from += width;
    width *= 2;
  }
  return (t - from) * (from + width - t) * 121 / 16;
}

float ease_in(Family family, float t) {
  switch (family) {
  case Family::Quad:
    return t * t;
  case Family::Cubic:
    return t * t * t;
  case Family::Sine:
    return 1 - std::cos(t * pi / 2);
  case Family::Expo:
    return (std::exp2(10 * t) - 1) / 1023;
  case Family::Back:
    return t * t * (t + 1.70158F * (t - 1));
  case Family::Elastic:
    return (std::exp2(10 * t) - 1) / 1023 * std::cos((1 - t) * 2 * pi / 0.3F);
  case Family::Bounce:
    break;
  }
  return bounce_in(t);
}

} // namespace

float ease(Easing easing, float t) {
  if (easing == Easing::Hold) {
    return t >= 1 ? 1 : 0;
  }
  if (easing == Easing::Linear || easing == Easing::Custom || !(t > 0 && t < 1)) {
    return saturate(t);
  }
  const int index = static_cast<int>(easing) - 1;
  const auto family = static_cast<Family>(index / 3);
  if (index % 3 == 0) {
    return ease_in(family, t);
  }
  if (index % 3 == 1) {
    return 1 - ease_in(family, 1 - t);
  }
  return t < 0.5F ? ease_in(family, 2 * t) / 2 : 1 - ease_in(family, 2 - 2 * t) / 2;
}

} // namespace kakera
