#include "foundation/random.hpp"
#include "playing.hpp"

namespace kakera {
namespace {

std::string explosion(const std::string& settings) {
  return preset_text(R"({"kind": "model", "name": "box", "point": "source", "effects": [{"kind": "glass_explode",
    "name": "explode", "chips": 0, "flash": 0, )" +
                     settings + "}]}");
}

vec3 center_of(Playing& game, double time, std::uint32_t shard) {
  return moved(to_glm(game.at(time).draws()[0].poses[shard]), to_glm(game.instance.shards(0)->shards[shard].center));
}

TEST(Explode, AShardFliesOnAParabolaFromItsLaunch) {
  Playing game(explosion(R"("gravity": 10, "spread_time": 0)"), with_shards(24));
  game.inputs.floor.reset();
  game.at(0);
  for (std::uint32_t shard = 0; shard < game.instance.bodies(0).size(); ++shard) {
    const Body body = game.instance.bodies(0)[shard];
    const vec3 expected = to_glm(body.pose.position) + to_glm(body.velocity) * 0.5F + vec3(0, -1.25F, 0);
    EXPECT_LT(glm::distance(center_of(game, 0.5, shard), expected), 1e-4);
  }
}

TEST(Explode, AnEventSaysWhenItsLookBeginsToChange) {
  Playing game(explosion(R"("start": 2, "change_time": 1, "change_hold": 0.5, "crack_glow_time": 0.2)"),
               with_shards(8));
  game.at(0.49);
  EXPECT_TRUE(game.events.empty());
  game.at(9);
  ASSERT_EQ(game.heard("lead_in").size(), 1U);
  EXPECT_EQ(game.heard("lead_in")[0].time, 0.5);
}

TEST(Explode, ShardsComeToRestOnTheGamesFloor) {
  Playing game(explosion(R"("duration": 6, "ending": "stay")"), with_shards(40));
  game.inputs.floor = Plane{{0, -2, 0}};
  for (std::uint32_t shard = 0; shard < 40; shard += 7) {
    const vec3 rest = center_of(game, 5.5, shard);
    EXPECT_EQ(center_of(game, 6, shard), rest);
    EXPECT_THAT(rest.y, ::testing::AllOf(::testing::Gt(-2), ::testing::Lt(-1.7)));
  }
  EXPECT_GE(game.heard("landed").size(), game.instance.bodies(0).size());
}

TEST(Explode, DebrisStaysPutWhenItsPointMovesOnAndInheritsItsSpeed) {
  Playing still(explosion(R"("start": 0.5)"), with_shards(12));
  Playing moving(explosion(R"("start": 0.5)"), with_shards(12));
  moving.point("source").velocity = {3, 0, 0};
  moving.at(0.5);
  moving.point("source").position = {100, 0, 0};
  still.at(0.5);
  EXPECT_NEAR(moving.instance.bodies(0)[0].velocity.x - still.instance.bodies(0)[0].velocity.x, 3, 1e-4);
  EXPECT_LT(center_of(moving, 0.6, 0).x, 2);
}

TEST(Explode, GlassIsAsClearAsItsRimSays) {
  // With k = 0.25, a face seen head-on has 0.25, at 60 degrees 0.625, and edge-on 1.
  for (const auto& [yaw, alpha] : {std::pair{0.0F, 0.25F}, {60, 0.625F}, {90, 1}}) {
    Options options;
    options.shards = {{"box", std::make_shared<Shards>(break_into_pyramids(pane(), {.shards = 2}))}};
    Playing game(explosion(R"("rim": 0.25, "color": "#ffffffff")"), options);
    game.inputs.view.camera = {.position = {0, 0, 10}, .ortho_height = 4};
    game.point("source").rotation = plain(from_angles({0, yaw, 0}));
    Triangles triangles;
    flatten(game.at(0), triangles);
    ASSERT_EQ(triangles.vertices.size(), 6U) << "no inner face shows through unbroken glass";
    EXPECT_NEAR(triangles.vertices[0].color.a, alpha, 1e-4) << yaw;
  }
}

TEST(Explode, TheGamesPhysicsCanPlaceTheShards) {
  Playing game(explosion(R"("motion": "host")"), with_shards(12));
  game.at(0);
  std::vector<Pose> poses(game.instance.bodies(0).size(), Pose{{1, 2, 3}});
  EXPECT_FALSE(game.instance.place_bodies(0, std::span(poses).first(1)));
  ASSERT_TRUE(game.instance.place_bodies(0, poses));
  EXPECT_LT(glm::distance(center_of(game, 0.5, 5), vec3(1, 2, 3)), 1e-5);
}

TEST(Explode, AGamesConventionsMirrorAndScaleAllThatItGets) {
  const Conventions game_axes{
      .axes = Axes::LeftHandedZUp, .units_per_metre = 100, .flip_v = true, .linear_color = true};
  const Mesh cube = box({-50, -50, 0}, {50, 50, 100});
  Options options{.conventions = game_axes};
  const auto shards = [](const Mesh& mesh, const Conventions& conventions) {
    return std::make_shared<Shards>(break_into_pyramids(mesh, {.shards = 1, .conventions = conventions}));
  };
  options.shards = {{"box", shards(cube, game_axes)}};
  Playing game(explosion(R"("gravity": 10, "strength": 0, "look": "opaque")"), options);
  game.inputs.floor.reset();
  game.point("source").position = {100, 200, 300};
  const vec3 start = center_of(game, 0, 0);
  EXPECT_LT(glm::distance(start, vec3(100, 200, 300) + to_glm(game.instance.shards(0)->shards[0].center)), 0.01);
  const float fallen = 1 - game.instance.bodies(0)[0].delay;
  EXPECT_LT(glm::distance(center_of(game, 1, 0) - start, vec3(0, 0, -500 * fallen * fallen)), 0.01);
}

TEST(Conventions, TurnColoursWindingAndV) {
  const std::string sprite = preset_text(R"({"kind": "sprite", "name": "s", "tint": "#808080ff"})");
  Playing own(sprite);
  Playing other(sprite, {.conventions = {.clockwise = true, .flip_v = true, .linear_color = true}});
  Triangles ours;
  Triangles theirs;
  flatten(own.at(0), ours);
  flatten(other.at(0), theirs);
  EXPECT_NEAR(theirs.vertices[0].color.r, 0.21586F, 1e-4);
  EXPECT_EQ(theirs.vertices[0].uv.y, 1 - ours.vertices[0].uv.y);
  EXPECT_EQ(theirs.vertices[1].position, ours.vertices[2].position);
}

} // namespace
} // namespace kakera
