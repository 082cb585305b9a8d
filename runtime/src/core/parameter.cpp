#include "core/parameter.hpp"

#include <algorithm>
#include <cstring>

namespace kakera {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t from = 0; !text.empty() && from <= text.size();) {
    const std::size_t to = std::min(text.find(separator, from), text.size());
    parts.push_back(text.substr(from, to - from));
    from = to + 1;
  }
  return parts;
}

void assign(const Parameter& parameter, const Value& value, void* settings) {
  void* member = parameter.member(settings);
  if (parameter.type == Type::Choice) {
    const auto choices = split(parameter.choices, '|');
    const auto index =
        static_cast<int>(std::find(choices.begin(), choices.end(), std::get<std::string>(value)) - choices.begin());
    std::memcpy(member, &index, sizeof index);
  } else if (parameter.type == Type::Whole) {
    *static_cast<int*>(member) = static_cast<int>(std::get<double>(value));
  } else if (parameter.type == Type::Number && !parameter.is_double) {
    *static_cast<float*>(member) = static_cast<float>(std::get<double>(value));
  } else {
    std::visit([member]<class T>(const T& held) { *static_cast<T*>(member) = held; }, value);
  }
}

} // namespace kakera
