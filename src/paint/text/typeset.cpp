#include "paint/text/typeset.h"

#include "paint/text/boundaries.h"

namespace parallax {
namespace {

// Where the lines break, and the room that they take in ems.
struct Breaks {
  std::vector<std::pair<const Paragraph*, Paragraph::Range>> lines;
  Vec2 size;
};

// Everything is measured in ems, so that trying another size needs no new shaping.
class Typesetter {
 public:
  Typesetter(std::string_view words, const Text& text, const FontList& fonts, Vec2 room)
      : text_(text),
        room_(room),
        middle_(fonts.main_font().middle()),
        // The breaks of the widest spacing hold for all, or words would jump from line to line.
        widest_spacing_(text.letter_spacing.curves[0].highest() / text.size),
        rim_(text.outline_width / text.size),
        padding_(text.background ? text.background->padding : Vec2()) {
    const ShapingOptions options{.ligatures = text.letter_spacing.always(0),
                                 .even_digits = text.shows_numbers(),
                                 .find_words = text.reveal && text.reveal->by == Text::Reveal::By::kWord};
    Rect ink;
    for (const std::string& paragraph : paragraphs_of(words)) {
      ink = ink.including(paragraphs_.emplace_back(paragraph, fonts, options).ink());
    }
    // Thai, Arabic and Vietnamese stack marks higher than the usual line leaves room for.
    constexpr double kUsualHeight = 1.2;
    line_height_ = text.line_height.value_or(kUsualHeight);
    leading_ = text.line_height.value_or(std::max(kUsualHeight, ink.size().y));
    align_ = text.align.value_or(paragraphs_.front().right_to_left() ? 1 : 0);
  }

  Typeset set(double spacing) const { return text_.box_height ? set_in_box(spacing) : set_freely(spacing); }

 private:
  double height_of(size_t lines) const { return line_height_ + leading_ * static_cast<double>(lines - 1); }

  // Without a width, each paragraph is one line.
  Breaks break_lines(std::optional<double> width, bool cut_words) const {
    Breaks breaks;
    for (const Paragraph& paragraph : paragraphs_) {
      for (const Paragraph::Range& range :
           width ? paragraph.wrap(*width, widest_spacing_, cut_words) : std::vector{paragraph.whole()}) {
        breaks.lines.emplace_back(&paragraph, range);
        breaks.size.x = std::max(breaks.size.x, range.width);
      }
    }
    breaks.size.y = height_of(breaks.lines.size());
    return breaks;
  }

  // In a narrow frame a title takes more and shorter lines, as long as that cuts no word and is not too tall.
  double wrap_width() const {
    const double full = *text_.wrap_width;
    if (full + 2 * padding_.x <= room_.x) return full;
    const double longest_word = std::max(break_lines(0, false).size.x * text_.size, 1.0);
    double width = std::max(room_.x - 2 * padding_.x, longest_word);
    while (width < full && break_lines(width / text_.size, false).size.y * text_.size > room_.y) {
      width *= 1.1;
    }
    return width < full ? balanced(longest_word, width) : full;
  }

  // The least width that takes no more lines, so that the last is not left with a single word or character.
  double balanced(double least, double width) const {
    const auto lines_at = [&](double trial) { return break_lines(trial / text_.size, false).lines.size(); };
    const size_t lines = lines_at(width);
    if (lines == paragraphs_.size()) return width;
    while (width - least > 1) {
      const double trial = (least + width) / 2;
      (lines_at(trial) > lines ? least : width) = trial;
    }
    return width;
  }

  Typeset set_freely(double spacing) const {
    const std::optional<double> width = text_.wrap_width ? std::optional(wrap_width()) : std::nullopt;
    const Block block =
        block_of(break_lines(width ? std::optional(*width / text_.size) : width, true), spacing);
    const Vec2 size = block.size * text_.size;
    const Rect box{{}, {width.value_or(size.x), size.y}};
    Typeset set = placed(block, text_.size, {(box.high.x - size.x) * align_, 0});
    set.box = box.grown(padding_);
    return set;
  }

  // The largest size, up to the text's own, at which the lines fit. No word is cut.
  double fitting_size(Vec2 room) const {
    const auto fits = [&](double size) {
      const Vec2 needed = break_lines(room.x / size - 2 * rim_, false).size;
      return needed.x + 2 * rim_ <= room.x / size + 1e-9 && needed.y <= room.y / size + 1e-9;
    };
    if (fits(text_.size)) return text_.size;
    double good = 0;
    double bad = text_.size;
    for (int step = 0; step < 24; ++step) {
      const double size = (good + bad) / 2;
      (fits(size) ? good : bad) = size;
    }
    return good > 0 ? good : bad;
  }

