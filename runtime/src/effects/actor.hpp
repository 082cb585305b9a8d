#pragma once

#include "effects/effect.hpp"

namespace kakera {

/// What an actor is while it is whole: a model, a sprite, a sheet, the screen, or another actor's shards.
class Figure {
public:
  virtual ~Figure() = default;

  /// Its longest side at a scale of 1, in metres.
  virtual float size(const Copy& copy) const = 0;
  /// Puts the copy where it is before its effects move it, if the figure has a place of its own.
  virtual void place(Copy& /*copy*/, const Situation& /*situation*/) const {}
  /// Where the copy was at an earlier time, if the figure moves by itself and knows.
  virtual std::optional<vec3> was_at(const Copy& /*copy*/, double /*time*/, const Situation& /*situation*/) const {
    return std::nullopt;
  }
  /// Turns it to the camera or along its heading.
  virtual void face(Copy& copy, const Lens& lens) const;
  /// Where it shows, if that is not where the camera sees its position.
  virtual std::optional<vec2> pixel(const Canvas& /*canvas*/) const { return std::nullopt; }
  virtual void draw(Canvas& canvas, std::span<const Copy> copies) const = 0;
};

class Actor {
public:
  /// A debris actor's source must have been made before it.
  Actor(const Node& node, std::uint32_t place, Actor* source, Workshop& workshop);

  std::uint32_t copies() const { return copies_; }
  double stagger() const { return stagger_; }
  /// When one copy's effects have all ended.
  double length() const;
  /// When a copy of debris leaves its source, in the copy's own time.
  double departure() const;
  double own_time(std::uint32_t copy, Time time) const;

  /// The pipeline, up to what is drawn. With no lens nothing is quantized.
  Copy evaluate(std::uint32_t copy, Time time, const Situation& situation, const Lens* lens) const;
  /// The copy as `effect` finds it now.
  Copy evaluate_before(const Effect& effect, std::uint32_t copy, const Situation& situation) const;
  float own_scale() const { return place_.scale; }
  float swell(vec2 place, float aspect, double time) const;
  bool swells() const { return swells_; }

  void latch_break(const Situation& situation);
  void clear_break() { break_.reset(); }
  bool has_broken() const { return break_.has_value(); }
  const std::optional<Break>& kept_break() const { return break_; }

  /// Adds its draws, and returns its copies.
  std::span<const Copy> draw(Canvas& canvas) const;

  std::string name;
  std::uint32_t index;
  ActorSettings settings;
  const ActorAssets& assets;
  const Actor* parent = nullptr;
  double period = 0;                            ///< Above 0 when it loops. The schedule keeps it up to date.
  std::vector<std::unique_ptr<Effect>> effects; ///< As listed, muted ones too.
  std::vector<Effect*> active;                  ///< In the pipeline's order.
  Effect* breaker = nullptr;
  const Effect* first_flight = nullptr;
  std::unique_ptr<Figure> figure;

private:
  void add_effects(const Node& node, Workshop& workshop);
  void bind(Copy& copy, Time time, const Situation& situation, const Lens* lens) const;

  PlaceSettings place_;
  quat rotation_;
  std::optional<std::uint32_t> point_;
  std::uint32_t copies_ = 1;
  double stagger_ = 0;
  bool swells_ = false;
  std::optional<Break> break_;
};

} // namespace kakera
