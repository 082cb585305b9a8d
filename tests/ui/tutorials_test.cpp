// These follow the steps that docs/tutorials takes in the window. With KAKERA_SCREENSHOTS they leave its pictures.
#include "designer.hpp"

#include <gmock/gmock.h>

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QListWidget>
#include <QTest>
#include <QTimer>

#include "platform/files.hpp"
#include "ui/viewport/viewport.hpp"
#include "workspace/text.hpp"

namespace kakera::ui {
namespace {

using testing::HasSubstr;

class Tutorial : public Designer {
protected:
  void take_picture(const QString& tutorial, QWidget& of) {
    if (const QString shots = qEnvironmentVariable("KAKERA_SCREENSHOTS"); !shots.isEmpty()) {
      EXPECT_TRUE(QTest::qWaitFor([&] { return viewport().refined(); }, 120000));
      of.grab().save(shots + "/tutorial-" + tutorial + "-editor.png");
    }
  }

  void fill_in_sheet_settings(QDialog& dialog) {
    for (const auto& [name, item] : {std::pair("Framing", "Fit the effect to a size"), {"Directions", "8"}}) {
      auto* box = dialog.findChild<QComboBox*>(name);
      box->setCurrentText(item);
      Q_EMIT box->activated(box->currentIndex());
    }
    const auto* clips = dialog.findChild<QListWidget*>("Clips");
    for (const char* clip : {"idle", "walk"}) {
      clips->findItems(clip, Qt::MatchExactly).at(0)->setCheckState(Qt::Checked);
    }
    for (const auto& [name, text] : {std::pair("Frame width", "48"), {"Frame height", "48"}, {"Frame rate", "8"}}) {
      auto* field = dialog.findChild<QWidget*>(name);
      QTest::mouseClick(field, Qt::LeftButton);
      QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
      QTest::keyClicks(field, text);
      QTest::keyClick(field, Qt::Key_Return);
    }
    take_picture("sheet", dialog);
    dialog.accept();
  }
};

TEST_F(Tutorial, MakesTheBattleTransition) {
  click_item("gallery", "Web crack");
  go_to_frame(18);
  set("pieces", "90");
  set("hold", "0.4");
  settle();
  take_picture("battle", window);
  EXPECT_EQ(value("pieces"), "90");
  EXPECT_EQ(value("hold"), "0.4");
  through_dialog(Qt::CTRL | Qt::Key_S, folder / "enter.kscene");
  click_item("gallery", "Assemble");
  EXPECT_TRUE(export_and_play().contains("swap"));
}

TEST_F(Tutorial, MakesTheCrateThatPaysCoins) {
  click_item("gallery", "Loot burst");
  go_to_frame(0);
  drop({"resources/samples/crate.glb"});
  go_to_frame(0);
  click_item("outliner", "explode");
  set("shards", "80");
  click_item("outliner", "flight");
  set("payout", "250");
  go_to_frame(52);
  take_picture("coins", window);
  EXPECT_EQ(export_and_play()["arrived"], 250);
}

TEST_F(Tutorial, MakesTheWallThatWaitsForTheGame) {
  click_item("gallery", "Wall");
  press(Qt::Key_G);
  for (const QPoint off_centre : {QPoint(-70, -10), QPoint(40, -40)}) {
    go_to_frame(3);
    QTest::mouseClick(&viewport(), Qt::LeftButton, {}, viewport().picture_area().center() + off_centre);
  }
  go_to_frame(20);
  take_picture("wall", window);
  press(Qt::Key_G);
  set("shards", "400");
  set("own_hits", "off");
  EXPECT_FALSE(export_and_play().contains("broke"));
}

TEST_F(Tutorial, MakesTheSheetOfEightDirections) {
  click_item("gallery", "Quantized spin");
  go_to_frame(0);
  click_item("outliner", "Stage");
  set("palette", "Warm32");
  QTimer settings;
  QObject::connect(&settings, &QTimer::timeout, [&] {
    if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        dialog != nullptr && dialog->findChild<QComboBox*>("Framing") != nullptr) {
      settings.stop();
      fill_in_sheet_settings(*dialog);
    }
  });
  settings.start(20);
  through_dialog(Qt::CTRL | Qt::SHIFT | Qt::Key_E, folder / "golem.png");
  EXPECT_THAT(read_file(folder / "golem.json"), HasSubstr("walk_315"));
  EXPECT_EQ(QImage(workspace::path_text(folder / "golem.png")).height(), 2 * 8 * 48);
}

} // namespace
} // namespace kakera::ui
