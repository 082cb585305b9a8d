#pragma once

#include "effects/explode/breakage_painter.hpp"
#include "effects/explode/hit_queue.hpp"
#include "effects/explode/lead_in.hpp"
#include "effects/explode/section_looks.hpp"

namespace kakera {

/// Times a model's break, by handing each copy its hits. Breaking at once is one hit that frees everything.
class Explode : public EffectWith<ExplodeSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"glass_explode", "Glass explode", "Breaks a model into shards that fly, fall and settle."},
      "model",
      Step::Break,
      "landed|lead_in",
      "hit"};

  Explode(const Node& node, Actor& owner, BuildContext& context, const Settings& defaults = {});

  double length() const override { return last_own_hit() + settings_.duration; }
  double overrun() const override;
  double cue(std::size_t index) const override;
  const Diagnostic* problem() const override;
  std::vector<std::string_view> event_names() const override;
  std::size_t max_events() const override;
  void add_events(EventSink& sink, const TickInputs& inputs) const override;
  bool makes_shards() const override { return true; }
  bool takes_hits() const override { return game_hits_ != nullptr; }
  double break_time(std::uint32_t copy) const override;
  bool on_break(const Break& moment) override;
  void rewind(double time) override;
  void catch_up(Time now) override;
  void look(Copy& copy) const override;
  void draw(FrameBuilder& builder, std::span<const Copy> copies) const override;

  /// The materials of the model while the game draws it whole.
  std::vector<Material> whole_materials(const Assets& assets) const;
  /// It is null when the model has no shards.
  const Breakable* model() const { return model_.get(); }
  const ShardSet* shard_set() const { return shard_set_.get(); }
  /// It is null until the copy has broken, and when the model has no shards.
  const Breakage* breakage(std::uint32_t copy) const;
  /// The seconds since a copy broke, at a time of its own.
  double played(std::uint32_t copy, double time) const { return round_time(time - start - copies_[copy].broke_after); }
  double last_own_hit() const { return own_hits_.empty() ? 0 : own_hits_.back().time; }
  /// There are none until a copy has broken.
  std::span<const Body> bodies() const;
  bool place_bodies(std::span<const Pose> poses);
  /// It holds the shards of the first copy, for debris.
  ShardPool& pool() { return pool_; }

private:
  enum Cue : std::uint8_t { Landed, LeadInStart };

  struct CopyState {
    HitQueue hits;
    HitQueue hits_at_break; ///< This is the queue as it was just before the hit that broke the copy.
    bool broken = false;
    double broke_after = 0; ///< It counts from the copy's start.
    vec3 broke_at{0};
    std::uint64_t first_move = 0; ///< It is that of the hit that broke the copy.
    // These are null when the model has no shards.
    std::unique_ptr<Breakage> breakage;
    std::unique_ptr<BreakagePainter> painter;
  };

  void on_seed() override;
  /// When the copy's effect starts, on the actor's clock.
  double start_of(std::uint32_t copy) const { return round_time(start + actor.delay(copy)); }
  Strike strike_of(const HitQueue::Next& hit, const Break& moment) const;
  /// Gives a broken copy the hits up to `time`, which counts from its start.
  void strike_until(std::uint32_t copy, double time);
  /// Undoes a broken copy's hits if any came after `time`, which counts from its start. The earlier ones are due again.
  static void undo_after(CopyState& state, double time);
  /// When nothing is left to move, from the copy's start. It is infinite while a part that can break stands.
  double end_after(std::uint32_t copy) const;

  void add_landings(EventSink& sink, std::uint32_t copy, const Breakage& broken) const;
  /// Whether a shard that a hit freed has outlasted the duration.
  bool has_gone(const Body& body, double played) const;

  std::vector<HitSettings> own_hits_; ///< They are in order of time.
  const HitList* game_hits_ = nullptr;
  std::shared_ptr<const ShardSet> shard_set_;
  TimeWarp warp_;
  std::unique_ptr<Breakable> model_;
  std::unique_ptr<LeadIn> lead_in_;
  ShardPool pool_;
  std::vector<Body> bodies_;
  std::vector<CopyState> copies_;
  Diagnostic no_shards_, tilted_, hit_ignored_;
};

/// It is null unless the actor breaks into shards.
inline Explode* explode_of(const Actor& actor) {
  return actor.breaker != nullptr && actor.breaker->makes_shards() ? static_cast<Explode*>(actor.breaker) : nullptr;
}

} // namespace kakera
