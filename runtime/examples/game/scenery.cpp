#include "scenery.hpp"

#include <SDL_opengl.h>

#include <cmath>

namespace {

using kakera::Vec3;

void use_layer(const kakera::View& view, kakera::Layer layer) {
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(kakera::clip_matrix(view, {.layer = layer}).data());
}

void set_color(Vec3 from, Vec3 to, float share) {
  glColor3f(std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share), std::lerp(from.z, to.z, share));
}

void draw_disc(kakera::Vec2 center, float radius) {
  glBegin(GL_POLYGON);
  for (int step = 0; step < 32; ++step) {
    glVertex2f(center.x + radius * std::cos(step * 0.19635F), center.y + radius * std::sin(step * 0.19635F));
  }
  glEnd();
}

} // namespace

void draw_scenery(const kakera::View& view, int level) {
  struct Palette {
    Vec3 sky, haze, ground;
  };
  constexpr std::array<Palette, 3> palettes{{{{0.16F, 0.36F, 0.66F}, {0.70F, 0.82F, 0.88F}, {0.24F, 0.46F, 0.27F}},
                                             {{0.20F, 0.12F, 0.34F}, {0.93F, 0.56F, 0.38F}, {0.42F, 0.25F, 0.22F}},
                                             {{0.02F, 0.03F, 0.10F}, {0.15F, 0.24F, 0.42F}, {0.10F, 0.13F, 0.22F}}}};
  const auto& [sky, haze, ground] = palettes[level % palettes.size()];
  glClearColor(haze.x, haze.y, haze.z, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  use_layer(view, kakera::Layer::UnderHud);
  glBegin(GL_QUAD_STRIP);
  for (const float share : {0.0F, 1.0F}) {
    set_color(sky, haze, share);
    glVertex2f(0, share * 0.3F * view.viewport.y);
    glVertex2f(view.viewport.x, share * 0.3F * view.viewport.y);
  }
  glEnd();

  use_layer(view, kakera::Layer::World);
  glBegin(GL_QUADS);
  for (int x = -30; x < 30; ++x) {
    for (int z = -24; z < 6; ++z) {
      for (const auto& [right, ahead] : {std::pair{x, z}, {x, z + 1}, {x + 1, z + 1}, {x + 1, z}}) {
        const float fog = std::min(std::hypot(static_cast<float>(right), static_cast<float>(ahead)) / 22, 1.0F);
        set_color(ground, haze, (x + z) % 2 == 0 ? fog : 0.08F + 0.92F * fog);
        glVertex3i(right, 0, ahead);
      }
    }
  }
  glEnd();
}

void draw_hud(const kakera::View& view, kakera::Vec2 purse, int coins) {
  use_layer(view, kakera::Layer::UnderHud);
  glColor3f(0.08F, 0.08F, 0.13F);
  glRectf(purse.x, purse.y - 28, view.viewport.x, purse.y + 28);
  draw_disc(purse, 28);
  glColor3f(0.80F, 0.55F, 0.10F);
  draw_disc(purse, 21);
  glColor3f(1, 0.82F, 0.28F);
  draw_disc(purse, 16);

  // Three by five blocks a digit: an octal digit for each row, from the top.
  constexpr std::array<int, 10> digits{075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717};
  float left = purse.x + 38;
  for (const char digit : std::to_string(coins)) {
    for (int row = 0; row < 5; ++row) {
      for (int column = 0; column < 3; ++column) {
        if ((digits[digit - '0'] >> (14 - 3 * row - column) & 1) != 0) {
          glRectf(left + 6 * column, purse.y - 15 + 6 * row, left + 6 * column + 6, purse.y - 9 + 6 * row);
        }
      }
    }
    left += 24;
  }
}
