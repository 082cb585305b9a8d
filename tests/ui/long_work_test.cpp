#include <QTest>
#include <QUndoStack>

#include "designer.hpp"
#include "support/scenes.hpp"
#include "workspace/workspace.hpp"

namespace kakera::ui {
namespace {

using LongWork = Designer;

TEST_F(LongWork, ABakeTellsItsTimeLeftAndLeavesItsDraftWhenCancelled) {
  workspace::Workspace& workspace = window.workspace();
  QString step;
  const QObject listener;
  QObject::connect(&workspace, &workspace::Workspace::bake_progress, &listener,
                   [&](const QString& now) { step = now; });
  workspace.reset(scene_of("stone-statue", {{"shards", "3000"}}));
  const auto is_shown = [&] { return window.findChild<QWidget*>("cancel bake")->isVisible(); };
  ASSERT_TRUE(
      QTest::qWaitFor([&] { return workspace.baked().draft && step.endsWith(" left)") && is_shown(); }, 300000));
  QTest::mouseClick(&widget("cancel bake"), Qt::LeftButton);
  settle();
  EXPECT_FALSE(is_shown());
  EXPECT_TRUE(workspace.baked().draft);
  EXPECT_NE(workspace.player(), nullptr);
}

TEST_F(LongWork, TheHistoryReachesBackFiveHundredStepsAndThenStillCountsAsUnsaved) {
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
