// Plays a preset, and prints its events and what a game would draw.
#include <cstdio>

#include "preset_file.hpp"

int main(int count, char** arguments) {
  if (count != 2) {
    std::cerr << "Usage: kakera-example-print PRESET.kfx.json\n";
    return 2;
  }
  const auto preset = read_preset(arguments[1]);
  if (!preset) {
    return 1;
  }

  kakera::Instance instance(*preset);
  kakera::Frame frame = instance.make_frame();
  kakera::Triangles triangles;
  kakera::Inputs inputs = preset->make_inputs();
  inputs.view.camera = {{0, 2, 6}, kakera::look_at({0, 2, 6}, {0, 1, 0})};
  for (auto& point : inputs.points) {
    point = kakera::Point{};
  }

  for (int tick = 0; (tick - 1) / 10.0 < instance.duration(); ++tick) {
    for (const kakera::Event& event : instance.advance(tick / 10.0, inputs)) {
      std::cout << "  event " << event.name << " from " << event.actor << ", value " << event.value << '\n';
    }
    instance.draw(inputs.view, frame);
    kakera::flatten(frame, triangles);
    std::printf("%.1f s: %zu draws, %zu triangles\n", tick / 10.0, frame.draws().size(), triangles.vertices.size() / 3);
  }
}
