#include "schema/write_value.hpp"

#include "schema/json.hpp"
#include "schema/parameter.hpp"

namespace kakera {
namespace {

struct ValueWriter {
  NumberWriter write_number;

  template <class Items>
  std::string list(const Items& items) const {
    std::string text;
    for (const auto& item : items) {
      text += (text.empty() ? "" : ", ") + (*this)(item);
    }
    return "[" + text + "]";
  }
  std::string row(std::initializer_list<float> numbers) const { return list(numbers); }

  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(float number) const { return (*this)(widened(number)); }
  std::string operator()(double number) const {
    const bool whole = number == std::floor(number) && std::abs(number) < 1e15;
    return whole ? std::to_string(static_cast<std::int64_t>(number)) : write_number(number);
  }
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
    return "[" + (*this)(stop.time) + ", " + (*this)(stop.color) + "]";
  }
  std::string operator()(const Curve& curve) const { return list(curve.keys); }
  std::string operator()(const Gradient& gradient) const { return list(gradient.stops); }
  std::string operator()(const Points& points) const { return list(points); }
  std::string operator()(const Keys& keys) const { return list(keys); }
  // A game cannot override these, so only the editor's writer has to know them.
  std::string operator()(const Spots& /*spots*/) const { return "null"; }
  std::string operator()(const KeyTracks& /*tracks*/) const { return "null"; }
  std::string operator()(const Bytes& /*bytes*/) const { return "null"; }
};

} // namespace

std::string write_value(const Value& value, NumberWriter write_number) {
  return std::visit(ValueWriter{write_number}, value);
}

} // namespace kakera
