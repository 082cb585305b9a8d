#pragma once

#include <gtest/gtest.h>

#include <QPoint>
#include <QString>

#include "support/folders.hpp"
#include "ui/window/main_window.hpp"

namespace kakera::ui {

class Viewport;

/// Works the real window by mouse and keys, and waits after each step until it is idle.
/// With KAKERA_SCREENSHOTS naming a folder, it leaves a picture of each step there.
class Designer : public testing::Test {
protected:
  Designer();

  template <class Widget = QWidget>
  Widget& widget(const QString& name) {
    // Qt itself can look only for classes that have Q_OBJECT.
    for (QWidget* child : window.findChildren<QWidget*>(name)) {
      if (auto* found = dynamic_cast<Widget*>(child); found != nullptr && found->isVisible()) {
        return *found;
      }
    }
    throw std::runtime_error("Nothing shown is called " + name.toStdString());
  }

  void settle();
  void take_screenshot(QWidget& of);
  void press(QKeyCombination keys);
  void drop(const std::vector<std::filesystem::path>& files, QPoint place = {600, 300});
  void drag(QWidget& on, QPoint from, QPoint by);
  /// In the gallery or the outliner.
  void click_item(const QString& list, const QString& text);
  void click_menu(const QString& menu, const QString& item);
  /// Searches the inspector for the field, and then types into it, picks from it or ticks it.
  void set(const QString& parameter, const QString& text);
  void pick(const QString& box, const QString& item);
  /// Does the work once a dialog is up, which whatever comes next must open.
  static void in_dialog(const std::function<void(QWidget&)>& work);
  /// Presses keys that open a file dialog, and types a name into it.
  void through_dialog(QKeyCombination keys, const std::filesystem::path& file);
  /// Presses keys that ask a question, and clicks the button with that text.
  void answer(QKeyCombination keys, const QString& button);
  /// Pauses, and steps there from the start.
  void go_to_frame(int frame);

  Viewport& viewport();
  QPoint manipulator(const QString& name);
  QString banner();
  const document::Scene& scene() { return window.workspace().scene(); }
  /// A value of the selected node, as JSON.
  std::string value(std::string_view parameter);
  /// Exports, and plays the preset to its end in the runtime. Returns its events' names, and sums their values.
  std::map<std::string, double> export_and_play();

  ScratchFolder folder;
  MainWindow window{folder / "data"};

private:
  int steps_ = 0;
};

} // namespace kakera::ui
