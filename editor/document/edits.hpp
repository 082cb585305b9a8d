#pragma once

#include "document/scene.hpp"

// Each function throws Error, in the designer's words, and then leaves the scene as it was.
namespace kakera::document {

/// The kinds that can be added under a node now.
std::vector<const Kind*> addable_kinds(const Scene& scene, const Address& parent);

/// Adds a node at the end of its list, under a name that is free. Points and anchors that it names and the scene
/// lacks are added too, so that it plays at once.
Address add(Scene& scene, const Address& parent, Node node);
/// The same for a new node of a kind, set up to show something.
Address add_new(Scene& scene, const Address& parent, std::string_view kind);

Address duplicate(Scene& scene, const Address& address);
/// What names the node is left as it is, and is reported by the next bake.
void remove(Scene& scene, const Address& address);
/// Cues, parents, points and anchors that name the node follow it.
void rename(Scene& scene, const Address& address, const std::string& name);
/// Moves a node `steps` places later in its list, or earlier, as far as the list goes.
Address reorder(Scene& scene, const Address& address, int steps);

/// Checks the value as a file's would be checked.
void set_value(Scene& scene, const Address& address, std::string_view parameter, const Value& value);

/// As --set does. `name` is a parameter of the main effect or of its actor, "actor.name", "actor.effect.name" or
/// "stage.name". `text` is JSON, with quotes and outer brackets optional.
void set_by_name(Scene& scene, std::string_view name, std::string_view text);

/// What a parameter that names a point, an anchor, an actor or a cue could name.
std::vector<std::string> candidates(const Scene& scene, const Address& address, Role role);

/// The effect that the scene is about: the one that its "main" names, or else its first.
std::optional<Address> main_effect(const Scene& scene);

} // namespace kakera::document
