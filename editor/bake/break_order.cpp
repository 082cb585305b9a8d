#include "bake/break_order.hpp"

#include "bake/played_preset.hpp"
#include "document/common_fields.hpp"

#include <algorithm>

namespace kakera::bake {
namespace {

/// Finds the models whose shards an actor's pose can depend on, through its parents and its effects' cues.
class DependencySearch {
public:
  explicit DependencySearch(const document::Scene& scene) : scene_(scene) {}

  void visit_actor(const Node& actor) {
    if (!visited_.insert(&actor).second) {
      return;
    }
    add_debris_source(actor);
    for (const Node* effect : document::scene_grammar().members(actor, effect_list)) {
      visit_effect(*effect);
      visit_keys(*effect);
    }
    visit_keys(actor);
    if (const auto parent = document::find_named(scene_, get(actor, &AttachSettings::parent))) {
      visit_actor(scene_.children[parent->front()]);
    }
  }

  std::set<std::uint32_t> models;

private:
  void visit_effect(const Node& effect) {
    if (visited_.insert(&effect).second) {
      visit_cue(get(effect, &Timing::after));
    }
  }

  void visit_keys(const Node& node) {
    for (const KeyTrack& track : get(node, &KeySettings::keys)) {
      visit_cue(track.after);
    }
  }

  void visit_cue(std::string_view cue) {
    const std::size_t dot = cue.rfind('.');
    const auto source = document::find_named(scene_, cue.substr(0, dot));
    if (!source) {
      return;
    }
    const Node& source_effect = *document::find(scene_, *source);
    // An effect's start and end follow from its settings, but its own cues, such as a landing, follow from its shards.
    if (std::ranges::count(split(document::kind_of(source_effect).cues, '|'), cue.substr(dot + 1)) > 0) {
      models.insert(source->front());
    }
    add_debris_source(scene_.children[source->front()]);
    visit_effect(source_effect);
  }

  /// How many pieces debris has, and where they are, follows from the shards of its source.
  void add_debris_source(const Node& actor) {
    if (const auto source = document::find_named(scene_, get(actor, &DebrisSettings::source))) {
      models.insert(source->front());
    }
  }

  const document::Scene& scene_;
  std::set<const Node*> visited_;
};

double clip_time_at(const Node& actor, const importer::Model& model, double seconds) {
  const auto settings = settings_of<ModelSettings>(actor);
  const auto clip = std::ranges::find(model.clips, settings.clip, &importer::Clip::name);
  return clip == model.clips.end() ? 0 : settings.clip_time(seconds, clip->duration);
}

} // namespace

BreakOrder::BreakOrder(const document::Scene& scene, const SceneAssets& assets) : scene_(scene), assets_(assets) {
  for (std::uint32_t actor = 0; actor < assets.models.size(); ++actor) {
    if (assets.models[actor] && document::enabled_effect(scene.children[actor], kinds::glass_explode) != nullptr) {
      pending_.push_back(actor);
      DependencySearch search(scene);
      search.visit_actor(scene.children[actor]);
      search.models.erase(actor);
      awaited_.merge(search.models);
    }
  }
}

std::vector<ModelBreak> BreakOrder::next_batch(const Node& preset_tree) {
  const bool times_matter = std::ranges::any_of(pending_, [this](std::uint32_t actor) {
    return awaited_.contains(actor) || !get(scene_.children[actor], &ModelSettings::clip).empty();
  });
  const auto played = times_matter ? play_to_end(scene_, preset_tree) : std::nullopt;
  const auto at_break = [&](std::uint32_t actor) {
    return played ? authoring::as_it_broke(played->instance, actor).value_or(Copy()) : Copy();
  };
  const auto break_time = [&](std::uint32_t actor) {
    const Clock clock = get(scene_.children[actor], &ActorSettings::clock);
    return played ? played->game.time_of({clock, at_break(actor).exact_time}) : 0;
  };

  // Shards land after their model breaks, so all that happens until the first awaited model breaks is already right.
  double known_until = HUGE_VAL;
  for (const std::uint32_t actor : pending_) {
    if (awaited_.contains(actor)) {
      known_until = std::min(known_until, break_time(actor));
    }
  }
  std::vector<ModelBreak> batch;
  for (const std::uint32_t actor : std::exchange(pending_, {})) {
    if (break_time(actor) > known_until) {
      pending_.push_back(actor);
    } else {
      batch.push_back({actor, clip_time_at(scene_.children[actor], *assets_.models[actor], at_break(actor).time)});
    }
  }
  return batch;
}

} // namespace kakera::bake
