#pragma once

#include "effects/sound/settings.hpp"
#include "playback/effect.hpp"

namespace kakera {

/// Says which sound an event has, how loud and how high. The game plays it.
class Sound : public EffectWith<SoundSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"sound", "Sound", "Has the game play a sound, at a moment or for each of an event."},
      "model|sprite|sheet|screen|debris",
      Step::Look,
      "",
      "take"};

  Sound(const Node& node, Actor& owner, BuildContext& context);

  double length() const override { return 0; }
  double steps_per_copy() const override { return 4; }
  std::vector<std::string_view> event_names() const override;
  std::size_t max_events() const override;
  void add_events(EventSink& sink, const TickInputs& inputs) const override;
  void add_sound(Event& event) override;
  void forget_sounds() override { history_ = {}; }

private:
  struct History {
    double last_time = -HUGE_VAL;
    std::uint32_t plays = 0;
    std::uint32_t run = 0; ///< How many plays have followed each other without a silence.
    std::size_t take = 0;
  };

  void on_seed() override { forget_sounds(); }

  std::vector<int> takes_; ///< These are slots.
  std::uint32_t first_voice_;
  History history_;
};

} // namespace kakera
