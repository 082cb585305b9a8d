#pragma once

#include "document/scene.hpp"

// Fields that several kinds of node declare, each in a struct of its own. A function that returns a parameter returns
// the one of that node's kind, or null when the kind has none.
namespace kakera::document {

/// Actors and effects have one.
const Parameter* enabled_parameter(const Node& node);
/// True for a node that cannot be disabled.
bool is_enabled(const Node& node);
/// Does nothing to a node that cannot be disabled.
void set_enabled(Node& node, bool enabled);
/// The actor's effect of that kind, or null when there is none or either of the two is disabled.
const Node* enabled_effect(const Node& actor, std::string_view kind);

/// The effect that breaks a model or a sprite into shards, whether it is enabled or not, or null.
const Node* shard_effect(const Node& actor);

/// Sprites, sheets, screens and debris have one.
const Parameter* image_parameter(const Node& actor);
/// The value of that parameter. It is empty for a model.
const std::string& image_of(const Node& actor);

/// Actors that stand in the world, points and props have these.
const Parameter* position_parameter(const Node& node);
const Parameter* rotation_parameter(const Node& node);
/// An actor's scale is a number, and a prop's size is a vector.
const Parameter* scale_parameter(const Node& node);

/// Most effects have one, in seconds.
const Parameter* duration_parameter(const Node& effect);
/// The value of that parameter, or 0.
double duration_of(const Node& effect);

/// On the stage, the parameter whose keys animate `parameter`.
const Parameter* keys_parameter(const Node& node, const Parameter& parameter);

} // namespace kakera::document
