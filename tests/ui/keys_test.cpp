#include <gmock/gmock.h>

#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QMenu>
#include <QTest>

#include "designer.hpp"
#include "ui/curves/curve_editor.hpp"
#include "ui/timeline/track_view.hpp"
#include "ui/viewport/viewport.hpp"

namespace kakera::ui {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

class Animator : public Designer {
protected:
  TrackView& tracks() { return widget<TrackView>("tracks"); }

  std::size_t lane_named(const QString& name) {
    const auto lanes = tracks().lanes();
    const auto found = std::ranges::find(lanes, name, &Lane::name);
    return found != lanes.end() ? found - lanes.begin() : throw std::runtime_error("No lane " + name.toStdString());
  }
  const Lane& lane(const QString& name) { return tracks().lanes()[lane_named(name)]; }
  QPoint place(const QString& name, double time) {
    return QPointF(tracks().x_of(time), tracks().lane_area(lane_named(name)).center().y()).toPoint();
  }
  QPoint seconds(double time) { return {qRound(tracks().x_of(time) - tracks().x_of(0)), 0}; }
  void click(QPoint at, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mouseClick(tracks().viewport(), Qt::LeftButton, modifiers, at);
    settle();
  }
  void choose_from_menu(QPoint at, const QString& item) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, tracks().viewport()->mapToGlobal(at));
    QApplication::sendEvent(tracks().viewport(), &event);
    QWidget* menu = QApplication::activePopupWidget();
    ASSERT_NE(menu, nullptr);
    const auto actions = menu->findChildren<QAction*>();
    const auto action = std::ranges::find(actions, item, &QAction::text);
    ASSERT_NE(action, actions.end());
    (*action)->trigger();
    menu->close();
    settle();
  }

  /// Gives the golem of a gallery scene the scales 1, 2 and 1 at 0, 1 and 2 seconds.
  void key_scale() {
    click_item("gallery", "Quantized spin");
    click_item("outliner", "subject");
    go_to_frame(0);
    set("scale", "1");
    QTest::mouseClick(widget("row scale").findChild<QToolButton*>("key"), Qt::LeftButton);
    for (const auto& [frame, scale] : {std::pair{30, "2"}, {60, "1"}}) {
      go_to_frame(frame);
      set("scale", scale);
    }
  }
  float scale_at(double time) {
    window.workspace().player()->packet_at(time);
    return window.workspace().player()->actors()[0].pose.scale.x;
  }
};

TEST_F(Animator, KeysAFieldAndMovesScalesCopiesAndDeletesTheKeys) {
  key_scale();
  ASSERT_THAT(lane("Scale").keys, ElementsAre(0, 1, 2));
  EXPECT_NEAR(scale_at(0.5), 1.5, 1e-4);

  drag(*tracks().viewport(), place("Scale", 1), seconds(-0.5));
  EXPECT_THAT(lane("Scale").keys, ElementsAre(0, 0.5, 2));
  drag(*tracks().viewport(), place("Scale", 2.5), seconds(-2.3));
  drag(*tracks().viewport(), {qRound(tracks().selection_area().right()), place("Scale", 0).y()}, seconds(-1));
  EXPECT_THAT(lane("Scale").keys, ElementsAre(0, 0.5, 1));

  press(Qt::CTRL | Qt::Key_C);
  go_to_frame(60);
  click(place("Scale", 2.8));
  press(Qt::CTRL | Qt::Key_V);
  EXPECT_THAT(lane("Scale").keys, ElementsAre(0, 0.5, 1, 2, 2.5));
  EXPECT_NEAR(scale_at(2), 2, 1e-4);
  click(place("Scale", 0.5), Qt::ShiftModifier);
  press(Qt::Key_Delete);
  EXPECT_THAT(lane("Scale").keys, ElementsAre(0, 1));
  press(Qt::CTRL | Qt::Key_Z);
  EXPECT_EQ(lane("Scale").keys.size(), 5);
}

TEST_F(Animator, EasesKeysFromTheMenuAndInTheCurveEditor) {
  key_scale();
  click(place("Scale", 0));
  choose_from_menu(place("Scale", 0), "Ease in quad");
  EXPECT_NEAR(scale_at(0.5), 1.25, 1e-4);

  click(place("Scale", 0.5));
  ASSERT_TRUE(QTest::qWaitFor([] { return QApplication::activePopupWidget() != nullptr; }));
  EXPECT_EQ(widget<QComboBox>("easing").currentText(), "Ease in quad");
  auto& curve = widget<CurveEditor>("easing curve");
  QTest::mouseDClick(&curve, Qt::LeftButton, {}, curve.place_of(0.5F, 0.9F).toPoint());
  settle();
  EXPECT_NEAR(scale_at(0.5), 1.9, 0.02);
  QApplication::activePopupWidget()->close();
}

TEST_F(Animator, MakesKeysFollowACue) {
  key_scale();
  choose_from_menu(place("Scale", 1), "subject.spin.end");
  EXPECT_THAT(lane("Scale").keys, ElementsAre(0, 1, 2));
  click_item("outliner", "spin");
  set("duration", "3.5");
  EXPECT_THAT(lane("Scale").keys, ElementsAre(0.5, 1.5, 2.5));
}

TEST_F(Animator, AutoKeysWithTheGizmo) {
  click_item("gallery", "Bulge");
  click_item("outliner", "sheet");
  go_to_frame(30);
  press(Qt::SHIFT | Qt::Key_K);
  drag(viewport(), manipulator("Move along Y"), {0, -40});
  ASSERT_THAT(lane("Position").keys, ElementsAre(0, 1));
  EXPECT_FLOAT_EQ(lane("Position").track.keys[0].value.y, 0.85F);
  EXPECT_GT(lane("Position").track.keys[1].value.y, 0.95);
  press(Qt::CTRL | Qt::Key_Z);
  EXPECT_EQ(value("keys"), "[]");
}

TEST_F(Animator, OffsetsAndFreezesAModelsClip) {
  click_item("gallery", "Pixel walk");
  go_to_frame(0);
  const auto bar = [&] { return tracks().clip_area(Address{0}).toRect(); };
  const double length = lane("walk").clip->end;
  drag(*tracks().viewport(), {bar().right(), bar().center().y()}, seconds(2 - length));
  EXPECT_EQ(value("clip_freezes"), "true");
  drag(*tracks().viewport(), {bar().left() + 1, bar().center().y()}, seconds(0.5));
  EXPECT_THAT(
      (std::array{std::stod(value("clip_start")), std::stod(value("clip_offset")), std::stod(value("clip_length"))}),
      ElementsAre(DoubleNear(0.5, 0.04), DoubleNear(0.5, 0.04), DoubleNear(1.5, 0.04)));
}

TEST_F(Animator, SeesWhichFieldsAGameWillNotGet) {
  click_item("gallery", "Loot burst");
  window.resizeDocks({window.findChild<QDockWidget*>("Timeline")}, {440}, Qt::Vertical);
  go_to_frame(24);
  EXPECT_THROW(widget("preview only"), std::runtime_error);
  click_item("outliner", "Stage");
  EXPECT_EQ(widget<QLabel>("preview only").text(), "Preview only");
}

} // namespace
} // namespace kakera::ui
