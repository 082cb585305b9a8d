#pragma once

#include "render/device.hpp"
#include "stage/shot.hpp"

#include <map>

namespace kakera::render {

/// The commands that draw a shot. `captures` replace texture slots. The draws of the actor `without` are left out.
Commands compose(const stage::Shot& shot, const std::map<int, Picture>& captures, std::optional<std::uint32_t> without);

} // namespace kakera::render
