#include <gmock/gmock.h>

#include <QApplication>
#include <QMimeData>
#include <QSignalSpy>
#include <QTest>

#include "designer.hpp"
#include "platform/files.hpp"
#include "platform/locations.hpp"
#include "ui/timeline/track_view.hpp"
#include "workspace/sound_playback.hpp"

namespace kakera::ui {
namespace {

void drop_on(QWidget& target, QPointF place, const std::vector<std::filesystem::path>& files) {
  QList<QUrl> urls;
  for (const std::filesystem::path& file : files) {
    urls << QUrl::fromLocalFile(path_text(file));
  }
  QMimeData data;
  data.setUrls(urls);
  QDragEnterEvent enter(place.toPoint(), Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(&target, &enter);
  QDropEvent event(place, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(&target, &event);
}

TEST_F(Designer, DropsSoundsOnTheTimelineAndOnAnEvent) {
  click_item("gallery", "Pixel pickup");
  go_to_frame(0);
  auto& tracks = widget<TrackView>("tracks");
  const auto drop_at = [&](double time, const std::vector<std::filesystem::path>& files) {
    drop_on(*tracks.viewport(), {tracks.x_of(time), tracks.lane_area(0).center().y()}, files);
    settle();
  };
  const auto plays = [&] { return tracks.lanes().back().plays; };
  drop_at(1.5, {samples_folder() / "knock-1.wav", samples_folder() / "knock-2.wav"});
  EXPECT_EQ(value("event"), "\"departed\"");
  EXPECT_EQ(scene().children[0].children.back().children.size(), 1);
  ASSERT_EQ(plays().size(), 1);
  EXPECT_NEAR(plays()[0].time, 1.5, 1e-6);
  press(Qt::CTRL | Qt::Key_Z);

  drop_at(0.5, {samples_folder() / "whoosh.wav"});
  ASSERT_EQ(plays().size(), 1);
  EXPECT_NEAR(plays()[0].time, 0.5, 1e-6);
  EXPECT_NEAR(plays()[0].end(), 1.2, 1e-3);

  const document::Scene before = scene();
  write_file(folder / "not a sound.mp3", "These are words.");
  drop_at(1, {folder / "not a sound.mp3"});
  EXPECT_THAT(banner().toStdString(), testing::HasSubstr("not a sound.mp3"));
  EXPECT_TRUE(scene() == before);
}

TEST_F(Designer, HearsSoundsWhilePlayingAndNotWhileScrubbing) {
  click_item("gallery", "Coin shower");
  const auto& sound = *window.findChild<workspace::SoundPlayback*>();
  workspace::Playback& playback = window.workspace().playback();
  go_to_frame(6);
  ASSERT_TRUE(QTest::qWaitFor([&] { return !sound.mixing(); }, 60'000));
  EXPECT_FALSE(sound.position());
  playback.set_playing(true);
  EXPECT_GE(sound.position().value_or(0), 0.199);
  playback.seek(0.6);
  EXPECT_GE(sound.position().value_or(0), 0.599);
  press(Qt::Key_M);
  EXPECT_FALSE(sound.position());
}

TEST_F(Designer, IsToldOnceThatThereIsNoAudioDevice) {
  const workspace::SoundPlayback sound(window.workspace(), [] { return nullptr; });
  const QSignalSpy told(&sound, &workspace::SoundPlayback::no_device);
  for (const char* name : {"Coin shower", "UI flight"}) {
    click_item("gallery", name);
    ASSERT_TRUE(QTest::qWaitFor([&] { return !sound.mixing(); }, 60'000));
    EXPECT_EQ(told.size(), 1);
  }
}

} // namespace
} // namespace kakera::ui
