#pragma once

#include "bake/playable_scene.hpp"
#include "stage/frame_packet.hpp"

// What the stand-in game shows around the effect.
namespace kakera::stage {

Scenery scenery_of(const bake::PlayableScene& playable, const document::StageSettings& stage);

/// The plain sky and ground of a flat stage, with one pixel for each of the view's.
std::shared_ptr<const importer::Image> flat_backdrop(const document::StageSettings& stage, const View& view);

/// Of the designer's HUD pictures, the one whose shape is nearest the viewport's. It is null without any.
std::shared_ptr<const importer::Image> hud_picture(const bake::PlayableScene& playable,
                                                   const document::StageSettings& stage, Vec2 viewport);

} // namespace kakera::stage
