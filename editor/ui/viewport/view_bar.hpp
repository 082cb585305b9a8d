#pragma once

#include "ui/viewport/viewport.hpp"

#include <QToolBar>

namespace kakera::ui {

/// The tools and view options above the viewport.
class ViewBar : public QToolBar {
public:
  ViewBar(Viewport& viewport, QAction* variations);

  /// These go in the menu bar. Null stands for a separator.
  const std::vector<QAction*>& commands() const { return commands_; }

private:
  void add_tools(Viewport& viewport);
  void add_devices(Viewport& viewport);
  void add_cameras(Viewport& viewport);
  QAction* add_command(QAction* action);
  void separate();

  std::vector<QAction*> commands_;
};

} // namespace kakera::ui
