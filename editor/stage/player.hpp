#pragma once

#include "authoring/guides.hpp"
#include "bake/playable_scene.hpp"
#include "stage/frame_packet.hpp"

namespace kakera::stage {

/// How the designer is looking at a scene. None of it is saved.
struct Viewing {
  std::optional<Vec2> viewport; ///< It is in pixels. When it is empty, the stage's own is used.
  Insets safe_area;
  std::optional<Camera> game_camera;    ///< It replaces the stage's. The HUD goes with it, so flights follow.
  std::optional<Camera> editing_camera; ///< A second camera, which the effect knows nothing of. It shows no HUD.
  std::map<std::string, Vec2> anchors;  ///< These are in pixels, and replace the stage's.
  std::map<std::string, Vec3> points;
  std::vector<TimedHit> hits; ///< The stand-in game adds these. Their times are on their models' clocks.
  bool own_hits = true;       ///< Whether the scene's own hits play too.
  bool hud = true;
  bool transparent = false; ///< The effect is drawn alone, over a transparent background.
  float exploded = 0;       ///< Above 0, shards stand still, this many times further from the model's centre.
  bool compare = false;     ///< Split the picture between the quantized look and the smooth one.
  bool operator==(const Viewing&) const = default;
};

/// An event of the runtime, with its time on the timeline's clock.
struct TimelineEvent {
  std::string name;
  std::string actor;
  std::uint32_t copy = 0;
  double time = 0;
  double value = 0;
  Vec3 position;
  int sound = no_sound;
  float volume = 1;
  float pitch = 1;
  std::uint32_t voice = 0;
};

/// The stand-in game. It plays a preset through the runtime's public API, and any time gives the same frame packet
/// whatever came before. Its times are the timeline's: unscaled seconds, which run on while game time is paused or
/// slowed.
class Player {
public:
  explicit Player(std::shared_ptr<const bake::PlayableScene> playable, const Viewing& viewing = {});
  ~Player();

  const bake::PlayableScene& playable() const;
  const Viewing& viewing() const;
  /// This is cheap, unless the viewport's shape or the hits change.
  void set_viewing(const Viewing& viewing);

  /// The time by which everything has finished.
  double duration() const;
  /// Their times are on the timeline's clock.
  const std::vector<authoring::Span>& spans() const;
  /// Returns the events from 0 up to and including `time`. `complete` becomes false if some are left out, because
  /// there are over 2,000,000 or because one moment has more than the runtime can return.
  std::vector<TimelineEvent> events_until(double time, bool* complete = nullptr);

  /// The packet is valid until the player is next called or changed.
  const FramePacket& packet_at(double time);

  /// What the two clocks show at a time.
  Time clocks(double time) const;
  /// The earliest time at which the moment's clock shows its time.
  double time_of(Moment moment) const;
  const authoring::ActorTimes& times_of(std::uint32_t actor) const;
  /// The stand-in game's camera and HUD at a time.
  View game_view(double time) const;

  // These describe the last frame packet.
  std::span<const ActorState> actors() const;
  const Feedback& feedback() const;
  std::vector<Diagnostic> problems() const;
  Guide guide(std::string_view actor, std::string_view effect) const;
  const Instance& instance() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace kakera::stage
