#include "stage/scenery.hpp"

#include "authoring/math.hpp"

namespace kakera::stage {

using bake::PlayableScene;

Scenery scenery_of(const PlayableScene& playable, const document::StageSettings& stage) {
  const float distance = glm::distance(stage.camera_position, stage.look_at);
  const vec3 to_sun = from_angles({-stage.sun_height, stage.sun_heading, 0}) * z_axis;
  Scenery scenery{.lighting = {stage.sky, playable.picture(stage.environment), stage.environment_turn, stage.exposure,
                               plain(to_sun), stage.sun_strength},
                  .backdrop = playable.picture(stage.backdrop),
                  .floor = stage.floor,
                  .grid = stage.grid,
                  .floor_height = stage.floor_height,
                  .focus = plain(stage.look_at),
                  .radius = std::max(stage.ortho_height > 0 ? stage.ortho_height : 0.7F * distance, 1e-5F)};
  for (const Node& node : document::stage_of(playable.scene).children) {
    if (node.kind == kinds::prop) {
      const auto prop = settings_of<document::PropSettings>(node);
      scenery.props.push_back({prop.pose(), prop.color, playable.prop_model(prop.model)});
    }
  }
  return scenery;
}

std::shared_ptr<const importer::Image> flat_backdrop(const document::StageSettings& stage, const View& view) {
  constexpr std::array<std::uint8_t, 4> sky{0x2B, 0x30, 0x4A, 0xFF};
  constexpr std::array<std::uint8_t, 4> edge{0x7A, 0x84, 0xA8, 0xFF};
  constexpr std::array<std::uint8_t, 4> ground{0x44, 0x4A, 0x66, 0xFF};
  const glm::ivec2 size = glm::ceil(to_glm(view.viewport) / view.pixel_size);
  const float floor = Lens(view).pixel({view.camera.position.x, stage.floor_height, 0}).y / view.pixel_size;
  const int floor_row = stage.floor ? std::lround(std::clamp(floor, -1.0F, static_cast<float>(size.y))) : size.y;
  importer::Image image{.width = size.x, .height = size.y};
  for (int pixel = 0; pixel < size.x * size.y; ++pixel) {
    const int row = pixel / size.x;
    const auto& color = row < floor_row ? sky : (row == floor_row ? edge : ground);
    image.rgba.insert(image.rgba.end(), color.begin(), color.end());
  }
  image.hash = importer::hash_of(std::to_string(size.x) + " " + std::to_string(size.y), floor_row);
  return std::make_shared<const importer::Image>(std::move(image));
}

std::shared_ptr<const importer::Image> hud_picture(const PlayableScene& playable, const document::StageSettings& stage,
                                                   Vec2 viewport) {
  const auto mismatch = [viewport](const importer::Image& image) {
    return std::abs(
        std::log(viewport.x * static_cast<float>(image.height) / (viewport.y * static_cast<float>(image.width))));
  };
  std::shared_ptr<const importer::Image> nearest;
  for (const std::string& file :
       {stage.hud_picture, stage.hud_picture_narrow, stage.hud_picture_wide, stage.hud_picture_upright}) {
    if (const auto picture = playable.picture(file); picture && (!nearest || mismatch(*picture) < mismatch(*nearest))) {
      nearest = picture;
    }
  }
  return nearest;
}

} // namespace kakera::stage
