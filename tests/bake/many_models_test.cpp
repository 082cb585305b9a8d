#include <gmock/gmock.h>

#include "authoring/json.hpp"
#include "stage/player.hpp"
#include "support/folders.hpp"
#include "support/many_models.hpp"

namespace kakera {
namespace {

TEST(ManyModels, AChangeOfLookImportsCutsAndSimulatesNothingAgain) {
  constexpr std::size_t count = 20;
  const ScratchFolder folder;
  document::Scene scene = row_of_bottles(count, 3);
  for (std::size_t actor = 0; actor < count; ++actor) {
    const auto file = folder / (std::to_string(actor) + ".obj");
    std::filesystem::copy("tests/released/v1/block.obj", file);
    document::set_value(scene, {actor}, &document::ModelFile::model, document::asset_value(file));
  }
  importer::Library library;
  bake::Baker baker(library);
  baker.bake(scene, {.allow_draft = true});
  const bake::Baked first = baker.bake(scene);
  ASSERT_EQ(baker.slow_steps(), 3 * count) << "each model has a cut, a draft and a full simulation";

  document::set_value(scene, {7, 0}, &ExplodeSettings::rim, 0.9F);
  const bake::Baked second = baker.bake(scene, {.allow_draft = true});
  EXPECT_NE(second.bytes, first.bytes);
  EXPECT_FALSE(second.draft);
  EXPECT_EQ(baker.slow_steps(), 3 * count);
  EXPECT_EQ(second.playable->models, first.playable->models);
}

/// The pose for which an actor's tracks were simulated, as the preset's text has it.
vec3 track_position(const bake::Baked& result, std::size_t actor) {
  const Json position = Json::parse(result.bytes)["baked"][actor]["track_position"];
  return {position[0].get<float>(), position[1].get<float>(), position[2].get<float>()};
}

TEST(ManyModels, OneThatWaitsForAnothersLandingIsBakedWhereItThenIs) {
  using Order = std::array<std::size_t, 3>;
  for (const Order& order : {Order{0, 1, 2}, Order{2, 1, 0}}) {
    // All stand at a point that moves along X at a metre a second, so the place of a break tells its time.
    document::Scene scene = row_of_bottles(3, 6);
    const document::Address point = document::add_new(scene, document::stage_address(scene), kinds::point);
    document::set_value(scene, point, &document::PointSettings::position_keys, {{0, vec3(0)}, {20, {20, 0, 0}}});
    for (std::size_t link = 0; link < order.size(); ++link) {
      document::set_value(scene, {order[link]}, &AttachSettings::point, document::find(scene, point)->name);
      document::set_value(scene, {order[link]}, &PlaceSettings::position, {0, 0.5F, 0});
      if (link > 0) {
        const Node& before = scene.children[order[link - 1]];
        document::set_value(scene, {order[link], 0}, &Timing::after,
                            before.name + "." + before.children[0].name + ".landed");
      }
    }
    const bake::Baked result = baked(scene);
    const stage::Player player(result.playable);
    ASSERT_EQ(player.spans().size(), order.size());
    for (const std::size_t actor : order) {
      EXPECT_NEAR(track_position(result, actor).x, player.spans()[actor].start, 1e-4) << actor;
    }
    EXPECT_GT(player.spans()[order[2]].start, player.spans()[order[1]].start + 0.05);
  }
}

} // namespace
} // namespace kakera
