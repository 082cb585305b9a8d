#include "effects/shatter/piece_motion.hpp"

#include "playback/visuals/sheet.hpp"

namespace kakera {
namespace {

constexpr float slip_seconds = 0.12F;

enum Channel : std::uint32_t { Rank, KickSide, KickUp, KickDepth, AxisX, AxisY, AxisZ, SpinSpeed };

/// The fraction of the time after which the curve has reached `value` for good.
float time_to_reach(const Curve& curve, float value) {
  constexpr int steps = 32;
  float above = 1;
  for (int step = steps - 1; step >= 0; --step) {
    const float here = curve(static_cast<float>(step) / steps);
    if (here < value) {
      return (static_cast<float>(step) + (value - here) / (above - here)) / steps;
    }
    above = here;
  }
  return 0;
}

} // namespace

ShatterMotion::ShatterMotion(const ShatterSettings& settings, const Prisms& prisms, float aspect)
    : settings_(settings), prisms_(prisms), aspect_(aspect), impact_(on_sheet(settings.impact, aspect)),
      heading_(std::cos(glm::radians(settings.direction)), std::sin(glm::radians(settings.direction))),
      launches_(prisms.pieces.size()) {}

void ShatterMotion::set_seed(std::uint32_t seed) {
  Range ranks{INFINITY, -INFINITY};
  for (std::uint32_t index = 0; index < launches_.size(); ++index) {
    const Prisms::Piece& piece = prisms_.pieces[index];
    const Random random(seed, index);
    Launch& launch = launches_[index];
    const float middle = distance(piece.center);
    launch.reach = {middle, middle};
    for (const vec2 corner : std::span(prisms_.corners).subspan(piece.first, piece.count)) {
      const float away = distance(corner);
      launch.reach = {glm::min(launch.reach.low, away), glm::max(launch.reach.high, away)};
    }
    farthest_ = glm::max(farthest_, launch.reach.high);
    // The pieces that have the least far to go leave first, so that none runs into another.
    const float ahead = -glm::dot(piece.center * vec2(aspect_, 1), heading_);
    const std::array orders{middle, ahead, static_cast<float>(index), random.unit(Rank)};
    launch.delay = orders[static_cast<std::size_t>(settings_.order)];
    ranks = {glm::min(ranks.low, launch.delay), glm::max(ranks.high, launch.delay)};
    launch.kick = {std::copysign(1.0F, piece.center.x) * settings_.kick_side.at(random.unit(KickSide)),
                   settings_.kick_up.at(random.unit(KickUp)), settings_.kick_depth.at(random.unit(KickDepth))};
    launch.axis =
        direction_or({random.either_way(AxisX), random.either_way(AxisY), 0.5F * random.either_way(AxisZ)}, x_axis);
    launch.spin = glm::radians(settings_.spin.at(random.unit(SpinSpeed)));
  }
  const auto release = static_cast<float>(settings_.crack_time + settings_.hold);
  for (Launch& launch : launches_) {
    const float rank = (launch.delay - ranks.low) / glm::max(ranks.high - ranks.low, 1e-9F);
    launch.cracked = static_cast<float>(settings_.crack_time) *
                     time_to_reach(settings_.crack_curve, launch.reach.high / glm::max(farthest_, 1e-9F));
    launch.delay = release + rank * static_cast<float>(settings_.stagger);
  }
}

float ShatterMotion::distance(vec2 corner) const { return glm::distance(corner * vec2(aspect_, 1), impact_); }

float ShatterMotion::front(float seconds) const {
  const float t = progress(seconds, settings_.crack_time);
  return seconds > 0 ? farthest_ * (t < 1 ? settings_.crack_curve(t) : 1) : -1;
}

vec3 ShatterMotion::exit_shift(const Launch& launch, vec2 center, float seconds, float aspect, float eye) const {
  const float t = progress(seconds, settings_.duration);
  const vec3 kicked = launch.kick * seconds;
  switch (settings_.exit) {
  case Exit::Fall:
    return kicked - y_axis * (settings_.gravity * seconds * seconds / 2);
  case Exit::Sweep:
    return kicked + vec3(heading_, 0) * ((aspect * std::abs(heading_.x) + std::abs(heading_.y) + 0.6F) * 1.3F * t * t);
  case Exit::Burst: {
    const vec3 away = direction_or(vec3(center - on_sheet(settings_.impact, aspect), 0), y_axis);
    return kicked + away * (0.55F * t * (2 - t)) + z_axis * (0.9F * eye * t * (0.5F + 0.5F * t));
  }
  case Exit::Suck:
    break;
  }
  const vec2 target = on_sheet(settings_.target, aspect);
  const vec3 swirled = glm::angleAxis(-2.2F * t * t, z_axis) * vec3(center - target, 0);
  return (swirled + kicked) * (1 - t * t) + vec3(target - center, 0);
}

ShatterMotion::Piece ShatterMotion::at(std::uint32_t index, float seconds, float aspect, float eye) const {
  const Launch& launch = launches_[index];
  const float cracked = launch.cracked;
  const float flown = seconds - launch.delay;
  if (seconds <= cracked) {
    return {};
  }
  if (flown >= settings_.duration) {
    return {.gone = true};
  }
  const vec2 center = prisms_.pieces[index].center * vec2(aspect, 1);
  const float slip = saturate((seconds - cracked) / slip_seconds);
  const float askew = settings_.askew * slip * (2 - slip);
  Piece piece{.shift = vec3((center - impact_) * (0.012F * askew), 0.02F * askew * launch.axis.z), .slip = slip};
  float angle = 0.16F * askew;
  if (flown > 0) {
    const float t = saturate(settings_.exit_curve(progress(flown, settings_.duration)));
    const float moved = t * static_cast<float>(settings_.duration);
    piece.shift += exit_shift(launch, center, moved, aspect, eye);
    piece.scale = settings_.exit == Exit::Suck ? 1 - t * t : saturate((1 - t) / glm::max(settings_.shrink, 1e-6F));
    angle += launch.spin * moved;
  }
  piece.turn = glm::angleAxis(angle, launch.axis);
  return piece;
}

} // namespace kakera
