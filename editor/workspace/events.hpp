#pragma once

#include "workspace/workspace.hpp"

namespace kakera::workspace {

/// The events that a field of that actor can name, as of the last bake. The role is Event or OwnEvent.
std::vector<std::string> events_for(Workspace& workspace, std::size_t actor, Role role);

} // namespace kakera::workspace
