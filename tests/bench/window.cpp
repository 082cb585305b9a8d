#include <QApplication>
#include <QElapsedTimer>
#include <QSettings>
#include <QUndoStack>
#include <random>
#include <thread>

#include "measuring.hpp"
#include "processor_time.hpp"
#include "render/renderer.hpp"
#include "stage/player.hpp"
#include "stage/subject.hpp"
#include "support/folders.hpp"
#include "support/scenes.hpp"
#include "ui/theme.hpp"
#include "ui/viewport/viewport.hpp"
#include "ui/window/main_window.hpp"
#include "workspace/playback.hpp"
#include "workspace/text.hpp"
#include "workspace/workspace.hpp"

namespace kakera::bench {
namespace {

void settle(ui::MainWindow& window) {
  do {
    QApplication::processEvents(QEventLoop::AllEvents, 5);
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  } while (!window.idle());
  QApplication::processEvents();
}

/// Counts the pictures that a widget paints.
struct PaintCounter : QObject {
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    count += event->type() == QEvent::Paint ? 1 : 0;
    return false;
  }
  int count = 0;
};

/// One side really plays, on the editor's own timer. The other is paused, and jumps about in the same stretch of time.
void scrubbing(ui::MainWindow& window) {
  constexpr workspace::TimeRange flying{0.5, 1.5};
  constexpr int frames = 20;
  workspace::Playback& playback = window.workspace().playback();
  window.workspace().reset(
      scene_of("glass-explode", {{"shards", "5000"}, {"motion", "ballistic"}, {"crumbs", "keep"}}));
  // Left to choose, the viewport would draw the two at different qualities.
  auto& viewport = *window.findChild<ui::Viewport*>("viewport");
  viewport.change_options([](ui::ViewOptions& options) { options.quality = ui::ViewQuality::Draft; });
  playback.set_loop_range(flying);
  playback.seek(flying.start);
  settle(window);
  PaintCounter painted;
  viewport.installEventFilter(&painted);
  const auto paint = [&](int count) {
    for (painted.count = 0; painted.count < count;) {
      QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
  };
  const auto scrub = [&, random = std::mt19937(1)]() mutable {
    for (int frame = 0; frame < frames; ++frame) {
      playback.seek(std::uniform_real_distribution(flying.start, flying.end)(random));
      paint(1);
    }
  };
  const auto play = [&] {
    playback.set_playing(true);
    paint(frames);
    playback.set_playing(false);
  };
  const auto times = processor_seconds({scrub, play});
  at_most("Viewport, 5,000 shards: a frame while scrubbing / one while playing", times[0] / times[1], 1.2);
  viewport.change_options([](ui::ViewOptions& options) { options.quality = ui::ViewQuality::Automatic; });
}

void drafting() {
  render::Renderer renderer;
  for (const char* name : {"stone-statue", "bottle"}) {
    stage::Player player(baked(scene_of(name)).playable, {.viewport = Vec2{1280, 720}});
    const auto draw = [&](render::Quality quality) {
      return [&, quality] { renderer.render(player.packet_at(0.8), quality); };
    };
    note(std::string("Viewport, ") + name + " at 1280 x 720: a full picture / a draft",
         time_ratio(draw(render::Quality::Full), draw(render::Quality::Draft)));
  }
}

void dragging(ui::MainWindow& window) {
  const std::string what = "Koala, shard count dragged: the longest wait for the UI / an ordinary frame";
  const auto koala = corpus_folder() / "koala_highpoly_obj/koala.obj";
  if (!std::filesystem::exists(koala)) {
    return left_out(what, "no koala");
  }
  workspace::Workspace& workspace = window.workspace();
  document::Scene scene = scene_of("glass-explode");
  stage::use_model(scene, koala, workspace.library());
  workspace.reset(scene);
  settle(window);
  double time = 0.5;
  const double frame = seconds({[&] { workspace.playback().seek(time += 1e-3), settle(window); }})[0];
  double longest = 0;
  QElapsedTimer drag;
  workspace.begin_drag("drag");
  for (drag.start(); drag.elapsed() < 6000;) {
    QElapsedTimer turn;
    turn.start();
    workspace.set_value(workspace.selection(), &document::CutSettings::shards,
                        40 + static_cast<int>(drag.elapsed() / 30));
    QApplication::processEvents(QEventLoop::AllEvents);
    longest = std::max(longest, static_cast<double>(turn.nsecsElapsed()) * 1e-9);
    std::this_thread::sleep_for(std::chrono::milliseconds(8));
  }
  workspace.end_drag();
  at_most(what, longest / frame, 3);
}

void memory(ui::MainWindow& window) {
  workspace::Workspace& workspace = window.workspace();
  const auto after = [&](int times, const std::function<void(int)>& work) {
    for (int i = 0; i < times; ++i) {
      work(i);
      settle(window);
    }
    return heap_bytes();
  };
  const auto load = [&](int i) {
    workspace.reset(i % 2 == 0 ? scene_of("web-crack") : scene_of("glass-explode", {{"shards", "20"}}));
  };
  const double loaded = after(20, load);
  at_most("Heap after 100 more scene loads / after 20", after(100, load) / loaded, 1.05);
  const auto edit = [&, count = 0.0](int) mutable {
    workspace.set_value(workspace.selection(), &ExplodeSettings::rim, static_cast<float>(++count / 2000));
  };
  const double unedited = after(20, edit);
  const double full = after(workspace.history().undoLimit(), edit);
  note("Heap after 500 more edits, which fill the undo history / after 20", full / unedited);
  at_most("Heap after 1,000 more edits / with the history just full", after(1000, edit) / full, 1.05);
}

} // namespace

void window() {
  const ScratchFolder folder;
  int count = 1;
  std::string name = "kakera-bench";
  std::array<char*, 2> arguments{name.data(), nullptr};
  render::prepare_graphics(true);
  const QApplication application(count, arguments.data());
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, workspace::path_text(folder.path()));
  drafting();
  ui::theme::apply();
  ui::MainWindow editor(folder.path());
  editor.show();
  scrubbing(editor);
  dragging(editor);
  memory(editor);
}

} // namespace kakera::bench
