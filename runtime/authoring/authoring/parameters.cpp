#include "authoring/parameters.hpp"

namespace kakera {

const char* symbol_of(Unit unit) {
  switch (unit) {
  case Unit::Factor:
    return "×";
  case Unit::Metres:
    return "m";
  case Unit::MetresPerSecond:
    return "m/s";
  case Unit::MetresPerSecondSquared:
    return "m/s²";
  case Unit::Seconds:
    return "s";
  case Unit::PerSecond:
    return "/s";
  case Unit::PerSecondSquared:
    return "/s²";
  case Unit::Degrees:
    return "°";
  case Unit::DegreesPerSecond:
    return "°/s";
  case Unit::Pixels:
    return "px";
  case Unit::FramesPerSecond:
    return "fps";
  case Unit::Semitones:
    return "st";
  case Unit::None:
    break;
  }
  return "";
}

} // namespace kakera
