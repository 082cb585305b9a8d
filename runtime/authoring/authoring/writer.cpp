#include "authoring/writer.hpp"

#include "format/json.hpp"
#include "format/values.hpp"

#include <charconv>

namespace kakera::authoring {
namespace {

template <class Number>
std::string shortest(Number number) {
  std::array<char, 400> text{};
  const bool whole = number == std::floor(number) && std::abs(number) < 1e15;
  char* const end = text.data() + text.size();
  // Adding zero turns -0 into 0.
  number += 0;
  return {text.data(), whole ? std::to_chars(text.data(), end, number, std::chars_format::fixed).ptr
                             : std::to_chars(text.data(), end, number).ptr};
}

template <class Items, class Write>
std::string listed(const Items& items, const Write& write) {
  std::string text;
  for (const auto& item : items) {
    text += (text.empty() ? "" : ", ") + write(item);
  }
  return "[" + text + "]";
}

std::string row(std::initializer_list<float> numbers) { return listed(numbers, shortest<float>); }

struct ValueWriter {
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(double number) const { return shortest(number); }
  std::string operator()(const std::string& text) const {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  std::string operator()(vec2 v) const { return row({v.x, v.y}); }
  std::string operator()(vec3 v) const { return row({v.x, v.y, v.z}); }
  std::string operator()(Range range) const { return row({range.low, range.high}); }
  std::string operator()(Color color) const {
    std::array<char, 16> text{};
    const int length = std::snprintf(text.data(), text.size(), "\"#%02x%02x%02x%02x\"", to_byte(color.r),
                                     to_byte(color.g), to_byte(color.b), to_byte(color.a));
    return {text.data(), static_cast<std::size_t>(length)};
  }
  std::string operator()(const CurveKey& key) const { return row({key.time, key.value, key.slope_in, key.slope_out}); }
  std::string operator()(const Key& key) const { return row({key.time, key.value.x, key.value.y, key.value.z}); }
  std::string operator()(const GradientStop& stop) const {
    return "[" + shortest(stop.time) + ", " + (*this)(stop.color) + "]";
  }
  std::string operator()(const Curve& curve) const { return listed(curve.keys, *this); }
  std::string operator()(const Gradient& gradient) const { return listed(gradient.stops, *this); }
  std::string operator()(const Points& points) const { return listed(points, *this); }
  std::string operator()(const Keys& keys) const { return listed(keys, *this); }
  std::string operator()(const Bytes& bytes) const {
    std::string text = "\"";
    const std::size_t size = bytes ? bytes->size() : 0;
    text.reserve(size / 3 * 4 + 6);
    for (std::size_t at = 0; at < size; at += 3) {
      std::uint32_t window = 0;
      for (std::size_t i = at; i < at + 3; ++i) {
        window = window << 8U | (i < size ? (*bytes)[i] : 0U);
      }
      for (std::size_t digit = 0; digit < 4; ++digit) {
        text += at + digit <= size ? base64_digits[window >> (18 - 6 * digit) & 63U] : '=';
      }
    }
    return text += '"';
  }
};

class NodeWriter {
public:
  NodeWriter(const Grammar& grammar, int indent) : grammar_(grammar), indent_(indent) {}

  void write(const Node& node, bool as_file) {
    const Kind& kind = grammar_[node.kind];
    open('{');
    if (as_file) {
      field("format", value_text(std::string(grammar_.format)));
      field("version", std::to_string(format_version));
    }
    if (kind.list.tagged) {
      field("kind", value_text(node.kind));
    }
    if (!node.name.empty()) {
      field("name", value_text(node.name));
    }
    for (const std::string_view name : kind.parameter_names()) {
      const Value* value = node.find(name);
      const Bytes* bytes = std::get_if<Bytes>(value);
      if (value != nullptr && (bytes == nullptr || *bytes)) {
        field(name, value_text(*value));
      }
    }
    // The bulk of a preset goes last, so that its top stays readable.
    write_lists(node, false);
    for (const auto& [key, json] : node.unknown) {
      field(key, json);
    }
    write_lists(node, true);
    close('}');
  }

  std::string text;

private:
  void write_lists(const Node& node, bool baked) {
    std::string_view last;
    for (const std::string_view child_kind : grammar_[node.kind].children) {
      const List& list = grammar_[child_kind].list;
      if (std::exchange(last, list.key) != list.key && (list.key == "baked") == baked) {
        write_list(node, list);
      }
    }
  }

  void write_list(const Node& node, const List& list) {
    const auto members = grammar_.members(node, list);
    if (members.empty()) {
      return;
    }
    field(list.key, "");
    if (list.single) {
      return write(*members[0], false);
    }
    open('[');
    for (const Node* member : members) {
      next_line();
      write(*member, false);
    }
    close(']');
  }

  void next_line() {
    text += text.back() == '{' || text.back() == '[' ? "\n" : ",\n";
    text.append(std::size_t{2} * indent_, ' ');
  }

  void field(std::string_view key, const std::string& json) {
    next_line();
    text.append(value_text(std::string(key))).append(": ").append(json);
  }

  void open(char bracket) {
    text += bracket;
    ++indent_;
  }

  void close(char bracket) {
    text += '\n';
    text.append(std::size_t{2} * --indent_, ' ') += bracket;
  }

  const Grammar& grammar_;
  int indent_;
};

} // namespace

std::string value_text(const Value& value) { return std::visit(ValueWriter(), value); }

std::string node_text(const Grammar& grammar, const Node& node, int indent) {
  NodeWriter writer(grammar, indent);
  writer.write(node, false);
  return std::move(writer.text);
}

std::string file_text(const Grammar& grammar, const Node& root) {
  NodeWriter writer(grammar, 0);
  writer.write(root, true);
  return std::move(writer.text += '\n');
}

} // namespace kakera::authoring
