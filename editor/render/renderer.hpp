#pragma once

#include "stage/shot.hpp"

#include <QImage>

namespace kakera::render {

inline constexpr int longest_side = 8192; ///< Of a rendered picture, in pixels.

/// Call before making the QGuiApplication or QApplication. With `needs_window` false it works with no display.
void prepare_graphics(bool needs_window);

/// Turns shots into pictures, the same way for the viewport and for files. Keep one: each holds a whole engine.
/// It does nothing between calls. Throws Error, with what to do, where there is no usable OpenGL.
class Renderer {
public:
  Renderer();
  ~Renderer();

  /// A picture of the size of the shot's viewport.
  QImage render(const stage::Shot& shot);

private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

} // namespace kakera::render
