#pragma once

namespace kakera {

/// Writes the schemas and the manual's tables of parameters, under `docs`. With `only_check` it writes nothing.
/// Throws Error when a kind has no table on any page, or when it checks a file that is out of date.
void write_reference(bool only_check);

} // namespace kakera
