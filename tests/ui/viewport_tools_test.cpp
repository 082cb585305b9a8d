#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QTest>
#include <QToolBar>
#include <QUndoStack>

#include "authoring/spots.hpp"
#include "designer.hpp"
#include "platform/locations.hpp"
#include "ui/viewport/picking.hpp"
#include "ui/viewport/variation_grid.hpp"

namespace kakera::ui {
namespace {

using document::DirectionSettings;

class ViewportTools : public Designer {
protected:
  const Node& selected() { return *document::find(scene(), window.workspace().selection()); }
  stage::Player& player() { return *window.workspace().player(); }
  const Shards& shards() { return *player().instance().shards(0); }
  QPoint middle() { return viewport().picture_area().center(); }

  void click_in_viewport(QPoint place, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers, viewport().mapTo(&window, place));
    settle();
  }

  void start_tool(const QString& field) {
    widget<QLineEdit>("search").setText(field);
    settle();
    QTest::mouseClick(&widget("edit " + field), Qt::LeftButton);
    settle();
  }

  /// The shard that shows at a place in the viewport, while the shards are held still.
  std::uint32_t shard_under(QPoint place) {
    const stage::FramePacket& packet = player().packet_at(player().duration());
    const QPoint pixel = place - viewport().picture_area().topLeft();
    const float scale = packet.view.viewport.y / viewport().picture_area().height();
    return shard_hit(packet, 0, Lens(packet.view).ray(vec2(pixel.x(), pixel.y()) * scale)).value().shard;
  }
};

TEST_F(ViewportTools, PaintsShardsFineInOneUndoStepAndErasesThem) {
  click_item("gallery", "Window pane");
  start_tool("fine");
  EXPECT_FALSE(window.workspace().playback().playing());
  const QPoint place = middle() + QPoint(-40, 45);
  const float before = shards().shards[shard_under(place)].volume;
  drag(viewport(), place - QPoint(0, 15), {0, 30});
  EXPECT_FALSE(get(selected(), &DirectionSettings::fine).empty());
  EXPECT_LT(shards().shards[shard_under(place)].volume, before / 2);
  EXPECT_EQ(window.workspace().history().count(), 1);
  EXPECT_FALSE(viewport().camera_moved());

  const std::size_t spots = get(selected(), &DirectionSettings::fine).size();
  click_in_viewport(place, Qt::ControlModifier);
  EXPECT_LT(get(selected(), &DirectionSettings::fine).size(), spots);
  press(Qt::CTRL | Qt::Key_Z);
  start_tool("coarse");
  drag(viewport(), middle() + QPoint(40, -50), {0, 60});
  EXPECT_EQ(get(selected(), &DirectionSettings::fine).size(), spots);
  drag(viewport(), place - QPoint(0, 15), {0, 30});
  EXPECT_TRUE(get(selected(), &DirectionSettings::fine).empty()) << "One paint covers the other.";

  drag(viewport(), viewport().picture_area().bottomLeft() + QPoint(20, -20), {60, 0});
  EXPECT_TRUE(viewport().camera_moved()) << "A drag beside the model orbits.";
  press(Qt::Key_Escape);
  EXPECT_FALSE(widget<QAbstractButton>("edit coarse").isChecked());
  EXPECT_FALSE(viewport().camera_moved());
  EXPECT_EQ(selected().kind, kinds::glass_explode);
}

TEST_F(ViewportTools, PinsTheShardsThatAreClickedAndFreesThemAgain) {
  click_item("gallery", "Bottle");
  start_tool("pinned");
  const QPoint foot = middle() + QPoint(0, viewport().picture_area().height() / 4);
  const std::uint32_t shard = shard_under(foot);
  click_in_viewport(foot);
  EXPECT_TRUE(shards().shards[shard].fixed);
  EXPECT_EQ(std::ranges::count_if(shards().shards, &Shard::fixed), 1);
  click_in_viewport(foot);
  EXPECT_EQ(std::ranges::count_if(shards().shards, &Shard::fixed), 0);
  drag(viewport(), foot + QPoint(-22, 20), {44, 0});
  EXPECT_GT(std::ranges::count_if(shards().shards, &Shard::fixed), 0);
  press(Qt::Key_Escape);
  go_to_frame(60);
}

TEST_F(ViewportTools, PicksTheShardsThatFlyToTheHud) {
  click_item("gallery", "Loot burst");
  click_item("outliner", "loot");
  set("choose", "picked");
  start_tool("picked");
  const std::uint32_t first = shard_under(middle());
  click_in_viewport(middle());
  press(Qt::Key_X);
  press(Qt::Key_X);
  const std::uint32_t second = shard_under(middle() + QPoint(50, 40));
  click_in_viewport(middle() + QPoint(50, 40));
  EXPECT_THAT(shards_at(get(selected(), &DebrisSettings::picked), shards(), true), testing::ElementsAre(first, second));
  EXPECT_EQ(std::ranges::count(player().events_until(player().duration()), "arrived", &stage::TimelineEvent::name), 2);
  set("choose", "smallest");
  EXPECT_EQ(viewport().spot_tool().field(), nullptr);
}

TEST_F(ViewportTools, ShowsTheShardsOfAModelThatOnlyAGameBreaks) {
  click_item("gallery", "Glass explode");
  set("breaks", "at_hits");
  start_tool("pinned");
  click_in_viewport(middle());
  EXPECT_EQ(std::ranges::count_if(shards().shards, &Shard::fixed), 1);
}

TEST_F(ViewportTools, TheExplodedViewStaysAboveTheFloorAndInFrame) {
  press(Qt::Key_X);
  for (const auto& [name, device] : {std::pair("Bottle", "16:9"), {"Loot burst", "Phone"}}) {
    click_item("gallery", name);
    go_to_frame(0);
    pick("device", device);
    const stage::FramePacket& packet = player().packet_at(player().duration());
    Aabb on_screen;
    for (const Vertex& vertex : shards().mesh.vertices) {
      const vec3 place = moved(to_glm(packet.draws[0].poses[vertex.piece]), to_glm(vertex.position));
      on_screen.add(vec3(Lens(packet.view).pixel(place) / to_glm(packet.view.viewport), place.y));
    }
    EXPECT_GT(std::min(on_screen.low.x, on_screen.low.y), 0) << name;
    EXPECT_LT(std::max(on_screen.high.x, on_screen.high.y), 1) << name;
    EXPECT_GT(longest(vec3(vec2(on_screen.high - on_screen.low), 0)), 0.45) << name;
    EXPECT_GT(on_screen.low.z, -0.002) << name;
  }
}

TEST_F(ViewportTools, AnAnchorAttachesToTheCornerThatItIsDraggedTo) {
  click_item("gallery", "Coin shower");
  go_to_frame(0);
  const QPoint target = viewport().picture_area().bottomLeft() + QPoint(50, -40);
  drag(viewport(), manipulator("Move coins"), target - manipulator("Move coins"));
  EXPECT_EQ(value("corner"), "\"bottom_left\"");
  EXPECT_LE((manipulator("Move coins") - target).manhattanLength(), 2);
  EXPECT_EQ(window.workspace().history().count(), 1);
  EXPECT_EQ(viewport().hinted(), nullptr) << "The hint goes when its drag ends.";
  pick("device", "4:3");
  EXPECT_TRUE(viewport().picture_area().contains(manipulator("Move coins")));

  const QPoint place = manipulator("Move coins");
  set("corner", "top_right");
  EXPECT_EQ(value("corner"), "\"top_right\"");
  EXPECT_LE((manipulator("Move coins") - place).manhattanLength(), 2);
}

TEST_F(ViewportTools, EachScreenShapeShowsItsOwnHudPictureUnderTheCounter) {
  const auto picture = [this](const QString& name, QSize size, const QColor& color) {
    QImage image(size, QImage::Format_RGB32);
    image.fill(color);
    image.save(path_text(folder / to_path(name + ".png")));
    widget<QLineEdit>("search").setText(name);
    settle();
    drop({folder / to_path(name + ".png")}, widget(name).mapTo(&window, QPoint(20, 10)));
  };
  const auto shown_at = [this](QPoint place) {
    return viewport().grab({place, QSize(1, 1)}).toImage().pixelColor(0, 0);
  };
  click_item("gallery", "Coin shower");
  go_to_frame(0);
  click_item("outliner", "Stage");
  picture("hud_picture", {160, 90}, Qt::red);
  picture("hud_picture_narrow", {120, 90}, Qt::blue);
  for (const auto& [device, color] : {std::pair("16:9", Qt::red), {"4:3", Qt::blue}, {"21:9", Qt::red}}) {
    pick("device", device);
    EXPECT_EQ(shown_at(viewport().picture_area().bottomRight() - QPoint(9, 9)), QColor(color)) << device;
    EXPECT_NE(shown_at(manipulator("Move coins")), QColor(color)) << device;
  }
}

TEST_F(ViewportTools, AFlightsPathBendsTowardItsHandle) {
  click_item("gallery", "Coin shower");
  go_to_frame(0);
  for (const int pull : {0, -160}) {
    if (pull != 0) {
      drag(viewport(), manipulator("Arc"), {0, pull});
    }
    const std::vector<vec2>& path = viewport().overlay().path;
    const auto aside = [&](vec2 place) {
      const vec2 chord = glm::normalize(path.back() - path.front());
      return glm::dot(place - path.front(), vec2(-chord.y, chord.x));
    };
    const QPoint handle = manipulator("Arc") - viewport().picture_area().topLeft();
    const float farthest = aside(std::ranges::max(path, {}, [&](vec2 place) { return std::abs(aside(place)); }));
    // A quadratic curve reaches halfway to its control point.
    EXPECT_NEAR(farthest / aside(vec2(handle.x(), handle.y())), 0.5, 0.1);
  }
}

TEST_F(ViewportTools, TakesACustomScreenSize) {
  in_dialog([this](QWidget& dialog) {
    for (const auto& [name, text] : {std::pair("Width", "3*100\r"), {"Height", "600px\r"}}) {
      auto* field = dialog.findChild<QLineEdit*>(name);
      field->setFocus();
      field->selectAll();
      QTest::keyClicks(field, text);
    }
    take_screenshot(dialog);
    QTest::keyClick(dialog.findChild<QLineEdit*>("Height"), Qt::Key_Return);
  });
  pick("device", "Custom…");
  EXPECT_EQ(widget<QComboBox>("device").currentText(), "300 × 600");
  EXPECT_NEAR(viewport().picture_area().width() * 2, viewport().picture_area().height(), 2);
}

TEST_F(ViewportTools, TakesOneOfNineSeedsOrOfOneFieldSwept) {
  const auto grid = [this]() -> VariationGrid& { return dynamic_cast<VariationGrid&>(widget("variations")); };
  const auto tile = [&](std::size_t index) {
    return grid().grab(grid().tile_area(index).adjusted(0, 0, 0, -30)).toImage();
  };
  click_item("gallery", "Web crack");
  const int seed = get(scene(), &RootSettings::seed);
  QTest::keyClick(window.windowHandle(), Qt::Key_V);
  go_to_frame(15);
  EXPECT_NE(tile(0), tile(4));
  const QImage earlier = tile(4);
  go_to_frame(25);
  EXPECT_NE(tile(4), earlier);
  QTest::mouseClick(&grid(), Qt::LeftButton, {}, grid().tile_area(4).center());
  settle();
  EXPECT_EQ(get(scene(), &RootSettings::seed), seed + 4);

  QTest::keyClick(window.windowHandle(), Qt::Key_V);
  go_to_frame(15);
  pick("vary", "spokes");
  press(Qt::Key_9);
  EXPECT_EQ(value("spokes"), "40");
  EXPECT_TRUE(viewport().isVisible());
  EXPECT_EQ(window.workspace().history().count(), 2);
}

TEST_F(ViewportTools, NothingIsClippedAt1280By720) {
  // The window's frame and the desktop's panel take some of such a screen.
  const QSize room(1270, 650);
  window.resize(room);
  for (const char* name : {"Loot burst", "Pixel pickup", "Web crack"}) {
    click_item("gallery", name);
    go_to_frame(12);
    EXPECT_EQ(window.size(), room);
    for (const QWidget* each : window.findChildren<QWidget*>()) {
      if (!each->isVisible() || each->isWindow()) {
        continue;
      }
      const std::string what = each->metaObject()->className() + (" " + each->objectName().toStdString());
      EXPECT_FALSE(each->inherits("QToolBarExtension")) << "A toolbar hides buttons.";
      if (each->inherits("QAbstractButton") || each->inherits("QLineEdit") || each->inherits("QComboBox")) {
        EXPECT_LE(each->geometry().right(), each->parentWidget()->width()) << what;
        EXPECT_LE(each->mapTo(&window, each->rect().topRight()).x(), room.width()) << what;
      }
    }
  }
}

TEST_F(ViewportTools, DrawsOnePixelForEachOfTheScreens) {
  ASSERT_TRUE(QTest::qWaitFor([this] { return viewport().refined(); }, 60000));
  settle();
  EXPECT_NEAR(player().viewing().viewport->x, viewport().picture_area().width() * window.devicePixelRatio(), 1);
}

} // namespace
} // namespace kakera::ui
