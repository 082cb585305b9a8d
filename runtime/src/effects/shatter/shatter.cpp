#include "effects/shatter/shatter.hpp"

namespace kakera {
namespace {

const Prisms* nearest_pattern(const ActorAssets& assets, float aspect) {
  const Prisms* nearest = nullptr;
  const auto mismatch = [aspect](const Prisms& each) { return std::abs(std::log(each.aspect / aspect)); };
  for (const Prisms& pattern : assets.patterns) {
    if (nearest == nullptr || mismatch(pattern) < mismatch(*nearest)) {
      nearest = &pattern;
    }
  }
  return nearest;
}

} // namespace

Shatter::Shatter(const Node& node, Actor& owner, BuildContext& context) : EffectWith(node, owner, context) {
  const float aspect = owner.assets.is_screen ? context.options.aspect : owner.assets.aspect;
  if (const Prisms* prisms = nearest_pattern(owner.assets, aspect)) {
    motion_.emplace(settings_, *prisms, aspect);
    painter_.emplace(settings_, *prisms, *motion_, owner, context);
  }
}

void Shatter::on_seed() {
  if (motion_) {
    motion_->set_seed(seed);
  }
}

double Shatter::cue(std::size_t index) const {
  if (index == Finished) {
    return length();
  }
  if (index == Swap) {
    return settings_.behind == Behind::NextScene && !settings_.reverse ? 0 : length();
  }
  const double forward = index == Cracked ? settings_.crack_time : release();
  return settings_.reverse ? length() - forward : forward;
}

void Shatter::add_events(EventSink& sink, const TickInputs& /*inputs*/) const {
  for (std::size_t moment = 0; moment < events.size(); ++moment) {
    sink.add({events[moment], start + cue(moment)}, [] { return EventDetails(); });
  }
}

void Shatter::look(Copy& copy) const {
  const bool over = copy.broken && round_time(copy.exact_time - start) >= round_time(length());
  copy.shown = copy.shown && (settings_.reverse ? copy.broken : !over);
}

void Shatter::draw(FrameBuilder& builder, std::span<const Copy> copies) const {
  const Copy& copy = copies[0];
  if (copy.broken && copy.placed && painter_) {
    const double played = glm::min(round_time(copy.exact_time - start), length());
    painter_->paint(builder, copy, static_cast<float>(settings_.reverse ? length() - played : played));
  }
}

} // namespace kakera
