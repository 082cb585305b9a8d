#include <gmock/gmock.h>

#include "document/paste.hpp"
#include "platform/locations.hpp"
#include "support/scenes.hpp"

namespace kakera {
namespace {

using document::Address;
using document::Scene;
using testing::HasSubstr;

TEST(Paste, DebrisBringsItsModelAndItsAnchorToASceneWithNeither) {
  const Scene origin = scene_of("loot-burst");
  Scene scene = document::empty_scene();
  const auto pasted = document::paste(scene, {}, origin.children[1], origin);
  EXPECT_THAT(pasted.notes, testing::ElementsAre(HasSubstr("\"chest\", which came with it")));
  EXPECT_EQ(scene.children[0], origin.children[0]);
  EXPECT_EQ(*document::find(scene, pasted.address), origin.children[1]);
  EXPECT_EQ(*scene.child(kinds::anchor), *origin.child(kinds::anchor));
}

TEST(Paste, AnEffectReplacesTheOneOfWhichAnActorHasOnlyOne) {
  const Scene origin = scene_of("bottle");
  Scene scene = scene_of("loot-burst");
  const auto pasted = document::paste(scene, {0}, origin.children[0].children[0], origin);
  EXPECT_THAT(pasted.notes, testing::ElementsAre(HasSubstr("It replaces")));
  EXPECT_EQ(std::ranges::count(scene.children[0].children, kinds::glass_explode, &Node::kind), 1);
  EXPECT_EQ(document::find(scene, pasted.address)->values, origin.children[0].children[0].values);
}

TEST(Paste, EveryActorOfTheGalleryAndEachOfItsEffectsPlaysInAnotherScene) {
  importer::Library library;
  for (const auto& file : document::templates_in(gallery_folder())) {
    const Scene origin = document::open_scene(file).scene;
    const auto check = [&](Scene scene, const Address& parent, const Node& node) {
      document::paste(scene, parent, node, origin);
      for (const Diagnostic& problem : bake::check(scene, library)) {
        EXPECT_NE(problem.severity, Severity::Error) << file.stem() << " " << node.name << ": " << problem.message;
      }
    };
    for (const Node& actor : origin.children) {
      if (!document::is_actor(actor)) {
        continue;
      }
      for (const Scene& scene : {document::empty_scene(), origin, scene_of("bottle")}) {
        check(scene, {}, actor);
      }
      for (const Node& effect : actor.children) {
        if (actor.kind == kinds::model && document::is_effect(effect)) {
          check(scene_of("ice"), {0}, effect);
        }
      }
    }
  }
}

} // namespace
} // namespace kakera
