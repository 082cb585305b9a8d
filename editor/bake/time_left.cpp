#include "bake/time_left.hpp"

#include <cmath>

namespace kakera::bake {

std::string with_time_left(std::string_view step, double fraction, std::chrono::duration<double> elapsed) {
  std::string text(step);
  if (elapsed.count() < 0.5 || fraction < 0.02 || fraction >= 1) {
    return text;
  }
  const double seconds = elapsed.count() * (1 - fraction) / fraction;
  const auto rounded_up = [](double value) { return std::lround(std::ceil(value)); };
  // Finer steps would flicker, and would claim more than the estimate knows.
  const std::string left = seconds > 90   ? std::to_string(rounded_up(seconds / 60)) + " min"
                           : seconds > 20 ? std::to_string(5 * rounded_up(seconds / 5)) + " s"
                                          : std::to_string(rounded_up(seconds)) + " s";
  return text + " (about " + left + " left)";
}

} // namespace kakera::bake
