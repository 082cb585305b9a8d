#pragma once

#include "core/parameter.hpp"

namespace kakera {

enum class Exit { Fall, Sweep, Burst, Suck };
enum class Order { Distance, Direction, Index, Random };
enum class Behind { NextScene, Color, Nothing };

/// Lengths are in picture heights.
struct ShatterSettings {
  vec2 impact{0.5F};
  double crack_time = 0.2;
  double hold = 0.3;
  float askew = 0.35F;
  float flash = 0.5F;
  float shake = 0.012F;
  Color crack_color = rgba(0xF0F8FFE6);
  float crack_width = 0.0035F;

  Exit exit = Exit::Fall;
  double duration = 1.2;
  Order order = Order::Distance;
  double stagger = 0.35;
  float direction = 180;
  vec2 target{0.5F};
  Range kick_side{0, 0.45F};
  Range kick_up{0, 0.7F};
  Range kick_depth{-0.2F, 0.9F};
  Range spin{90, 420};
  float gravity = 3.4F;
  float shrink = 0.15F;

  float thickness = 0.012F;
  Color edge_color = rgba(0xCFEFFFFF);
  float glint = 0.7F;
  bool back_faces = true;
  Color back_color = rgba(0xC4D2E8FF);
  Behind behind = Behind::NextScene;
  Color behind_color = rgba(0x000000FF);
  bool reverse = false;

  static Table table();
};

} // namespace kakera
