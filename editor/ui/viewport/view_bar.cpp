#include "ui/viewport/view_bar.hpp"

#include "ui/viewport/device_box.hpp"

#include <QActionGroup>
#include <QComboBox>
#include <QSettings>

namespace kakera::ui {
namespace {

std::function<void(bool)> setter(Viewport& viewport, bool ViewOptions::* option) {
  return [&viewport, option](bool on) { viewport.change_options([&](ViewOptions& options) { options.*option = on; }); };
}

QComboBox* quality_box(Viewport& viewport) {
  auto* box = new QComboBox;
  box->setObjectName("quality");
  box->addItems({ViewBar::tr("Auto"), ViewBar::tr("Draft"), ViewBar::tr("Full")});
  box->setToolTip(
      ViewBar::tr("The picture's quality. Auto draws drafts while things move, if full pictures would be slow."));
  box->setFocusPolicy(Qt::NoFocus);
  QObject::connect(box, &QComboBox::currentIndexChanged, box, [&viewport](int index) {
    QSettings().setValue("quality", index);
    viewport.change_options([&](ViewOptions& options) { options.quality = static_cast<ViewQuality>(index); });
  });
  box->setCurrentIndex(std::clamp(QSettings().value("quality").toInt(), 0, box->count() - 1));
  return box;
}

} // namespace

ViewBar::ViewBar(Viewport& viewport, QAction* variations) {
  setIconSize({16, 16});
  add_tools(viewport);
  separate();
  const auto option = [&](const QString& text, const QKeySequence& keys, const QString& help,
                          bool ViewOptions::* member, const char* icon) {
    add_command(
        checkable(make_action(this, text, keys, help, setter(viewport, member), icon), viewport.options().*member));
  };
  option(tr("Handles"), Qt::Key_H, tr("Show what can be dragged."), &ViewOptions::manipulators, "anchor");
  option(tr("Stand-in HUD"), {}, tr("Show the widgets at the anchors."), &ViewOptions::hud, "hud");
  option(tr("Ghosts"), Qt::Key_O, tr("While paused, show nearby frames faintly."), &ViewOptions::ghosts, "ghosts");
  option(tr("Exploded View"), Qt::Key_X, tr("Hold the shards apart, to look at them."), &ViewOptions::exploded,
         "exploded");
  option(tr("Compare with Smooth"), Qt::Key_C, tr("Show it quantized and smooth, side by side."), &ViewOptions::compare,
         "compare");
  option(tr("Shoot"), Qt::Key_G, tr("Click the model as it plays, to try what a game's hits would do."),
         &ViewOptions::shooting, "hit");
  add_command(variations);
  separate();
  add_cameras(viewport);
  add_devices(viewport);
}

QAction* ViewBar::add_command(QAction* action) {
  addAction(commands_.emplace_back(action));
  return action;
}

void ViewBar::separate() {
  addSeparator();
  commands_.push_back(nullptr);
}

void ViewBar::add_tools(Viewport& viewport) {
  auto* tools = new QActionGroup(this);
  const auto tool = [&](const QString& text, Qt::Key key, Tool which, const char* icon) {
    const auto choose = [&viewport, which](bool) {
      viewport.change_options([&](ViewOptions& options) { options.tool = which; });
    };
    tools->addAction(
        add_command(checkable(make_action(this, text, key, tr("For the selected actor, point or prop."), choose, icon),
                              which == Tool::Move)));
  };
  tool(tr("Move Tool"), Qt::Key_W, Tool::Move, "move");
  tool(tr("Rotate Tool"), Qt::Key_E, Tool::Rotate, "rotate");
  tool(tr("Scale Tool"), Qt::Key_R, Tool::Scale, "scale");
  add_command(
      checkable(make_action(this, tr("Snap Handles"), {}, tr("Drag in round steps. Hold Ctrl to do the opposite."),
                            setter(viewport, &ViewOptions::snapping), "snap")));
}

void ViewBar::add_cameras(Viewport& viewport) {
  add_command(checkable(make_action(this, tr("Editing Camera"), Qt::Key_0,
                                    tr("Look from outside, while the game's camera stays put."),
                                    setter(viewport, &ViewOptions::editing_camera), "camera")));
  add_command(make_action(
      this, tr("Frame Selection"), Qt::Key_F, {}, [&viewport](bool) { viewport.frame_selection(); }, "frame"));
  QAction* reset = add_command(make_action(
      this, tr("Reset View"), Qt::ALT | Qt::Key_Home, tr("Back to the stage's camera."),
      [&viewport](bool) { viewport.reset_camera(); }, "reset"));
  QAction* keep = add_command(make_action(
      this, tr("Keep View"), Qt::CTRL | Qt::Key_0, tr("Make this view the stage's camera."),
      [&viewport](bool) { viewport.keep_camera(); }, "check"));
  const auto refresh = [&viewport, reset, keep] {
    reset->setEnabled(viewport.camera_moved() || viewport.options().editing_camera);
    keep->setEnabled(reset->isEnabled());
  };
  connect(&viewport, &Viewport::camera_changed, this, refresh);
  refresh();
}

void ViewBar::add_devices(Viewport& viewport) {
  auto* spacer = new QWidget;
  spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  addWidget(spacer);
  addWidget(quality_box(viewport));
  addWidget(make_device_box(viewport));
}

} // namespace kakera::ui
