#include <gmock/gmock.h>

#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QTest>
#include <QUndoStack>

#include "designer.hpp"
#include "document/scene_file.hpp"
#include "platform/files.hpp"
#include "platform/locations.hpp"
#include "ui/viewport/viewport.hpp"
#include "workspace/storage.hpp"

namespace kakera::ui {
namespace {

using testing::HasSubstr;

TEST_F(Designer, MakesAWebCrackedTransition) {
  click_item("gallery", "Web crack");
  drop({samples_folder() / "battle.jpg", samples_folder() / "meadow.jpg"});
  EXPECT_THAT(scene().children[0].text("next_image"), HasSubstr("meadow.jpg"));
  go_to_frame(9);
  const std::string impact = value("impact");
  drag(viewport(), manipulator("Impact"), {-150, 40});
  EXPECT_NE(value("impact"), impact);
  EXPECT_EQ(window.workspace().history().count(), 2) << "The drop is one step, and the drag another.";
  set("crack_time", "0.15");
  set("hold", "0.2");
  set("exit", "sweep");
  EXPECT_EQ(value("crack_time") + value("hold") + value("exit"), "0.150.2\"sweep\"");
  click_menu("Add", "Event");
  set("event", "glass_sound");
  pick("device", "Phone");
  go_to_frame(17);
  EXPECT_LT(viewport().picture_area().width(), viewport().picture_area().height());

  through_dialog(Qt::CTRL | Qt::Key_S, folder / "mine");
  const document::Scene saved = scene();
  press(Qt::CTRL | Qt::Key_N);
  EXPECT_FALSE(scene() == saved);
  through_dialog(Qt::CTRL | Qt::Key_O, folder / "mine.kscene");
  EXPECT_TRUE(scene() == saved);
  EXPECT_THAT(export_and_play(), testing::Contains(testing::Key("glass_sound")));
}

TEST_F(Designer, BreaksABottleAndSendsItsShardsToTheHud) {
  click_item("gallery", "Glass explode");
  drop({samples_folder() / "bottle.glb"});
  go_to_frame(0);
  const document::Scene first = scene();
  const int steps_before = window.workspace().history().count();
  EXPECT_THAT(widget<QLabel>("report").text().toStdString(), HasSubstr("The mesh is closed"));
  set("mode", "shell");
  set("thickness", "0.006");
  const std::string impact = value("impact");
  drag(viewport(), manipulator("Impact") + QPoint(0, 30), {});
  EXPECT_NE(value("impact"), impact);
  set("shards", "150");
  set("motion", "baked");
  widget<QLineEdit>("search").setText("time_curve");
  settle();
  const std::string curve = value("time_curve");
  QTest::mouseDClick(&widget("time_curve"), Qt::LeftButton, {}, {80, 80});
  QTest::mouseRelease(&widget("time_curve"), Qt::LeftButton, {}, {80, 80});
  settle();
  EXPECT_NE(value("time_curve"), curve);

  click_menu("Add", "HUD anchor");
  click_menu("Add", "Debris");
  set("copies", "12");
  click_item("outliner", "flight");
  set("payout", "100");
  go_to_frame(36);
  const std::string arc = value("arc_height");
  drag(viewport(), manipulator("Arc"), {0, -40});
  EXPECT_NE(value("arc_height"), arc);
  drag(viewport(), viewport().picture_area().bottomLeft() + QPoint(30, -30), {90, 10});
  EXPECT_TRUE(viewport().camera_moved());

  const document::Scene last = scene();
  const int steps = window.workspace().history().count() - steps_before;
  for (const auto& [key, expected] : {std::pair(Qt::Key_Z, &first), {Qt::Key_Y, &last}}) {
    for (int step = 0; step < steps; ++step) {
      QTest::keyClick(window.windowHandle(), key, Qt::ControlModifier);
    }
    settle();
    EXPECT_TRUE(scene() == *expected);
  }
  EXPECT_EQ(export_and_play()["arrived"], 100);
}

TEST_F(Designer, TurnsAPickupAsPixelArtAndFliesItToASlot) {
  click_item("gallery", "Quantized spin");
  drop({samples_folder() / "key.glb"});
  go_to_frame(10);
  set("yaw_step", "45");
  set("frame_rate", "12");
  press(Qt::Key_C);
  EXPECT_TRUE(viewport().options().compare);
  press(Qt::Key_C);
  click_item("outliner", "Stage");
  set("pixel_rows", "180");
  click_menu("Add", "HUD anchor");
  set("widget", "slot");
  click_item("outliner", "subject");
  click_menu("Add", "UI flight");
  set("start", "1");
  set("payout", "1");
  go_to_frame(45);
  EXPECT_EQ(export_and_play()["arrived"], 1);
}

TEST_F(Designer, TypesADecimalCommaAndSavesAPoint) {
  QLocale::setDefault(QLocale::German);
  click_item("gallery", "Web crack");
  set("hold", "0,2");
  through_dialog(Qt::CTRL | Qt::Key_S, folder / "a.kscene");
  QLocale::setDefault(QLocale::c());
  EXPECT_THAT(read_file(folder / "a.kscene"), HasSubstr("\"hold\": 0.2,"));
}

TEST_F(Designer, UndoesACurveAndStillSavesAValidOne) {
  click_item("gallery", "Glass explode");
  go_to_frame(0);
  widget<QLineEdit>("search").setText("time_curve");
  settle();
  const std::string before = value("time_curve");
  const auto add_key = [this](QPoint place) {
    QTest::mouseDClick(&widget("time_curve"), Qt::LeftButton, {}, place);
    QTest::mouseRelease(&widget("time_curve"), Qt::LeftButton, {}, place);
  };
  add_key({80, 70});
  drag(widget("time_curve"), {80, 70}, {400, 5});
  press(Qt::CTRL | Qt::Key_Z);
  press(Qt::CTRL | Qt::Key_Z);
  EXPECT_EQ(value("time_curve"), before);
  add_key({120, 60});
  through_dialog(Qt::CTRL | Qt::Key_S, folder / "a.kscene");
  EXPECT_NE(value("time_curve"), before);
  EXPECT_TRUE(document::open_scene(folder / "a.kscene").scene == scene());
}

TEST_F(Designer, KeepsTheirWorkThroughABadFileAndIsAskedBeforeLeaving) {
  set("strength", "0.9");
  const document::Scene mine = scene();
  write_file(folder / "cut.glb", read_file(samples_folder() / "key.glb").substr(0, 900));
  drop({folder / "cut.glb"});
  EXPECT_THAT(banner().toStdString(), HasSubstr("cut.glb"));
  answer(Qt::CTRL | Qt::Key_Q, "Cancel");
  EXPECT_TRUE(window.isVisible());
  EXPECT_TRUE(scene() == mine);
}

TEST_F(Designer, SeesAModelThatChangesOnDiskWithTheirSettingsKept) {
  std::filesystem::copy(samples_folder() / "ice.glb", folder / "a.glb");
  drop({folder / "a.glb"});
  go_to_frame(0);
  set("shards", "12");
  const auto hash = [this] { return window.workspace().baked().playable->models[0]->hash; };
  const auto before = hash();
  write_file(folder / "a.glb", read_file(samples_folder() / "crate.glb"));
  EXPECT_TRUE(QTest::qWaitFor([&] { return hash() != before; }, 60000));
  EXPECT_EQ(value("shards"), "12");
}

TEST_F(Designer, IsToldOfAFailedSaveAndOfSomeoneElsesChange) {
  click_item("gallery", "Bulge");
  go_to_frame(0);
  std::filesystem::create_directory(folder / "share");
  through_dialog(Qt::CTRL | Qt::Key_S, folder / "share/a.kscene");
  document::Scene theirs = scene();
  theirs.values["title"] = std::string("theirs");
  document::save_scene(theirs, folder / "share/a.kscene");
  ASSERT_TRUE(QTest::qWaitFor([this] { return window.findChild<QWidget*>("Load Theirs") != nullptr; }, 60000));
  settle();
  QTest::mouseClick(&widget("Load Theirs"), Qt::LeftButton);
  settle();
  EXPECT_TRUE(scene() == theirs);

  set("radius", "0.3");
  std::filesystem::remove_all(folder / "share");
  press(Qt::CTRL | Qt::Key_S);
  EXPECT_THAT(banner().toStdString(), HasSubstr("cannot be written"));
  EXPECT_TRUE(window.isWindowModified());
}

TEST_F(Designer, DragsAClipInOneUndoStep) {
  click_item("gallery", "Glass explode");
  go_to_frame(0);
  const std::string start = value("start");
  QWidget& tracks = widget("tracks");
  drag(tracks, {tracks.width() / 2, 58}, {60, 0});
  EXPECT_GT(std::stod(value("start")), std::stod(start) + 0.2);
  press(Qt::CTRL | Qt::Key_Z);
  EXPECT_EQ(value("start"), start);
}

/// Run by the next test, in a process that it kills. It saves for ever, with an edit that only the autosave has.
TEST(Victim, DISABLED_SavesForEver) {
  const std::filesystem::path folder = qgetenv("KAKERA_VICTIM").toStdString();
  workspace::Workspace workspace;
  workspace::Storage storage(workspace, folder / "data/autosave");
  storage.open(folder / "a.kscene");
  const document::Scene saved = workspace.scene();
  workspace.set_value({}, &RootSettings::title, "unsaved");
  ASSERT_TRUE(QTest::qWaitFor(
      [&] {
        return std::ranges::any_of(std::filesystem::directory_iterator(folder / "data/autosave"),
                                   [](const auto& entry) { return entry.path().extension() == ".kscene"; });
      },
      60000));
  std::cerr << "saving" << std::flush;
  for (document::Scene next = saved;; next.values["description"] = std::string(rand() % 900, 'x')) {
    document::save_scene(next, folder / "a.kscene");
  }
}

TEST_F(Designer, FindsAWholeFileAndTheirUnsavedWorkAfterAKillDuringSaves) {
  document::save_scene(document::open_scene(gallery_folder() / "bulge.kscene").scene, folder / "a.kscene");
  qputenv("KAKERA_VICTIM", folder.path().c_str());
  for (const int delay : {3, 11, 29, 47}) {
    std::filesystem::remove_all(folder / "data/autosave");
    std::filesystem::create_directories(folder / "data/autosave");
    QProcess victim;
    victim.start(QCoreApplication::applicationFilePath(),
                 {"--gtest_also_run_disabled_tests", "--gtest_filter=Victim.*"});
    ASSERT_TRUE(QTest::qWaitFor([&] { return victim.readAllStandardError().contains("saving"); }, 60000));
    QTest::qSleep(delay);
    victim.kill();
    victim.waitForFinished();
    EXPECT_EQ(document::open_scene(folder / "a.kscene").scene.text("title"), "Bulge");
  }
  window.start({});
  settle();
  QTest::mouseClick(&widget("Recover"), Qt::LeftButton);
  settle();
  EXPECT_EQ(scene().text("title"), "unsaved");
}

} // namespace
} // namespace kakera::ui
