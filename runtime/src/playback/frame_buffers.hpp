#pragma once

#include "foundation/visibility.hpp"
#include "playback/actor.hpp"
#include "playback/frame_converter.hpp"

namespace kakera {

/// All that a Frame holds.
struct KAKERA_HIDDEN Frame::Buffers {
  /// Sizes everything for one instance, whose id is `instance`.
  Buffers(std::uint64_t instance, const Actors& all_actors, const FrameLayout& frame_layout,
          const FrameConverter& converter);

  void clear();
  /// Draws the actors that it was made for. A view that cannot be used leaves it empty.
  void draw(const Actors& all_actors, const TickInputs& inputs, const View& view, const FrameConverter& converter);
  /// The draws in the game's conventions.
  std::span<const Draw> game_draws() const { return converted.draws.empty() ? draws : converted.draws; }
  /// The box around the world layer's draws, in Kakera's conventions.
  Aabb bounds() const;

  std::uint64_t owner;
  const FrameLayout& layout;
  Converter to_game;
  FrameBuilder builder;
  std::vector<Draw> draws; ///< These are the builder's, in the order of the layers.
  std::vector<ActorState> actors;
  std::vector<Aabb> model_bounds; ///< Each actor has one, for the draws of intact models.
  FrameConverter::Storage converted;
  double drawn_at = 0; ///< The unscaled time of the last draw.
};

} // namespace kakera
