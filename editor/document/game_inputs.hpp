#pragma once

#include "document/game_clock.hpp"
#include "document/scene.hpp"
#include "document/settings.hpp"

#include <kakera/instance.hpp>

#include <functional>

namespace kakera::document {

/// No effect has started at the first of these timeline times, and every effect has started at the second.
inline constexpr double before_start = -1;
inline constexpr double after_end = 1e8;

/// Inputs to use in place of the scene's own.
struct InputOverrides {
  std::optional<Vec2> viewport; ///< In pixels.
  Insets safe_area;
  std::optional<Camera> camera;
  std::map<std::string, Vec2> anchors; ///< In pixels.
  std::map<std::string, Vec3> points;
};

/// What a scene says that the game gives its preset: clocks, camera, floor, points and anchors. Each is a function of
/// timeline time, which is unscaled seconds and so runs on while game time is paused or slowed.
class GameInputs {
public:
  GameInputs(const Scene& scene, const Preset& preset);

  struct Anchor {
    std::string name;
    AnchorSettings place;
    AnchorStandIn stand_in;
  };

  const StageSettings& stage() const { return stage_; }
  const std::vector<Anchor>& anchors() const { return anchors_; }

  /// Plays the instance once, to slow the game's clock from then on as its time scale asks.
  void follow_time_scale(Instance& instance, const InputOverrides& overrides);

  Time clocks(double time) const { return clock_.at(time); }
  /// The earliest timeline time at which the moment's clock shows its time.
  double time_of(Moment moment) const { return clock_.time_of(moment); }
  double last_key_time() const;

  /// The viewport's width over its height.
  float aspect(const InputOverrides& overrides) const;
  View view(double time, const InputOverrides& overrides) const;
  vec2 anchor_pixel(const Anchor& anchor, double time, const InputOverrides& overrides) const;

  using OnTick = std::function<void(Time clocks, std::span<const Event> events)>;

  /// Moves an instance of the preset to `time`. It stops at each moment that the instance latches, so that a jump
  /// gives what playing would. `inputs` is scratch space from Preset::make_inputs. Without `on_tick` it seeks,
  /// which makes no events.
  void play_to(Instance& instance, Inputs& inputs, double time, const InputOverrides& overrides,
               const OnTick& on_tick = {}) const;

private:
  void fill(Inputs& inputs, double time, const InputOverrides& overrides) const;

  /// Does what `play_to` does, over a stretch in which the game's clock runs evenly.
  void move_to(Instance& instance, Inputs& inputs, double time, const InputOverrides& overrides,
               const OnTick& on_tick) const;
  /// How long the game's clock can run at that speed before anything may change the speed.
  double next_step(Instance& instance, GameClock::Knot now, double speed) const;

  Preset preset_;
  GameClock clock_;
  bool has_hit_stops_ = false;
  RootSettings root_;
  StageSettings stage_;
  std::vector<Anchor> anchors_;
  std::vector<std::optional<PointSettings>> points_; ///< In the order of the preset's points.
};

} // namespace kakera::document
