#include "designer.hpp"

#include <QAbstractItemView>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QTest>
#include <authoring/writer.hpp>
#include <kakera/kakera.hpp>

#include "platform/files.hpp"
#include "render/renderer.hpp"
#include "ui/theme.hpp"
#include "ui/viewport/viewport.hpp"
#include "workspace/text.hpp"

namespace kakera::ui {
namespace {

using workspace::path_text;

void click_row(QAbstractItemView& view, int role, const QString& text) {
  const auto found =
      view.model()->match(view.model()->index(0, 0), role, text, 1, Qt::MatchExactly | Qt::MatchRecursive);
  ASSERT_FALSE(found.isEmpty()) << text.toStdString();
  view.scrollTo(found[0]);
  QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(found[0]).center());
}

} // namespace

Designer::Designer() {
  window.setWindowState(Qt::WindowNoState);
  window.resize(1366, 768);
  window.show();
  window.start({});
  press(Qt::Key_Space);
}

void Designer::settle() {
  window.activateWindow();
  QTest::qWait(30);
  // Widgets that a finished job has added are shown and laid out only in the next turn of the event loop.
  const auto still_idle = [this] {
    QApplication::processEvents();
    return window.idle();
  };
  ASSERT_TRUE(QTest::qWaitFor([&] { return window.isActiveWindow() && window.idle() && still_idle(); }, 120000));
  take_screenshot(window);
}

void Designer::take_screenshot(QWidget& of) {
  if (const QString shots = qEnvironmentVariable("KAKERA_SCREENSHOTS"); !shots.isEmpty()) {
    const char* test = testing::UnitTest::GetInstance()->current_test_info()->name();
    of.grab().save(QString("%1/%2-%3.png").arg(shots, test).arg(++steps_, 2, 10, QChar('0')));
  }
}

void Designer::press(QKeyCombination keys) {
  window.activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
  QTest::keyClick(window.windowHandle(), keys.key(), keys.keyboardModifiers());
  settle();
}

void Designer::drop(const std::vector<std::filesystem::path>& files, QPoint place) {
  QMimeData data;
  for (const auto& file : files) {
    data.setUrls(data.urls() << QUrl::fromLocalFile(path_text(std::filesystem::absolute(file))));
  }
  QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
  QDropEvent release(place, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(&window, &enter);
  QApplication::sendEvent(&window, &release);
  settle();
}

void Designer::drag(QWidget& on, QPoint from, QPoint by) {
  const QPoint start = on.mapTo(&window, from);
  QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, start);
  for (int step = 1; step <= 4; ++step) {
    QTest::mouseMove(window.windowHandle(), start + by * step / 4, 10);
  }
  QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, start + by);
  settle();
}

void Designer::click_item(const QString& list, const QString& text) {
  click_row(widget<QAbstractItemView>(list), Qt::DisplayRole, text);
  settle();
}

void Designer::click_menu(const QString& menu, const QString& item) {
  QWidget* open = window.menuBar();
  for (const QString& text : {menu, item}) {
    const auto actions = open->actions();
    const auto action = std::ranges::find(actions, text, [](QAction* each) { return each->text().remove('&'); });
    ASSERT_TRUE(action != actions.end() && (*action)->isEnabled()) << text.toStdString();
    const QRect place = open == window.menuBar() ? window.menuBar()->actionGeometry(*action)
                                                 : static_cast<QMenu*>(open)->actionGeometry(*action);
    // In Qt 6.8, a menu ignores a click unless the pointer has moved over it.
    QWindow* handle = open->window()->windowHandle();
    const QPoint at = open->mapTo(open->window(), place.center());
    QTest::mouseMove(handle, at);
    QTest::mouseClick(handle, Qt::LeftButton, {}, at);
    open = (*action)->menu();
  }
  settle();
}

void Designer::set(const QString& parameter, const QString& text) {
  auto& search = widget<QLineEdit>("search");
  search.selectAll();
  QTest::keyClicks(&search, parameter);
  QTest::qWait(20);
  QWidget& field = widget(parameter);
  if (qobject_cast<QComboBox*>(&field) != nullptr) {
    pick(parameter, text);
  } else if (auto* tick = qobject_cast<QCheckBox*>(&field)) {
    if (tick->isChecked() != (text == "on")) {
      QTest::mouseClick(tick, Qt::LeftButton, {}, {8, tick->height() / 2});
    }
  } else {
    QTest::mouseClick(&field, Qt::LeftButton);
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text + '\r');
  }
  settle();
  search.clear();
  viewport().setFocus();
}

