#include "format/json.hpp"

#include "core/limits.hpp"
#include "core/wording.hpp"

#include <algorithm>

namespace kakera {
namespace {

/// Builds the document without throwing, which Emscripten's default flags need, and within the limits.
class Builder {
public:
  explicit Builder(std::string_view text) : text_(text) {}

  bool null() { return add(nullptr) != nullptr; }
  bool boolean(bool value) { return add(value) != nullptr; }
  bool number_integer(std::int64_t value) { return add(value) != nullptr; }
  bool number_unsigned(std::uint64_t value) { return add(value) != nullptr; }
  bool number_float(double value, const std::string& /*text*/) { return add(value) != nullptr; }
  bool string(std::string& value) { return add(std::move(value)) != nullptr; }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) { return open(Json::value_t::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    const auto [field, added] = open_.back()->get_ref<Json::object_t&>().try_emplace(name);
    field_ = &field->second;
    return added || fail(joined({"The field ", in_quotes(name), " is given twice in one object. Remove one of them."}));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& fault) {
    const std::string_view before = text_.substr(0, position == 0 ? 0 : position - 1);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto column = std::count_if(line.begin(), line.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
    std::string_view cause = fault.what();
    const std::size_t dash = cause.find(" - ");
    cause = dash == std::string_view::npos ? cause.substr(cause.find("] ") + 2) : cause.substr(dash + 3);
    return fail(joined({"Line ", std::to_string(std::count(before.begin(), before.end(), '\n') + 1), ", column ",
                        std::to_string(column + 1), ": ", cause.substr(0, cause.find("; last read")),
                        ". It must be JSON, saved as UTF-8."}));
  }

  Json root;
  std::string error;

private:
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
  Builder builder(text);
  // The public sax_parse would bring the readers of five binary formats into the library.
  using Input = decltype(nlohmann::detail::input_adapter(text.begin(), text.end()));
  nlohmann::detail::parser<Json, Input> parser(Input(text.begin(), text.end()), nullptr, false, true);
  if (!parser.sax_parse(&builder)) {
    error = std::move(builder.error);
    return std::nullopt;
  }
  return std::move(builder.root);
}

} // namespace kakera
