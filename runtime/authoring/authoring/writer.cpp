#include "authoring/writer.hpp"

#include "schema/key_tracks.hpp"
#include "schema/read_value.hpp"
#include "schema/write_value.hpp"

#include <charconv>

namespace kakera::authoring {
namespace {

std::string shortest(double number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

std::string base64_text(const Bytes& bytes) {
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

template <class Items, class Text>
std::string list_text(const Items& items, const Text& text_of) {
  std::string text;
  for (const auto& item : items) {
    text += (text.empty() ? "" : ", ") + text_of(item);
  }
  return "[" + text + "]";
}

std::string spot_text(glm::vec4 spot) {
  return list_text(std::array{spot.x, spot.y, spot.z, spot.w}, [](float each) { return value_text(widened(each)); });
}

std::string easing_text(const TrackKey& key) {
  if (key.easing == Easing::Custom) {
    return value_text(key.curve);
  }
  return value_text(
      std::string(key.easing == Easing::Hold ? hold_name : split(easing_names, '|')[static_cast<int>(key.easing)]));
}

std::string track_text(const KeyTrack& track) {
  const std::string keys = list_text(track.keys, [&track](const TrackKey& key) {
    return "[" + value_text(key.time) + ", " + value_text(key_value(track.type, key.value)) +
           (key.easing == Easing::Linear ? "" : ", " + easing_text(key)) + "]";
  });
  return "{\"field\": " + value_text(track.field) +
         (track.after.empty() ? "" : ", \"after\": " + value_text(track.after)) + ", \"keys\": " + keys + "}";
}

bool holds_nothing(const Value& value) {
  const auto* bytes = std::get_if<Bytes>(&value);
  const auto* tracks = std::get_if<KeyTracks>(&value);
  return (bytes != nullptr && !*bytes) || (tracks != nullptr && tracks->empty());
}

class NodeWriter {
public:
  NodeWriter(const Grammar& grammar, int indent) : grammar_(grammar), indent_(indent) {}

  void write(const Node& node, bool as_file) {
    const Kind& kind = grammar_[node.kind];
    open('{');
    if (as_file) {
      field("format", value_text(std::string(grammar_.format)));
      field("version", std::to_string(grammar_.version()));
    }
    if (kind.list.tagged) {
      field("kind", value_text(node.kind));
    }
    if (!node.name.empty()) {
      field("name", value_text(node.name));
    }
    for (const std::string_view name : kind.parameter_names()) {
      if (const Value* value = node.find(name); value != nullptr && !holds_nothing(*value)) {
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

std::string value_text(const Value& value) {
  if (const auto* spots = std::get_if<Spots>(&value)) {
    return list_text(*spots, spot_text);
  }
  if (const auto* tracks = std::get_if<KeyTracks>(&value)) {
    return list_text(*tracks, track_text);
  }
  const Bytes* bytes = std::get_if<Bytes>(&value);
  return bytes != nullptr ? base64_text(*bytes) : write_value(value, shortest);
}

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
