// kakera-shard-corners PRESET SECONDS: prints where each corner of the first actor's shards is, with points at the
// origin.
#include <fstream>
#include <iostream>
#include <kakera/kakera.hpp>
#include <sstream>

int main(int /*count*/, char** arguments) {
  std::ostringstream bytes;
  bytes << std::ifstream(arguments[1]).rdbuf();
  const kakera::Preset preset = kakera::load(bytes.str()).preset.value();
  kakera::Instance instance(preset);
  kakera::Frame frame = instance.make_frame();
  kakera::Inputs inputs = preset.make_inputs();
  inputs.view.camera.position = {0, 1, 9};
  inputs.points.assign(inputs.points.size(), kakera::Point{});
  instance.seek(std::stod(arguments[2]), inputs);
  instance.draw(inputs.view, frame);
  kakera::Triangles triangles;
  kakera::flatten(frame, triangles);
  for (const auto& [draw, first, count] : triangles.batches) {
    if (draw->mesh == &instance.shards(0)->mesh) {
      for (const kakera::FlatVertex& vertex : std::span(triangles.vertices).subspan(first, count)) {
        std::cout << vertex.position.x << ' ' << vertex.position.y << ' ' << vertex.position.z << '\n';
      }
    }
  }
}
