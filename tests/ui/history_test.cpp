#include <QUndoStack>

#include "designer.hpp"
#include "support/scenes.hpp"
#include "workspace/workspace.hpp"

namespace kakera::ui {
namespace {

using History = Designer;

TEST_F(History, ReachesBackFiveHundredStepsAndThenStillCountsAsUnsaved) {
  workspace::Workspace workspace;
  workspace.reset(scene_of("bulge"));
  for (int edit = 1; edit <= 510; ++edit) {
    workspace.edit("Rename", [edit](document::Scene& edited) { edited.children[0].name = "a" + std::to_string(edit); });
  }
  while (workspace.history().canUndo()) {
    workspace.history().undo();
  }
  EXPECT_EQ(workspace.scene().children[0].name, "a10");
  EXPECT_FALSE(workspace.history().isClean());
}

} // namespace
} // namespace kakera::ui
