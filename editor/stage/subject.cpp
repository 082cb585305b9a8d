#include "stage/subject.hpp"

#include "authoring/limits.hpp"
#include "authoring/messages.hpp"
#include "authoring/settings.hpp"
#include "document/edits.hpp"
#include "document/settings.hpp"
#include "platform/error.hpp"

#include <algorithm>
#include <iomanip>
#include <set>
#include <sstream>

namespace kakera::stage {
namespace {

using document::Address;
using document::ImportSettings;
using document::Scene;
using document::scene_grammar;
using document::StageSettings;

bool can_become(const Node& actor, std::string_view kind) {
  const auto& allowed = scene_grammar()[kind].children;
  return std::ranges::all_of(scene_grammar().members(actor, effect_list), [&](const Node* effect) {
    return std::ranges::find(allowed, effect->kind) != allowed.end();
  });
}

/// The main effect's actor if it can become one of those kinds, or else the first actor that is of one.
std::optional<Address> subject(const Scene& scene, std::initializer_list<std::string_view> wanted) {
  auto main = document::main_effect(scene);
  if (main) {
    main->pop_back();
    const Node& actor = *document::find(scene, *main);
    if (actor.kind != kinds::debris &&
        std::ranges::any_of(wanted, [&](auto kind) { return can_become(actor, kind); })) {
      return main;
    }
  }
  for (std::size_t index = 0; index < scene.children.size(); ++index) {
    const Node& actor = scene.children[index];
    const bool has_sprite = actor.kind == kinds::debris && get(actor, &DebrisSettings::become_sprite);
    if (std::ranges::find(wanted, has_sprite ? kinds::sprite : std::string_view(actor.kind)) != wanted.end()) {
      return Address{index};
    }
  }
  return std::nullopt;
}

/// Changes the actor's kind. It keeps its effects, and the values that both kinds have.
void change_kind(Node& actor, std::string_view kind) {
  Node changed = authoring::make_node(scene_grammar(), kind, actor.name);
  for (auto& [name, value] : changed.values) {
    value = actor.find(name) != nullptr ? *actor.find(name) : value;
  }
  std::ranges::copy_if(actor.children, std::back_inserter(changed.children), document::is_effect);
  changed.unknown = actor.unknown;
  actor = std::move(changed);
}

struct Extent {
  float size = 1; ///< The length of the longest side.
  vec3 center{0};
};

Extent extent_of(const importer::Model& model) {
  return {longest(to_glm(model.high) - to_glm(model.low)), (to_glm(model.high) + to_glm(model.low)) / 2.0F};
}

Extent extent_of(const Node& actor, importer::Library& library, const Task& task) {
  if (actor.kind != kinds::model) {
    return {actor.kind == kinds::sheet ? get(actor, &SheetSettings::size) : get(actor, &SpriteSettings::size)};
  }
  try {
    return extent_of(*library.model(document::asset_file(get(actor, &document::ModelFile::model)),
                                    settings_of<ImportSettings>(actor), task));
  } catch (const Error&) {
    return {0};
  }
}

/// A model outside these sizes, in metres, was probably saved in another unit.
bool is_plausible(float size) { return size >= 0.02F && size <= 20; }

std::string three_digits(double number) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  const int decimals = number == 0 ? 0 : 2 - static_cast<int>(std::floor(std::log10(std::abs(number))));
  text << std::fixed << std::setprecision(std::clamp(decimals, 0, 9)) << number;
  std::string digits = text.str();
  if (digits.find('.') != std::string::npos) {
    digits.erase(digits.find_last_not_of('0') + 1);
    digits.resize(digits.size() - (digits.back() == '.' ? 1 : 0));
  }
  return digits;
}

/// Returns a phrase for each speed and acceleration that it changes.
std::set<std::string> scale_scene(Scene& scene, float lengths, float accelerations) {
  // A thrown thing's range is its speed squared over gravity, so this keeps each path's shape.
  const float speeds = std::sqrt(lengths * accelerations);
  std::set<std::string> changes;
  const auto scaled = [&](double length, const Parameter& parameter) {
    const Unit unit = parameter.presentation->unit;
    const float factor =
        unit == Unit::MetresPerSecond ? speeds : (unit == Unit::MetresPerSecondSquared ? accelerations : lengths);
    return static_cast<float>(std::clamp(length * factor, parameter.low * 1.001, parameter.high));
  };
  const auto scaled_vector = [&](vec3 v, const Parameter& parameter) {
    return vec3(scaled(v.x, parameter), scaled(v.y, parameter), scaled(v.z, parameter));
  };
  const auto scale_track = [&](KeyTrack& track, const Parameter* field) {
    for (TrackKey& key : field != nullptr && scales_with_length(field->presentation->unit) ? std::span(track.keys)
                                                                                           : std::span<TrackKey>()) {
      key.value = track.type == Type::Vec3 ? glm::vec4(scaled_vector(key.value, *field), 0)
                                           : glm::vec4(scaled(key.value.x, *field), 0, 0, 0);
    }
  };
  document::each_value(scene_grammar(), scene, [&](Node& holder, const Parameter& parameter, Value& value) {
    const Unit unit = parameter.presentation->unit;
    if (auto* keys = std::get_if<Keys>(&value); keys != nullptr && holder.kind != kinds::anchor) {
      for (Key& key : *keys) {
        key.value = scaled_vector(key.value, parameter);
      }
    } else if (auto* tracks = std::get_if<KeyTracks>(&value)) {
      for (KeyTrack& track : *tracks) {
        scale_track(track, document::kind_of(holder).find(track.field));
      }
    } else if (auto* place = std::get_if<vec3>(&value); place != nullptr && scales_with_length(unit)) {
      *place = scaled_vector(*place, parameter);
    } else if (auto* number = std::get_if<double>(&value); number != nullptr && scales_with_length(unit)) {
      const double before = *number;
      *number = std::clamp(authoring::widened(scaled(before, parameter)), parameter.low, parameter.high);
      if (unit != Unit::Metres && three_digits(before) != three_digits(*number)) {
        changes.insert(joined({parameter.presentation->label, " went from ", three_digits(before), " to ",
                               three_digits(*number), " ", symbol_of(unit), "."}));
      }
    }
  });
  return changes;
}

/// What makes the scene's gravity real again, after a model of an implausible size.
float factor_to_real_gravity(const Scene& scene) {
  for (const Node& actor : scene.children) {
    if (const Node* explode = actor.child(kinds::glass_explode);
        explode != nullptr && get(*explode, &ExplodeSettings::gravity) > 0) {
      return ExplodeSettings().gravity / get(*explode, &ExplodeSettings::gravity);
    }
  }
  return 1;
}

void shift_camera(Node& stage, vec3 shift) {
  const auto shifted = [shift](vec3 place) { return glm::clamp(place + shift, -1e6F, 1e6F); };
  for (const auto member : {&StageSettings::camera_position, &StageSettings::look_at}) {
    set(stage, member, shifted(get(stage, member)));
  }
  for (const auto member : {&StageSettings::camera_position_keys, &StageSettings::look_at_keys}) {
    Keys keys = get(stage, member);
    for (Key& key : keys) {
      key.value = shifted(key.value);
    }
    set(stage, member, keys);
  }
}

/// Rounds to two digits, so that the scaled values stay easy to read.
float rounded_factor(float factor) {
  const float unit = std::pow(10.0F, std::floor(std::log10(factor)) - 1);
  return std::round(factor / unit) * unit;
}

/// The clip with the shortest name that holds `wanted`, such as "Walking_A" for "walk". It is empty when none does.
std::string clip_like(std::string_view wanted, const importer::Model& model) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  std::string best;
  for (const importer::Clip& clip : model.clips) {
    if (!std::ranges::search(clip.name, wanted, {}, lower, lower).empty() &&
        (best.empty() || clip.name.size() < best.size())) {
      best = clip.name;
    }
  }
  return best;
}

