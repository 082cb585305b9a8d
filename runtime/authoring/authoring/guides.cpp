#include "authoring/guides.hpp"

#include "player/state.hpp"

namespace kakera::authoring {

std::vector<Span> spans(const Instance& instance) {
  std::vector<Span> found;
  for (const auto& actor : instance.state().cast) {
    const Node& node = instance.state().preset.data().actors[actor->index];
    for (std::size_t index = 0; index < actor->effects.size(); ++index) {
      const Effect& effect = *actor->effects[index];
      Span span{actor->name,     effect.name, actor->settings.clock, effect.start, Schedule::end_of(effect),
                effect.endless()};
      span.cues = {{"start", span.start}, {"end", span.end}};
      const auto cues = split(find_effect_kind(node.children[index].kind)->kind.cues, '|');
      for (std::size_t cue = 0; cue < cues.size(); ++cue) {
        span.cues.push_back({std::string(cues[cue]), effect.start + effect.cue(cue)});
      }
      found.push_back(std::move(span));
    }
  }
  return found;
}

Guide guide(const Instance& instance, std::string_view actor, std::string_view effect, const View& view) {
  const Instance::State& state = instance.state();
  if (const auto index = state.preset.find_actor(actor)) {
    for (const Effect* each : state.cast[*index]->active) {
      if (each->name == effect) {
        return each->guide({.view = view, .lens = Lens(view), .situation = &state.now});
      }
    }
  }
  return {};
}

void inspect(Instance& instance, const Inspection& inspection) { instance.state().now.inspection = inspection; }

std::optional<Copy> as_it_broke(const Instance& instance, std::uint32_t actor) {
  const auto& kept = instance.state().cast.at(actor)->kept_break();
  return kept ? std::optional(kept->copy) : std::nullopt;
}

} // namespace kakera::authoring
