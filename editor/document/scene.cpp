#include "document/scene.hpp"

#include "authoring/grammar.hpp"
#include "document/migrations.hpp"
#include "document/settings.hpp"
#include "platform/locations.hpp"

#include <algorithm>

namespace kakera::document {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view sample_prefix = "sample:";

Grammar make_grammar(bool with_runtime_tables) {
  Grammar grammar = preset_grammar();
  grammar.format = "kakera-scene";
  grammar.migrations = scene_migrations();
  std::erase_if(grammar.kinds, [](const Kind& kind) {
    return kind.name == kinds::baked || kind.name == kinds::surface || kind.name == kinds::pattern;
  });
  const auto kind = [&](std::string_view name) -> Kind& {
    return *std::ranges::find(grammar.kinds, name, &Kind::name);
  };
  for (Kind& each : grammar.kinds) {
    each.tables.resize(with_runtime_tables ? each.tables.size() : 0);
  }
  const auto add_table = [&](std::string_view name, std::size_t place, Table table) {
    auto& tables = kind(name).tables;
    tables.insert(tables.begin() + static_cast<std::ptrdiff_t>(std::min(place, tables.size())), table);
  };
  add_table(kinds::model, 0, editor_table<ModelFile>());
  add_table(kinds::model, 1, editor_table<ImportSettings>());
  add_table(kinds::screen, 1, editor_table<ScreenStandIn>());
  add_table(kinds::glass_explode, 0, editor_table<CutSettings>());
  add_table(kinds::glass_explode, 2, editor_table<PhysicsSettings>());
  add_table(kinds::glass_explode, 1, editor_table<BreakAgainSettings>());
  add_table(kinds::glass_explode, 1, editor_table<DirectionSettings>());
  add_table(kinds::sprite_shatter, 0, editor_table<SpriteCutSettings>());
  add_table(kinds::glass_explode, 0, editor_table<SubstanceSettings>());
  add_table(kinds::screen_shatter, 0, editor_table<CrackSettings>());
  add_table(kinds::anchor, 1, editor_table<AnchorStandIn>());

  grammar.kinds[0].name = kinds::scene;
  grammar.kinds[0].children.back() = kinds::stage;
  kind(kinds::model).children.insert(kind(kinds::model).children.end(), {kinds::material, kinds::part});
  grammar.kinds.insert(
      grammar.kinds.end(),
      {{kinds::material,
        "Material",
        "How one of the model's materials is drawn.",
        {"materials"},
        {editor_table<MaterialSettings>()}},
       {kinds::part,
        "Part",
        "One of the model's parts, to hide or to leave unbroken.",
        {"parts"},
        {editor_table<PartSettings>()}},
       {kinds::stage,
        "Stage",
        "Stands in for the game: its camera, floor and time.",
        {"stage", false, true},
        {editor_table<StageSettings>()},
        {kinds::point, kinds::prop},
        "",
        true},
       {kinds::point, "Point", "A named place in the game's world.", {"points"}, {editor_table<PointSettings>()}},
       {kinds::prop, "Prop", "A box or a model that stands on the stage.", {"props"}, {editor_table<PropSettings>()}}});
  return grammar;
}

} // namespace

const Grammar& scene_grammar() {
  static const Grammar grammar = make_grammar(true);
  return grammar;
}

const Grammar& preview_grammar() {
  static const Grammar grammar = make_grammar(false);
  return grammar;
}

Scene empty_scene() {
  Scene scene = authoring::make_node(scene_grammar(), kinds::scene);
  scene.children.push_back(authoring::make_node(scene_grammar(), kinds::stage));
  return scene;
}

const Node* find(const Scene& scene, const Address& address) {
  const Node* node = &scene;
  for (const std::size_t index : address) {
    if (index >= node->children.size()) {
      return nullptr;
    }
    node = &node->children[index];
  }
  return node;
}

Node* find(Scene& scene, const Address& address) { return const_cast<Node*>(find(std::as_const(scene), address)); }

std::optional<Address> find_named(const Scene& scene, std::string_view name) {
  Address address;
  for (const std::string_view part : split(name, '.')) {
    const auto& children = find(scene, address)->children;
    const auto found =
        std::ranges::find_if(children, [&](const Node& n) { return n.name == part && kind_of(n).list.tagged; });
    if (found == children.end()) {
      return std::nullopt;
    }
    address.push_back(found - children.begin());
  }
  return address.empty() ? std::nullopt : std::optional(address);
}

Address stage_address(const Scene& scene) { return {scene.children.size() - 1}; }

Field locate(const Scene& scene, std::string_view pointer) {
  Field field;
  const Node* node = &scene;
  for (std::size_t index = 0; index < node->children.size(); ++index) {
    const std::string step = scene_grammar().pointer(*node, node->children[index]);
    if (pointer == step || pointer.starts_with(step + "/")) {
      Field below = locate(node->children[index], pointer.substr(step.size()));
      below.address.insert(below.address.begin(), index);
      return below;
    }
  }
  if (!pointer.empty() && kind_of(*node).find(pointer.substr(1)) != nullptr) {
    field.parameter = pointer.substr(1);
  }
  return field;
}

std::string pointer_to(const Scene& scene, const Address& address) {
  std::string pointer;
  const Node* node = &scene;
  for (const std::size_t index : address) {
    pointer += scene_grammar().pointer(*node, node->children[index]);
    node = &node->children[index];
  }
  return pointer;
}

bool is_preview_only(const Node& node, const Parameter& parameter) {
  const void* table = kind_of(node).table_of(parameter).defaults;
  return node.kind == kinds::stage || node.kind == kinds::point || node.kind == kinds::prop ||
         table == editor_table<AnchorStandIn>().defaults || table == editor_table<ScreenStandIn>().defaults;
}

Node restricted(const Node& node, const Grammar& grammar) {
  const Kind& kind = node.kind == kinds::scene ? grammar.kinds[0] : grammar[node.kind];
  Node kept{std::string(kind.name), node.name, node.values};
  std::erase_if(kept.values, [&](const auto& value) { return kind.find(value.first) == nullptr; });
  for (const Node& child : node.children) {
    if (std::ranges::find(kind.children, child.kind) != kind.children.end()) {
      kept.children.push_back(restricted(child, grammar));
    }
  }
  return kept;
}

std::string asset_value(const fs::path& file) {
  const fs::path whole = fs::absolute(file).lexically_normal();
  std::error_code ignored;
  return fs::equivalent(whole.parent_path(), samples_folder(), ignored)
             ? std::string(sample_prefix) + whole.filename().string()
             : whole.string();
}

fs::path asset_file(const std::string& value) {
  return value.starts_with(sample_prefix) ? samples_folder() / value.substr(sample_prefix.size()) : fs::path(value);
}

} // namespace kakera::document