/// Makes each of the picture's pixels one of the stage's. The sprite's foot stays, with its corner on the grid.
void show_pixel_for_pixel(Node& sprite, Node& stage, const importer::Image& picture) {
  const int rows = picture.height;
  // A picture that would fill over half of the stage's height gets a stage with finer pixels.
  if (2 * rows > get(stage, &StageSettings::pixel_rows)) {
    set(stage, &StageSettings::pixel_rows, std::min<int>(3 * rows, parameter_of(&StageSettings::pixel_rows).high));
  }
  const float pixel = settings_of<StageSettings>(stage).flat_pixel();
  const vec3 half = vec3(picture.width, rows, 0) * pixel / 2.0F;
  const vec3 corner = get(sprite, &PlaceSettings::position) - vec3(half.x, get(sprite, &SpriteSettings::size) / 2, 0);
  set(sprite, &PlaceSettings::position, glm::round(corner / pixel) * pixel + half);
  set(sprite, &SpriteSettings::size, 2 * half.y);
  set(sprite, &SpriteSettings::crisp, true);
}

} // namespace

std::optional<Address> model_subject(const Scene& scene) { return subject(scene, {kinds::model}); }
std::optional<Address> image_subject(const Scene& scene) {
  return subject(scene, {kinds::screen, kinds::sheet, kinds::sprite});
}

