#pragma once

#include <kakera/conventions.hpp>
#include <kakera/inputs.hpp>

#include <array>

namespace kakera {

enum class StepSpace {
  World, ///< Rounds world angles.
  View,  ///< Rounds yaw against the heading of the ray from the camera.
};

/// Steps are in degrees; 0 leaves an axis smooth.
struct Quantization {
  float yaw_step = 45;
  float pitch_step = 0;
  float roll_step = 0;
  StepSpace space = StepSpace::View;
  bool flatten = false;    ///< Under perspective, draw it as an orthographic camera would, scaled for its depth.
  bool pixel_snap = false; ///< Put its origin on the grid of View::pixel_size.
};

/// Holds a step until the angle is `margin` degrees past its boundary. Keep one for each object and camera.
struct Hysteresis {
  float margin = 3;
  std::optional<std::array<float, 3>> shown; ///< Yaw, pitch and roll at the last call.
};

struct Quantized {
  Pose pose;
  Affine matrix; ///< The pose with the shear of `flatten`. Draw with this.
};

/// How `view` should draw an object that the game moves itself.
KAKERA_API Quantized quantize(const Pose& pose, const Quantization& steps, const View& view,
                              Hysteresis* hysteresis = nullptr, const Conventions& conventions = {});

/// An orthographic view's camera moved onto the pixel grid, so that scenery and snapped objects pan as one.
KAKERA_API Camera snap_camera(const View& view, const Conventions& conventions = {});

} // namespace kakera
