#pragma once

class QWidget;

namespace kakera::ui {

/// Lets the keyboard work each control under `root` that can have the focus. Space and Enter then go to the control
/// before the window's shortcuts, and a ring shows the focus. A click gives no button the focus.
void enable_keyboard(QWidget& root);

} // namespace kakera::ui
