#include "authoring/nodes.hpp"
#include "authoring/writer.hpp"
#include "foundation/limits.hpp"

#include <nlohmann/json.hpp>

namespace kakera::authoring {
namespace {

using Schema = nlohmann::json;

Schema array_of(const Schema& item, std::size_t least, std::size_t most) {
  return {{"type", "array"}, {"items", item}, {"minItems", least}, {"maxItems", most}};
}

Schema either(const Schema& a, const Schema& b) { return {{"anyOf", Schema::array({a, b})}}; }

Schema shape_of(const Parameter& parameter) {
  const Schema any_number{{"type", "number"}};
  Schema number{{"type", "number"}, {"minimum", parameter.low}, {"maximum", parameter.high}};
  Schema color{{"type", "string"}, {"pattern", "^#([0-9a-fA-F]{2}){3,4}$"}};
  switch (parameter.type) {
  case Type::Bool:
    return {{"type", "boolean"}};
  case Type::Whole:
    number["type"] = "integer";
    return number;
  case Type::Number:
    return number;
  case Type::Choice:
    return {{"enum", split(parameter.choices, '|')}};
  case Type::Text:
    return {{"type", "string"}};
  case Type::Vec2:
    return array_of(number, 2, 2);
  case Type::Vec3:
    return array_of(number, 3, 3);
  case Type::Color:
    return color;
  case Type::Range:
    return either(number, array_of(number, 2, 2));
  case Type::Curve:
    return either(number, array_of(array_of(any_number, 2, 4), 1, limits::keys));
  case Type::Gradient:
    return either(color, array_of(array_of(either(any_number, color), 2, 2), 1, limits::keys));
  case Type::Points:
    return array_of(array_of(number, 2, 2), 0, limits::keys);
  case Type::Keys:
  case Type::Spots:
    return array_of(array_of(any_number, 2, 4), 0, limits::keys);
  case Type::KeyTracks:
    return array_of({{"type", "object"},
                     {"required", Schema::array({"field", "keys"})},
                     {"additionalProperties", false},
                     {"properties",
                      {{"field", {{"type", "string"}}},
                       {"after", {{"type", "string"}}},
                       {"keys", array_of(array_of(true, 2, 3), 1, limits::keys)}}}},
                    0, limits::list_length);
  case Type::Bytes:
    break;
  }
  return {{"type", "string"}, {"contentEncoding", "base64"}};
}

Schema schema_of(const Grammar& grammar, const Kind& kind) {
  Schema schema{{"type", "object"}, {"description", kind.help}, {"additionalProperties", false}};
  Schema& fields = schema["properties"];
  if (kind.list.tagged) {
    fields["kind"] = {{"const", kind.name}};
    schema["required"] = Schema::array({"kind"});
  }
  if (!kind.list.single && !kind.list.key.empty()) {
    fields["name"] = {{"type", "string"}};
  }
  for (const Table& table : kind.tables) {
    for (const Parameter& parameter : table.parameters) {
      Schema& field = fields[parameter.name] = shape_of(parameter);
      const Presentation& shown = *parameter.presentation;
      field["description"] = shown.label +
                             (shown.unit != Unit::None ? std::string(", in ") + symbol_of(shown.unit) : "") + ". " +
                             shown.help;
      field["default"] = Schema::parse(value_text(default_of(table, parameter)));
    }
  }
  for (const std::string_view child : kind.children) {
    const List& list = grammar[child].list;
    const Schema reference{{"$ref", "#/$defs/" + std::string(child)}};
    Schema& field = fields[std::string(list.key)];
    if (list.single) {
      field = reference;
    } else {
      field["type"] = "array";
      field["maxItems"] = limits::list_length;
      field["items"]["oneOf"].push_back(reference);
    }
  }
  return schema;
}

} // namespace

std::string schema_text(const Grammar& grammar) {
  Schema schema = schema_of(grammar, grammar.kinds[0]);
  schema["$schema"] = "https://json-schema.org/draft/2020-12/schema";
  schema["title"] = grammar.format;
  schema["required"] = Schema::array({"format", "version"});
  Schema& fields = schema["properties"];
  fields["$schema"] = {{"type", "string"}};
  fields["format"] = {{"const", grammar.format}};
  fields["version"] = {{"type", "integer"}, {"minimum", 1}, {"maximum", grammar.version()}};
  if (grammar.kinds[0].name == "preset") {
    fields["preview"] = {{"type", "object"}, {"description", "The editor's stage. The runtime ignores it."}};
  }
  for (const Kind& kind : std::span(grammar.kinds).subspan(1)) {
    schema["$defs"][std::string(kind.name)] = schema_of(grammar, kind);
  }
  return schema.dump(1) + "\n";
}

} // namespace kakera::authoring
