#pragma once

#include "foundation/random.hpp"
#include "playback/actor_settings.hpp"
#include "playback/build_context.hpp"
#include "playback/event_sink.hpp"
#include "playback/feedback.hpp"
#include "playback/frame_builder.hpp"

namespace kakera {

/// The inputs that an actor keeps from the moment at which it breaks.
struct Break {
  Copy copy;
  vec3 velocity{0};
  vec3 spin{0}; ///< An axis times radians a second.
  std::optional<Hit> hit;
  std::optional<Plane> floor;
};

/// The step of the pipeline at which an effect acts. An actor's effects run in this order, and then as listed.
enum class Step { Spin, Flight, Quantize, Deform, Break, Look, Keys };

/// When an effect that runs in real time last started.
struct Onset {
  double moment = 0;   ///< It is on its actor's clock.
  double unscaled = 0; ///< The unscaled clock showed this at that moment.
};

/// Each class of effect has one of these as `static constexpr kind`, and names its `Settings`.
struct EffectDeclaration {
  KindDeclaration words;
  const char* actors = ""; ///< The kinds of actor that can have it, as "a|b".
  Step step = Step::Look;
  const char* cues = "";  ///< Its moments besides "start" and "end", as "a|b".
  const char* child = ""; ///< The kind of node that it holds, if any.
};

/// An effect fills in the steps of the actor pipeline that it takes part in. Only its constructor may allocate.
class Effect {
public:
  Effect(const Node& node, Actor& owner);
  virtual ~Effect() = default;
  Effect(const Effect&) = delete;
  Effect& operator=(const Effect&) = delete;

  /// Derives the effect's own seed from the instance's. It is called before the first move, and at each reset.
  void set_seed(std::uint32_t instance_seed);
  /// The seed that the effect has in an instance with that seed.
  std::uint32_t seed_in(std::uint32_t instance_seed) const;

  /// The seconds from a copy's start to its end.
  virtual double length() const = 0;
  /// The seconds from its start to one of its kind's cues.
  virtual double cue(std::size_t /*index*/) const { return 0; }
  /// How much longer than its length it may last, as through the game's hits. Cues take no notice of this.
  virtual double overrun() const { return 0; }
  /// It is above 0 for an effect that starts on its actor's clock, and then runs this long on the unscaled one.
  virtual double real_length() const { return 0; }
  /// Whether it goes on past its length.
  virtual bool endless() const { return false; }
  /// Whether it never changes anything with time by itself.
  virtual bool still() const { return false; }
  /// The steps, as Cost counts them, that it adds to evaluating one copy.
  virtual double steps_per_copy() const { return 2; }
  /// How many copies `draw` needs in FrameBuilder::preceding.
  virtual std::uint32_t preceding_copies() const { return 0; }
  virtual const Diagnostic* problem() const { return nullptr; }

  /// The names of all that it may send. They live as long as the effect, and each ends in a zero.
  virtual std::vector<std::string_view> event_names() const { return {}; }
  virtual std::size_t max_events() const { return 0; }
  virtual void add_events(EventSink& /*sink*/, const TickInputs& /*inputs*/) const {}
  /// Gives one of its actor's events a sound, if it has one for it. Events come in order of time.
  virtual void add_sound(Event& /*event*/) {}
  /// Time has gone back, so what it remembers of earlier sounds no longer holds.
  virtual void forget_sounds() {}
  virtual void add_feedback(FeedbackSum& /*sum*/, Time /*now*/) const {}
  /// The struct that its keys write to.
  virtual void* keyed_settings() { return nullptr; }

  virtual void quantize_time(Copy& /*copy*/) const {}
  virtual void move(Copy& /*copy*/, const TickInputs& /*inputs*/) const {}
  virtual void shake(Copy& /*copy*/) const {}
  /// `held_steps` are those of the frame being drawn, if there is one.
  virtual void quantize(Copy& /*copy*/, const Lens& /*lens*/, std::span<Hysteresis> /*held_steps*/) const {}
  /// How far a sheet is pushed toward the viewer at a position on it. Both are in sheet heights, from its centre.
  virtual float displacement(vec2 /*position*/, float /*aspect*/, double /*time*/) const { return 0; }
  virtual bool makes_shards() const { return false; }
  virtual bool takes_hits() const { return false; }
  /// When the copy broke or, until it has, when it next may. It is in the copy's own time, and may be infinite.
  virtual double break_time(std::uint32_t /*copy*/) const { return start; }
  /// Returns false if the copy stays whole after all. `break_time` must then move on.
  virtual bool on_break(const Break& /*moment*/) { return true; }
  /// Undoes what happened after that time on the actor's clock. The actor has already dropped its later breaks.
  virtual void rewind(double /*time*/) {}
  /// Does all that is due to the copies that have broken.
  virtual void catch_up(Time /*now*/) {}
  virtual void look(Copy& /*copy*/) const {}
  virtual void draw(FrameBuilder& /*builder*/, std::span<const Copy> /*copies*/) const {}

  std::string name;
  Timing timing;
  Actor& actor;
  std::uint32_t seed = 0;
  double start = 0;           ///< When it starts on the actor's clock. The schedule keeps this up to date.
  std::optional<Onset> onset; ///< The schedule keeps this too, where there is a real length.

protected:
  /// Draws again whatever random values the effect keeps.
  virtual void on_seed() {}
  /// The unscaled seconds since its onset. They are negative before that.
  double real_time(Time now) const { return onset ? round_time(now.unscaled - onset->unscaled) : -1; }
};

/// An effect with its parameters.
template <class OwnSettings>
class EffectWith : public Effect {
public:
  using Settings = OwnSettings;

  EffectWith(const Node& node, Actor& owner, BuildContext& /*context*/, Settings defaults = {})
      : Effect(node, owner), settings_(settings_of(node, std::move(defaults))) {}

  const Settings& settings() const { return settings_; }
  void* keyed_settings() override { return &settings_; }

protected:
  Settings settings_;
};

} // namespace kakera
