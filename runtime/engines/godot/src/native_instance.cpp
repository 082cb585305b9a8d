#include "native_instance.hpp"

#include "descriptions.hpp"
#include "native_class.hpp"

#include <kakera/quantize.hpp>

#include <algorithm>

namespace kakera::godot {

void NativeInstance::register_class() {
  using Self = NativeInstance;
  NativeClass<Self>()
      .method<&Self::set_view>("set_view")
      .method<&Self::set_anchor>("set_anchor")
      .method<&Self::set_point>("set_point")
      .method<&Self::set_hit>("set_hit")
      .method<&Self::set_floor>("set_floor")
      .method<&Self::reset>("reset")
      .method<&Self::seek>("seek")
      .method<&Self::advance>("advance")
      .method<&Self::skip>("skip")
      .method<&Self::events>("events")
      .method<&Self::feedback>("feedback")
      .method<&Self::duration>("duration")
      .method<&Self::finished>("finished")
      .method<&Self::new_problems>("new_problems")
      .method<&Self::draw>("draw")
      .method<&Self::new_texels>("new_texels")
      .method<&Self::new_draws>("new_draws")
      .method<&Self::bounds>("bounds")
      .method<&Self::clip_times>("clip_times")
      .method<&Self::meshes>("meshes")
      .method<&Self::section>("section")
      .method<&Self::loose_bodies>("loose_bodies")
      .method<&Self::place_bodies>("place_bodies")
      .method<&Self::add_hit>("add_hit")
      .method<&Self::cast_ray>("cast_ray")
      .method<&Self::hulls>("hulls")
      .method<&Self::new_standing>("new_standing")
      .method<&Self::set_clip_time>("set_clip_time")
      .method<&Self::set_bones>("set_bones")
      .method<&Self::bones>("bones");
}

NativeInstance::NativeInstance()
    : NativeInstance(load(R"({"format": "kakera-preset", "version": 1})").preset.value(), {}) {}

NativeInstance::NativeInstance(const Preset& preset, const Options& options)
    : instance_(preset, options), inputs_(preset.make_inputs()), frame_(instance_.make_frame()) {}

void NativeInstance::set_view(Vec3 position, Quat rotation, double fov_y, double ortho_height, Vec2 viewport,
                              double pixel_size) {
  inputs_.view = {{position, rotation, static_cast<float>(fov_y), static_cast<float>(ortho_height)},
                  viewport,
                  static_cast<float>(pixel_size)};
  if (pixel_size > 1) {
    inputs_.view.camera = snap_camera(inputs_.view);
  }
}

void NativeInstance::set_anchor(std::int64_t index, const Variant& pixel) {
  inputs_.anchors.at(index) = pixel.is_nil() ? std::nullopt : std::optional(pixel.as<Vec2>());
}

void NativeInstance::set_point(std::int64_t index, const Variant& position, Quat rotation, Vec3 velocity, Vec3 spin) {
  inputs_.points.at(index) =
      position.is_nil() ? std::nullopt : std::optional(Point{position.as<Vec3>(), rotation, velocity, spin});
}

void NativeInstance::set_hit(const Variant& position, Vec3 direction, double strength) {
  inputs_.hit = position.is_nil() ? std::nullopt
                                  : std::optional(Hit{position.as<Vec3>(), direction, static_cast<float>(strength)});
}

void NativeInstance::set_floor(const Variant& height) {
  inputs_.floor =
      height.is_nil() ? std::nullopt : std::optional(Plane{{0, static_cast<float>(height.as<double>()), 0}});
}

void NativeInstance::reset(std::int64_t seed) {
  instance_.reset(seed < 0 ? std::nullopt : std::optional(static_cast<std::uint32_t>(seed)));
  events_ = {};
}

void NativeInstance::seek(double game, double unscaled) {
  instance_.seek({game, unscaled}, inputs_);
  events_ = {};
}

std::int64_t NativeInstance::advance(double game, double unscaled) {
  events_ = instance_.advance({game, unscaled}, inputs_);
  return std::ssize(events_);
}

std::int64_t NativeInstance::skip() {
  events_ = instance_.skip(inputs_);
  return std::ssize(events_);
}

Variant NativeInstance::events() {
  return Variant::array_of(events_, [](const Event& event) {
    return Variant::array(
        {event.name, event.value, event.position, event.sound, event.volume, event.pitch, event.voice});
  });
}

Variant NativeInstance::feedback() { return describe(instance_.feedback()); }

Variant NativeInstance::new_problems() {
  const auto problems = instance_.problems();
  if (std::ranges::equal(problems, problems_)) {
    return {};
  }
  problems_.assign(problems.begin(), problems.end());
  return Variant::array_of(problems, [](const Diagnostic* problem) { return problem->message; });
}

Variant NativeInstance::new_texels() {
  return texture_.pack(frame_.draws(), inputs_.view) ? Variant::bytes(texture_.bytes()) : Variant();
}

NativeInstance::Setup::Setup(const Draw& draw)
    : actor(draw.actor), layer(draw.layer), is_sheet(draw.eye_distance > 0), depth_test(draw.depth_test),
      depth_write(draw.depth_write), wrap(draw.wrap), mesh_id(draw.mesh_id),
      section_or_copies(draw.mesh != nullptr ? section_of(draw) : draw.poses.size()), material(draw.material) {}

Variant NativeInstance::new_draws() {
  const auto draws = frame_.draws();
  if (std::ranges::equal(draws, setups_, {}, [](const Draw& draw) { return Setup(draw); })) {
    return {};
  }
  setups_ = std::vector<Setup>(draws.begin(), draws.end());
  return Variant::array_of(draws, [](const Draw& draw) { return describe(draw); });
}

Variant NativeInstance::bounds() {
  const auto box = frame_.bounds();
  if (!box) {
    return {};
  }
  const auto [low, high] = *box;
  return Box{low, {high.x - low.x, high.y - low.y, high.z - low.z}};
}

Variant NativeInstance::clip_times(std::int64_t draw) {
  const auto draws = frame_.draws();
  return Variant::packed(draw >= 0 && draw < std::ssize(draws) ? draws[draw].clip_times : std::span<const float>(),
                         "to_float32_array");
}

Variant NativeInstance::meshes() {
  return Variant::array_of(instance_.meshes(), [](const MeshResource& resource) {
    return Variant::array({resource.id, resource.mesh->sections.size()});
  });
}

Variant NativeInstance::section(std::int64_t mesh_id, std::int64_t index) {
  const auto meshes = instance_.meshes();
  const auto found = std::ranges::find(meshes, static_cast<std::uint64_t>(mesh_id), &MeshResource::id);
  if (found == meshes.end()) {
    throw std::invalid_argument("The instance has no such mesh.");
  }
  return describe(*found->mesh, found->mesh->sections.at(index));
}

} // namespace kakera::godot
