#include "exporter/sprite_fit.hpp"

#include "authoring/math.hpp"
#include "exporter/directions.hpp"
#include "stage/player.hpp"

namespace kakera::exporter {
namespace {

using document::StageSettings;

/// A frame that takes the effect's shape is this many pixels along its longer side.
constexpr float usual_side = 256;
constexpr float longest_side = 2048;
/// These pixels at each edge leave room for an outline, and for snapping the camera, the actor and the pivot.
constexpr float margin = 3;

/// A box in the camera's axes: right, up and back.
struct Reach {
  vec3 low{INFINITY};
  vec3 high{-INFINITY};
  bool on_screen = false;

  void add(vec3 place) {
    low = glm::min(low, place);
    high = glm::max(high, place);
  }
};

void add_draw(const stage::FramePacket& packet, const Draw& draw, const mat3& to_camera, Reach& reach) {
  const auto add = [&](const Vertex& vertex, std::size_t piece) {
    const mat4x3 pose = to_glm(draw.poses[piece]);
    const bool faded = draw.material.blend != Blend::Opaque && piece < draw.tints.size() && draw.tints[piece].a <= 0;
    // A piece that is not shown has no size.
    if (!faded && mat3(pose) != mat3(0)) {
      reach.add(to_camera * moved(pose, to_glm(vertex.position)));
      reach.on_screen = reach.on_screen || draw.layer != Layer::World;
    }
  };
  if (draw.mesh != nullptr) {
    for (const IndexRange& range : draw.ranges) {
      for (const std::uint32_t index : std::span(draw.mesh->indices).subspan(range.first, range.count)) {
        const Vertex& vertex = index < draw.vertices.size() ? draw.vertices[index] : draw.mesh->vertices[index];
        add(vertex, vertex.piece);
      }
    }
  } else if (const auto& model = packet.models[draw.actor]) {
    for (std::size_t copy = 0; copy < draw.poses.size(); ++copy) {
      for (const Vertex& vertex :
           importer::posed(*model, draw.clip, copy < draw.clip_times.size() ? draw.clip_times[copy] : 0)) {
        add(vertex, copy);
      }
    }
  }
}

std::shared_ptr<const bake::PlayableScene> restaged(const bake::PlayableScene& playable, StageSettings settings) {
  auto copy = std::make_shared<bake::PlayableScene>(playable);
  settings.camera_position_keys = settings.look_at_keys = {};
  authoring::store(settings, *document::find(copy->scene, document::stage_address(copy->scene)));
  return copy;
}

struct Measured {
  Reach reach;
  vec3 pivot{0}; ///< It is in the world.
};

Measured measure(const Job& job, const SpritePlan& plan, StageSettings settings, const mat3& to_camera) {
  // Sprites and flattened models turn to the camera, so this one is aimed as the last will be. Its fine pixels keep
  // snapping out of the measurement.
  settings.ortho_height = glm::distance(settings.camera_position, settings.look_at);
  settings.viewport = vec2(16384);
  settings.pixel_art = false;
  Measured measured;
  for (const Animation& animation : plan.animations) {
    stage::Player player(restaged(*animation.baked.playable, settings), {.transparent = true});
    player.packet_at(0);
    const auto main = std::ranges::find(player.actors(), main_actor(job.scene), &ActorState::actor);
    if (&animation == plan.animations.data() && main != player.actors().end()) {
      measured.pivot = to_glm(main->pose.position);
    }
    for (int frame = 0; frame < animation.frames.count; ++frame) {
      job.task.report("Fitting the frame", static_cast<double>(frame) / animation.frames.count);
      const int rate = plan.format.rate;
      for (const double moment : moments_of(job, animation.frames.start + static_cast<double>(frame) / rate, rate)) {
        const stage::FramePacket& packet = player.packet_at(moment);
        for (const Draw& draw : packet.draws) {
          add_draw(packet, draw, to_camera, measured.reach);
        }
      }
    }
  }
  return measured;
}

/// The pixels that a metre covers in a frame that takes the effect's shape.
float natural_scale(const StageSettings& stage, vec3 pivot, vec2 extent) {
  const float longer = std::max(extent.x, extent.y);
  if (!stage.pixel_art) {
    return (usual_side - 2 * margin) / longer;
  }
  const Vec3 position = plain(stage.camera_position);
  const vec2 pixels = stage.viewport * (stage.pixel_rows / std::min(stage.viewport.x, stage.viewport.y));
  const Lens lens(
      {{position, look_at(position, plain(stage.look_at)), stage.fov_y, stage.ortho_height}, plain(pixels)});
  return std::min(lens.pixels_per_metre(std::max(lens.depth(pivot), 1e-6F)), longest_side / longer);
}

/// Gives a flat stage the camera that it is seen through, so that this can be moved like any other.
StageSettings with_own_camera(StageSettings stage) {
  if (stage.is_flat()) {
    stage.camera_position = stage.look_at + z_axis * glm::distance(stage.camera_position, stage.look_at);
    stage.ortho_height = stage.flat_pixel() * static_cast<float>(stage.pixel_rows);
    stage.viewport = vec2(stage.viewport.y);
    stage.flat = false;
  }
  return stage;
}

} // namespace

bool fit_to_effect(const Job& job, QSize size, SpritePlan& plan) {
  const auto own = settings_of<StageSettings>(document::stage_of(plan.animations[0].baked.playable->scene));
  StageSettings stage = with_own_camera(own);
  const mat3 to_world = glm::mat3_cast(to_glm(look_at(plain(stage.camera_position), plain(stage.look_at))));
  const mat3 to_camera = glm::transpose(to_world);
  const auto [reach, pivot] = measure(job, plan, stage, to_camera);
  if (reach.on_screen || reach.low.x > reach.high.x) {
    return false;
  }
  const vec3 extent = glm::max(reach.high - reach.low, vec3(1e-6F));
  vec2 frame(size.width(), size.height());
  float scale = 0;
  if (size.isValid()) {
    const float pixel_size =
        stage.pixel_art ? std::max(std::round(std::min(frame.x, frame.y) / stage.pixel_rows), 1.0F) : 1;
    const vec2 scales = glm::max(frame - 2 * margin * pixel_size, frame / 2.0F) / vec2(extent);
    scale = std::min(scales.x, scales.y);
    // A flat stage's sprites grow only by whole numbers, which keeps their pixels square.
    if (const float step = pixel_size / own.flat_pixel(); own.is_flat() && scale > step) {
      scale = step * std::floor(scale / step);
    }
  } else {
    scale = natural_scale(stage, pivot, extent);
    // Even sides put the frame's middle between pixels, as the pivot will be.
    frame = 2.0F * glm::ceil(vec2(extent) * scale / 2.0F + margin - 1e-3F);
    stage.pixel_rows = static_cast<int>(std::min(frame.x, frame.y));
  }

  // The camera shifts by less than a pixel, so that the pivot lies on a pixel's corner.
  const vec3 middle = (reach.low + reach.high) / 2.0F;
  const vec2 origin(to_camera * pivot);
  const vec2 y_down(1, -1);
  const vec2 pivot_pixel = glm::round(frame / 2.0F + (origin - vec2(middle)) * y_down * scale);
  stage.look_at = to_world * vec3(origin - (pivot_pixel - frame / 2.0F) * y_down / scale, middle.z);
  stage.ortho_height = frame.y / scale;
  stage.camera_position = stage.look_at + to_world[2] * (2 * std::max(stage.ortho_height, extent.z));
  for (Animation& animation : plan.animations) {
    animation.baked.playable = restaged(*animation.baked.playable, stage);
  }
  plan.format.size = {static_cast<int>(frame.x), static_cast<int>(frame.y)};
  // Pixel art snaps its camera, so the pivot is taken from the view that is drawn.
  const View view = stage::Player(plan.animations[0].baked.playable, {.viewport = plain(frame)}).game_view(0);
  const vec2 seen = glm::round(Lens(view).pixel(pivot));
  plan.scale = {authoring::widened(scale), {seen.x, seen.y}};
  return true;
}

} // namespace kakera::exporter
