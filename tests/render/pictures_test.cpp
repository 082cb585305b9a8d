#include "pictures.hpp"

#include <gtest/gtest.h>

#include <QGuiApplication>

#include "document/common_fields.hpp"
#include "exporter/export.hpp"
#include "platform/files.hpp"
#include "platform/locations.hpp"
#include "support/folders.hpp"
#include "support/random_edits.hpp"
#include "support/refusal.hpp"

namespace kakera {
namespace {

/// White where the picture is covered, and black elsewhere.
QImage silhouette(const QImage& picture) {
  return picture.createAlphaMask(Qt::ThresholdAlphaDither).convertToFormat(QImage::Format_RGB32);
}

int covered(const QImage& picture) {
  int count = 0;
  for (int i = 0; i < picture.width() * picture.height(); ++i) {
    count += qAlpha(picture.pixel(i % picture.width(), i / picture.width())) > 127;
  }
  return count;
}

TEST(ScreenShatter, StartsAsTheCaptureAndLeavesNothingOfIt) {
  const ScratchFolder folder;
  for (const QSize size : {QSize(256, 144), QSize(333, 141), QSize(91, 203)}) {
    QImage ramp(size, QImage::Format_RGB32);
    for (int i = 0; i < size.width() * size.height(); ++i) {
      const int grey = (i % size.width() + i / size.width() * 37) % 256;
      ramp.setPixel(i % size.width(), i / size.width(), qRgb(grey, grey, grey));
    }
    const auto file = folder / (std::to_string(size.width()) + ".png");
    ramp.save(file.c_str());
    const stage::Viewing viewing{.viewport = plain(vec2(size.width(), size.height()))};
    for (const char* pattern : {"grid", "voronoi", "web"}) {
      document::Scene scene = scene_of("screen-shatter", {{"pattern", pattern}});
      const QImage end_of_the_sample = picture_of(scene, 99, viewing);
      document::set_value(scene, {0}, *document::image_parameter(scene.children[0]), document::asset_value(file));
      EXPECT_EQ(differing(picture_of(scene, 0, viewing), ramp, 1), 0) << pattern << size.width();
      EXPECT_EQ(differing(picture_of(scene, 99, viewing), end_of_the_sample, 0), 0) << pattern << size.width();
    }
  }
}

TEST(Explode, ThePictureDoesNotJumpAtTheBreak) {
  document::Scene turned = scene_of("stone-statue", {{"rotation", "0, 37, 0"}});
  // Rim glass takes over every material that is not set to be opaque.
  document::Scene rim = scene_of("bottle", {{"glass", "rim"}});
  for (const char* name : {"label", "cork"}) {
    const auto material =
        document::add(rim, {0}, authoring::make_node(document::scene_grammar(), kinds::material, name));
    document::set_value(rim, material, &document::MaterialSettings::look, SurfaceLook::Opaque);
  }
  for (document::Scene scene :
       {scene_of("bottle"), rim, scene_of("ice"), scene_of("window-pane"), scene_of("wooden-crate"), turned}) {
    for (const auto& [name, value] : Changes{{"start", "0.5"}, {"shards", "20"}}) {
      document::set_by_name(scene, name, value);
    }
    const auto playable = baked(scene).playable;
    render::Renderer renderer;
    stage::Player alone(playable, {.viewport = Vec2{320, 240}, .transparent = true});
    const QImage mask = renderer.render(alone.packet_at(0.499));
    ASSERT_GT(covered(mask), 300);
    EXPECT_LT(differing(mask, renderer.render(alone.packet_at(0.5)), 24), covered(mask) / 50) << scene.text("title");

    stage::Player staged(playable, {.viewport = Vec2{320, 240}});
    const QImage whole = renderer.render(staged.packet_at(0.499));
    const QImage broken = renderer.render(staged.packet_at(0.5));
    double sum = 0;
    int count = 0;
    for (int i = 0; i < mask.width() * mask.height(); ++i) {
      if (const QPoint at(i % mask.width(), i / mask.width()); qAlpha(mask.pixel(at)) > 0) {
        const QColor a = whole.pixelColor(at);
        const QColor b = broken.pixelColor(at);
        sum += std::abs(a.red() - b.red()) + std::abs(a.green() - b.green()) + std::abs(a.blue() - b.blue());
        count += 3;
      }
    }
    EXPECT_LE(sum / count, 2) << scene.text("title");
    RecordProperty(scene.text("title"), std::to_string(sum / count));
  }
}

TEST(Renderer, DrawsANewSceneAtOnceWhateverItDrewBefore) {
  render::Renderer kept;
  std::vector<QImage> pictures;
  std::vector<std::pair<std::shared_ptr<const bake::PlayableScene>, stage::Viewing>> shots;
  for (const char* name : {"ice", "pixel-walk", "loot-burst", "web-crack", "quantized-spin"}) {
    const auto playable = baked(scene_of(name)).playable;
    for (const stage::Viewing& viewing : {stage::Viewing{.viewport = Vec2{160, 90}},
                                          {.viewport = Vec2{200, 90}},
                                          {.viewport = Vec2{160, 90}, .compare = true},
                                          {.viewport = Vec2{160, 90}}}) {
      stage::Player player(playable, viewing);
      pictures.push_back(kept.render(player.packet_at(0.7)));
      shots.emplace_back(playable, viewing);
    }
  }
  for (std::size_t i = 0; i < shots.size(); ++i) {
    stage::Player player(shots[i].first, shots[i].second);
    EXPECT_EQ(differing(pictures[i], render::Renderer().render(player.packet_at(0.7)), 0), 0) << i;
  }
}

TEST(Renderer, WhateverRandomEditsLeaveIsBakedAndDrawnOrRefusedWithAReason) {
  render::Renderer renderer;
  importer::Library library;
  bake::Baker baker(library);
  const auto templates = document::templates_in(gallery_folder());
  int drawn = 0;
  for (unsigned seed = 0; seed < templates.size(); ++seed) {
    std::mt19937 random(seed);
    document::Scene scene = document::open_scene(templates[seed]).scene;
    for (int edit = 1; edit <= 30; ++edit) {
      refusal_of([&] { document::edit_at_random(scene, random); });
      if (edit % 6 != 0) {
        continue;
      }
      const bake::Baked result = baker.bake(scene, {.allow_draft = true});
      ASSERT_TRUE(result.playable || !result.problems.empty()) << seed;
      if (result.playable) {
        stage::Player player(result.playable, {.viewport = Vec2{64, 36}});
        EXPECT_EQ(renderer.render(player.packet_at(player.duration() * edit / 35)).size(), QSize(64, 36)) << seed;
        ++drawn;
      }
    }
  }
  EXPECT_GT(drawn, 40);
}

TEST(Export, ACancelledOneLeavesEarlierFilesWholeAndNoOthers) {
  const ScratchFolder folder;
  importer::Library library;
  bake::Baker baker(library);
  write_file(folder / "a.png", "old");
  for (const char* name : {"a.png", "a.gif"}) {
    std::stop_source stop;
    const auto cancelling = [&, frames = 0](const stage::FramePacket&) mutable {
      if (++frames == 3) {
        stop.request_stop();
      }
      QImage picture(8, 8, QImage::Format_RGB32);
      picture.fill(Qt::red);
      return picture;
    };
    FileTransaction files;
    EXPECT_THROW(exporter::export_scene({scene_of("bulge"),
                                         name,
                                         folder / name,
                                         {.size = {8, 8}, .sequence = true},
                                         baker,
                                         cancelling,
                                         {stop.get_token()}},
                                        files),
                 Cancelled);
  }
  EXPECT_EQ(read_file(folder / "a.png"), "old");
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 1);
}

/// The golem, cut out of a picture around where it stands, with the camera moved sideways.
QImage golem_from(Camera camera, float metres, int pixels, const char* flatten) {
  camera.position.x = metres;
  const stage::Viewing viewing{.viewport = Vec2{1280, 360}, .game_camera = camera, .transparent = true};
  // Turned as far as the ray to it is, so that it shows the same step.
  const std::string rotation = "0, " + std::to_string(glm::degrees(std::atan2(metres, camera.position.z))) + ", 0";
  const auto scene =
      scene_of("quantized-spin", {{"flatten", flatten}, {"rotation", rotation}, {"stage.pixel_art", "false"}});
  return picture_of(scene, 0.4, viewing).copy(640 - pixels - 120, 0, 240, 360);
}

TEST(PixelArt, AFlattenedSilhouetteIsTheSameAtTheEdgeOfTheScreen) {
  // At this distance and field of view a metre is 100 pixels.
  const Camera camera{.position = {0, 0.5F, 4}, .fov_y = glm::degrees(2 * std::atan(0.45F))};
  const auto change = [&](const char* flatten) {
    const QImage middle = golem_from(camera, 0, 0, flatten);
    return 1.0 * differing(silhouette(middle), silhouette(golem_from(camera, 5, 500, flatten)), 0) / covered(middle);
  };
  EXPECT_LT(change("true"), 0.02);
  EXPECT_GT(change("false"), 0.1);
}

TEST(PixelArt, AnOrthographicPanOfAFractionOfAPixelChangesNoShape) {
  const auto scene = scene_of("quantized-spin", {{"pixel_snap", "true"}});
  const auto from = [&](float x) {
    const Camera camera{.position = {x, 0.5F, 4}, .ortho_height = 3.6F};
    return silhouette(picture_of(scene, 0.4, {.viewport = Vec2{320, 180}, .game_camera = camera, .transparent = true}));
  };
  const QImage first = from(0);
  for (const float pixels : {0.1F, 0.3F, 0.7F, 20.2F}) {
    EXPECT_EQ(differing(first.copy(100, 0, 120, 180), from(pixels / 50).copy(100 - qRound(pixels), 0, 120, 180), 0), 0);
  }
  EXPECT_GT(differing(first, from(0.4F), 0), 200);
}

TEST(PixelArt, AFlightKeepsItsLargePixelsAndItsOutline) {
  for (const char* over_hud : {"true", "false"}) {
    const auto scene =
        scene_of("pixel-pickup", {{"key.flight.over_hud", over_hud}, {"stage.outline_color", "#ff00ff"}});
    // The stage has 180 rows, so each of its pixels is three of the picture's.
    const QImage picture = picture_of(scene, 1.9, {.viewport = Vec2{960, 540}, .transparent = true});
    EXPECT_EQ(differing(picture, picture.scaled(320, 180).scaled(960, 540), 0), 0);
    int outlined = 0;
    for (int i = 0; i < 320 * 180; ++i) {
      outlined += picture.pixel(i % 320 * 3, i / 320 * 3) == qRgb(255, 0, 255);
    }
    EXPECT_GT(outlined, 30);
  }
}

TEST(PixelArt, AFlightDoesNotDrawTheWorldASecondTime) {
  const auto pieces_on_the_floor = [](const char* layer) {
    const auto scene = scene_of("sprite-shatter", {{"jar.tint", "#ffffff80"}, {"loot.flight.layer", layer}});
    return picture_of(scene, 1.9, {.viewport = Vec2{320, 180}}).copy(0, 145, 320, 35);
  };
  EXPECT_EQ(differing(pieces_on_the_floor("overlay"), pieces_on_the_floor("world"), 0), 0);
}

TEST(PixelArt, NothingFlipsFrom359To0OfYawOrAt90OfPitch) {
  const auto turned = [](const char* rotation) {
    const auto scene = scene_of("quantized-spin", {{"space", "world"}, {"rotation", rotation}, {"pitch_step", "45"}});
    return picture_of(scene, 0, {.viewport = Vec2{320, 180}, .transparent = true});
  };
  EXPECT_EQ(differing(turned("0, 359, 0"), turned("0, 0, 0"), 8), 0);
  EXPECT_LT(differing(turned("89, 0, 0"), turned("91, 0, 0"), 8), 10);
  EXPECT_GT(differing(turned("0, 0, 0"), turned("0, 45, 0"), 8), 200);
}

} // namespace
} // namespace kakera

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  kakera::render::prepare_graphics(false);
  const QGuiApplication application(count, arguments);
  return RUN_ALL_TESTS();
}
