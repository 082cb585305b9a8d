#pragma once

#include "platform/task.hpp"
#include "stage/player.hpp"

namespace kakera::audio {

inline constexpr int mix_rate = 48000;

/// Plays the sounds of the player's events from time 0, as a game would, and returns `seconds` of the result, with
/// left and right alternating. It is empty when no event has a sound. Throws Error or Cancelled.
std::vector<float> mix(stage::Player& player, double seconds, const Task& task = {});

} // namespace kakera::audio
