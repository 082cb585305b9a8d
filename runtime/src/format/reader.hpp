#pragma once

#include "core/node.hpp"

#include <nlohmann/json_fwd.hpp>

namespace kakera {

/// Turns JSON into nodes. Values that are left out stay out, and those at fault are left out.
struct Reader {
  const Grammar& grammar;
  std::vector<Diagnostic>& diagnostics;
  /// When set, unknown fields are kept as the text that it gives.
  std::string (*keep)(const nlohmann::json&) = nullptr;

  /// A whole file, with its format and version.
  Node read_file(const nlohmann::json& json);
  /// The fields of a node whose kind and name are set.
  void read_fields(Node& node, const nlohmann::json& json, const std::string& pointer);

  void report(Severity severity, const std::string& pointer, std::string message);
};

bool has_errors(std::span<const Diagnostic> diagnostics);

/// Why a node of that list may not have that name. Empty when it may.
std::string fault_in_name(const List& list, std::string_view name);

} // namespace kakera
