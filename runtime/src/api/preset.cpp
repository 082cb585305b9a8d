#include "format/overrides.hpp"
#include "playback/preset_data.hpp"

namespace kakera {

Preset::Preset(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

std::span<const std::string> Preset::actors() const { return data_->assets.actor_names; }
std::span<const std::string> Preset::anchors() const { return data_->assets.anchor_names; }
std::span<const std::string> Preset::points() const { return data_->assets.point_names; }
std::span<const TextureSlot> Preset::textures() const { return data_->assets.textures; }
std::span<const SoundSlot> Preset::sounds() const { return data_->assets.sounds; }
std::span<const std::string> Preset::models() const { return data_->model_paths; }
std::span<const std::string> Preset::events() const { return data_->event_names; }

std::span<const OverridableParameter> Preset::parameters() const {
  const std::lock_guard lock(data_->mutex);
  if (!data_->parameters) {
    data_->parameters = overridable_parameters(data_->actors);
  }
  return *data_->parameters;
}

std::optional<std::uint32_t> Preset::find_actor(std::string_view name) const { return index_in(actors(), name); }
std::optional<std::uint32_t> Preset::find_anchor(std::string_view name) const { return index_in(anchors(), name); }
std::optional<std::uint32_t> Preset::find_point(std::string_view name) const { return index_in(points(), name); }

Inputs Preset::make_inputs() const {
  Inputs inputs;
  inputs.anchors.resize(anchors().size());
  inputs.points.resize(points().size());
  return inputs;
}

} // namespace kakera
