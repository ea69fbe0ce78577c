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

bool is_font_file(const std::string& name, const Node& node) {
  constexpr std::string_view kExtensions[] = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"};
  std::error_code error;
  return name.find_first_of(std::string_view("/\\\0", 3)) != std::string::npos ||
         std::ranges::count(kExtensions, extension_of(name)) > 0 ||
         fs::is_regular_file(node.location().file->path.parent_path() / name, error);
}

// An empty name, as a variable may have, is no font.
void read_fonts(const Node& node, Text& text) {
  const auto read_name = [&](const Node& n) {
    const std::string name(trim(n.text()));
    if (!name.empty()) text.fonts.push_back({{is_font_file(name, n) ? n.path() : "", n.location()}, name});
  };
  if (node.is<Json::Array>()) return node.each(0, limits::kFonts, read_name);
  read_name(node);
}

void read_typeface(Fields& fields, Text& text) {
  fields.optional("font", [&](const Node& n) { read_fonts(n, text); });
  const bool has_weight = fields.number("weight", text.weight, {100, 900});
  fields.optional("bold", [&](const Node& n) {
    if (!n.boolean()) return;
    if (has_weight) n.location().fail(R"(give "weight" or "bold", not both)");
    text.weight = 700;
  });
  fields.boolean("italic", text.italic);
  fields.optional("language", [&](const Node& n) {
    text.language = trim(n.text());
    // As in the names of locales: "pt_BR".
    std::ranges::replace(text.language, '_', '-');
  });
}

void read_lines(Fields& fields, Text& text) {
  fields.optional("align", [&](const Node& n) {
    text.align = n.choice<double>({{"left", 0}, {"center", 0.5}, {"right", 1}});
  });
  fields.optional("width", [&](const Node& n) { text.wrap_width = n.number(kContentSize); });
  fields.optional("box", [&](const Node& n) {
    if (fields.node().has("width")) n.location().fail(R"(give "width" or "box", not both)");
    const Vec2 box = n.pair({1, limits::kContentSide});
    text.wrap_width = box.x;
    text.box_height = box.y;
  });
  fields.optional("line_height", [&](const Node& n) { text.line_height = n.number({0, 100, true}); });
  fields.optional("letter_spacing", [&](const Node& n) {
    text.letter_spacing = read_animated_number(n, {-1e3, 1e3});
  });
}

void read_background(Fields& fields, Text& text) {
  Text::Background& plate = text.background.emplace(Text::Background());
  plate.padding = {std::round(0.4 * text.size), std::round(0.15 * text.size)};
  fields.optional("fill", [&](const Node& n) { plate.fill = read_fill(n); });
  fields.optional("padding", [&](const Node& n) { plate.padding = n.pair_or_number({0, 1e4}); });
  fields.number("radius", plate.radius, {0, 1e4});
}

void read_reveal(Fields& fields, Text& text) {
  using By = Text::Reveal::By;
  Text::Reveal& reveal = text.reveal.emplace(Text::Reveal());
  fields.optional("by", [&](const Node& n) {
    reveal.by = n.choice<By>({{"letter", By::kLetter}, {"word", By::kWord}, {"line", By::kLine}});
  });
  reveal.stagger = reveal.by == By::kLetter ? 0.04 : reveal.by == By::kWord ? 0.15 : 0.4;
  fields.optional("stagger", [&](const Node& n) { reveal.stagger = n.number(kSeconds); });
  fields.optional("duration", [&](const Node& n) { reveal.duration = n.number(kSeconds); });
  fields.optional("offset", [&](const Node& n) { reveal.offset = n.pair({-1e4, 1e4}); });
  fields.number("scale", reveal.scale, {0, 100});
}

void read_style(Fields& fields, Text& text) {
  read_typeface(fields, text);
  fields.number("size", text.size, {0, 1e4, true});
  fields.optional("color", [&](const Node& n) { text.fill = read_fill(n); });
  read_lines(fields, text);
  const auto read_object = [&](const char* key, void (*read)(Fields&, Text&)) {
    fields.optional(key, [&](const Node& n) { Fields::read(n, [&](Fields& inner) { read(inner, text); }); });
  };
  read_object("outline", read_outline);
  read_object("shadow", read_shadow);
  read_object("background", read_background);
  read_object("reveal", read_reveal);
}

// The value is either what `read_source` reads, or an object that has it under `key`, beside a style.
void read_styled(const Node& node, Text& text, const char* key, const Fields::Reader& read_source) {
  if (!node.is<Json::Object>()) return read_source(node);
  Fields::read(node, [&](Fields& fields) {
    fields.required(key, read_source);
    read_style(fields, text);
  });
}

}  // namespace

Content read_text(const Node& node, ReadContext& context) {
  Text text;
  read_styled(node, text, "content", [&](const Node& n) { read_words(n, text, context.reading); });
  return text;
}

Content read_subtitles(const Node& node, ReadContext& context) {
  const Vec2 frame = context.frame.vec();
  Text text{.weight = 500,
            .size = std::ceil(std::min(frame.x, frame.y) / 22.5),
            .align = 0.5,
            .wrap_width = std::round(0.8 * frame.x)};
  read_styled(node, text, "file", [&](const Node& n) {
    text.location = n.location();
    text.subtitles = {n.text().empty() ? fs::path() : n.path(), n.location()};
  });
  // They must be readable over any picture.
  if (!node.has("outline") && !text.background) text.outline_width = text.size / 16;
  if (!context.layer.align) context.layer.align = Vec2{0.5, 1};
  return text;
}

}  // namespace parallax
