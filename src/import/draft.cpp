#include "import/draft.h"

namespace parallax {
namespace {

// Whether each item gets a line of its own.
bool is_tall(const Value& value, std::string_view key) {
  if (key == "layers" || key == "rows") return !value.empty();
  return key == "position" && value.size() > 2;
}

void write(const Value& value, bool tall, int indent, std::string& text) {
  if (!value.is_structured()) {
    text += value.dump(-1, ' ', false, Value::error_handler_t::replace);
    return;
  }
  const int inner = tall ? indent + 2 : indent;
  text += value.is_object() ? '{' : '[';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) text += tall ? "," : ", ";
    if (tall) text += '\n' + std::string(inner, ' ');
    if (value.is_object()) text += '"' + item.key() + "\": ";
    write(*item, value.is_object() && is_tall(*item, item.key()), inner, text);
  }
  if (tall) text += '\n' + std::string(indent, ' ');
  text += value.is_object() ? '}' : ']';
}

}  // namespace

void Draft::begin(Size frame, double duration) {
  scene = {{"version", 1}, {"size", pair(frame.vec())}, {"fps", kDraftFps}, {"duration", number(duration)}};
}

Value Draft::path(const fs::path& file) {
  sources.insert(file);
  // Links to folders are followed, as ".." will be when the scene is read. A linked file keeps its name.
  const fs::path parent = fs::relative(fs::absolute(file).parent_path(), folder);
  return literal((parent / file.filename()).lexically_normal().generic_string());
}

std::string Draft::text() const {
  std::string text;
  write(scene, true, 0, text);
  return text + '\n';
}

Value literal(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped.append(c == '{' || c == '}' ? 2 : 1, c);
  return escaped;
}

Value number(double value, int decimals) {
  constexpr double kLargestWhole = 1e15;
  double unit = 1;
  for (int i = 0; i < decimals; ++i) unit *= 10;
  value = std::round(value * unit) / unit;
  if (value == std::floor(value) && std::abs(value) < kLargestWhole) return static_cast<int64_t>(value);
  return value;
}

Value pair(Vec2 value, int decimals) { return {number(value.x, decimals), number(value.y, decimals)}; }

Value pair_or_number(Vec2 value, int decimals) {
  return value.x == value.y ? number(value.x, decimals) : pair(value, decimals);
}

Value box_value(const Box& box) { return {box.x.begin, box.y.begin, box.x.size(), box.y.size()}; }

Value axes_value(bool x, bool y) { return std::string(x ? "x" : "") + (y ? "y" : ""); }

Value hex_color(const Color& color) {
  std::string text = "#";
  for (int channel = 0; channel < (color.a < 255 ? 4 : 3); ++channel) {
    text += fmt::format("{:02x}", std::lround(color[channel]));
  }
  return text;
}

}  // namespace parallax
