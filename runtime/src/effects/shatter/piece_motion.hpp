#pragma once

#include "effects/shatter/settings.hpp"
#include "foundation/random.hpp"
#include "shards/prisms.hpp"

namespace kakera {

/// Where each piece of a picture is at any time, in the sheet's own space.
class ShatterMotion {
public:
  struct Piece {
    vec3 shift{0};
    quat turn = no_rotation;
    float scale = 1;
    float slip = 0;    ///< It is 0 until the piece is cracked loose, and then rises to 1.
    bool gone = false; ///< Its time is up.
  };

  /// It keeps both references. Set a seed before anything else.
  ShatterMotion(const ShatterSettings& settings, const Prisms& prisms, float aspect);

  void set_seed(std::uint32_t seed);

  /// `eye` is the viewer's distance, in picture heights.
  Piece at(std::uint32_t piece, float seconds, float aspect, float eye) const;

  /// How far the cracks have come from the impact.
  float front(float seconds) const;
  /// The distances from the impact between which a piece lies.
  Range reach(std::uint32_t piece) const { return launches_[piece].reach; }
  float distance(vec2 corner) const;

private:
  struct Launch {
    Range reach;
    float cracked = 0; ///< The seconds until the cracks have gone all around it.
    float delay = 0;
    vec3 kick{0};
    vec3 axis = z_axis;
    float spin = 0;
  };

  vec3 exit_shift(const Launch& launch, vec2 center, float seconds, float aspect, float eye) const;

  const ShatterSettings& settings_;
  const Prisms& prisms_;
  float aspect_;
  vec2 impact_;
  vec2 heading_;
  float farthest_ = 0;
  std::vector<Launch> launches_;
};

} // namespace kakera
