#pragma once

#include "effects/catalog.hpp"
#include "effects/explode/debris_settings.hpp"
#include "format/baked.hpp"
#include "format/migrations.hpp"
#include "format/picture_settings.hpp"
#include "playback/preset_settings.hpp"

#include <algorithm>

namespace kakera {

// This is included twice: by the runtime for games, and by runtime/authoring for the editor.

namespace kinds {
inline constexpr KindDeclaration preset{"preset", "Scene", "The effect as a whole."};
inline constexpr KindDeclaration model{"model", "Model", "A 3D model."};
inline constexpr KindDeclaration sprite{"sprite", "Sprite", "A picture that faces the camera."};
inline constexpr KindDeclaration sheet{"sheet", "Sheet", "A picture placed in the world or on the HUD."};
inline constexpr KindDeclaration screen{"screen", "Screen", "A capture of the game's whole screen."};
inline constexpr KindDeclaration debris{"debris", "Debris", "A broken model's shards, to fly on by themselves."};
inline constexpr KindDeclaration hit{"hit", "Hit", "A blow to a model that breaks at hits."};
inline constexpr KindDeclaration take{"take", "Take", "Another recording, which its sound plays in turn with its own."};
inline constexpr KindDeclaration anchor{"anchor", "HUD anchor", "A named place on the HUD."};
inline constexpr KindDeclaration baked{"baked", "Baked data", "What the editor worked out for the actor of this name."};
inline constexpr KindDeclaration surface{"surface", "Surface", "One of a model's materials."};
inline constexpr KindDeclaration pattern{"pattern", "Pattern", "Cracks for one shape of picture."};
} // namespace kinds

template <Audience audience>
class GrammarMaker {
public:
  static Grammar make() {
    std::vector<Kind> all{
        kind<kinds::preset, RootSettings>({}, {"model", "sprite", "sheet", "screen", "debris", "anchor", "baked"}),
        actor<kinds::model, AttachSettings, PlaceSettings, ModelSettings, CopySettings, ReactionSettings>(),
        actor<kinds::sprite, SpriteSettings, AttachSettings, PlaceSettings, CopySettings, ReactionSettings>(),
        actor<kinds::sheet, SheetSettings, AttachSettings, PlaceSettings>(),
        actor<kinds::screen, ScreenSettings>(),
        actor<kinds::debris, DebrisSettings, SpriteSettings>()};
    for_each_effect_class([&all]<class T>(T* /*type*/) { all.push_back(effect<T>()); });
    all.push_back(kind<kinds::hit, HitSettings>({"hits"}));
    all.push_back(kind<kinds::take, TakeSettings>({"takes"}));
    all.push_back(kind<kinds::anchor, AnchorSettings>({"anchors"}));
    all.push_back(kind<kinds::baked, BakedSettings, PictureSettings>({"baked"}, {"surface", "pattern"}));
    all.push_back(kind<kinds::surface, SurfaceSettings, MaterialFactors>({"surfaces"}));
    all.push_back(kind<kinds::pattern, PatternSettings>({"patterns"}));
    return {"kakera-preset", std::move(all), preset_migrations()};
  }

private:
  template <const KindDeclaration& declared, class... Settings>
  static Kind kind(List list, std::vector<std::string_view> children = {}) {
    constexpr KindDeclaration words = declared.seen_by(audience);
    return {words.name, words.label, words.help, list, {table_of<Settings, audience>()...}, std::move(children)};
  }

  template <const KindDeclaration& declared, class... Settings>
  static Kind actor() {
    Kind made = kind<declared, Settings..., ActorSettings, KeySettings>(actor_list);
    for_each_effect_class([&made]<class T>(T* /*type*/) {
      constexpr const char* name = T::kind.words.name;
      constexpr const char* actors = T::kind.actors;
      const auto allowed = split(actors, '|');
      if (std::find(allowed.begin(), allowed.end(), made.name) != allowed.end()) {
        made.children.emplace_back(name);
      }
    });
    return made;
  }

  template <class T>
  static Kind effect() {
    constexpr KindDeclaration words = T::kind.words.seen_by(audience);
    constexpr const char* cues = T::kind.cues;
    constexpr const char* child = T::kind.child;
    constexpr bool once = T::kind.step == Step::Break;
    return {
        words.name,
        words.label,
        words.help,
        effect_list,
        {table_of<typename T::Settings, audience>(), table_of<Timing, audience>(), table_of<KeySettings, audience>()},
        split(child, '|'),
        cues,
        once};
  }
};

} // namespace kakera
