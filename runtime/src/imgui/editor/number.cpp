// Checkboxes, and numbers within the range of their type and their specifiers.
#include "../model/wording.h"
#include "editor.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace inlay::imgui {
namespace {

/// It holds any 64-bit integer and any `double` exactly.
using Wide = long double;

/// A longer slider would skip too many values to be of use.
constexpr Wide max_slider_span = 1e6;

struct Range {
  Wide low;
  Wide high;
};

std::optional<Wide> limit_of(const Node& node, Text key) {
  if (!node.declaration || !node.declaration->meta(key))
    return std::nullopt;
  if (const Result<std::int64_t> integer = node.declaration->meta_as<std::int64_t>(key))
    return *integer;
  if (const Result<std::uint64_t> integer = node.declaration->meta_as<std::uint64_t>(key))
    return *integer;
  const Result<double> real = node.declaration->meta_as<double>(key);
  return real ? std::optional<Wide>(*real) : std::nullopt;
}

/// The values of `T` that the node can hold.
template <class T> Range range_of_type(const Node& node) {
  Range range{std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()};
  if constexpr (std::is_integral_v<T>) {
    const unsigned width = node.property ? node.property->bit_width() : 0;
    const bool is_signed = node.type().is_signed();
    const Wide count =
        std::ldexp(Wide(1), static_cast<int>(width ? width : 8 * node.type().size()) - is_signed);
    range = {std::max(range.low, is_signed ? -count : 0), std::min(range.high, count - 1)};
  }
  return range;
}

template <class T> Range narrow(Range range, const Node& node, Text low_key, Text high_key) {
  const Wide low = limit_of(node, low_key).value_or(range.low);
  const Wide high = limit_of(node, high_key).value_or(range.high);
  range.low = std::clamp(std::is_integral_v<T> ? std::ceil(low) : low, range.low, range.high);
  range.high = std::clamp(std::is_integral_v<T> ? std::floor(high) : high, range.low, range.high);
  return range;
}

/// Enough digits that the text reads back as the same number.
template <class T> std::string format_for(T value) {
  if constexpr (std::is_integral_v<T>) {
    return std::is_signed_v<T> ? "%lld" : "%llu";
  } else {
    char text[32];
    char* end = std::to_chars(text, std::end(text), value, std::chars_format::scientific).ptr;
    const auto digits = std::count_if(text, std::find(text, end, 'e'),
                                      [](char letter) { return letter >= '0' && letter <= '9'; });
    return "%." + std::to_string(std::max<std::ptrdiff_t>(digits, 6)) + "g";
  }
}

template <class T> void draw_as(View& view, const Node& node, ImGuiDataType data_type) {
  const Result<T> current = node.value.get<T>();
  if (!current)
    return dim_text("(too large to edit)");
  const Range allowed = narrow<T>(range_of_type<T>(node), node, "ClampMin", "ClampMax");
  const Range offered = narrow<T>(allowed, node, "UIMin", "UIMax");
  const bool is_slider = (limit_of(node, "ClampMax") || limit_of(node, "UIMax")) &&
                         offered.high - offered.low <= max_slider_span &&
                         std::fabs(offered.high) < std::numeric_limits<int>::max();

  T value = *current;
  const T low = static_cast<T>(offered.low), high = static_cast<T>(offered.high);
  const std::string format = format_for(value);
  const Disabled disabled(node.is_read_only);
  const bool is_edited =
      is_slider
          ? ImGui::SliderScalar("##number", data_type, &value, &low, &high, format.c_str())
          : ImGui::DragScalar("##number", data_type, &value, std::is_integral_v<T> ? 0.25F : 0.01F,
                              &low, &high, format.c_str());
  if (!view.follow_gesture(is_edited, {reinterpret_cast<const char*>(&value), sizeof(value)}))
    return;
  if (std::is_unsigned_v<T> && typed_text().starts_with('-'))
    value = 0; // It has wrapped around.
  value = static_cast<T>(std::clamp<Wide>(value, allowed.low, allowed.high));
  if (value != *current)
    view.request_value(node, [&] { return Value::of(value); }, /*is_gesture=*/true);
}

class NumberEditor final : public Editor {
public:
  void draw_value(View& view, const Node& node) const override {
    fill_cell();
    draw_number(view, node);
  }
};

class BoolEditor final : public Editor {
public:
  void draw_value(View& view, const Node& node) const override {
    bool value = node.value.get<bool>() == true;
    const Disabled disabled(node.is_read_only);
    if (ImGui::Checkbox("##bool", &value))
      view.request_value(node, [&] { return Value::of(value); });
  }
};

constexpr NumberEditor numbers;
constexpr BoolEditor bools;

} // namespace

void draw_number(View& view, const Node& node) {
  const Type& type = node.type();
  if (type.is<float>())
    draw_as<float>(view, node, ImGuiDataType_Float);
  else if (type.kind() == Kind::Float)
    draw_as<double>(view, node, ImGuiDataType_Double);
  else if (type.is_signed() || type.size() < sizeof(std::uint64_t))
    draw_as<long long>(view, node, ImGuiDataType_S64);
  else
    draw_as<unsigned long long>(view, node, ImGuiDataType_U64);
}

const Editor& number_editor = numbers;
const Editor& bool_editor = bools;

} // namespace inlay::imgui
