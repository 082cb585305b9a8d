#include "format/migrations.hpp"

#include "schema/json.hpp"

#include <array>

namespace kakera {
namespace {

/// It is empty when the object has no such list.
std::span<Json> list_in(Json& object, const char* key) {
  const auto list = object.find(key);
  return list != object.end() && list->is_array() ? std::span(list->get_ref<Json::array_t&>()) : std::span<Json>();
}

bool is_of_kind(const Json& node, std::string_view kind) {
  const auto named = node.find("kind");
  return named != node.end() && named->is_string() && named->get_ref<const std::string&>() == kind;
}

void from_version_1(Json& file) {
  keep_rim_glass(file);
  keep_one_breaking_copy(file);
  keep_smooth_size(file);
}

} // namespace

void add_to_effects(Json& file, std::string_view kind, const char* field, std::string_view value) {
  std::string error;
  const Json parsed = parse_json(value, error).value_or(Json());
  for (Json& actor : list_in(file, "actors")) {
    for (Json& effect : list_in(actor, "effects")) {
      if (is_of_kind(effect, kind)) {
        effect.emplace(field, parsed);
      }
    }
  }
}

void keep_rim_glass(Json& file) { add_to_effects(file, "glass_explode", "glass", R"("rim")"); }

void keep_smooth_size(Json& file) { add_to_effects(file, "quantize", "size_step", "0"); }

void keep_one_breaking_copy(Json& file) {
  for (Json& actor : list_in(file, "actors")) {
    for (const Json& effect : list_in(actor, "effects")) {
      const auto copies = actor.find("copies");
      const auto enabled = effect.find("enabled");
      const bool muted = enabled != effect.end() && enabled->is_boolean() && !enabled->get<bool>();
      if (is_of_kind(effect, "glass_explode") && !muted && copies != actor.end() && copies->is_number()) {
        *copies = 1;
      }
    }
  }
}

std::span<const Migration> preset_migrations() {
  static constexpr std::array<Migration, 1> steps{from_version_1};
  return steps;
}

} // namespace kakera
