#include "workspace/sounds.hpp"

#include "document/edits.hpp"
#include "platform/error.hpp"
#include "workspace/key_clock.hpp"

namespace kakera::workspace {
namespace {

using document::Address;
using document::Scene;

Address actor_for(const Scene& scene, const Address& address) {
  const std::size_t index = !address.empty() && document::is_actor(scene.children[address[0]])
                                ? address[0]
                                : document::main_effect(scene).value_or(Address{0})[0];
  if (!document::is_actor(scene.children[index])) {
    throw Error("A sound belongs to an actor. Add a model, a sprite or a screen first.");
  }
  return {index};
}

/// Adds a node that is named after its file, where a node can have that name.
Address add_recording(Scene& scene, const Address& parent, std::string_view kind, const std::filesystem::path& file) {
  Node node = authoring::make_node(document::scene_grammar(), kind, file.stem().string());
  set(node, &TakeSettings::file, document::asset_value(file));
  return document::add(scene, parent, std::move(node));
}

} // namespace

void add_sounds(Workspace& workspace, const SoundPlace& place, const std::vector<std::filesystem::path>& files) {
  workspace.edit_and_select(Workspace::tr("Add Sound"), [&](Scene& scene) {
    for (const std::filesystem::path& file : files) {
      workspace.library().sound(file);
    }
    std::span takes(files);
    Address sound = place.address;
    if (document::find(scene, sound)->kind != kinds::sound) {
      const Address actor = actor_for(scene, place.address);
      sound = add_recording(scene, actor, kinds::sound, takes.front());
      takes = takes.subspan(1);
      const double start = place.event.empty() ? KeyClock(workspace, actor).key_time(place.time) : 0;
      document::set_value(scene, sound, &SoundSettings::event, place.event);
      document::set_value(scene, sound, &Timing::start, std::clamp(std::round(start * 1e4) / 1e4, 0.0, 3600.0));
    }
    for (const std::filesystem::path& file : takes) {
      add_recording(scene, sound, kinds::take, file);
    }
    return sound;
  });
}

} // namespace kakera::workspace
