#include "effects/effect.hpp"

namespace kakera {

EffectKind screen_shatter_kind();
EffectKind glass_explode_kind();
EffectKind ui_flight_kind();
EffectKind spin_kind();
EffectKind quantize_kind();
EffectKind uv_scroll_kind();
EffectKind bulge_kind();
EffectKind fade_kind();
EffectKind event_kind();

std::span<const EffectKind> effect_kinds() {
  static const std::array kinds{screen_shatter_kind(), glass_explode_kind(), ui_flight_kind(),
                                spin_kind(),           quantize_kind(),      uv_scroll_kind(),
                                bulge_kind(),          fade_kind(),          event_kind()};
  return kinds;
}

const EffectKind* find_effect_kind(std::string_view name) {
  for (const EffectKind& each : effect_kinds()) {
    if (each.kind.name == name) {
      return &each;
    }
  }
  return nullptr;
}

} // namespace kakera
