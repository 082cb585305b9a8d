#include "pictures.hpp"

#include <gtest/gtest.h>

#include <QPainter>

#include <set>

#include "platform/locations.hpp"
#include "stage/subject.hpp"
#include "support/folders.hpp"

namespace kakera {
namespace {

/// The smallest part of the picture that holds all that is not clear.
QImage trimmed(const QImage& picture) {
  QRect covered;
  for (int i = 0; i < picture.width() * picture.height(); ++i) {
    const QPoint at(i % picture.width(), i / picture.width());
    covered |= qAlpha(picture.pixel(at)) > 0 ? QRect(at, QSize(1, 1)) : QRect();
  }
  return picture.copy(covered);
}

std::set<QRgb> colors_in(const QImage& picture) {
  std::set<QRgb> colors;
  for (int i = 0; i < picture.width() * picture.height(); ++i) {
    const QRgb color = picture.pixel(i % picture.width(), i / picture.width());
    colors.insert(qAlpha(color) > 0 ? color : 0);
  }
  return colors;
}

/// A ring of odd size, with a colour for each column.
QImage ring() {
  QImage picture(21, 13, QImage::Format_ARGB32);
  for (int i = 0; i < 21 * 13; ++i) {
    const int x = i % 21;
    const int y = i / 21;
    picture.setPixel(x, y, std::abs(x - 10) < 7 && std::abs(y - 6) < 3 ? 0 : qRgb(10 * x, 200 - 9 * x, 90));
  }
  return picture;
}

TEST(SpriteShatter, ADroppedSpriteShowsPixelForPixelBeforeAndAtItsBreakAndItsPiecesKeepItsColors) {
  const ScratchFolder folder;
  ring().save((folder / "ring.png").c_str());
  document::Scene scene = scene_of("sprite-shatter");
  importer::Library library;
  stage::use_image(scene, folder / "ring.png", library);
  stage::Player player(baked(scene).playable, {.viewport = Vec2{160, 90}, .transparent = true});
  render::Renderer renderer;
  for (const double time : {0.0, 0.5}) {
    const QImage shown = trimmed(renderer.render(player.packet_at(time)));
    ASSERT_EQ(shown.size(), ring().size()) << time;
    EXPECT_EQ(differing(shown, ring(), 1), 0) << time;
  }
  const auto whole = colors_in(renderer.render(player.packet_at(0)));
  const QImage flying = renderer.render(player.packet_at(0.8));
  EXPECT_GT(trimmed(flying).width(), 30);
  EXPECT_TRUE(std::ranges::includes(whole, colors_in(flying)));
}

TEST(SheetShatter, ClearPixelsShowNoCracksAndNoFlash) {
  const ScratchFolder folder;
  QImage half(16, 16, QImage::Format_ARGB32);
  half.fill(Qt::transparent);
  QPainter(&half).fillRect(0, 0, 8, 16, Qt::darkRed);
  half.save((folder / "half.png").c_str());
  document::Scene scene =
      scene_of("staggered-fall",
               {{"crack_time", "0.2"}, {"hold", "1"}, {"flash", "1"}, {"crack_color", "#ffffffff"}, {"crisp", "true"}});
  document::set_value(scene, {0}, &SheetSettings::image, document::asset_value(folder / "half.png"));
  const stage::Viewing viewing{.viewport = Vec2{320, 180}, .transparent = true};
  const QImage whole = picture_of(scene, 0, viewing);
  for (const double time : {0.17, 0.5}) {
    const QImage cracked = picture_of(scene, time, viewing);
    EXPECT_GT(differing(cracked, whole, 20), 50);
    EXPECT_LE(trimmed(cracked).width(), trimmed(whole).width() + 2) << time;
  }
}

TEST(Flipbook, NeighbouringFramesDoNotBleedInWhenItIsEnlarged) {
  const ScratchFolder folder;
  QImage frames(8, 4, QImage::Format_ARGB32);
  frames.fill(Qt::green);
  QPainter(&frames).fillRect(0, 0, 4, 4, Qt::red);
  frames.save((folder / "frames.png").c_str());
  document::Scene scene = scene_of("ui-flight", {{"frame_columns", "2"}, {"pickup.size", "2"}, {"start", "1"}});
  document::set_value(scene, {0}, &SpriteSettings::image, document::asset_value(folder / "frames.png"));
  const auto colors = colors_in(picture_of(scene, 0, {.viewport = Vec2{320, 180}, .transparent = true}));
  EXPECT_TRUE(colors.contains(qRgb(255, 0, 0)));
  EXPECT_TRUE(std::ranges::all_of(colors, [](QRgb color) { return qGreen(color) < 8; }));
}

TEST(PixelArt, ASnappedModelThatRisesKeepsItsSilhouette) {
  document::Scene scene = scene_of("pixel-walk", {{"clip", "\"\""}, {"stage.outline", "false"}});
  document::set_value(scene, {1, 0}, &document::PointSettings::position_keys,
                      Keys{{0, {0, 0, 0}}, {1, {0.3F, 0.4F, 0}}});
  stage::Player player(baked(scene).playable, {.viewport = Vec2{320, 180}, .transparent = true});
  render::Renderer renderer;
  std::vector<QImage> shapes;
  for (int frame = 0; frame < 30; ++frame) {
    const QImage shape = trimmed(renderer.render(player.packet_at(frame / 30.0))).createAlphaMask();
    if (std::ranges::find(shapes, shape) == shapes.end()) {
      shapes.push_back(shape);
    }
  }
  EXPECT_LE(shapes.size(), 2U);
}

TEST(LeadIn, TheFrozenCharacterKeepsItsOwnLookUntilTheFrostAndThenHoldsItsShape) {
  const stage::Viewing viewing{.viewport = Vec2{320, 180}, .transparent = true};
  stage::Player player(baked(scene_of("frozen-character")).playable, viewing);
  render::Renderer renderer;
  const auto at = [&](double time) { return renderer.render(player.packet_at(time)); };
  const QImage alive = at(1.199);
  const QImage frozen = at(2.2);
  EXPECT_GT(differing(at(0.9), alive, 24), 200);
  EXPECT_LT(differing(alive, at(1.201), 24), 80);
  EXPECT_GT(differing(alive, frozen, 24), 2000);
  EXPECT_EQ(differing(frozen, at(2.35), 0), 0);
  EXPECT_EQ(trimmed(frozen).size(), trimmed(alive).size());
}

} // namespace
} // namespace kakera
