#pragma once

#include <string>

namespace kakera::document {

/// One of a choice's names as the window and the manual show it: "stage_and_hud" is "Stage and HUD".
std::string choice_label(std::string name);

} // namespace kakera::document
