#pragma once

class QMenuBar;

namespace kakera::ui {

/// Lists every command of the menus with its shortcut, narrows the list as the designer types, and runs the one chosen.
void search_commands(QMenuBar& menus);

} // namespace kakera::ui
