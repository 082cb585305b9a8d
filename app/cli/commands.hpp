#pragma once

#include "platform/task.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

// Each command throws Error for bad input.
namespace kakera::cli {

struct Call {
  std::string input; ///< This is the template, scene, preset or model.
  std::vector<std::string> inputs;
  std::string output;
  bool json = false;

  std::string model, image;
  std::string models; ///< This is a folder.
  std::string scaling = "auto";
  std::vector<std::string> settings;
  bool force = false;

  std::optional<double> time = 0; ///< An empty time means the end.
  std::optional<std::array<int, 2>> size;
  std::string inputs_file;
  bool lists_shards = false;
  std::string ending = "kfx.json";
  int frame_rate = 0;
  int directions = 1;
  bool sequence = false;
  int supersample = 1;
  float motion_blur = 0;
  bool skinned = false;
  std::vector<std::string> clips;
  bool all_clips = false;
  bool fit = false;
  bool trim = false;
  int padding = 0;
  int columns = 0;
  double from = 0;
  std::optional<double> to;

  int shards = 0;
  std::string seeds_file;
  int threads = 0;
};

void new_scene(const Call& call);
void export_scenes(const Call& call);
void render(const Call& call);
void validate(const Call& call);
void sample(const Call& call);
void inspect(const Call& call);
void fracture(const Call& call);

/// Shows progress on standard error, if that is a terminal.
Task terminal_task();
void clear_progress();
void print_error_as_json(const std::string& message);

} // namespace kakera::cli
