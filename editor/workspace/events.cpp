#include "workspace/events.hpp"

namespace kakera::workspace {

std::vector<std::string> events_for(Workspace& workspace, std::size_t actor, Role role) {
  const stage::Player* player = workspace.player();
  std::vector<std::string> names;
  for (std::uint32_t index = 0; player != nullptr && index < player->playable().models.size(); ++index) {
    const Node& sender = player->playable().scene.children[index];
    const bool is_own = sender.name == workspace.scene().children[actor].name;
    // A reaction cannot start another.
    if (role == Role::OwnEvent ? !is_own : is_own || !get(sender, &ReactionSettings::on).empty()) {
      continue;
    }
    for (const std::string& name : authoring::event_names(player->instance(), index)) {
      const auto is_that_sound = [&](const Node& effect) { return effect.kind == kinds::sound && effect.name == name; };
      if (std::ranges::none_of(sender.children, is_that_sound)) {
        names.push_back(is_own ? name : sender.name + "." + name);
      }
    }
  }
  return names;
}

} // namespace kakera::workspace
