#include "bake/direction.hpp"

#include "authoring/spots.hpp"

namespace kakera::bake {

void place_paint(fracture::Settings& settings, vec3 low, vec3 high) {
  for (Spots* spots : {&settings.fine, &settings.coarse}) {
    for (glm::vec4& spot : *spots) {
      spot = {glm::mix(low, high, vec3(spot)), spot.w * longest(high - low)};
    }
  }
}

void pin_shards(Shards& shards, const Spots& spots) {
  for (const std::uint32_t shard : shards_at(spots, shards, false)) {
    shards.shards[shard].fixed = true;
  }
}

} // namespace kakera::bake
