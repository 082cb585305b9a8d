#include <gmock/gmock.h>

#include <QApplication>
#include <QLineEdit>
#include <QTest>

#include "designer.hpp"
#include "support/refusal.hpp"
#include "ui/fields/quantity.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/viewport/viewport.hpp"

namespace kakera::ui {
namespace {

using testing::HasSubstr;

TEST(Quantity, WorksOutArithmeticAndUnits) {
  using enum Unit;
  const std::vector<std::tuple<const char*, Unit, double>> cases{{"0.4/2", None, 0.2},
                                                                 {"0.1+0.2", None, 0.3},
                                                                 {"2*(3+4)", None, 14},
                                                                 {"-.5", Metres, -0.5},
                                                                 {"1e-3", Metres, 0.001},
                                                                 {"2mm", Metres, 0.002},
                                                                 {"1,5 CM", Metres, 0.015},
                                                                 {"1m - 20cm", Metres, 0.8},
                                                                 {"(1+1)ft", Metres, 0.6096},
                                                                 {"150ms", Seconds, 0.15},
                                                                 {"12f", Seconds, 0.5},
                                                                 {"1s + 6f", Seconds, 1.25},
                                                                 {"pi rad", Degrees, 180},
                                                                 {"36km/h", MetresPerSecond, 10},
                                                                 {"2g", MetresPerSecondSquared, 19.62},
                                                                 {"50%", None, 0.5},
                                                                 {"2 x 3", None, 6},
                                                                 {"2x", Factor, 2},
                                                                 {"4/sqrt(4)", PerSecond, 2}};
  for (const auto& [text, unit, expected] : cases) {
    EXPECT_EQ(parse_quantity(text, unit, 24), expected) << text;
  }
}

TEST(Quantity, SaysWhyItRefuses) {
  const auto why = [](const char* text) { return refusal_of([text] { parse_quantity(text, Unit::Metres, 30); }); };
  EXPECT_THAT(why("150ms"), HasSubstr("\"ms\" is a time, and this field takes a length"));
  EXPECT_THAT(why("3 furlongs"), HasSubstr("not a unit"));
  EXPECT_THAT(why("1/0"), HasSubstr("no finite result"));
  for (const char* text : {"", "2+", "(1", "abc", "1 2", "<b>"}) {
    EXPECT_THAT(why(text), HasSubstr("is not a number")) << text;
  }
}

TEST(Quantity, IsShownWithoutAnExponentOrRoundingError) {
  for (const auto& [number, text] : {std::pair(-5.96e-08, "0"),
                                     {-0.0, "0"},
                                     {0.00002, "0.00002"},
                                     {0.30000001, "0.3"},
                                     {1234567.0, "1234567"},
                                     {-1.23456, "-1.235"}}) {
    EXPECT_EQ(format_number(number, 4).toStdString(), text);
  }
}

TEST_F(Designer, TypesArithmeticAndUnitsIntoFields) {
  click_item("gallery", "Glass explode");
  go_to_frame(0);
  set("start", "12f");
  set("thickness", "2mm");
  set("duration", "3/2 + 150ms");
  EXPECT_EQ(value("start") + " " + value("thickness") + " " + value("duration"), "0.4 0.002 1.65");
  set("duration", "2mm");
  EXPECT_THAT(banner().toStdString(), HasSubstr("takes a time"));
  EXPECT_EQ(value("duration"), "1.65");
}

TEST_F(Designer, WorksTheInspectorFromTheKeyboardAlone) {
  const auto focused = [] {
    const Row* row = row_holding(QApplication::focusWidget());
    return std::string(row != nullptr ? row->parameter().name : "");
  };
  const auto type = [this](const QString& text) {
    for (const QChar letter : text) {
      QTest::keyClick(window.windowHandle(), letter.toLatin1());
    }
  };
  click_item("gallery", "Glass explode");
  go_to_frame(0);
  press(Qt::CTRL | Qt::Key_F);
  EXPECT_TRUE(widget("search").hasFocus());
  press(Qt::Key_Tab);
  EXPECT_EQ(focused(), "made_of");
  press(Qt::Key_Tab);
  press(Qt::Key_Tab);
  ASSERT_EQ(focused(), "shards");
  type("10*2");
  press(Qt::Key_Return);
  EXPECT_EQ(value("shards"), "20");
  press(Qt::Key_Tab);
  ASSERT_EQ(focused(), "join_parts");
  EXPECT_EQ(widget("focus ring").parentWidget(), QApplication::focusWidget());
  press(Qt::Key_Space);
  EXPECT_EQ(value("join_parts"), "false");
  EXPECT_FALSE(window.workspace().playback().playing());
  press(Qt::ALT | Qt::Key_R);
  EXPECT_EQ(value("join_parts"), "true");
  press(Qt::SHIFT | Qt::Key_Tab);
  EXPECT_EQ(focused(), "shards");
  press(Qt::Key_Up);
  EXPECT_EQ(value("shards"), "21");
  press(Qt::CTRL | Qt::Key_Z);
  EXPECT_EQ(value("shards"), "20");

  press(Qt::CTRL | Qt::Key_F);
  type("friction");
  press(Qt::Key_Return);
  EXPECT_EQ(focused(), "friction");
  press(Qt::Key_Escape);
  press(Qt::Key_Space);
  EXPECT_TRUE(window.workspace().playback().playing());
}

TEST_F(Designer, ShapesACurveFromTheKeyboard) {
  click_item("gallery", "Bottle");
  go_to_frame(0);
  set("motion", "ballistic");
  const auto curve = [this] { return get(scene().children[0].children[0], &ExplodeSettings::time_curve); };
  const Curve before = curve();
  press(Qt::CTRL | Qt::Key_F);
  QTest::keyClicks(QApplication::focusWidget(), "time_curve\r");
  for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Insert, Qt::Key_Tab, Qt::Key_Tab}) {
    press(key);
  }
  QTest::keyClicks(QApplication::focusWidget(), "1/4\r");
  ASSERT_EQ(curve().keys.size(), before.keys.size() + 1);
  EXPECT_NEAR(curve().keys[2].time, (before.keys[1].time + before.keys[2].time) / 2, 0.002);
  EXPECT_EQ(curve().keys[2].value, 0.25F);
  EXPECT_EQ(window.workspace().playback().time(), 0) << "The arrows are the curve's.";
}

TEST_F(Designer, TabsThroughEveryFieldThatIsShownAndRoundAgain) {
  click_item("gallery", "Web crack");
  go_to_frame(0);
  std::vector<std::string> shown;
  for (QWidget* each : window.findChildren<QWidget*>()) {
    if (const auto* row = dynamic_cast<const Row*>(each); row != nullptr && row->isVisible()) {
      shown.emplace_back(row->parameter().name);
    }
  }
  const document::Scene before = scene();
  press(Qt::CTRL | Qt::Key_F);
  std::vector<std::string> visited;
  for (int step = 0; step == 0 || (step < 500 && !widget("search").hasFocus()); ++step) {
    QTest::keyClick(window.windowHandle(), Qt::Key_Tab, {}, 2);
    QApplication::processEvents();
    if (const Row* row = row_holding(QApplication::focusWidget())) {
      EXPECT_FALSE(QApplication::focusWidget()->visibleRegion().isEmpty()) << row->parameter().name;
      visited.emplace_back(row->parameter().name);
    }
  }
  visited.erase(std::unique(visited.begin(), visited.end()), visited.end());
  EXPECT_EQ(visited, shown);
  EXPECT_TRUE(scene() == before);
}

} // namespace
} // namespace kakera::ui
