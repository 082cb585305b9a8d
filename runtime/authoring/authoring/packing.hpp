#pragma once

#include "format/baked.hpp"
#include "format/picture_settings.hpp"

#include <cstring>

namespace kakera::authoring {

template <class T>
Bytes bytes_of(const std::vector<T>& records) {
  auto bytes = std::make_shared<std::vector<std::uint8_t>>(records.size() * sizeof(T));
  if (!records.empty()) {
    std::memcpy(bytes->data(), records.data(), bytes->size());
  }
  return bytes;
}

/// Fills in the buffers that hold shards. Returns what is wrong with them, or null.
[[nodiscard]] const char* pack(const Shards& shards, BakedSettings& baked);

} // namespace kakera::authoring
