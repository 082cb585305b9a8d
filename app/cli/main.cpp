#include "bake/disk_cache.hpp"
#include "commands.hpp"
#include "platform/error.hpp"
#include "platform/program.hpp"

#include <CLI/CLI.hpp>
#include <QStandardPaths>

#include <charconv>

namespace {

using kakera::cli::Call;

template <class Number>
bool parse(std::string_view text, Number& number) {
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  return fault == std::errc() && end == text.data() + text.size();
}

/// CLI11 alone would read 024 as an octal number.
CLI::Validator decimal() {
  const auto rewrite = [](std::string& text) {
    if (int number = 0; parse(text, number)) {
      text = std::to_string(number);
    }
    return std::string();
  };
  return {rewrite, ""};
}

void add_time(CLI::App& command, Call& call) {
  const auto take = [&call](const std::string& text) {
    double seconds = 0;
    if (text != "end" && !(parse(text, seconds) && seconds >= 0 && seconds <= 1e9)) {
      throw CLI::ValidationError("--time",
                                 "\"" + text + "\" is not a time. Give seconds from 0 to 1e9, as 0.5, or end.");
    }
    call.time = text == "end" ? std::nullopt : std::optional(seconds);
  };
  command.add_option_function<std::string>("--time", take, "Seconds, or end for when all has finished")
      ->type_name("SECONDS|end");
}

void add_size(CLI::App& command, Call& call) {
  const auto take = [&call](const std::string& text) {
    auto& [width, height] = call.size.emplace();
    const std::size_t cross = text.find_first_of("xX");
    if (!parse(text.substr(0, cross), width) || cross == std::string::npos || !parse(text.substr(cross + 1), height) ||
        std::min(width, height) < 1 || std::max(width, height) > 8192) {
      throw CLI::ValidationError(
          "--size", "\"" + text + "\" is not a size. Give one such as 1280x720, with sides from 1 to 8192.");
    }
  };
  command.add_option_function<std::string>("--size", take, "Of the picture, in pixels")->type_name("WxH");
}

void add_scaling(CLI::App& command, Call& call) {
  command
      .add_option(
          "--scaling", call.scaling,
          "For a model under 2 cm or over 20 m: scale gravity with the scene, keep it real, or resize the model")
      ->check(CLI::IsMember({"auto", "real-gravity", "resize-model"}));
}

void add_sheet_options(CLI::App& command, Call& call) {
  CLI::App& sheet = *command.add_option_group("For .png");
  CLI::Option* clip = sheet.add_option("--clip", call.clips, "A clip of the main model to show. Repeat it for several")
                          ->allow_extra_args(false);
  sheet.add_flag("--all-clips", call.all_clips, "Show every clip of the main model")->excludes(clip);
  sheet.add_flag("--fit", call.fit, "Fit the frame to the effect, in place of the stage's camera");
  sheet.add_flag("--trim", call.trim, "Crop each frame's clear border");
  sheet.add_option("--padding", call.padding, "Clear pixels around each frame")
      ->transform(decimal())
      ->check(CLI::Range(0, 256));
  sheet.add_option("--columns", call.columns, "Frames in a row")->transform(decimal())->check(CLI::Range(1, 10000));
  const auto add_seconds = [&sheet](const char* name, const char* help, const std::function<void(double)>& keep) {
    const auto take = [name, keep](const std::string& text) {
      double seconds = 0;
      if (!(parse(text, seconds) && seconds >= 0 && seconds <= 1e6)) {
        throw CLI::ValidationError(name, "\"" + text + "\" is not a time. Give seconds from 0 to 1e6, as 0.5.");
      }
      keep(seconds);
    };
    sheet.add_option_function<std::string>(name, take, help)->type_name("SECONDS");
  };
  add_seconds("--from", "The time of the first frame", [&call](double seconds) { call.from = seconds; });
  add_seconds("--to", "The time before which the frames end", [&call](double seconds) { call.to = seconds; });
}

void add_commands(CLI::App& app, Call& call, std::function<void(const Call&)>& chosen) {
  const auto add = [&](const char* name, const char* help, void (*run)(const Call&), const char* input) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, help)->callback([&chosen, run] { chosen = run; });
    if (input != nullptr) {
      command.add_option(input, call.input)->required();
    }
    return command;
  };
  const auto add_output = [&call](CLI::App& command, const char* help) {
    command.add_option("-o,--output", call.output, help)->required();
  };
  const auto add_json = [&call](CLI::App& command) { command.add_flag("--json", call.json, "Print one JSON object"); };
  using namespace kakera::cli;

  CLI::App& make = add("new", "Make a scene from a template of the gallery", new_scene, "TEMPLATE");
  add_output(make, "The .kscene to write");
  make.add_flag("--force", call.force, "Replace a scene without keeping a copy of it");
  make.add_option("--model", call.model, "Your model, in place of the template's");
  add_scaling(make, call);
  make.add_option("--image", call.image, "Your picture, in place of the template's");
  make.add_option("--set", call.settings, "A parameter of the main effect, or actor.effect.name")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->check([](const std::string& text) {
        return text.find('=') == std::string::npos ? "\"" + text + "\" is not NAME=VALUE." : "";
      });

  CLI::App& exporting = add("export", "Export a scene, or each one in a folder", export_scenes, "SCENE");
  add_output(exporting, "By its ending: .kfx.json, .glb, .png (sprite sheet), .gif or .mp4. For a folder, a folder");
  exporting.add_option("--models", call.models, "A folder of models: export the scene once with each, into a folder");
  add_scaling(exporting, call);
  add_sheet_options(exporting, call);
  add_size(exporting, call);
  exporting.add_option("--fps", call.frame_rate, "Frames a second")->transform(decimal())->check(CLI::Range(1, 240));
  exporting.add_option("--directions", call.directions, "For .png: show the model turned this many ways")
      ->transform(decimal())
      ->check(CLI::IsMember({1, 4, 8, 16}));
  exporting.add_flag("--sequence", call.sequence, "For .png: a numbered file for each frame");
  exporting.add_flag("--skinned", call.skinned, "For .glb: one skinned mesh, with a bone for each piece");
  exporting
      .add_option("--supersample", call.supersample,
                  "For pictures and films: draw this many times as large, then reduce")
      ->transform(decimal())
      ->check(CLI::Range(1, 4));
  exporting
      .add_option("--motion-blur", call.motion_blur,
                  "For pictures and films: the fraction of a frame that the shutter is open, such as 0.5")
      ->check(CLI::Range(0.0F, 1.0F));
  exporting.add_option("--format", call.ending, "What a folder is exported as")
      ->transform(CLI::IsMember({"kfx.json", "glb", "png", "gif", "mp4"}, CLI::ignore_case));

  CLI::App& rendering = add("render", "Draw one moment of a scene or a preset", render, "FILE");
  add_output(rendering, "The .png to write");
  add_time(rendering, call);
  add_size(rendering, call);

  add("validate", "Check scenes and presets", validate, nullptr).add_option("FILE", call.inputs)->required();

  CLI::App& sampling = add("sample", "Play a scene or a preset, and print its events and poses", sample, "FILE");
  add_time(sampling, call);
  sampling.add_option("--inputs", call.inputs_file,
                      "JSON with a viewport, camera, anchors, points or hits, in place of the scene's");
  sampling.add_flag("--shards", call.lists_shards, "List each shard too: whether it is loose, and where it is");
  add_json(sampling);

  add_json(add("inspect", "Describe a model", inspect, "MODEL"));

  CLI::App& cutting = add("fracture", "Cut a model into shards", fracture, "MODEL");
  add_output(cutting, "The .obj to write");
  CLI::App& cells = *cutting.add_option_group("Cells")->require_option(1);
  cells.add_option("--shards", call.shards, "About how many")->transform(decimal())->check(CLI::Range(1, 20000));
  cells.add_option("--seeds", call.seeds_file, "A file with one cell's centre a line, as x y z");
  cutting.add_option("--threads", call.threads, "Without it, every core is used")
      ->transform(decimal())
      ->check(CLI::Range(1, 1024));
  add_json(cutting);
}

