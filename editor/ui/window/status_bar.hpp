#pragma once

#include "ui/parts.hpp"

#include <QStatusBar>

class QProgressBar;

namespace kakera::ui {

/// The budget line, and the progress of long work with a button to cancel it.
class StatusBar : public QStatusBar {
public:
  explicit StatusBar(Workspace& workspace);

  /// Returns what the work's progress signal should call. Work that is over at once never shows.
  std::function<void(const QString&, double)> add_progress(const char* name, const std::function<void()>& cancel);
};

} // namespace kakera::ui
