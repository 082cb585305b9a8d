#pragma once

#include <kakera/kakera.hpp>

// What the game draws without Kakera.
void draw_scenery(const kakera::View& view, int level);
/// The coin's centre is at `purse`.
void draw_hud(const kakera::View& view, kakera::Vec2 purse, int coins);
