#include "player/state.hpp"

#include <algorithm>

namespace kakera {
namespace {

bool is_see_through(const Draw& draw) {
  const auto blends = [](const Material& material) { return material.blend != Blend::Opaque; };
  return blends(draw.material) || std::any_of(draw.model_materials.begin(), draw.model_materials.end(), blends);
}

} // namespace

Frame::Frame(std::unique_ptr<Buffers> buffers) : buffers_(std::move(buffers)) {}
Frame::Frame(Frame&&) noexcept = default;
Frame& Frame::operator=(Frame&&) noexcept = default;
Frame::~Frame() = default;

std::span<const Draw> Frame::draws() const { return buffers_->handed(); }
std::span<const ActorState> Frame::actors() const { return buffers_->actors; }

Frame Instance::make_frame() const {
  auto buffers = std::make_unique<Frame::Buffers>();
  buffers->owner = state_->id;
  Canvas& canvas = buffers->canvas;
  std::size_t draws = 0;
  for (const SlateSize& size : state_->needs.slates) {
    canvas.slates.emplace_back(size);
    draws += size.draws;
  }
  canvas.draws.reserve(draws);
  buffers->draws.reserve(draws);
  buffers->conventions = state_->conventions;
  buffers->room = state_->boundary.make_room(state_->needs.slates, draws);
  std::size_t copies = 0;
  std::size_t most = 0;
  for (const auto& actor : state_->cast) {
    copies += actor->copies();
    most = glm::max<std::size_t>(most, actor->copies());
  }
  canvas.copies = std::vector<Copy>(most);
  buffers->actors.reserve(copies);
  return Frame(std::move(buffers));
}

void Instance::draw(const View& view, Frame& frame) const {
  Frame::Buffers& buffers = *frame.buffers_;
  Canvas& canvas = buffers.canvas;
  const Boundary& boundary = state_->boundary;
  canvas.view = boundary.in.view(view);
  buffers.room.draws.clear();
  canvas.draws.clear();
  buffers.draws.clear();
  buffers.actors.clear();
  if (buffers.owner != state_->id || !is_usable(canvas.view)) {
    return;
  }
  canvas.lens = Lens(canvas.view);
  canvas.situation = &state_->now;
  for (const auto& actor : state_->cast) {
    const auto pixel = actor->figure->pixel(canvas);
    for (const Copy& copy : actor->draw(canvas)) {
      ActorState& state = buffers.actors.emplace_back(ActorState{actor->index, copy.index, copy.visible()});
      if (copy.placed && is_place(copy.pose.position) && is_place(copy.pose.scale)) {
        state.pose = boundary.out.pose(plain(copy.pose));
        state.screen = plain(pixel.value_or(canvas.lens.pixel(copy.pose.position)));
        state.overlay_scale = copy.overlay_scale;
      }
    }
  }
  for (const Layer layer : all_layers) {
    // In the world, what can be seen through goes after all that cannot, whichever actor it belongs to.
    for (const bool late : {false, true}) {
      for (const Draw& draw : canvas.draws) {
        if (draw.layer == layer && (layer == Layer::World && is_see_through(draw)) == late) {
          buffers.draws.push_back(draw);
        }
      }
    }
  }
  if (!boundary.out.changes_nothing()) {
    boundary.hand_over(buffers.draws, canvas.slates, buffers.room);
  }
}

} // namespace kakera
