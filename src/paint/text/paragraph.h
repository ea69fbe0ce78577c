#pragma once

#include <string>
#include <vector>

#include "paint/text/font_list.h"

// Text between two line ends, on its way to glyphs. Lengths are in ems.
//
// ICU cuts it into graphemes (what a reader takes for single letters), gives each a direction by Unicode's
// bidirectional algorithm, and says where a line may break. Each grapheme also gets a script and a font.
// Neighbours that agree in all of these are a run, which HarfBuzz shapes as one. The paragraph is shaped once
// to measure it; each line is then shaped on its own, and its clusters are put in the order in which they
// show.
namespace parallax {

// Glyphs that cannot be parted: a letter with its marks, a ligature or a syllable.
struct Cluster {
  struct Placed {
    std::shared_ptr<const Glyph> glyph;
    Vec2 offset;
  };

  std::vector<Placed> glyphs;
  // From the line's left end.
  double x = 0;
  double advance = 0;
  // Of its ink, from its own origin.
  Rect bounds;
  // The number of its first grapheme, and of the first of the letters that are joined to it.
  size_t grapheme = 0;
  size_t joined_from = 0;
  bool starts_word = false;
};

struct Line {
  // In reading order.
  std::vector<Cluster> clusters;
  double width = 0;
};

struct ShapingOptions {
  bool ligatures = true;
  bool even_digits = false;
  // Work that only a reveal by words needs.
  bool find_words = false;
};

class Paragraph {
 public:
  // The graphemes of one line, and about how wide they are.
  struct Range {
    size_t begin = 0;
    size_t end = 0;
    double width = 0;
  };

  // Fails if the fonts cannot draw a character. They must outlive the paragraph.
  Paragraph(std::string_view text, const FontList& fonts, const ShapingOptions& options);

  Range whole() const { return {0, size(), graphemes_.back().advance_before}; }
  // Fills each line as far as it can. A word that is longer than a line is cut, or else sticks out.
  std::vector<Range> wrap(double width, double spacing, bool cut_words) const;
  // `spacing` is added between letters that are not joined.
  Line line(const Range& range, double spacing) const;

  bool right_to_left() const { return right_to_left_; }
  // The highest and lowest that its ink reaches.
  const Rect& ink() const { return ink_; }

 private:
  struct Grapheme {
    size_t start = 0;
    const Font* font = nullptr;
    int script = 0;
    // Odd if it runs right to left.
    uint8_t level = 0;
    // A letter of a script that joins its letters.
    bool cursive = false;
    size_t joined_from = 0;
    bool space = false;
    bool may_start_line = false;
    bool starts_word = false;
    // What all the graphemes before it add up to: their advances, and the gaps that take letter spacing.
    double advance_before = 0;
    int gaps_before = 0;
  };

  size_t size() const { return graphemes_.size() - 1; }
  std::u16string_view text_of(size_t begin, size_t end) const;
  void find_directions();
  void find_scripts();
  void find_breaks();
  void measure();
  bool takes_hyphen(size_t end) const;
  Cluster hyphen(size_t end) const;
  std::vector<Cluster> shape(const Range& range) const;

  std::u16string text_;
  const FontList* fonts_;
  ShapingOptions options_;
  // With one more, for the end.
  std::vector<Grapheme> graphemes_;
  bool right_to_left_ = false;
  Rect ink_;
};

// Fails as a Paragraph would, at a fraction of the cost.
void check_characters(std::string_view text, const FontList& fonts);

}  // namespace parallax
