#include "api/c/calls.hpp"
#include "foundation/messages.hpp"

#include <algorithm>

using namespace kakera;
using namespace kakera::c;

namespace {

void list_parameters(const kakera_preset& preset) {
  const std::lock_guard lock(preset.mutex);
  const auto parameters = preset.preset.parameters();
  if (preset.parameter_names.size() == parameters.size()) {
    return;
  }
  std::vector<std::string> names;
  std::vector<std::string> lists;
  for (const OverridableParameter& parameter : parameters) {
    names.push_back(parameter.name);
    // The names of choices are our own, and need no escaping.
    std::string list;
    for (const std::string& choice : parameter.choices) {
      list += joined({list.empty() ? "\"" : ", \"", choice, "\""});
    }
    lists.push_back(joined({"[", list, "]"}));
  }
  preset.parameter_names = std::move(names);
  preset.parameter_choices = std::move(lists);
}

Faults find_list(const kakera_preset* preset, std::int32_t list, std::span<const std::string>& names) {
  Faults faults;
  if (faults.given(preset, "preset").below(list, KAKERA_SOUND_FILES + 1, "list") != KAKERA_OK) {
    return faults;
  }
  if (list == KAKERA_PARAMETERS) {
    return Faults(guarded([&]() -> kakera_result {
      list_parameters(*preset);
      names = preset->parameter_names;
      return KAKERA_OK;
    }));
  }
  const Preset& own = preset->preset;
  names = std::array<std::span<const std::string>, KAKERA_SOUND_FILES + 1>{{own.actors(),
                                                                            own.anchors(),
                                                                            own.points(),
                                                                            preset->textures,
                                                                            preset->warnings,
                                                                            own.events(),
                                                                            {},
                                                                            own.models(),
                                                                            preset->sounds,
                                                                            preset->sound_files}}[list];
  return faults;
}

} // namespace

kakera_result kakera_preset_load(const void* bytes, size_t size, kakera_preset** preset) {
  if (const kakera_result fault = Faults().given(preset, "place for the preset")) {
    return fault;
  }
  *preset = nullptr;
  if (const kakera_result fault = size > 0 ? Faults().given(bytes, "pointer to the bytes") : Faults()) {
    return fault;
  }
  return guarded([&]() -> kakera_result {
    const Loaded loaded = load({static_cast<const char*>(bytes), size});
    std::string errors;
    std::vector<std::string> warnings;
    for (const Diagnostic& each : loaded.diagnostics) {
      const std::string line = joined({each.pointer, each.pointer.empty() ? "" : ": ", each.message});
      if (each.severity == Severity::Error) {
        errors += (errors.empty() ? "" : "\n") + line;
      } else {
        warnings.push_back(line);
      }
    }
    if (!loaded.preset) {
      return fail(KAKERA_ERROR_PRESET, errors);
    }
    std::vector<std::string> textures;
    for (const TextureSlot& slot : loaded.preset->textures()) {
      textures.push_back(slot.name);
    }
    std::vector<std::string> sounds;
    std::vector<std::string> sound_files;
    for (const SoundSlot& slot : loaded.preset->sounds()) {
      sounds.push_back(slot.name);
      sound_files.push_back(slot.path);
    }
    *preset = new kakera_preset{*loaded.preset, std::move(textures), std::move(warnings), std::move(sounds),
                                std::move(sound_files)};
    return KAKERA_OK;
  });
}

void kakera_preset_free(kakera_preset* preset) { delete preset; }

kakera_result kakera_preset_count(const kakera_preset* preset, int32_t list, uint32_t* count) {
  std::span<const std::string> names;
  if (const kakera_result fault = find_list(preset, list, names).given(count, "place for the count")) {
    return fault;
  }
  *count = names.size();
  return KAKERA_OK;
}

kakera_result kakera_preset_name(const kakera_preset* preset, int32_t list, uint32_t index, const char** name) {
  std::span<const std::string> names;
  Faults faults = find_list(preset, list, names);
  if (faults.given(name, "place for the name").below(index, names.size(), "name") == KAKERA_OK) {
    *name = names[index].c_str();
  }
  return faults;
}

kakera_result kakera_preset_find(const kakera_preset* preset, int32_t list, const char* name, uint32_t* index) {
  std::span<const std::string> names;
  if (const kakera_result fault =
          find_list(preset, list, names).given(name, "name").given(index, "place for the index")) {
    return fault;
  }
  if (const auto found = std::find(names.begin(), names.end(), name); found != names.end()) {
    *index = found - names.begin();
    return KAKERA_OK;
  }
  return guarded([&] {
    const std::vector<std::string_view> known(names.begin(), names.end());
    return fail(KAKERA_ERROR_ARGUMENT, joined({"The preset has no ", in_quotes(name), ".", alternatives(name, known)}));
  });
}

kakera_result kakera_preset_texture(const kakera_preset* preset, uint32_t index, kakera_texture* texture) {
  std::span<const std::string> names;
  Faults faults = find_list(preset, KAKERA_TEXTURES, names);
  if (faults.sized(texture, "texture").below(index, names.size(), "texture") == KAKERA_OK) {
    const TextureSlot& slot = preset->preset.textures()[index];
    write_tagged({0, slot.capture, slot.path.c_str()}, texture);
  }
  return faults;
}

kakera_result kakera_preset_parameter(const kakera_preset* preset, uint32_t index, kakera_parameter* parameter) {
  std::span<const std::string> names;
  Faults faults = find_list(preset, KAKERA_PARAMETERS, names);
  if (faults.sized(parameter, "parameter").below(index, names.size(), "parameter") == KAKERA_OK) {
    const OverridableParameter& own = preset->preset.parameters()[index];
    write_tagged({0, static_cast<std::int32_t>(own.type), own.low, own.high, own.value.c_str(),
                  preset->parameter_choices[index].c_str()},
                 parameter);
  }
  return faults;
}
