#pragma once

#include "paint/text/paragraph.h"

namespace parallax {

// A text with every cluster in its place, in the layer's pixels.
struct Typeset {
  struct Letter {
    Cluster cluster;
    // On the baseline.
    Vec2 origin;
    size_t line = 0;
  };

  // In reading order.
  std::vector<Letter> letters;
  // Pixels to an em: the text's "size", unless it had to shrink into its "box".
  double size = 0;
  // What the layer is placed by.
  Rect box;
  // What a "background" covers.
  Rect plate;
};

// The text as paragraphs: cut at every kind of line end, with tabs as spaces.
std::vector<std::string> paragraphs_of(std::string_view words);

// A label for any bytes, such as a file's name: one line in the built-in font, cut short to a width in ems,
// with "□" for what the font lacks.
std::string shortened(std::string_view text, double weight, double ems);

// Wraps, shrinks and aligns `words` in the style of `text`, with this letter spacing. Text that wraps keeps
// within `room` if it can. Fails if the fonts cannot draw a character.
Typeset typeset(std::string_view words, const Text& text, const FontList& fonts, double letter_spacing,
                Vec2 room);

}  // namespace parallax
