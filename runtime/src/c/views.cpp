#include "c/calls.hpp"

using namespace kakera;
using namespace kakera::c;

kakera_result kakera_view_defaults(kakera_view* view) {
  if (const kakera_result fault = Faults().sized(view, "view")) {
    return fault;
  }
  const View own;
  *view = {.size = sizeof *view,
           .rotation = {0, 0, 0, 1},
           .fov_y = own.camera.fov_y,
           .viewport = {own.viewport.x, own.viewport.y},
           .pixel_size = own.pixel_size,
           .nearest = 0.05F,
           .farthest = 1000};
  return KAKERA_OK;
}

kakera_result kakera_view_look_at(kakera_view* view, const float* target) {
  if (const kakera_result fault = Faults().sized(view, "view").given(target, "target")) {
    return fault;
  }
  put(look_at(as<Vec3>(view->position), vec3_at(target)), view->rotation);
  return KAKERA_OK;
}

kakera_result kakera_view_snap(kakera_view* view, const kakera_conventions* conventions) {
  if (const kakera_result fault = Faults().sized(view, "view").sized_or_null(conventions, "conventions")) {
    return fault;
  }
  put(snap_camera(view_of(*view), conventions_of(conventions)).position, view->position);
  return KAKERA_OK;
}

kakera_result kakera_quantization_defaults(kakera_quantization* steps) {
  if (const kakera_result fault = Faults().sized(steps, "quantization")) {
    return fault;
  }
  const Quantization own;
  *steps = {sizeof *steps, own.yaw_step,  own.pitch_step, own.roll_step, own.space == StepSpace::View,
            own.flatten,   own.pixel_snap};
  return KAKERA_OK;
}

kakera_result kakera_quantize(kakera_pose* pose, const kakera_quantization* steps, const kakera_view* view,
                              kakera_hysteresis* hysteresis, const kakera_conventions* conventions, float* matrix) {
  if (const kakera_result fault = Faults()
                                      .given(pose, "pose")
                                      .sized(steps, "quantization")
                                      .sized(view, "view")
                                      .sized_or_null(conventions, "conventions")
                                      .given(matrix, "place for the matrix")) {
    return fault;
  }
  const Quantization own{steps->yaw_step,     steps->pitch_step,
                         steps->roll_step,    steps->view_space != 0 ? StepSpace::View : StepSpace::World,
                         steps->flatten != 0, steps->pixel_snap != 0};
  Hysteresis held{hysteresis != nullptr ? hysteresis->margin : 0};
  if (hysteresis != nullptr && hysteresis->has_shown != 0) {
    put(hysteresis->shown, held.shown.emplace());
  }
  const Quantized shown = quantize(as<Pose>(*pose), own, view_of(*view), &held, conventions_of(conventions));
  if (hysteresis != nullptr && held.shown) {
    hysteresis->has_shown = 1;
    put(*held.shown, hysteresis->shown);
  }
  put(shown.pose, *pose);
  std::memcpy(matrix, shown.matrix.rows, sizeof shown.matrix.rows);
  return KAKERA_OK;
}