void list_materials(Node& actor, const importer::Model& model) {
  const std::vector<Node> before = actor.children;
  std::erase_if(actor.children, std::not_fn(document::is_effect));
  const auto add = [&](std::string_view kind, const std::string& name) {
    const auto kept =
        std::ranges::find_if(before, [&](const Node& node) { return node.kind == kind && node.name == name; });
    actor.children.push_back(kept != before.end() ? *kept : authoring::make_node(scene_grammar(), kind, name));
  };
  for (std::size_t i = 0; i < std::min(model.surfaces.size(), limits::list_length); ++i) {
    add(kinds::material, model.surfaces[i].name);
  }
  for (std::size_t i = 0; i < std::min(model.parts.size(), limits::list_length) && model.parts.size() > 1; ++i) {
    add(kinds::part, model.parts[i]);
  }
}

MotionChange use_model(Scene& scene, const std::filesystem::path& file, importer::Library& library, const Task& task,
                       Scaling scaling) {
  const auto address = model_subject(scene);
  if (!address) {
    throw Error("This scene's effects work on a picture, so it has no place for a model.");
  }
  Node actor = *document::find(scene, *address);
  const Extent old = extent_of(actor, library, task);
  const auto pivot = actor.kind == kinds::model ? get(actor, &ImportSettings::pivot) : document::Pivot::Center;
  change_kind(actor, kinds::model);
  set(actor, &document::ModelFile::model, document::asset_value(file));
  authoring::store(ImportSettings{.pivot = pivot}, actor);
  const auto model = library.model(file, settings_of<ImportSettings>(actor), task);
  set(actor, &ModelSettings::clip, clip_like(get(actor, &ModelSettings::clip), *model));
  set(actor, &ModelSettings::clip_offset, 0);
  list_materials(actor, *model);
  const Extent extent = extent_of(*model);
  const float scale = get(actor, &PlaceSettings::scale);
  *document::find(scene, *address) = std::move(actor);

  // When the old model cannot be read, this one takes its place as it is.
  if (old.size <= 0 || extent.size <= 0) {
    return {};
  }
  const float factor = rounded_factor(extent.size / old.size);
  if (scaling == Scaling::ResizeModel) {
    const float import_scale = std::clamp(rounded_factor(old.size / extent.size), 1e-6F, 1e6F);
    set(*document::find(scene, *address), &ImportSettings::import_scale, import_scale);
    shift_camera(scene.children.back(), (extent.center * import_scale - old.center) * scale);
    return {};
  }
  const bool keeps_gravity = scaling == Scaling::RealGravity || is_plausible(extent.size * scale);
  const float to_real = is_plausible(old.size * scale) ? 1 : factor_to_real_gravity(scene);
  const auto changes = scale_scene(scene, factor, keeps_gravity ? to_real : factor);
  shift_camera(scene.children.back(), (extent.center - old.center * factor) * scale);
  if (changes.empty()) {
    return {};
  }
  std::string message = joined({file.filename().string(), " is ", three_digits(extent.size * scale), " m across",
                                keeps_gravity ? ", and the scene was scaled to suit it."
                                              : ", so its unit may be wrong. The scene was scaled to move as before."});
  for (const std::string& change : changes) {
    message += " " + change;
  }
  return {message, !keeps_gravity};
}

void use_image(Scene& scene, const std::filesystem::path& file, importer::Library& library) {
  const auto address = image_subject(scene);
  if (!address) {
    throw Error("This scene's effects work on a model, so it has no place for a picture.");
  }
  const auto picture = library.image(file);
  Node& actor = *document::find(scene, *address);
  if (actor.kind == kinds::model) {
    const float model_size = extent_of(actor, library, {}).size;
    const bool as_sprite = can_become(actor, kinds::sprite);
    change_kind(actor, as_sprite ? kinds::sprite : kinds::sheet);
    const float size = model_size > 0 ? std::min(model_size, 1e6F) : 1;
    if (as_sprite) {
      set(actor, &SpriteSettings::size, size);
    } else {
      set(actor, &SheetSettings::size, size);
    }
  }
  const std::string image = document::asset_value(file);
  if (actor.kind == kinds::screen) {
    set(actor, &ScreenSettings::image, image);
    set(actor, &document::ScreenStandIn::capture, document::Capture::Image);
  } else if (actor.kind == kinds::sheet) {
    set(actor, &SheetSettings::image, image);
  } else {
    set(actor, &SpriteSettings::image, image);
    set(actor, &SpriteSettings::frame_columns, 1);
    set(actor, &SpriteSettings::frame_rows, 1);
    if (actor.kind == kinds::sprite && settings_of<StageSettings>(document::stage_of(scene)).is_flat()) {
      show_pixel_for_pixel(actor, scene.children.back(), *picture);
    }
  }
}

} // namespace kakera::stage
