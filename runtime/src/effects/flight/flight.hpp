#pragma once

#include "effects/flight/route.hpp"
#include "effects/flight/settings.hpp"
#include "effects/flight/trails.hpp"

namespace kakera {

class Flight : public EffectWith<FlightSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"ui_flight", "UI flight", "Flies along a curve between the 3D world and the HUD."},
      "model|sprite|debris",
      Step::Flight,
      "arrived"};

  Flight(const Node& node, Actor& owner, BuildContext& context);

  double length() const override;
  double cue(std::size_t /*arrived*/) const override { return wait(0) + duration(0); }
  double steps_per_copy() const override { return 20; }
  std::uint32_t preceding_copies() const override { return trails_ ? trails_->count() : 0; }
  std::vector<std::string_view> event_names() const override { return {departed, arrived}; }
  std::size_t max_events() const override;
  void add_events(EventSink& sink, const TickInputs& inputs) const override;
  void add_feedback(FeedbackSum& sum, Time now) const override;
  void move(Copy& copy, const TickInputs& inputs) const override;
  void draw(FrameBuilder& builder, std::span<const Copy> copies) const override;

  /// `copy` is as the earlier effects left it. There is no route while one of its ends is missing.
  std::optional<Route> route(const Copy& copy, const TickInputs& inputs) const;
  float eased(float t) const;

private:
  static constexpr std::string_view departed = "departed";
  static constexpr std::string_view arrived = "arrived";

  Layer layer() const;
  double wait(std::uint32_t copy) const;
  double duration(std::uint32_t copy) const;
  double arrival(std::uint32_t copy) const { return start + wait(copy) + duration(copy); }
  /// The copy's part of the payout.
  double share(std::uint32_t copy) const;
  std::optional<vec3> end(bool hud, std::optional<std::uint32_t> index, const TickInputs& inputs) const;
  std::optional<vec3> goal(const TickInputs& inputs) const;
  float hud_fit(const Copy& copy, const TickInputs& inputs, float u) const;
  void shrink_near_camera(Copy& copy, const Lens& lens) const;
  float trace(const FrameBuilder& builder, const Copy& shown, Trails::Path& path) const;

  std::optional<std::uint32_t> from_;
  std::optional<std::uint32_t> to_;
  std::optional<Trails> trails_;
};

} // namespace kakera
