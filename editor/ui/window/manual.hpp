#pragma once

#include "ui/parts.hpp"

namespace kakera::ui {

/// The command behind F1. It opens the manual in a window of its own, at the entry of the field that has the keyboard,
/// or else of the one under the pointer, or else at the first page.
QAction* manual_action(QWidget& window, Workspace& workspace);

} // namespace kakera::ui
