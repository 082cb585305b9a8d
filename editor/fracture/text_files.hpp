#pragma once

#include <kakera/shards.hpp>

#include <string_view>

namespace kakera::fracture {

/// One "x y z" a line. Blank lines and # comments are passed over. Throws Error, naming `file` and the line.
std::vector<std::array<double, 3>> parse_seeds(std::string_view text, const std::string& file);

/// One object a shard, in place, to nine digits.
std::string obj_text(const Shards& shards);

} // namespace kakera::fracture
