#pragma once

#include "core/node.hpp"

namespace kakera {

/// A preset's root holds actors, anchors, and a "baked" node named after each actor that needs one.
const Grammar& preset_grammar();

} // namespace kakera
