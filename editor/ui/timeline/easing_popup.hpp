#pragma once

#include "ui/parts.hpp"
#include "workspace/key_selection.hpp"

namespace kakera::ui {

/// Every easing that a key can have by name, with its label.
std::vector<std::pair<Easing, QString>> named_easings();

/// Opens the curve editor for the way from a key to the next, at a place on the screen. It closes itself.
void show_easing_popup(QWidget& parent, Workspace& workspace, const workspace::KeyPlace& key, QPoint place);

} // namespace kakera::ui
