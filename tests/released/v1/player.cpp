#include <kakera/kakera.hpp>

#include <fstream>
#include <iostream>
#include <sstream>

namespace {

void print_frame(const kakera::Frame& frame) {
  for (const kakera::Draw& draw : frame.draws()) {
    std::cout << "draw " << draw.actor << ' ' << static_cast<int>(draw.layer);
    for (const kakera::Affine& pose : draw.poses) {
      for (int i = 0; i < 12; ++i) {
        std::cout << ' ' << pose.rows[i / 4][i % 4] / (draw.layer == kakera::Layer::World ? 1 : 720);
      }
    }
    std::cout << '\n';
  }
  for (const kakera::ActorState& actor : frame.actors()) {
    std::cout << "actor " << actor.actor << ' ' << actor.copy << ' ' << actor.visible;
    const auto& [at, turn, scale] = actor.pose;
    for (const float number : {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w}) {
      std::cout << ' ' << number;
    }
    std::cout << '\n';
  }
}

/// The functions that a trace does not need.
bool the_rest_works(const kakera::Preset& preset, const kakera::Inputs& inputs) {
  const kakera::Mesh triangle{{{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}}, {0, 1, 2}, {{{0, 3}}}};
  const kakera::Shards shards = kakera::break_into_pyramids(triangle, {.shards = 1, .depth = 0.3F, .seed = 2});
  const kakera::Conventions conventions{.axes = kakera::Axes::LeftHandedYUp, .units_per_metre = 1, .flip_v = true};
  kakera::Instance instance(preset, {.seed = 3,
                                     .aspect = 1,
                                     .reduced_motion = true,
                                     .conventions = conventions,
                                     .overrides = {{"nobody.tint", "\"#ff0000\""}}});
  instance.latches_before({1, 1});
  instance.seek(0.5, inputs);
  kakera::Frame frame = instance.make_frame();
  instance.draw(inputs.view, frame);
  kakera::Triangles triangles;
  kakera::flatten(frame, triangles);
  instance.skip(inputs);
  kakera::Hysteresis hysteresis{.margin = 2};
  const kakera::View view{.camera = {.position = {0, 0, 5}, .rotation = kakera::look_at({0, 0, 5}, {})}};
  return kakera::shard_mesh(shards, 0).indices.size() == 12 && !instance.problems().empty() &&
         instance.duration() < 60 && instance.shards(999) == nullptr && instance.bodies(999).empty() &&
         !instance.place_bodies(999, {}) && triangles.batches.size() <= frame.draws().size() &&
         preset.find_actor(preset.actors()[0]) == 0 && !preset.find_anchor("") && !preset.find_point("") &&
         preset.anchors().size() == inputs.anchors.size() &&
         kakera::quantize({}, {.yaw_step = 45}, view, &hysteresis).matrix == kakera::Affine{} &&
         kakera::snap_camera(view) == view.camera && kakera::clip_matrix(view, kakera::Draw{})[15] == 5;
}

} // namespace

int main(int count, char** arguments) {
  std::ostringstream bytes;
  bytes << std::ifstream(count == 2 ? arguments[1] : "").rdbuf();
  const kakera::Loaded loaded = kakera::load(bytes.str());
  for (const kakera::Diagnostic& diagnostic : loaded.diagnostics) {
    std::cerr << diagnostic.pointer << ": " << diagnostic.message << '\n';
  }
  if (!loaded.preset) {
    return 1;
  }
  kakera::Instance instance(*loaded.preset);
  kakera::Frame frame = instance.make_frame();
  kakera::Inputs inputs = loaded.preset->make_inputs();
  inputs.view = {.camera = {.position = {0.3F, 1.1F, 6}}, .viewport = {1280, 720}};
  for (std::size_t i = 0; i < loaded.preset->points().size(); ++i) {
    inputs.points[i] = kakera::Point{.position = {0.25F * i, 0, 0}};
  }
  std::cout.precision(7);
  for (int tick = 0; tick <= 40; ++tick) {
    for (const kakera::Event& event : instance.advance(tick / 10.0, inputs)) {
      std::cout << "event " << event.name << ' ' << event.actor << ' ' << event.copy << ' ' << event.time << ' '
                << event.value << '\n';
    }
    if (tick % 5 == 0) {
      instance.draw(inputs.view, frame);
      print_frame(frame);
    }
  }
  return the_rest_works(*loaded.preset, inputs) ? 0 : 3;
}
