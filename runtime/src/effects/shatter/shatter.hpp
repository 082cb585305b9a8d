#pragma once

#include "effects/shatter/painter.hpp"

namespace kakera {

class Shatter : public EffectWith<ShatterSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"screen_shatter", "Screen shatter", "Cracks a picture like glass, and sends the pieces away."},
      "screen|sheet",
      Step::Break,
      "cracked|released|swap"};

  Shatter(const Node& node, Actor& owner, BuildContext& context);

  double length() const override { return release() + settings_.stagger + settings_.duration; }
  double cue(std::size_t index) const override;
  std::vector<std::string_view> event_names() const override { return {events.begin(), events.end()}; }
  std::size_t max_events() const override { return events.size(); }
  void add_events(EventSink& sink, const TickInputs& inputs) const override;
  void look(Copy& copy) const override;
  void draw(FrameBuilder& builder, std::span<const Copy> copies) const override;

private:
  /// Each cue is an event too, and the last event is the effect's end.
  enum Moment : std::uint8_t { Cracked, Released, Swap, Finished };
  static constexpr std::array<std::string_view, 4> events{"cracked", "released", "swap", "finished"};

  void on_seed() override;
  double release() const { return settings_.crack_time + settings_.hold; }

  // Both are empty when the effect is muted, since it then has no baked pattern.
  std::optional<ShatterMotion> motion_;
  std::optional<ShatterPainter> painter_;
};

} // namespace kakera