void Designer::pick(const QString& box, const QString& item) {
  auto& choices = widget<QComboBox>(box);
  const int index = std::max(choices.findData(item), choices.findText(item));
  ASSERT_GE(index, 0) << item.toStdString();
  QTest::mouseClick(&choices, Qt::LeftButton);
  QTest::keyClick(choices.view(), Qt::Key_Home);
  for (int step = 0; step < index; ++step) {
    QTest::keyClick(choices.view(), Qt::Key_Down);
  }
  QTest::keyClick(choices.view(), Qt::Key_Return);
  settle();
}

void Designer::in_dialog(const std::function<void(QWidget&)>& work) {
  auto* timer = new QTimer;
  QObject::connect(timer, &QTimer::timeout, [timer, work] {
    if (QWidget* dialog = QApplication::activeModalWidget()) {
      timer->stop();
      timer->deleteLater();
      work(*dialog);
    }
  });
  timer->start(20);
}

void Designer::through_dialog(QKeyCombination keys, const std::filesystem::path& file) {
  in_dialog([file](QWidget& dialog) {
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    // Until the field has the focus, the dialog takes the file that is selected in its list instead.
    dialog.activateWindow();
    name->setFocus();
    EXPECT_TRUE(QTest::qWaitFor([name] { return name->hasFocus(); }, 60000));
    name->setText(path_text(file));
    QTest::keyClick(name, Qt::Key_Return);
  });
  press(keys);
}

void Designer::answer(QKeyCombination keys, const QString& button) {
  in_dialog([this, button](QWidget& dialog) {
    take_screenshot(dialog);
    for (QPushButton* each : dialog.findChildren<QPushButton*>()) {
      if (each->text().remove('&') == button) {
        QTest::mouseClick(each, Qt::LeftButton);
      }
    }
  });
  press(keys);
}

void Designer::go_to_frame(int frame) {
  QTest::keyClick(window.windowHandle(), Qt::Key_Right);
  QTest::keyClick(window.windowHandle(), Qt::Key_Home);
  for (int step = 0; step < frame; ++step) {
    QTest::keyClick(window.windowHandle(), Qt::Key_Right);
  }
  settle();
}

Viewport& Designer::viewport() { return widget<Viewport>("viewport"); }

QPoint Designer::manipulator(const QString& name) {
  for (const Manipulator& each : viewport().overlay().manipulators) {
    if (each.name.startsWith(name)) {
      return viewport().picture_area().topLeft() + QPointF(each.place.x, each.place.y).toPoint();
    }
  }
  throw std::runtime_error("There is no handle " + name.toStdString());
}

QString Designer::banner() { return widget("banner").findChild<QLabel*>()->text(); }

std::string Designer::value(std::string_view parameter) {
  return authoring::value_text(
      document::find(scene(), window.workspace().selection())->values.at(std::string(parameter)));
}

std::map<std::string, double> Designer::export_and_play() {
  through_dialog(Qt::CTRL | Qt::SHIFT | Qt::Key_E, folder / "out.kfx.json");
  const Preset preset = load(read_file(folder / "out.kfx.json")).preset.value();
  Inputs inputs = preset.make_inputs();
  inputs.view.camera.position = {0, 1, 5};
  std::ranges::fill(inputs.points, Point{});
  std::map<std::string, double> sums;
  Instance instance(preset);
  for (const Event& event : instance.skip(inputs)) {
    sums[std::string(event.name)] += event.value;
  }
  return sums;
}

} // namespace kakera::ui

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  if (GTEST_FLAG_GET(list_tests)) {
    return RUN_ALL_TESTS();
  }
  // OpenAL's null device keeps time as a real one does, and makes no noise.
  qputenv("ALSOFT_DRIVERS", "null");
  const kakera::ScratchFolder settings;
  kakera::render::prepare_graphics(true);
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(count, arguments);
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, kakera::workspace::path_text(settings.path()));
  kakera::ui::theme::apply();
  return RUN_ALL_TESTS();
}
