#include "api/state.hpp"
#include "effects/explode/explode.hpp"
#include "playback/frame_buffers.hpp"

#include <algorithm>

namespace kakera {
namespace {

Explode* explode_in(const Actors& actors, std::uint32_t actor) {
  return actor < actors.size() ? explode_of(*actors[actor]) : nullptr;
}

} // namespace

Instance::Instance(const Preset& preset, const Options& options) : state_(std::make_unique<State>(preset, options)) {}
Instance::Instance(Instance&&) noexcept = default;
Instance& Instance::operator=(Instance&&) noexcept = default;
Instance::~Instance() = default;

std::span<const Event> Instance::advance(Time time, const Inputs& inputs) { return state_->move(time, inputs, true); }

void Instance::seek(Time time, const Inputs& inputs) { state_->move(time, inputs, false); }

std::span<const Event> Instance::skip(const Inputs& inputs) {
  // Cues that are not yet known are taken at their latest, so one step is far enough.
  const Time now = state_->player.now().time;
  const double left = std::max(duration() - std::min(now.game, now.unscaled), 0.0) + 1e-8;
  return advance({now.game + left, now.unscaled + left}, inputs);
}

void Instance::reset(std::optional<std::uint32_t> seed) { state_->player.reset(seed.value_or(state_->first_seed)); }

Feedback Instance::feedback() {
  Feedback own = state_->player.feedback();
  // Both are in the camera's own axes, and a game's camera may look along another of those than Kakera's does.
  const Converter& out = state_->converter.out;
  const quat to_games_camera = glm::conjugate(to_glm(out.view({}).camera.rotation));
  own.camera_offset = plain(to_games_camera * to_glm(out.position(own.camera_offset)));
  own.camera_turn = plain(to_games_camera * to_glm(out.rotation(own.camera_turn)) * glm::conjugate(to_games_camera));
  return own;
}

Frame Instance::make_frame() const {
  return Frame(
      std::make_unique<Frame::Buffers>(state_->id, state_->built.actors, state_->built.layout, state_->converter));
}

void Instance::draw(const View& view, Frame& frame) const {
  if (frame.buffers_->owner == state_->id) {
    frame.buffers_->draw(state_->built.actors, state_->player.now(), view, state_->converter);
  } else {
    frame.buffers_->clear();
  }
}

std::span<const MeshResource> Instance::meshes() const { return state_->meshes; }

double Instance::duration() const { return state_->player.duration(); }

bool Instance::finished() const { return state_->player.finished(); }

std::span<const Diagnostic* const> Instance::problems() const { return state_->player.problems(); }

std::span<const Moment> Instance::latches_before(Time time) { return state_->player.latches_before(time); }

const Shards* Instance::shards(std::uint32_t actor) const {
  const Explode* explode = explode_in(state_->built.actors, actor);
  if (explode == nullptr || explode->shard_set() == nullptr) {
    return nullptr;
  }
  const Shards* own = explode->shard_set()->shards.get();
  return state_->converter.out.changes_nothing() ? own : &state_->converter.converted(&own->mesh).shards;
}

std::span<const Body> Instance::bodies(std::uint32_t actor) const {
  const Explode* explode = explode_in(state_->built.actors, actor);
  const auto own = explode != nullptr ? explode->bodies() : std::span<const Body>();
  const Converter& out = state_->converter.out;
  if (own.empty() || out.changes_nothing()) {
    return own;
  }
  std::transform(own.begin(), own.end(), state_->converted_bodies[actor].begin(), [&out](const Body& body) {
    return Body{out.pose(body.pose), body.mass, body.delay, out.position(body.velocity), out.spin(body.spin)};
  });
  return state_->converted_bodies[actor];
}

bool Instance::place_bodies(std::uint32_t actor, std::span<const Pose> poses) {
  Explode* explode = explode_in(state_->built.actors, actor);
  if (std::vector<Pose>& own = state_->placed_bodies; !own.empty() && poses.size() <= own.size()) {
    std::transform(poses.begin(), poses.end(), own.begin(),
                   [this](auto& pose) { return state_->converter.in.pose(pose); });
    poses = std::span(own).first(poses.size());
  }
  return explode != nullptr && explode->place_bodies(poses);
}

} // namespace kakera