  Typeset set_in_box(double spacing) const {
    Vec2 box{std::clamp(room_.x, 1.0, *text_.wrap_width), *text_.box_height};
    // What the box loses in width it may gain in height.
    const double tallest = std::max(box.y, std::min(box.y * std::ceil(*text_.wrap_width / box.x), room_.y));
    const Vec2 padding{std::min(padding_.x, box.x / 4), std::min(padding_.y, box.y / 4)};
    const Vec2 room = Vec2{box.x, tallest} - padding * 2;
    double size = fitting_size(room);
    const Breaks breaks = break_lines(room.x / size - 2 * rim_, false);
    // Ink can reach further than the lines do.
    const Vec2 widest = block_of(breaks, widest_spacing_ * text_.size).extent().size();
    for (const int axis : {0, 1}) {
      if (widest[axis] * size > room[axis]) size = room[axis] / widest[axis];
    }

    const Block block = block_of(breaks, spacing);
    const Rect extent = transformed(block.extent(), {size, size}, {});
    box.y = std::max(box.y, extent.size().y + 2 * padding.y);
    const Vec2 corner = padding + (box - padding * 2 - extent.size()) * Vec2{align_, 0.5} - extent.low;
    const Rect ink = transformed(block.ink, {size, size}, corner);
    Typeset set = placed(block, size, corner, ink.low.y >= 0.5 && ink.high.y <= box.y - 0.5);
    set.box = {{}, box};
    set.plate = intersect(set.plate, set.box);
    return set;
  }

  // Lines that are aligned with each other, in ems.
  struct Block {
    std::vector<Line> lines;
    Vec2 size;
    // The letters with their outlines.
    Rect ink;

    Rect extent() const { return Rect{{}, size}.including(ink); }
  };

  Vec2 origin_of(const Block& block, size_t line) const {
    return {(block.size.x - block.lines[line].width) * align_,
            height_of(line + 1) - line_height_ / 2 + middle_};
  }

  Block block_of(const Breaks& breaks, double spacing) const {
    Block block{.size = {0, breaks.size.y}};
    for (const auto& [paragraph, range] : breaks.lines) {
      block.lines.push_back(paragraph->line(range, spacing / text_.size));
      block.size.x = std::max(block.size.x, block.lines.back().width);
    }
    for (size_t i = 0; i < block.lines.size(); ++i) {
      for (const Cluster& cluster : block.lines[i].clusters) {
        if (cluster.glyphs.empty()) continue;
        const Vec2 origin = origin_of(block, i) + Vec2{cluster.x, 0};
        block.ink = block.ink.including(transformed(cluster.bounds.grown({rim_, rim_}), {1, 1}, origin));
      }
    }
    return block;
  }

  // Where there is room to `snap`, baselines are on whole pixels, so that the feet of the letters are crisp.
  Typeset placed(const Block& block, double size, Vec2 corner, bool snap = true) const {
    Typeset set{.size = size, .plate = transformed(block.extent(), {size, size}, corner).grown(padding_)};
    for (size_t i = 0; i < block.lines.size(); ++i) {
      const Vec2 origin = corner + origin_of(block, i) * size;
      for (const Cluster& cluster : block.lines[i].clusters) {
        set.letters.push_back(
            {cluster, {origin.x + cluster.x * size, snap ? std::round(origin.y) : origin.y}, i});
      }
    }
    return set;
  }

  const Text& text_;
  Vec2 room_;
  double middle_;
  double widest_spacing_;
  double rim_;
  Vec2 padding_;
  std::vector<Paragraph> paragraphs_;
  // The height of one line, and from each baseline to the next.
  double line_height_ = 0;
  double leading_ = 0;
  double align_ = 0;
};

}  // namespace

std::vector<std::string> paragraphs_of(std::string_view words) {
  constexpr std::string_view kEnds[] = {"\r\n", "\n", "\r", "\v", "\f", "\u0085", "\u2028", "\u2029"};
  std::vector<std::string> paragraphs(1);
  while (!words.empty()) {
    const auto* end =
        std::ranges::find_if(kEnds, [&](std::string_view each) { return words.starts_with(each); });
    if (end != std::end(kEnds)) {
      paragraphs.emplace_back();
      words.remove_prefix(end->size());
    } else {
      paragraphs.back() += words[0] == '\t' ? ' ' : words[0];
      words.remove_prefix(1);
    }
  }
  return paragraphs;
}

std::string shortened(std::string_view text, double weight, double ems) {
  const FontList fonts(WantedStyle{weight});
  const std::u16string wide = to_utf16(text);
  const std::vector<size_t> starts = boundaries(wide, Boundary::kGrapheme);
  std::string label;
  for (size_t i = 0; i + 1 < starts.size(); ++i) {
    const std::u16string letter = wide.substr(starts[i], starts[i + 1] - starts[i]);
    std::string shown = fonts.can_draw(letter) ? to_utf8(letter) : "□";
    if (paragraphs_of(shown).size() > 1) shown.assign(1, ' ');
    ems -= Paragraph(shown, fonts, {}).whole().width;
    if (ems < 1) return label + "…";
    label += shown;
  }
  return label;
}

Typeset typeset(std::string_view words, const Text& text, const FontList& fonts, double letter_spacing,
                Vec2 room) {
  return Typesetter(words, text, fonts, room).set(letter_spacing);
}

}  // namespace parallax
