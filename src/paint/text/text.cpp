#include "base/text.h"

#include "paint/figures.h"
#include "paint/outline.h"
#include "paint/painters.h"
#include "paint/text/font.h"

namespace parallax {
namespace {

std::string words_at(const Text& text, const Moment& moment) {
  std::string words;
  for (const auto& piece : text.pieces) {
    if (const auto* readout = std::get_if<Text::Readout>(&piece)) {
      const std::string number = fmt::format("{:.{}f}", moment.read(*readout), readout->decimals);
      words += parse_number(number) == 0.0 && number[0] == '-' ? number.substr(1) : number;
    } else {
      words += std::get<std::string>(piece);
    }
  }
  std::erase(words, '\r');
  std::replace(words.begin(), words.end(), '\t', ' ');
  return words;
}

// Reverses all the outlines if together they wind anticlockwise.
std::vector<Polyline> wound_clockwise(std::vector<Polyline> outlines) {
  double area = 0;
  for (const Polyline& outline : outlines) {
    for (size_t i = 1; i < outline.size(); ++i) {
      area += (outline[i - 1].x - outline[i].x) * (outline[i - 1].y + outline[i].y);
    }
  }
  for (Polyline& outline : outlines) {
    if (area < 0) std::reverse(outline.begin(), outline.end());
  }
  return outlines;
}

Font font_of(const Text& text, Assets& assets) {
  if (text.font) {
    return load_named(*text.font,
                      [&](const fs::path& path) { return Font(assets.bytes(path), path.string()); });
  }
  // Reading a font's tables takes longer than setting a line in it.
  static const std::array built_in{Font::built_in(false), Font::built_in(true)};
  return built_in[text.bold ? 1 : 0];
}

class Typesetter {
 public:
  Typesetter(Text text, Font font) : text_(std::move(text)), font_(std::move(font)) {}

  Painter set(const Moment& moment) const {
    const std::string words = words_at(text_, moment);
    std::vector<Line> lines;
    double width = 0;
    for (const std::string_view paragraph : split(words, '\n')) {
      for (const std::string_view line : wrap(paragraph)) {
        lines.push_back(set_line(line));
        width = std::max(width, lines.back().width);
      }
    }
    const double leading = text_.size * text_.line_height;
    const Rect box{{}, {text_.wrap_width.value_or(width), leading * static_cast<double>(lines.size())}};
    Path letters;
    double baseline = leading / 2 + font_.middle() * text_.size;
    for (const Line& line : lines) {
      letters.append(line.path, {(box.high.x - line.width) * text_.align, std::round(baseline)});
      baseline += leading;
    }
    return figure_painter(figures_of(letters), box);
  }

 private:
  struct Line {
    Path path;
    double width = 0;
  };

  std::vector<Font::Glyph> shape(std::string_view line) const {
    try {
      return font_.shape(line, text_.live());
    } catch (const Error& error) {
      text_.location.fail("{}", error.what());
    }
  }

  // A mark has no width of its own, and takes no spacing.
  double advance_of(const Font::Glyph& glyph) const {
    return glyph.advance == 0 ? 0 : glyph.advance * text_.size + text_.letter_spacing;
  }

  Line set_line(std::string_view words) const {
    Line line;
    for (const Font::Glyph& glyph : shape(words)) {
      const Path outline = font_.outline(glyph.id);
      line.path.append(outline, Vec2{line.width, 0} + glyph.offset * text_.size, {text_.size, text_.size});
      line.width += advance_of(glyph);
    }
    if (!words.empty()) line.width -= text_.letter_spacing;
    return line;
  }

  // Breaks at spaces, and inside a word only if it is longer than a line.
  std::vector<std::string_view> wrap(std::string_view paragraph) const {
    if (!text_.wrap_width) return {paragraph};
    std::map<size_t, double> clusters;
    for (const Font::Glyph& glyph : shape(paragraph)) clusters[glyph.cluster] += advance_of(glyph);
    std::vector<std::string_view> lines;
    size_t start = 0;
    size_t word = 0;
    double line_width = 0;
    double word_width = 0;
    for (const auto& [at, advance] : clusters) {
      while (paragraph[at] != ' ' && at > start &&
             line_width + advance - text_.letter_spacing > *text_.wrap_width) {
        if (word <= start) word = at, word_width = 0;
        lines.push_back(trim(paragraph.substr(start, word - start)));
        start = word;
        line_width = word_width;
      }
      line_width += advance;
      word_width += advance;
      if (paragraph[at] == ' ') word = at + 1, word_width = 0;
    }
    lines.push_back(trim(paragraph.substr(start)));
    return lines;
  }

  std::vector<Figure> figures_of(const Path& letters) const {
    Path rim = text_.outline_width > 0 ? stroke(letters, 2 * text_.outline_width, true) : Path();
    std::vector<Figure> figures;
    if (text_.shadow_fill) {
      // Wound the same way, the letters and their rim fill as one shape.
      Path shadow;
      for (const Path* path : {&letters, &std::as_const(rim)}) {
        for (const Polyline& outline : wound_clockwise(path->flatten({8, 8}, text_.shadow_offset * 8))) {
          shadow.move_to(outline.front() / 8);
          for (size_t i = 1; i < outline.size(); ++i) shadow.line_to(outline[i] / 8);
          shadow.close();
        }
      }
      figures.push_back({std::move(shadow), *text_.shadow_fill, {}, text_.shadow_blur});
    }
    figures.push_back({std::move(rim), text_.outline_fill});
    figures.push_back({letters, text_.fill});
    return figures;
  }

  Text text_;
  Font font_;
};

}  // namespace

Painter painter_for(const Text& text, const PaintContext& context) {
  const Typesetter typesetter(text, font_of(text, context.assets));
  if (!text.live()) return typesetter.set({});
  // A long number stands for those to come, so a digit that the font lacks is
  // found now and not in the middle of a render.
  typesetter.set({.read = [](const Text::Readout&) { return -1234567890.0; }});
  return [typesetter](const Moment& moment) { return typesetter.set(moment)(moment); };
}

}  // namespace parallax
