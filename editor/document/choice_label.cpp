#include "document/choice_label.hpp"

#include <cctype>
#include <string_view>
#include <utility>

namespace kakera::document {

std::string choice_label(std::string name) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [in_files, shown] :
       {Spelling("_", " "), Spelling("hud", "HUD"), Spelling("color", "colour"), Spelling("center", "centre")}) {
    for (auto at = name.find(in_files); at != std::string::npos; at = name.find(in_files, at + shown.size())) {
      name.replace(at, in_files.size(), shown);
    }
  }
  if (!name.empty()) {
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  }
  return name;
}

} // namespace kakera::document
