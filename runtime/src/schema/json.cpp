#include "schema/json.hpp"

#include "foundation/limits.hpp"
#include "foundation/messages.hpp"
#include "schema/base64.hpp"

#include <algorithm>
#include <charconv>
#include <span>

namespace kakera {
namespace {

/// A text whose long strings of base64 are taken out, since the parser would spend most of a load on their letters. In
/// the place of each stands a string of a zero character and its index.
struct Abridged {
  static constexpr std::string_view mark = "\\u0000";
  static constexpr std::size_t shortest_taken = 256;

  /// Nothing is taken from a text that has the mark in it already.
  explicit Abridged(std::string_view whole) {
    if (whole.find(mark) != std::string_view::npos) {
      return;
    }
    std::size_t copied = 0;
    for (std::size_t quote = whole.find('"'); quote != std::string_view::npos;) {
      const std::size_t next = whole.find('"', quote + 1);
      const std::string_view between = whole.substr(quote + 1, next - quote - 1);
      if (between.size() >= shortest_taken && quote > 0 && whole[quote - 1] != '\\' && is_base64(between)) {
        text.append(whole.substr(copied, quote + 1 - copied)).append(mark).append(std::to_string(taken.size()));
        taken.push_back(between);
        copied = quote + 1 + between.size();
      }
      quote = next;
    }
    text.append(taken.empty() ? std::string_view() : whole.substr(copied));
  }

  std::string text;
  std::vector<std::string_view> taken;
};

/// Builds the document without throwing, which Emscripten's default flags need, and within the limits.
class Builder {
public:
  /// `taken` holds the strings that were taken out of the text.
  Builder(std::string_view text, std::span<const std::string_view> taken) : text_(text), taken_(taken) {}

  bool parse() {
    constexpr bool strict = true;
    constexpr bool ignore_comments = true;
    return Json::sax_parse(text_.begin(), text_.end(), this, Json::input_format_t::json, strict, ignore_comments);
  }

  bool null() { return add(nullptr) != nullptr; }
  bool boolean(bool value) { return add(value) != nullptr; }
  bool number_integer(std::int64_t value) { return add(value) != nullptr; }
  bool number_unsigned(std::uint64_t value) { return add(value) != nullptr; }
  bool number_float(double value, const std::string& /*text*/) { return add(value) != nullptr; }
  bool string(std::string& value) { return add(std::move(restored(value))) != nullptr; }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) { return open(Json::value_t::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    const auto [field, added] = open_.back()->get_ref<Json::object_t&>().try_emplace(restored(name));
    field_ = &field->second;
    return added || fail(joined({"The field ", in_quotes(name), " is given twice in one object. Remove one of them."}));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& fault) {
    const std::string_view before = text_.substr(0, position == 0 ? 0 : position - 1);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto column = std::count_if(line.begin(), line.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
    const std::string place = joined({"Line ", std::to_string(std::count(before.begin(), before.end(), '\n') + 1),
                                      ", column ", std::to_string(column + 1), ": "});
    std::string_view cause = fault.what();
    const std::size_t dash = cause.find(" - ");
    cause = dash == std::string_view::npos ? cause.substr(cause.find("] ") + 2) : cause.substr(dash + 3);
    if (is_trailing_comma(cause)) {
      return fail(place + "a trailing comma comes before this closing bracket. JSON allows none, so remove it.");
    }
    return fail(joined({place, cause.substr(0, cause.find("; last read")), ". It must be JSON, saved as UTF-8."}));
  }

  Json root;
  std::string error;

private:
  std::string& restored(std::string& value) const {
    if (!taken_.empty() && value.starts_with('\0')) {
      std::size_t index = 0;
      std::from_chars(value.data() + 1, value.data() + value.size(), index);
      value = taken_[index];
    }
    return value;
  }

  /// Only after a comma does the parser want a value at a list's end, or a field's name at an object's end.
  bool is_trailing_comma(std::string_view cause) const {
    return !open_.empty() &&
           cause.starts_with(open_.back()->is_array() ? "unexpected ']'" : "unexpected '}'; expected string literal");
  }

  bool fail(std::string message) {
    error = std::move(message);
    return false;
  }

  Json* add(Json value) {
    if (++count_ > limits::json_values) {
      fail("It holds more than 1,000,000 values.");
      return nullptr;
    }
    if (!open_.empty() && open_.back()->is_array()) {
      return &open_.back()->get_ref<Json::array_t&>().emplace_back(std::move(value));
    }
    return &(*field_ = std::move(value));
  }

  bool open(Json::value_t type) {
    open_.push_back(add(Json(type)));
    return open_.back() != nullptr && (open_.size() <= limits::nesting || fail("It is nested more than 32 deep."));
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  std::span<const std::string_view> taken_;
  std::vector<Json*> open_;
  Json* field_ = &root;
  std::size_t count_ = 0;
};

} // namespace

std::optional<Json> parse_json(std::string_view text, std::string& error) {
  if (text.empty() || text.size() > limits::file_bytes) {
    error = text.empty() ? "It is empty." : "It is larger than 256 MB.";
    return std::nullopt;
  }
  // JSON starts with an ASCII character, which has a zero byte in UTF-16, after the byte-order mark if there is one.
  if (text.substr(0, 4).find('\0') != std::string_view::npos && text.substr(0, 4).find_first_not_of('\0') < 4) {
    error = "It is saved as UTF-16, or is not text. Save it as UTF-8.";
    return std::nullopt;
  }
  if (const Abridged abridged(text); !abridged.taken.empty()) {
    if (Builder builder(abridged.text, abridged.taken); builder.parse()) {
      return std::move(builder.root);
    }
  }
  // A text with a fault is read again whole, so that the message has the column of the file.
  Builder builder(text, {});
  if (!builder.parse()) {
    error = std::move(builder.error);
    return std::nullopt;
  }
  return std::move(builder.root);
}

} // namespace kakera
