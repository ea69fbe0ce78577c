#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/path.h"

struct hb_font_t;

namespace parallax {

// Shapes text and gives its outlines, unhinted, so that it is the same on every machine. Lengths are in
// ems, and y points down from the baseline. Any thread may use it.
class Font {
 public:
  struct Glyph {
    unsigned id = 0;
    // The first byte of the characters that it stands for.
    size_t cluster = 0;
    Vec2 offset;
    double advance = 0;
  };

  // Roboto.
  static Font built_in(bool bold);
  // Fails if the bytes are not a whole TrueType or OpenType font.
  Font(const std::shared_ptr<const std::string>& bytes, std::string name);

  // Left to right. Fails if the font lacks a character. Even digits stop a counter from jittering.
  std::vector<Glyph> shape(std::string_view line, bool even_digits) const;
  Path outline(unsigned glyph) const;
  // From the baseline up to the middle of the font's line.
  double middle() const;

 private:
  Font(std::string_view bytes, std::string name);
  bool can_draw(unsigned glyph) const;

  std::shared_ptr<const std::string> owner_;
  std::shared_ptr<hb_font_t> font_;
  double em_ = 1;
  std::string name_;
};

}  // namespace parallax