/// Returns the exit status.
int run_command(int count, char** arguments) {
  CLI::App app("Kakera: shatters, explosions, flights and pixel-art rotation for games.", "kakera");
  app.set_version_flag("--version", "Kakera " KAKERA_VERSION);
  app.require_subcommand(0, 1);
  Call call;
  std::function<void(const Call&)> chosen;
  add_commands(app, call, chosen);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& wrong) {
    return app.exit(wrong) == 0 ? 0 : 2;
  }
  if (!chosen) {
    std::cerr << app.help();
    return 2;
  }
  try {
    kakera::start_program(arguments[0]);
    const QString caches = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    kakera::bake::set_disk_cache(kakera::bake::users_disk_cache(caches.toStdString()));
    chosen(call);
    kakera::cli::clear_progress();
    return 0;
  } catch (const std::exception& fault) {
    const std::string message =
        dynamic_cast<const std::bad_alloc*>(&fault) != nullptr ? "There is not enough memory for this." : fault.what();
    kakera::cli::clear_progress();
    std::cerr << message << '\n';
    if (call.json) {
      kakera::cli::print_error_as_json(message);
    }
    return 1;
  }
}

} // namespace

int main(int count, char** arguments) {
  const int status = run_command(count, arguments);
  if (!std::cout.flush()) {
    std::cerr << "Standard output cannot be written, so what was printed is incomplete. Is the disk full?\n";
    return std::max(status, 1);
  }
  return status;
}
