#include "effects/sound/sound.hpp"

#include "playback/actor.hpp"

namespace kakera {
namespace {

constexpr double silence_that_ends_a_run = 0.5;

enum Channel : std::uint32_t { Take, Pitch };

} // namespace

Sound::Sound(const Node& node, Actor& owner, BuildContext& context)
    : EffectWith(node, owner, context), first_voice_(context.voices) {
  context.voices += settings_.voices;
  const auto add_take = [&](const Node& take) {
    if (const int slot = context.assets.sound_slot_of(settings_of<TakeSettings>(take).file); slot != no_sound) {
      takes_.push_back(slot);
    }
  };
  add_take(node);
  for (const Node& take : node.children) {
    add_take(take);
  }
}

std::vector<std::string_view> Sound::event_names() const {
  return std::vector<std::string_view>(settings_.event.empty() ? 1 : 0, name);
}

std::size_t Sound::max_events() const { return settings_.event.empty() ? actor.copies() : 0; }

void Sound::add_events(EventSink& sink, const TickInputs& inputs) const {
  for (std::uint32_t copy = 0; copy < max_events(); ++copy) {
    sink.add({name, start, copy}, [&] { return EventDetails{sink.position_of(copy, inputs)}; });
  }
}

void Sound::add_sound(Event& event) {
  const double since = round_time(std::abs(event.time - history_.last_time));
  if (event.name != (settings_.event.empty() ? name : settings_.event) || event.sound != no_sound || takes_.empty() ||
      event.time < start || since < settings_.gap) {
    return;
  }
  const Random random(seed, history_.plays);
  // It steps on by at least one take, so that none is heard twice in a row.
  const auto others = static_cast<float>(takes_.size() - 1);
  history_.take = (history_.take + 1 + static_cast<std::size_t>(random.unit(Take) * others)) % takes_.size();
  history_.run = since < silence_that_ends_a_run ? history_.run + 1 : 0;
  history_.last_time = event.time;

  const float climbed =
      glm::clamp(settings_.climb * static_cast<float>(history_.run), -settings_.climb_limit, settings_.climb_limit);
  const bool follows_value = settings_.full_at > 0 && !settings_.event.empty();
  event.sound = takes_[history_.take];
  event.volume = settings_.volume * (follows_value ? progress(event.value, settings_.full_at) : 1);
  event.pitch = std::exp2((settings_.pitch.at(random.unit(Pitch)) + climbed) / 12);
  event.voice = first_voice_ + history_.plays++ % settings_.voices;
}

} // namespace kakera
