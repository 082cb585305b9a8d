#pragma once

#include "foundation/limits.hpp"
#include "schema/declaration.hpp"

namespace kakera {

enum class DebrisChoice { Largest, Smallest, Nearest, Chance, Picked };

struct DebrisSettings {
  std::string source;
  bool all = false;
  DebrisChoice choose = DebrisChoice::Largest;
  Spots picked;
  int copies = 12;
  double stagger = 0.04;
  bool become_sprite = false;
  float change_time = 0.25F;

  static constexpr auto declare() {
    using Settings = DebrisSettings;
    return std::array{
        KAKERA_FIELD(source, "Shards of", "The model or the sprite that breaks.").naming(Role::Actor).under("Debris"),
        KAKERA_FIELD(all, "Take all", "Every shard that moves.").when("choose!=picked").fixed(),
        KAKERA_FIELD(choose, "Choose",
                     "Which go first: by size, nearest the impact, by chance, or those that you pick.")
            .of("largest|smallest|nearest|chance|picked")
            .fixed(),
        KAKERA_FIELD(picked, "Picked", "It takes the shard whose centre is nearest to each of these spots.")
            .within(-10, 10)
            .when("choose=picked")
            .fixed(),
        KAKERA_FIELD(copies, "Shards", "How many to take.")
            .within(1, limits::shards)
            .usually(1, 100)
            .when("all=false&choose!=picked"),
        KAKERA_FIELD(stagger, "Stagger", "How long each leaves after the last.").seconds(0.2F),
        KAKERA_FIELD(become_sprite, "Turn into sprite", "Each shard turns into the picture below as it leaves.")
            .fixed(),
        KAKERA_FIELD(change_time, "Change takes", "How long the turning takes.").seconds(1).when("become_sprite=true"),
    };
  }
};

} // namespace kakera
