#include <gmock/gmock.h>

#include <QJsonDocument>
#include <QLineEdit>
#include <QSettings>
#include <QStatusBar>
#include <QTest>

#include "designer.hpp"
#include "document/scene_file.hpp"
#include "platform/files.hpp"
#include "platform/locations.hpp"
#include "ui/viewport/picking.hpp"
#include "ui/viewport/viewport.hpp"

namespace kakera::ui {
namespace {

using testing::HasSubstr;

std::string tetrahedron(double side) {
  return QString("v 0 0 0\nv %1 0 0\nv 0 %1 0\nv 0 0 %1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n").arg(side).toStdString();
}

TEST_F(Designer, DropsAFileOnOneField) {
  click_item("gallery", "Web crack");
  go_to_frame(0);
  window.workspace().select({0});
  settle();
  const std::string picture = value("image");
  const QPoint field = widget("next_image").mapTo(&window, QPoint(20, 10));
  drop({samples_folder() / "water.png"}, field);
  EXPECT_THAT(value("next_image"), HasSubstr("water.png"));
  EXPECT_EQ(value("image"), picture);

  const QRect area(viewport().mapTo(&window, QPoint()), viewport().size());
  drop({samples_folder() / "key.glb"}, field);
  EXPECT_THAT(banner().toStdString(), HasSubstr("Next scene takes a picture"));
  EXPECT_EQ(QRect(viewport().mapTo(&window, QPoint()), viewport().size()), area) << "A banner moves nothing.";
}

TEST(Icons, AreStillDrawnAfterOneWasAskedForWithNoHeight) {
  theme::icon("close").pixmap(QSize(19, 0));
  EXPECT_EQ(theme::icon("close").pixmap(QSize(19, 19), 1).size(), QSize(19, 19));
}

TEST_F(Designer, UndoesEveryKindOfDrop) {
  std::filesystem::copy(gallery_folder() / "bulge.kscene", folder / "other.kscene");
  for (const auto& [name, file] : {std::pair("Web crack", samples_folder() / "water.png"),
                                   {"Web crack", samples_folder() / "key.glb"},
                                   {"Quantized spin", samples_folder() / "key.glb"},
                                   {"Quantized spin", folder / "other.kscene"}}) {
    click_item("gallery", name);
    const document::Scene before = scene();
    drop({file});
    EXPECT_FALSE(scene() == before) << file;
    press(Qt::CTRL | Qt::Key_Z);
    EXPECT_TRUE(scene() == before) << file;
    // Saving keeps the next click in the gallery from asking about this scene.
    through_dialog(Qt::CTRL | Qt::SHIFT | Qt::Key_S, folder / (name + file.stem().string()));
  }
}

TEST_F(Designer, KeepsGravityForARealSizeAndOffersAWayBackForAnyOther) {
  write_file(folder / "small.obj", tetrahedron(0.3));
  write_file(folder / "huge.obj", tetrahedron(300));
  click_item("gallery", "Glass explode");
  drop({folder / "small.obj"});
  EXPECT_EQ(value("gravity"), "9.81");
  EXPECT_THAT(window.statusBar()->currentMessage().toStdString(), HasSubstr("Strength went from"));
  const document::Scene small = scene();
  for (const char* remedy : {"Keep Real Gravity", "Resize the Model"}) {
    drop({folder / "huge.obj"});
    EXPECT_THAT(banner().toStdString(), HasSubstr("Gravity went from 9.81 to 9810"));
    QTest::mouseClick(&widget(remedy), Qt::LeftButton);
    settle();
    EXPECT_EQ(value("gravity"), "9.81") << remedy;
    EXPECT_THAT(scene().children[0].text("model"), HasSubstr("huge.obj"));
    press(Qt::CTRL | Qt::Key_Z);
    press(Qt::CTRL | Qt::Key_Z);
    EXPECT_TRUE(scene() == small);
  }
}

TEST_F(Designer, AddsAModelOnTheFloorAndAnEffectAtThePlayhead) {
  click_item("gallery", "Quantized spin");
  go_to_frame(15);
  click_menu("Add", "Model");
  const std::size_t actor = window.workspace().selection()[0];
  const stage::FramePacket& packet = window.workspace().player()->packet_at(0);
  const Draw& draw = *std::ranges::find(packet.draws, actor, &Draw::actor);
  EXPECT_NEAR(moved(to_glm(draw.poses[0]), to_glm(packet.models[actor]->low)).y, packet.scenery.floor_height, 1e-4);
  for (const char* effect : {"Event", "Fade"}) {
    click_menu("Add", effect);
    EXPECT_EQ(value("start"), "0.5") << effect;
  }
}

TEST_F(Designer, PastesDebrisIntoAnotherSceneAndKeepsThatAsATemplate) {
  click_item("gallery", "Loot burst");
  click_item("outliner", "loot");
  press(Qt::CTRL | Qt::Key_C);
  click_item("gallery", "Glass explode");
  press(Qt::CTRL | Qt::Key_V);
  EXPECT_THAT(banner().toStdString(), HasSubstr("takes the shards of \"subject\""));
  EXPECT_THAT(window.workspace().baked().problems, testing::IsEmpty());
  EXPECT_EQ(export_and_play()["arrived"], 100);

  in_dialog([](QWidget& dialog) { QTest::keyClicks(dialog.findChild<QLineEdit*>(), "My <loot>/1\r"); });
  click_menu("File", "Save as Template…");
  const auto actors = scene().children;
  answer(Qt::CTRL | Qt::Key_N, "Discard");
  click_item("gallery", "My <loot>/1");
  EXPECT_TRUE(scene().children == actors);
}

TEST_F(Designer, ExportsAFittedSheetThroughItsDialog) {
  click_item("gallery", "Pixel walk");
  go_to_frame(0);
  in_dialog([this](QWidget& files) {
    in_dialog([this](QWidget& dialog) {
      for (const auto& [name, text] : {std::pair("Frame rate", "4\r"),
                                       {"To (0 for the end)", "3f\r"},
                                       {"Columns (0 for auto)", "3\r"},
                                       {"Padding", "2\r"}}) {
        auto* field = dialog.findChild<QLineEdit*>(name);
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, text);
      }
      take_screenshot(dialog);
      QTest::keyClick(dialog.findChild<QLineEdit*>("Padding"), Qt::Key_Return);
    });
    QTest::keyClicks(files.findChild<QLineEdit*>("fileNameEdit"), "walk.png\r");
  });
  QSettings().setValue("folder", path_text(folder.path()));
  press(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
  const QJsonDocument atlas = QJsonDocument::fromJson(QByteArray::fromStdString(read_file(folder / "walk.json")));
  EXPECT_EQ(atlas["meta"]["frameTags"][0]["to"].toInt(), 2);
  EXPECT_EQ(QImage(path_text(folder / "walk.png")).width(), 3 * atlas["frames"]["0"]["frame"]["w"].toInt() + 4 * 2);
  EXPECT_TRUE(atlas["meta"]["pivot"].isObject());
}

} // namespace
} // namespace kakera::ui
