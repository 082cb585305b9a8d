#include <SDL_opengl.h>
#include <gtest/gtest.h>

#include "exporter/export.hpp"
#include "game/game.hpp"
#include "game/window.hpp"
#include "pictures.hpp"
#include "platform/files.hpp"
#include "support/folders.hpp"

namespace kakera {
namespace {

constexpr int width = 480;
constexpr int height = 270;

void export_to(const std::filesystem::path& path, const document::Scene& scene) {
  importer::Library library;
  bake::Baker baker(library);
  FileTransaction files;
  exporter::export_scene({scene, path, path, {}, baker}, files);
  files.commit();
}

QImage games_picture() {
  QImage picture(width, height, QImage::Format_RGBX8888);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.bits());
  return picture.mirrored().convertToFormat(QImage::Format_RGB32);
}

TEST(ExampleGame, ClicksPayCoinsAndChangeTheLevelAndAChangedPresetShows) {
  const ScratchFolder folder;
  for (const std::string name : {"bottle", "wooden-crate", "ice", "coin-shower", "screen-shatter"}) {
    export_to(folder / (name + ".kfx.json"), scene_of(name));
  }
  const GameWindow window(width, height);
  Game game(folder.path());
  game.tick(0, width, height);
  const QImage before = games_picture();
  export_to(folder / "ice.kfx.json", scene_of("wooden-crate"));
  game.tick(0, width, height);
  EXPECT_GT(differing(before, games_picture(), 24), 300);

  for (const float x : {0.25F, 0.5F, 0.75F}) {
    game.click({x * width, 0.55F * height});
  }
  for (int tick = 0; tick < 40; ++tick) {
    game.tick(0.25, width, height);
  }
  EXPECT_EQ(game.coins(), 150);
  EXPECT_EQ(game.level(), 1);
}

TEST(ExampleGame, PosesOnTheGpuWhatFlattenPosesOnTheCpu) {
  const ScratchFolder folder;
  const GameWindow window(width, height);
  const View view{{{0, 1.8F, 5}, look_at({0, 1.8F, 5}, {0, 0.6F, 0}), 42}, {width, height}};
  for (const std::string name : {"wooden-crate", "coin-shower", "bulge"}) {
    export_to(folder / "a.kfx.json", scene_of(name));
    const auto picture = [&](bool flattened) {
      const ::Effect effect(folder / "a.kfx.json", flattened);
      EXPECT_EQ(effect.adapter() == nullptr, flattened);
      Play play(effect, {});
      play.advance(0.9, view);
      glViewport(0, 0, width, height);
      glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
      for (const Layer layer : {Layer::World, Layer::UnderHud, Layer::OverHud}) {
        play.draw(layer);
      }
      return games_picture();
    };
    const QImage flat = picture(true);
    glClear(GL_COLOR_BUFFER_BIT);
    const auto covered = differing(flat, games_picture(), 24);
    EXPECT_GT(covered, 500) << name;
    EXPECT_LT(differing(flat, picture(false), 24), covered / 20) << name;
  }
}

TEST(ExampleGame, AddsADrawsGlow) {
  const ScratchFolder folder;
  export_to(folder / "a.kfx.json",
            scene_of("screen-shatter", {{"screen.tint", "#000000"}, {"screen.glow", "#204080"}}));
  const GameWindow window(width, height);
  const ::Effect effect(folder / "a.kfx.json");
  Play play(effect, {});
  while (play.frame.draws().empty()) {
    ASSERT_LT(play.time, 2);
    play.advance(0.002, {.viewport = {width, height}});
  }
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  play.draw(Layer::OverHud);
  QImage glow(width, height, QImage::Format_RGB32);
  glow.fill(0x204080);
  EXPECT_LT(differing(games_picture(), glow, 24), width * height / 10);
}

TEST(ExampleGame, DrawsAShatterAsTheEditorDoes) {
  const ScratchFolder folder;
  const auto scene = scene_of("screen-shatter", {{"behind", "color"}});
  const QImage editors = picture_of(scene, 0.9, {.viewport = Vec2{width, height}});
  export_to(folder / "a.kfx.json", scene);
  const GameWindow window(width, height);
  const ::Effect effect(folder / "a.kfx.json");
  Play play(effect, {});
  const auto off_at = [&](double seconds) {
    play.advance(seconds, {.viewport = {width, height}});
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    play.draw(Layer::OverHud);
    // At a third of the size, since the game does not smooth edges.
    const auto small = [](const QImage& picture) { return picture.scaledToWidth(width / 3, Qt::SmoothTransformation); };
    return 9.0 * differing(small(editors), small(games_picture()), 40) / (width * height);
  };
  EXPECT_LT(off_at(0.9), 0.02);
  EXPECT_GT(off_at(0.15), 0.15);
}

} // namespace
} // namespace kakera
