#include "effects/build_actors.hpp"

#include "effects/catalog.hpp"
#include "effects/explode/debris.hpp"
#include "playback/visuals/model.hpp"

namespace kakera {
namespace {

struct EffectFactory {
  Step step;
  Table table;
  std::unique_ptr<Effect> (*make)(const Node& node, Actor& actor, BuildContext& context);
};

const EffectFactory& factory_of(const Node& effect) {
  static const auto factories = [] {
    std::map<std::string_view, EffectFactory> all;
    for_each_effect_class([&all]<class T>(T* /*type*/) {
      constexpr const char* name = T::kind.words.name;
      constexpr Step step = T::kind.step;
      all[name] = {step, table_of<typename T::Settings>(),
                   [](const Node& node, Actor& actor, BuildContext& context) -> std::unique_ptr<Effect> {
                     return std::make_unique<T>(node, actor, context);
                   }};
    });
    return all;
  }();
  return factories.find(effect.kind)->second;
}

std::uint32_t count_enabled(const Node& actor, Step step) {
  return std::count_if(actor.children.begin(), actor.children.end(), [step](const Node& effect) {
    return factory_of(effect).step == step && settings_of<Timing>(effect).enabled;
  });
}

std::unique_ptr<Visual> make_visual(const Node& node, Actor& actor, const Actor* source, BuildContext& context) {
  if (source != nullptr) {
    return std::make_unique<DebrisVisual>(node, actor, *source, context);
  }
  if (node.kind == "model") {
    const Explode* explode = explode_of(actor);
    return std::make_unique<ModelVisual>(node, actor,
                                         explode != nullptr ? explode->whole_materials(context.assets)
                                                            : model_materials(actor.assets, context.assets, {}),
                                         context);
  }
  if (node.kind == "sprite") {
    return std::make_unique<SpriteVisual>(node, actor, context);
  }
  return std::make_unique<SheetVisual>(node, actor, context);
}

/// `source` is the model whose shards a debris actor takes, and null for any other actor.
std::unique_ptr<Actor> build_actor(const Node& node, std::uint32_t index, const Actor* source, BuildContext& context) {
  CopySettings copies = source != nullptr ? DebrisVisual::copies_for(node, *source) : settings_of<CopySettings>(node);
  if (const auto reaction = settings_of<ReactionSettings>(node); !reaction.on.empty()) {
    copies = {reaction.plays};
  }
  if (count_enabled(node, Step::Break) > 0) {
    copies.copies = glm::min(copies.copies, limits::breaking_copies);
  }
  auto actor = std::make_unique<Actor>(node, index, copies, count_enabled(node, Step::Deform), context.assets);
  for (const Node& effect : node.children) {
    const EffectFactory& factory = factory_of(effect);
    actor->add_effect(factory.make(effect, *actor, context), factory.step);
  }
  for (const auto& [track, effect] : tracks_of(node)) {
    actor->add_keys(*track, effect ? actor->effects[*effect].get() : nullptr,
                    effect ? factory_of(node.children[*effect]).table : Table());
  }
  actor->visual = make_visual(node, *actor, source, context);
  context.cost.bytes += static_cast<double>(actor->copies()) * (sizeof(Copy) + 2 * sizeof(ActorState));
  return actor;
}

} // namespace

BuiltActors build_actors(const Preset::Data& preset, std::span<const Node> nodes, const Options& options) {
  BuiltActors built{.actors = Actors(nodes.size())};
  BuildContext context{preset.assets, options,      static_cast<std::uint32_t>(preset.settings.seed),
                       preset.meshes, built.meshes, built.layout,
                       built.cost,    *built.hits};
  const auto named = [&](const std::string& name) {
    const auto index = index_in(preset.assets.actor_names, name);
    return index ? built.actors[*index].get() : nullptr;
  };
  // Debris comes last, since it takes shards from the models.
  for (const bool debris : {false, true}) {
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
      const Node& node = nodes[index];
      if ((node.kind == "debris") == debris) {
        const Actor* source = debris ? named(settings_of<DebrisSettings>(node).source) : nullptr;
        built.actors[index] = build_actor(node, index, source, context);
      }
      if (!built.cost.within_limits()) {
        return built;
      }
    }
  }
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    Actor& actor = *built.actors[index];
    const std::string on = settings_of<ReactionSettings>(nodes[index]).on;
    if (const Actor* source = named(on.substr(0, on.find('.')))) {
      actor.react_to(*source, on.substr(on.find('.') + 1));
      for (const Effect* effect : source->active) {
        built.cost.steps += static_cast<double>(effect->max_events()) * (2 + source->steps_per_copy());
      }
    } else {
      actor.parent = named(settings_of<AttachSettings>(nodes[index]).parent);
    }
  }
  for (const auto& actor : built.actors) {
    // A tick may evaluate each copy for its events and again to draw it, and the first ones a third time for trails.
    built.cost.steps += actor->steps_per_copy() * (2.0 * actor->copies() + actor->preceding_copies());
  }
  return built;
}

} // namespace kakera
