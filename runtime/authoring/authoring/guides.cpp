#include "authoring/guides.hpp"

#include "api/state.hpp"
#include "authoring/effect_guides.hpp"
#include "effects/explode/explode.hpp"
#include "format/grammar.hpp"

namespace kakera::authoring {
namespace {

double first_delay(const Actor& actor) {
  double first = actor.reaction ? actor.last_delay() : 0;
  for (std::uint32_t copy = 0; actor.reaction && copy < actor.copies(); ++copy) {
    first = std::min(first, actor.delay(copy));
  }
  return first;
}

} // namespace

std::vector<Span> spans(const Instance& instance) {
  std::vector<Span> found;
  for (const auto& actor : instance.state().built.actors) {
    const Node& node = instance.state().preset.data().actors[actor->index];
    for (std::size_t index = 0; index < node.children.size(); ++index) {
      const Effect& effect = *actor->effects[index];
      Span span{actor->name,
                effect.name,
                actor->settings.clock,
                effect.start + first_delay(*actor),
                Schedule::end_of(effect),
                effect.endless()};
      span.real_length = effect.real_length();
      span.cues = {{"start", span.start}, {"end", span.end}};
      const auto cues = split(game_grammar()[node.children[index].kind].cues, '|');
      for (std::size_t cue = 0; cue < cues.size(); ++cue) {
        span.cues.push_back({std::string(cues[cue]), span.start + effect.cue(cue)});
      }
      found.push_back(std::move(span));
    }
  }
  return found;
}

ActorTimes times_of(const Instance& instance, std::uint32_t actor) {
  const Actor& own = *instance.state().built.actors.at(actor);
  ActorTimes times{own.settings.clock, first_delay(own)};
  for (const Effect* effect : own.active) {
    if (dynamic_cast<const KeyedField*>(effect) != nullptr) {
      times.keys_end = std::max(times.keys_end, Schedule::end_of(*effect));
    }
  }
  return times;
}

std::vector<std::string> event_names(const Instance& instance, std::uint32_t actor) {
  std::vector<std::string> names;
  for (const auto& effect : instance.state().built.actors.at(actor)->effects) {
    for (const std::string_view name : effect->event_names()) {
      if (!index_in(names, name)) {
        names.emplace_back(name);
      }
    }
  }
  return names;
}

Time time_of(const Instance& instance) { return instance.state().player.now().time; }

Guide guide(const Instance& instance, std::string_view actor, std::string_view effect, const View& view) {
  const Instance::State& state = instance.state();
  if (const auto index = state.preset.find_actor(actor)) {
    for (const Effect* each : state.built.actors[*index]->active) {
      if (each->name == effect) {
        return guide_of(*each,
                        {.view = view, .lens = Lens(view), .inputs = &state.player.now(), .arrays = FrameArrays()});
      }
    }
  }
  return {};
}

void inspect(Instance& instance, const Inspection& inspection) { instance.state().player.inspect(inspection); }

std::optional<Copy> as_it_broke(const Instance& instance, std::uint32_t actor) {
  const Break* kept = instance.state().built.actors.at(actor)->kept_break(0);
  return kept != nullptr ? std::optional(kept->copy) : std::nullopt;
}

FreedShards freed_shards(const Instance& instance, std::uint32_t actor) {
  const Explode* explode = explode_of(*instance.state().built.actors.at(actor));
  const Breakage* broken = explode != nullptr ? explode->breakage(0) : nullptr;
  return broken != nullptr ? broken->freed() : FreedShards();
}

} // namespace kakera::authoring
