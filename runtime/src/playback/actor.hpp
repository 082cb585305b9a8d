#pragma once

#include "playback/keyed_field.hpp"
#include "playback/visuals/visual.hpp"

namespace kakera {

/// Starts an actor's copies at other times than its stagger would.
class CopyTimes {
public:
  virtual ~CopyTimes() = default;

  /// It lies beyond every time that can be reached for a copy that has not been started.
  virtual double delay(std::uint32_t copy) const = 0;
  /// No copy is later than this, unless a game's hits add the overrun to it.
  virtual double last_delay() const = 0;
  virtual double overrun() const = 0;
};

class Reaction;

/// What a copy is evaluated for.
struct Purpose {
  const Lens* lens = nullptr; ///< Without one, nothing is quantized.
  std::span<Hysteresis> held_steps;
  bool steady = false; ///< Shakes and punches are left out.
};

/// A model, a picture or debris, with its copies and the effects that act on them.
class Actor {
public:
  /// `displacers` counts the effects of the step Deform that it will have.
  Actor(const Node& node, std::uint32_t actor_index, const CopySettings& copies, std::uint32_t displacers,
        const Assets& all_assets);
  ~Actor();

  /// Effects are added as the preset lists them.
  void add_effect(std::unique_ptr<Effect> effect, Step step);
  /// Keys are added after all effects, in the order of `tracks_of`. `effect` is null for the actor's own fields.
  void add_keys(const KeyTrack& track, Effect* effect, Table effect_table);
  /// Makes it play once for each of another actor's events of that name.
  void react_to(const Actor& source, std::string event);
  /// Gives its effects' keyed parameters their values. All copies share those of the first.
  void animate(Time time);

  std::uint32_t copies() const { return copies_; }
  /// How far the copy's own time is behind the actor's clock.
  double delay(std::uint32_t copy) const { return copy_times != nullptr ? copy_times->delay(copy) : stagger_ * copy; }
  double last_delay() const { return copy_times != nullptr ? copy_times->last_delay() : delay(copies_ - 1); }
  /// How much longer than its effects say the game's hits make it last.
  double overrun() const;
  /// When one copy's effects have all ended.
  double length() const;
  /// When a copy of debris leaves its source, in the copy's own time.
  double departure() const;
  double own_time(std::uint32_t copy, Time time) const;
  /// When something that first happens at `first` last did so by `now`, as the loop turns. Both are on its clock.
  double latest_turn(double first, double now) const;
  /// When any copy last reached a time of its own, by `now` on its clock.
  std::optional<double> latest_start(double own, double now) const;
  /// The steps, as Cost counts them, of evaluating one copy with its parents.
  double steps_per_copy() const;
  /// How many copies any of its effects needs in FrameBuilder::preceding.
  std::uint32_t preceding_copies() const { return preceding_copies_; }

  /// Runs the pipeline, up to what is drawn.
  Copy evaluate(std::uint32_t copy, Time time, const TickInputs& inputs, const Purpose& purpose) const;
  /// The copy as it is now, before any effect has moved it.
  Copy unmoved(std::uint32_t copy, const TickInputs& inputs) const;
  /// Where a copy is now, for an event. It is evaluated once a tick, however many effects ask.
  vec3 event_position(std::uint32_t copy, const TickInputs& inputs);
  void forget_event_positions() { ++tick_; }

  float own_scale() const { return place_.settings.scale; }
  float displacement(vec2 position, float aspect, double time) const;
  bool is_displaced() const { return displacer_count_ > 0; }
  /// The steps, as Cost counts them, of displacing that many vertices.
  double displacement_steps(std::size_t vertices) const {
    return 4.0 * displacer_count_ * static_cast<double>(vertices);
  }

  /// When the copy broke or next may, on the actor's clock. The actor must have a breaker.
  double break_moment(std::uint32_t copy) const { return round_time(breaker->break_time(copy) + delay(copy)); }
  /// The whole copy that may break first, if there is one.
  std::optional<std::uint32_t> next_to_break() const;
  void latch_break(std::uint32_t copy, const TickInputs& inputs);
  /// Undoes the breaks and the hits after that time on its clock.
  void rewind(double time);
  bool has_broken(std::uint32_t copy) const { return !breaks_.empty() && breaks_[copy].has_value(); }
  /// It is null until the copy has broken.
  const Break* kept_break(std::uint32_t copy) const { return has_broken(copy) ? &*breaks_[copy] : nullptr; }

  /// Adds its draws, and returns its copies.
  std::span<const Copy> draw(FrameBuilder& builder) const;

  std::string name;
  std::uint32_t index;
  ActorSettings settings;
  const ActorAssets& assets;
  const Actor* parent = nullptr;
  double period = 0;                            ///< It is above 0 when it loops. The schedule keeps it up to date.
  std::vector<std::unique_ptr<Effect>> effects; ///< These are as listed, muted ones too, and then the keyed fields.
  std::vector<Effect*> active;                  ///< These are in the pipeline's order.
  Effect* breaker = nullptr;
  const Effect* first_flight = nullptr;
  std::unique_ptr<Visual> visual;
  const CopyTimes* copy_times = nullptr;
  std::unique_ptr<Reaction> reaction;

  // A game may give these for a rigged model.
  std::optional<double> given_clip_time;
  std::vector<Transform> given_bones;

private:
  struct EventPosition {
    std::uint64_t tick = 0;
    vec3 position{0};
  };

  /// Where it stands from its point or parent.
  struct Place {
    PlaceSettings settings;
    quat rotation = no_rotation;
  };

  Place keyed_place(double time) const;
  void bind(Copy& copy, Time time, const TickInputs& inputs, const Purpose& purpose) const;
  void apply_look(Copy& copy) const;

  Place place_;
  std::vector<const KeyedField*> place_keys_, look_keys_;
  std::vector<std::pair<const KeyedField*, Effect*>> effect_keys_;
  // Copies mostly have the time of the first, so `animate` reads the keys once for all of those.
  double animated_time_ = NAN;
  Place animated_place_;
  ActorSettings animated_look_;
  std::vector<const Effect*> pipeline_; ///< These are the active effects without the keyed fields.
  std::optional<std::uint32_t> point_;
  std::uint32_t copies_;
  double stagger_;
  vec3 spacing_;
  std::uint32_t displacer_count_;
  std::uint32_t preceding_copies_ = 0;
  std::vector<Step> active_steps_;
  std::vector<const Effect*> displacers_;
  std::vector<EventPosition> event_positions_;
  std::uint64_t tick_ = 1;
  std::vector<std::optional<Break>> breaks_; ///< Each copy has one, if the actor has a breaker.
};

using Actors = std::vector<std::unique_ptr<Actor>>;

} // namespace kakera
