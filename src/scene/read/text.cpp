#include "base/text.h"
#include "scene/read/readers.h"

namespace parallax {
namespace {

// "time", "frame", "camera.x" or "offset.LAYER.y", with ":N" for N decimals.
std::optional<Text::Readout> parse_readout(std::string_view name) {
  using Kind = Text::Readout::Kind;
  std::optional<int> decimals;
  if (name.size() > 2 && name[name.size() - 2] == ':' && name.back() >= '0' && name.back() <= '9') {
    decimals = name.back() - '0';
    name.remove_suffix(2);
  }
  if (name == "time") return Text::Readout{Kind::kTime, 0, decimals.value_or(2)};
  if (name == "frame") return Text::Readout{Kind::kFrame, 0, decimals.value_or(0)};
  if (!name.ends_with(".x") && !name.ends_with(".y")) return std::nullopt;
  const int axis = name.back() - 'x';
  name.remove_suffix(2);
  if (name == "camera") return Text::Readout{Kind::kCamera, axis, decimals.value_or(0)};
  constexpr std::string_view kOffset = "offset.";
  if (!name.starts_with(kOffset)) return std::nullopt;
  return Text::Readout{Kind::kOffset, axis, decimals.value_or(0), std::string(name.substr(kOffset.size()))};
}

void read_words(const Node& node, Text& text, Reading& reading) {
  text.location = node.location();
  size_t bytes = 0;
  for (Node::Piece& piece :
       node.pieces([](std::string_view name) { return parse_readout(name).has_value(); })) {
    bytes += piece.text.size();
    if (piece.placeholder) {
      text.pieces.emplace_back(*parse_readout(piece.text));
    } else {
      text.pieces.emplace_back(std::move(piece.text));
    }
  }
  if (bytes > limits::kTextBytes) {
    node.location().fail("the text has {} bytes; the limit is {}", bytes, limits::kTextBytes);
  }
  if ((reading.text_bytes += bytes) > limits::kSceneTextBytes) {
    node.location().fail("the scene has too much text; the limit is {} bytes in all",
                         limits::kSceneTextBytes);
  }
}

void read_outline(Fields& fields, Text& text) {
  text.outline_width = 2;
  fields.number("width", text.outline_width, {0, 1000});
  fields.optional("color", [&](const Node& n) { text.outline_fill = read_fill(n); });
}

void read_shadow(Fields& fields, Text& text) {
  text.shadow_fill = Fill::solid(Color{0, 0, 0, 160});
  fields.optional("offset", [&](const Node& n) { text.shadow_offset = n.pair({-1e4, 1e4}); });
  fields.number("blur", text.shadow_blur, {0, limits::kBlur});
  fields.optional("color", [&](const Node& n) { text.shadow_fill = read_fill(n); });
}

}  // namespace

Content read_text(const Node& node, ReadContext& context) {
  Text text;
  if (!node.is<Json::Object>()) {
    read_words(node, text, context.reading);
    return text;
  }
  Fields::read(node, [&](Fields& fields) {
    fields.required("content", [&](const Node& n) { read_words(n, text, context.reading); });
    fields.optional("font", [&](const Node& n) { text.font = {n.path(), n.location()}; });
    fields.optional("bold", [&](const Node& n) {
      text.bold = n.boolean();
      if (text.bold && text.font) {
        n.location().fail(R"("bold" is for the built-in font; name the bold file as "font")");
      }
    });
    fields.number("size", text.size, {0, 1e4, true});
    fields.optional("color", [&](const Node& n) { text.fill = read_fill(n); });
    fields.optional("align", [&](const Node& n) {
      text.align = n.choice<double>({{"left", 0}, {"center", 0.5}, {"right", 1}});
    });
    fields.optional("width", [&](const Node& n) { text.wrap_width = n.number(kContentSize); });
    fields.number("line_height", text.line_height, {0, 100, true});
    fields.number("letter_spacing", text.letter_spacing, {-1e3, 1e3});
    fields.optional("outline", [&](const Node& n) {
      Fields::read(n, [&](Fields& inner) { read_outline(inner, text); });
    });
    fields.optional(
        "shadow", [&](const Node& n) { Fields::read(n, [&](Fields& inner) { read_shadow(inner, text); }); });
  });
  return text;
}

}  // namespace parallax
