#include "format/grammar.hpp"

#include "effects/effect.hpp"
#include "format/baked.hpp"

#include <algorithm>

namespace kakera {
namespace {

Kind actor_kind(Kind kind, std::vector<Table> tables) {
  kind.list = actor_list;
  kind.tables = std::move(tables);
  kind.tables.push_back(ActorSettings::table());
  for (const EffectKind& effect : effect_kinds()) {
    const auto actors = split(effect.actors, '|');
    if (std::find(actors.begin(), actors.end(), kind.name) != actors.end()) {
      kind.children.push_back(effect.kind.name);
    }
  }
  return kind;
}

Grammar make_grammar() {
  const Table place = PlaceSettings::table();
  const Table copies = CopySettings::table();
  Grammar grammar{"kakera-preset"};
  auto& kinds = grammar.kinds;
  kinds.push_back({"preset",
                   "Scene",
                   "The effect as a whole.",
                   {},
                   {RootSettings::table()},
                   {"model", "sprite", "sheet", "screen", "debris", "anchor", "baked"}});
  kinds.push_back(actor_kind({"model", "Model", "A 3D model."}, {place, ModelSettings::table(), copies}));
  kinds.push_back(
      actor_kind({"sprite", "Sprite", "A picture that faces the camera."}, {SpriteSettings::table(), place, copies}));
  kinds.push_back(
      actor_kind({"sheet", "Sheet", "A picture placed in the world or on the HUD."}, {SheetSettings::table(), place}));
  kinds.push_back(actor_kind({"screen", "Screen", "A capture of the game's whole screen."}, {ScreenSettings::table()}));
  kinds.push_back(actor_kind({"debris", "Debris", "A broken model's shards, to fly on by themselves."},
                             {DebrisSettings::table(), SpriteSettings::table()}));
  for (const EffectKind& effect : effect_kinds()) {
    kinds.push_back(effect.kind);
  }
  kinds.push_back({"anchor", "HUD anchor", "A named place on the HUD.", {"anchors"}, {AnchorSettings::table()}});
  kinds.push_back({"baked",
                   "Baked data",
                   "What the editor worked out for the actor of this name.",
                   {"baked"},
                   {BakedSettings::table()},
                   {"surface", "pattern"}});
  kinds.push_back({"surface", "Surface", "One of a model's materials.", {"surfaces"}, {SurfaceSettings::table()}});
  kinds.push_back({"pattern", "Pattern", "Cracks for one shape of picture.", {"patterns"}, {PatternSettings::table()}});
  return grammar;
}

} // namespace

const Grammar& preset_grammar() {
  static const Grammar grammar = make_grammar();
  return grammar;
}

} // namespace kakera
