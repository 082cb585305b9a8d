#pragma once

#include "core/node.hpp"
#include "core/random.hpp"
#include "effects/assets.hpp"
#include "effects/canvas.hpp"
#include "effects/guide.hpp"

#include <kakera/instance.hpp>

namespace kakera {

class Actor;

struct Timing {
  bool enabled = true;
  std::string after;
  double start = 0;
  static Table table();
};

/// A mesh that the instance may draw. It stays where it is for as long as the instance lives.
struct OfferedMesh {
  const Mesh* mesh = nullptr;
  std::uint64_t id = 0;
  const Shards* shards = nullptr; ///< What holds the mesh, if it is one of shards.
};

/// All that an instance's parts need of a frame, and all that they may draw into it.
struct Needs {
  std::vector<SlateSize> slates;
  std::vector<OfferedMesh> meshes;
};

/// What actors and effects are made with.
struct Workshop {
  const Assets& assets;
  const Options& options;
  std::uint32_t seed;
  Needs& needs;

  /// Returns the slate's index in every frame.
  std::size_t reserve(const SlateSize& size) {
    needs.slates.push_back(size);
    return needs.slates.size() - 1;
  }
  void offer(const SharedMesh& mesh) { needs.meshes.push_back({&mesh.mesh, mesh.id}); }
};

/// Collects the events of one effect that fall in a tick.
class EventWindow {
public:
  /// Times on the effect's clock. With a period above 0, each event comes again that often.
  struct Bounds {
    double from = 0;
    double to = 0;
    double period = 0;
  };

  EventWindow(std::vector<Event>& events, const Bounds& bounds, const Actor& actor)
      : events_(events), bounds_(bounds), actor_(actor) {}

  /// Whether an event at `time`, in the copy's own time, falls in the tick.
  bool holds(double time, std::uint32_t copy = 0) const;
  /// `event.copy` staggers it, unless the actor has one copy.
  void add(double time, Event event);
  bool overflowed() const { return overflowed_; }

private:
  std::pair<double, double> turns_of(double time) const;
  double staggered(double time, std::uint32_t copy) const;

  std::vector<Event>& events_;
  Bounds bounds_;
  const Actor& actor_;
  bool overflowed_ = false;
};

/// The inputs that an actor keeps from the moment at which it breaks.
struct Break {
  Copy copy;
  vec3 velocity{0};
  vec3 spin{0}; ///< Axis times radians a second.
  std::optional<Hit> hit;
  std::optional<Plane> floor;
};

/// An effect fills in the steps of the actor pipeline that it takes part in.
class Effect {
public:
  Effect(const Node& node, Actor& owner, const Workshop& workshop);
  virtual ~Effect() = default;
  Effect(const Effect&) = delete;
  Effect& operator=(const Effect&) = delete;

  /// Seconds from a copy's start to its end.
  virtual double length() const = 0;
  /// Seconds from its start to one of its kind's cues.
  virtual double cue(std::size_t /*index*/) const { return 0; }
  /// It goes on past its length.
  virtual bool endless() const { return false; }
  /// It never changes anything with time by itself.
  virtual bool still() const { return false; }
  virtual std::size_t most_events() const { return 0; }
  virtual void add_events(EventWindow& /*window*/, const Situation& /*situation*/) const {}
  virtual const Diagnostic* problem() const { return nullptr; }

  virtual void step_clock(Copy& /*copy*/) const {}
  virtual void move(Copy& /*copy*/, const Situation& /*situation*/) const {}
  virtual void quantize(Copy& /*copy*/, const Lens& /*lens*/) const {}
  /// How far a sheet swells at a place on it, both in sheet heights from its centre.
  virtual float swell(vec2 /*place*/, float /*aspect*/, double /*time*/) const { return 0; }
  virtual void on_break(const Break& /*moment*/) {}
  virtual void look(Copy& /*copy*/) const {}
  virtual void draw(Canvas& /*canvas*/, std::span<const Copy> /*copies*/) const {}
  virtual Guide guide(const Canvas& /*canvas*/) const { return {}; }

  std::string name;
  Timing timing;
  Actor& actor;
  std::uint32_t seed;
  double start = 0; ///< On the actor's clock. The schedule keeps it up to date.
};

/// The step of the pipeline at which an effect acts. An actor's effects run in this order, and then as listed.
enum class Step { Spin, Flight, Quantize, Deform, Break, Look };

struct EffectKind {
  Kind kind;
  std::string_view actors; ///< The kinds of actor that can have it, as "a|b".
  Step step;
  std::unique_ptr<Effect> (*make)(const Node& node, Actor& actor, Workshop& workshop);
};

/// Adds the timing parameters that every effect has.
EffectKind effect_kind(Kind kind, Table table, std::string_view actors, Step step, decltype(EffectKind::make) make);

template <class T>
std::unique_ptr<Effect> make_effect(const Node& node, Actor& actor, Workshop& workshop) {
  return std::make_unique<T>(node, actor, workshop);
}

std::span<const EffectKind> effect_kinds();
const EffectKind* find_effect_kind(std::string_view name);

} // namespace kakera
