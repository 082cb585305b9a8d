#include "measuring.hpp"

#include <algorithm>
#include <iostream>
#include <span>

int main(int count, char** arguments) {
  using namespace kakera::bench;
  const std::span chosen(arguments + 1, count - 1);
  const std::pair<std::string_view, void (*)()> groups[] = {
      {"playback", playback},   {"limits", heavy_presets}, {"import", importing}, {"fracture", fracturing},
      {"peers", cutting_peers}, {"cores", cores},          {"tracks", tracks},    {"bake", baking},
      {"collide", colliding},   {"window", window}};
  for (const std::string_view name : chosen) {
    if (std::ranges::none_of(groups, [name](const auto& group) { return group.first == name; })) {
      std::cerr << "Usage: kakera-bench";
      for (const auto& group : groups) {
        std::cerr << " [" << group.first << ']';
      }
      std::cerr << '\n';
      return 2;
    }
  }
  std::cout << "| What | Measured | Target | Met |\n|---|---|---|---|\n";
  for (const auto& [name, run] : groups) {
    if (chosen.empty() || std::ranges::count(chosen, name) > 0) {
      run();
    }
  }
}
