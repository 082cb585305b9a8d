#pragma once

#include "playback/actor.hpp"

namespace kakera {

/// Starts a copy of an actor at each occurrence of another actor's event. Which copy plays which occurrence follows
/// from the order in which the source lists them, so it is the same after any seek.
class Reaction final : public CopyTimes, private EventSink {
public:
  struct Play {
    double time = never; ///< It is on the source's clock.
    vec3 position{0};
    Layer layer = Layer::World;
  };

  /// It keeps both references.
  Reaction(const Actor& actor, const Actor& source, std::string event);

  /// Finds the occurrences afresh. The source must already be at that time.
  void update(const TickInputs& now);
  const Play& play(std::uint32_t copy) const { return plays_[copy]; }
  /// Whether a copy shows at a time of its own. It goes when its effects end, unless none of them has an end.
  bool shows(double own_time) const { return own_time >= 0 && own_time < lifetime_; }

  double delay(std::uint32_t copy) const override { return plays_[copy].time; }
  double last_delay() const override;
  double overrun() const override { return source_.overrun(); }

private:
  static constexpr double never = 2 * limits::seconds;

  vec3 position_of(std::uint32_t copy, const TickInputs& inputs) override;
  bool wants(const Occurrence& event) override;
  void take(const Occurrence& event, const EventDetails& details) override;

  const Actor& actor_;
  const Actor& source_;
  std::string event_;
  std::vector<Play> plays_;
  double lifetime_ = 0;

  // These are used during an update.
  double now_ = 0;
  std::size_t count_ = 0;
  Play* described_ = nullptr;
};

} // namespace kakera
