#pragma once

#include <kakera/frame.hpp>
#include <kakera/preset.hpp>
#include <kakera/shards.hpp>

namespace kakera {

struct Override {
  std::string name;  ///< "actor.effect.parameter" or "actor.parameter".
  std::string value; ///< As in the preset's JSON: "250", "[0.2, 0.4]", "\"#ff8800\"".
};

/// Shards that the game made itself, for an actor to break into in place of the baked ones.
struct SuppliedShards {
  std::string actor;
  std::shared_ptr<const Shards> shards;
};

struct Options {
  std::optional<std::uint32_t> seed; ///< Empty: the designer's.
  float aspect = 16.0F / 9.0F;       ///< The viewport's width over its height.
  bool reduced_motion = false;       ///< Leaves out flashes, and shakes of the screen and the camera.
  Conventions conventions;
  std::vector<Override> overrides;
  std::vector<SuppliedShards> shards;
};

inline constexpr int no_sound = -1;

/// Its strings live as long as the instance.
struct Event {
  std::string_view name;
  std::string_view actor;
  std::uint32_t copy = 0; ///< For a landing, the index of the body.
  double time = 0;        ///< On `clock`.
  Clock clock = Clock::Game;
  double value = 0; ///< An arrival's part of the payout, a landing's speed, freed kilograms, or the designer's.
  Vec3 position;    ///< In the world.

  int sound = no_sound;    ///< What to play now, as an index in Preset::sounds.
  float volume = 1;        ///< It multiplies the samples.
  float pitch = 1;         ///< It multiplies the rate at which they play.
  std::uint32_t voice = 0; ///< The sound cuts off whatever this instance still plays on that voice.
};

/// What the game should show at a HUD anchor.
struct AnchorFeedback {
  float scale = 1;            ///< It swells as something arrives, and goes back to 1.
  std::uint32_t arrivals = 0; ///< How many copies have arrived so far.
  double paid = 0;            ///< The sum of their values.
};

/// What the game should do to its own camera, clock and HUD. The runtime changes none of them.
/// With several instances, add the offsets, multiply the turns, and take the least time scale and the largest pulse.
struct Feedback {
  Vec3 camera_offset;    ///< It moves the camera along its own axes.
  Quat camera_turn;      ///< It turns the camera about its own axes.
  float fov_offset = 0;  ///< These degrees are added to the field of view.
  double time_scale = 1; ///< It multiplies the speed of the game's clock. The unscaled clock must run on.
  std::span<const AnchorFeedback> anchors; ///< These are by index in Preset::anchors, and last until the next call.
};

struct Moment {
  Clock clock = Clock::Game;
  double time = 0;
};

/// A shard at the break, for the game's own physics. All is in the world.
struct Body {
  Pose pose;       ///< Of the centre of mass. Scale the shard's hull by `pose.scale`.
  float mass = 0;  ///< Kilograms; 0 for a shard that still stands, or a part that stays fixed.
  float delay = 0; ///< Seconds after the break until it moves.
  Vec3 velocity;   ///< Metres a second.
  Vec3 spin;       ///< Axis times degrees a second.
};

/// A shard as it is now, in the world.
struct ShardState {
  Pose pose; ///< Of the centre of mass, as in Body.
  bool loose = false;
};

/// Where a ray meets a model, in the world.
struct RayHit {
  std::uint32_t actor = 0;
  std::uint32_t body = 0; ///< The copy times the number of shards, plus the shard.
  Vec3 position;
  Vec3 normal;
  float distance = 0;
};

/// A mesh that draws may name. It lives as long as the instance, and instances of one preset share the same ids.
struct MeshResource {
  std::uint64_t id = 0;
  const Mesh* mesh = nullptr;
};

/// One playing of a preset. Making it and its frames allocates; nothing else does.
class KAKERA_API Instance {
public:
  explicit Instance(const Preset& preset, const Options& options = {});
  Instance(Instance&&) noexcept;
  Instance& operator=(Instance&&) noexcept;
  ~Instance();

  /// Moves to `time` and returns the events in (previous time, time], in order. The first call includes time 0.
  /// They are valid until the instance moves again. A time that is not finite is ignored, and named in `problems`.
  std::span<const Event> advance(Time time, const Inputs& inputs);
  /// Moves to any time without events.
  void seek(Time time, const Inputs& inputs);
  /// Advances to the end, so that every event still due is returned.
  std::span<const Event> skip(const Inputs& inputs);
  /// Goes back to before the first move, so that a pooled instance plays again as a new one with that seed would.
  /// With no seed it takes the one that it was made with. It forgets its hits, clip times and bones. Its frames and
  /// meshes stay valid.
  void reset(std::optional<std::uint32_t> seed = std::nullopt);

  /// The values for the time of the last move. They do not depend on the view.
  Feedback feedback();

  Frame make_frame() const;
  /// Fills `frame` for one camera. Another instance's frame, or a view that cannot be used, is left empty.
  void draw(const View& view, Frame& frame) const;
  /// Every mesh that it may draw, in order of id, so that a game can upload them before it plays.
  std::span<const MeshResource> meshes() const;

  /// The seconds after which all has finished, or one turn of what loops.
  double duration() const;
  /// Nothing more will move or happen, unless a hit is added.
  bool finished() const;

  /// What is wrong now: refused options, missing anchors or points, unusable inputs. Valid until it moves again.
  std::span<const Diagnostic* const> problems() const;

  /// The moments, not yet passed, whose inputs a move to `time` would keep for good, such as a break.
  /// To make a jump equal playing, seek to the earliest with that moment's inputs, until none is left.
  std::span<const Moment> latches_before(Time time);

  /// What an actor breaks into, or null.
  const Shards* shards(std::uint32_t actor) const;
  /// One for each shard of each copy, copy by copy. It is empty until a copy has broken.
  std::span<const Body> bodies(std::uint32_t actor) const;
  /// With the motion "host": where the game's physics has each body now. False if there are not that many bodies.
  bool place_bodies(std::uint32_t actor, std::span<const Pose> poses);

  /// It is empty when the actor has no such body.
  std::optional<ShardState> shard_state(std::uint32_t actor, std::uint32_t body) const;
  /// The nearest face of what still stands, of all models that break. Loose shards are not met.
  std::optional<RayHit> cast_ray(Vec3 origin, Vec3 direction, float max_distance = 1e9F) const;

  /// Adds a hit to the list, at any time from 0 to 1,000,000 s. One whose time has come acts at once, and its events
  /// come with the next advance. Returns why it is refused, or nothing. The list holds 1,024.
  std::string_view add_hit(const TimedHit& hit);
  /// In order of time. A new instance with the same seed that is given these is in the same state at any time.
  std::span<const TimedHit> hits() const;
  /// Seeking back undoes a hit only until its time comes again. This removes the later ones for good.
  void remove_hits_after(double time);

  /// The seconds into its clip that a rigged model is at, in place of the instance's own time. It breaks in that pose.
  /// False if the time is not finite, or the actor is not a rigged model that breaks.
  bool set_clip_time(std::uint32_t actor, std::optional<double> seconds);
  /// The names of the bones that the actor's shards follow.
  std::span<const std::string> bones(std::uint32_t actor) const;
  /// The pose for it to break in: each bone's present transform times the inverse of its rest transform, both in the
  /// model's space. With none it follows its clip again. False unless there is a finite one for each of `bones`.
  bool set_bones(std::uint32_t actor, std::span<const Pose> poses);

  struct State;
  State& state() const { return *state_; } ///< For the editor. No part of it is promised.

private:
  std::unique_ptr<State> state_;
};

} // namespace kakera
