#include "ui/timeline/timeline.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QToolBar>

namespace kakera::ui {
namespace {

using workspace::Playback;

QComboBox* make_box(const char* name, const QString& tip, std::initializer_list<std::pair<QString, double>> items,
                    int current) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->setToolTip(tip);
  box->setFocusPolicy(Qt::NoFocus);
  for (const auto& [text, value] : items) {
    box->addItem(text, value);
  }
  box->setCurrentIndex(current);
  return box;
}

} // namespace

Timeline::Timeline(Workspace& workspace)
    : tracks_(new TrackView(workspace)), sound_(new workspace::SoundPlayback(workspace, audio::Speaker::open, this)) {
  Playback& playback = workspace.playback();
  QAction* play = make_action(
      this, tr("Play or Pause"), Qt::Key_Space, {}, [&](bool) { playback.set_playing(!playback.playing()); }, "play");
  QAction* loop = checkable(
      make_action(
          this, tr("Loop"), Qt::Key_L, tr("Start again at the end."), [&](bool on) { playback.set_loop(on); }, "loop"),
      true);
  QAction* snap = checkable(make_action(
                                this, tr("Snap Clips"), {}, tr("To frames, cues and the playhead."),
                                [this](bool on) { tracks_->set_snapping(on); }, "snap"),
                            true);
  QAction* fit = make_action(
      this, tr("Fit Timeline"), Qt::SHIFT | Qt::Key_F, tr("Show the whole effect."),
      [this](bool) { tracks_->zoom_to_fit(); }, "frame");
  QAction* auto_key = checkable(make_action(
      this, tr("Auto-Key"), Qt::SHIFT | Qt::Key_K,
      tr("Each change to an actor or an effect sets a key at the playhead."),
      [&workspace](bool on) { workspace.set_auto_key(on); }, "auto-key"));
  QAction* sound = checkable(make_action(
                                 this, tr("Play Sounds"), Qt::Key_M, tr("They are quiet while you scrub."),
                                 [this](bool on) { sound_->set_muted(!on); }, "sound"),
                             true);
  commands_ = {
      make_action(
          this, tr("Go to Start"), Qt::Key_Home, {}, [&](bool) { playback.seek(0); }, "to-start"),
      make_action(
          this, tr("Previous Frame"), Qt::Key_Left, {}, [&](bool) { playback.step(-1); }, "step-back"),
      play,
      make_action(this, tr("Next Frame"), Qt::Key_Right, {}, [&](bool) { playback.step(1); }, "step-forward"), loop};
  auto* bar = new QToolBar;
  bar->setIconSize({16, 16});
  bar->addActions({commands_.begin(), commands_.end()});
  commands_.insert(commands_.end(),
                   {make_action(this, tr("Go to End"), Qt::Key_End, {},
                                [&](bool) {
                                  playback.step(0);
                                  playback.seek(playback.duration());
                                }),
                    make_action(this, tr("Clear Loop Range"), {}, tr("Shift+drag on the ruler sets one."),
                                [&](bool) { playback.set_loop_range({}); }),
                    nullptr, auto_key, sound, snap, fit});

  QLabel* clock = plain_label({}, "clock");
  clock->setContentsMargins(14, 0, 0, 0);
  clock->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  clock->setFixedHeight(theme::row_height);
  QComboBox* speed =
      make_box("speed", tr("Playback speed"), {{"0.1×", 0.1}, {"0.25×", 0.25}, {"0.5×", 0.5}, {"1×", 1}, {"2×", 2}}, 3);
  QComboBox* unit =
      make_box("unit", tr("Count in seconds, or in frames"),
               {{tr("Seconds"), 0}, {tr("12 fps"), 12}, {tr("24 fps"), 24}, {tr("30 fps"), 30}, {tr("60 fps"), 60}}, 0);
  bar->addWidget(clock);
  bar->addWidget(speed);
  bar->addWidget(unit);
  bar->addSeparator();
  bar->addActions({auto_key, sound, snap, fit});

  const auto show_time = [&playback, clock, unit] {
    const int rate = unit->currentData().toInt();
    clock->setText(rate == 0 ? tr("%L1 / %L2 s").arg(playback.time(), 0, 'f', 2).arg(playback.duration(), 0, 'f', 2)
                             : tr("Frame %1 / %2")
                                   .arg(std::floor(playback.time() * rate + 1e-6))
                                   .arg(std::round(playback.duration() * rate)));
  };
  connect(speed, &QComboBox::activated, this,
          [&playback, speed] { playback.set_speed(speed->currentData().toDouble()); });
  connect(unit, &QComboBox::activated, this, [this, &playback, unit, show_time](int index) {
    playback.set_frame_rate(index == 0 ? 30 : unit->currentData().toInt());
    tracks_->set_in_frames(index != 0);
    show_time();
  });
  connect(&playback, &Playback::time_changed, this, show_time);
  connect(&playback, &Playback::changed, this, [&playback, play, loop, show_time] {
    play->setIcon(theme::icon(playback.playing() ? "pause" : "play", theme::text));
    loop->setChecked(playback.loop());
    show_time();
  });

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(bar);
  layout->addWidget(tracks_);
}

} // namespace kakera::ui
