#include <gmock/gmock.h>

#include <QTest>

#include "designer.hpp"
#include "document/scene_file.hpp"
#include "platform/files.hpp"
#include "platform/locations.hpp"
#include "workspace/storage.hpp"

namespace kakera::ui {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

constexpr QKeyCombination save_keys = Qt::CTRL | Qt::Key_S;

class Saving : public Designer {
protected:
  Saving() { write_file(file, text); }

  void open_and_edit() {
    drop({file});
    go_to_frame(0);
    set("radius", "0.3125");
  }

  /// Opens the file in another editor, which edits it and is gone once it has autosaved.
  void crash_while_editing(const std::function<void()>& after_opening) {
    {
      workspace::Workspace other;
      workspace::Storage storage(other, folder / "data/autosave");
      storage.open(file);
      after_opening();
      other.edit("Edit", [](document::Scene& edited) { edited.children[0].name = "unsaved"; });
      const auto is_scene = [](const auto& entry) { return entry.path().extension() == ".kscene"; };
      ASSERT_TRUE(QTest::qWaitFor(
          [&] { return std::ranges::any_of(fs::directory_iterator(folder / "data/autosave"), is_scene); }, 60000));
    }
    window.start({});
    settle();
    QTest::mouseClick(&widget("Recover"), Qt::LeftButton);
    settle();
  }

  const fs::path file = folder / "boss.kscene";
  const std::string text = read_file(gallery_folder() / "bulge.kscene");
};

TEST_F(Saving, AfterARecoveryAsksAboutAChangeThatCameInBeforeTheCrash) {
  crash_while_editing([this] { write_file(file, text + "\n"); });
  EXPECT_THAT(banner().toStdString(), HasSubstr("changed on disk"));
  answer(save_keys, "Cancel");
  EXPECT_EQ(read_file(file), text + "\n");
  answer(save_keys, "Overwrite");
  EXPECT_THAT(read_file(file), HasSubstr("unsaved"));
}

TEST_F(Saving, AfterARecoveryAsksNothingAboutAnUnchangedFile) {
  crash_while_editing([] {});
  press(save_keys);
  EXPECT_THAT(read_file(file), HasSubstr("unsaved"));
}

TEST_F(Saving, AsksBeforeItDropsComments) {
  write_file(file, "// Ask Ann before changing this.\n" + text);
  open_and_edit();
  answer(save_keys, "Cancel");
  EXPECT_THAT(read_file(file), HasSubstr("Ask Ann"));
  answer(save_keys, "Remove Comments");
  EXPECT_THAT(read_file(file), testing::AllOf(Not(HasSubstr("Ask Ann")), HasSubstr("0.3125")));
}

TEST_F(Saving, TakesNoSlashesInsideATextForAComment) {
  write_file(file, R"({"note": "see \" //here /* too */",)" + text.substr(1));
  open_and_edit();
  press(save_keys);
  EXPECT_THAT(read_file(file), HasSubstr("0.3125"));
}

TEST_F(Saving, LeavesAReadOnlyFileAloneUntilItIsUnlocked) {
  fs::permissions(file, fs::perms::owner_read);
  open_and_edit();
  EXPECT_THAT(banner().toStdString(), HasSubstr("is read-only"));
  press(save_keys);
  EXPECT_THAT(banner().toStdString(), HasSubstr("Nothing was saved"));
  EXPECT_EQ(read_file(file), text);
  EXPECT_TRUE(window.isWindowModified());
  fs::permissions(file, fs::perms::owner_write, fs::perm_options::add);
  press(save_keys);
  EXPECT_THAT(read_file(file), HasSubstr("0.3125"));
}

TEST_F(Saving, AnExportIsRefusedOnceItsFileIsLocked) {
  open_and_edit();
  through_dialog(Qt::CTRL | Qt::SHIFT | Qt::Key_E, folder / "boss.kfx.json");
  const std::string exported = read_file(folder / "boss.kfx.json");
  fs::permissions(folder / "boss.kfx.json", fs::perms::owner_read);
  set("radius", "0.2");
  press(Qt::CTRL | Qt::Key_E);
  EXPECT_THAT(banner().toStdString(), HasSubstr("read-only"));
  EXPECT_EQ(read_file(folder / "boss.kfx.json"), exported);
}

TEST_F(Saving, ExportOnSaveFindsThePresetOfASceneThatIsOpenedAgain) {
  drop({file});
  through_dialog(Qt::CTRL | Qt::SHIFT | Qt::Key_E, folder / "boss.kfx.json");
  const std::string first = read_file(folder / "boss.kfx.json");
  open_and_edit();
  click_menu("File", "Export on Save");
  press(save_keys);
  EXPECT_NE(read_file(folder / "boss.kfx.json"), first);
  EXPECT_THAT(read_file(folder / "boss.kfx.json"), HasSubstr("0.3125"));
}

TEST_F(Saving, ASceneSavedUnderANewNameLeavesTheFirstOnesExportAlone) {
  drop({file});
  through_dialog(Qt::CTRL | Qt::SHIFT | Qt::Key_E, folder / "boss.kfx.json");
  const std::string first = read_file(folder / "boss.kfx.json");
  open_and_edit();
  press(Qt::CTRL | Qt::Key_E);
  const std::string edited = read_file(folder / "boss.kfx.json");
  EXPECT_NE(edited, first);
  set("radius", "0.4375");
  through_dialog(Qt::CTRL | Qt::SHIFT | Qt::Key_S, folder / "minion.kscene");
  through_dialog(Qt::CTRL | Qt::Key_E, folder / "minion.kfx.json");
  EXPECT_EQ(read_file(folder / "boss.kfx.json"), edited);
  EXPECT_THAT(read_file(folder / "minion.kfx.json"), HasSubstr("0.4375"));
}

} // namespace
} // namespace kakera::ui
