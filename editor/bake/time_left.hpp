#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace kakera::bake {

/// Returns the step's name with the time that it still needs, as "Simulating (about 12 s left)", if it keeps its pace.
/// While it is too early to tell, that is the name alone.
std::string with_time_left(std::string_view step, double fraction, std::chrono::duration<double> elapsed);

} // namespace kakera::bake
