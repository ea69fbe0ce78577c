#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "paint/picture.h"
#include "paint/text/face_choice.h"

struct hb_font_t;

namespace parallax {

// Lengths in a font are in ems, and y points down from the baseline.
struct Glyph {
  // Takes the text's colour.
  Path outline;
  // A colour glyph, such as an emoji, has this instead.
  PicturePtr picture;
  Rect bounds;
};

// Text of one script and direction, within the line that gives its letters their neighbours.
struct GlyphRun {
  std::u16string_view line;
  size_t begin = 0;
  size_t end = 0;
  // An ISO 15924 code, such as "Arab".
  std::string_view script = "Zyyy";
  bool right_to_left = false;
  std::string_view language;
  bool ligatures = true;
  // Stops a counter from jittering.
  bool even_digits = false;
};

// One face at one weight. It shapes text and gives its glyphs unhinted, so that they are the same on every
// machine. Any thread may use it.
class Font {
 public:
  struct Shaped {
    // Null if the font cannot draw it.
    std::shared_ptr<const Glyph> glyph;
    // Where in the line the characters that it stands for begin.
    size_t start = 0;
    Vec2 offset;
    double advance = 0;
  };

  // The styles of a file's faces: one, or several in a collection. Fails if the bytes are not a whole font.
  static std::vector<FaceStyle> faces_of(std::string_view bytes, const std::string& name);
  // `owner`, if any, keeps the bytes alive. A face that is not bold or italic when it should be is thickened
  // or slanted.
  Font(std::string_view bytes, std::shared_ptr<const std::string> owner, size_t face,
       const WantedStyle& style);

  // Left to right.
  std::vector<Shaped> shape(const GlyphRun& run) const;
  bool can_draw(std::u16string_view cluster) const;
  // It has colour glyphs and no alphabet.
  bool is_for_emoji() const { return for_emoji_; }
  // From the baseline up to the middle of the font's line.
  double middle() const;

 private:
  std::shared_ptr<const Glyph> glyph(unsigned id) const;
  std::shared_ptr<const Glyph> load_glyph(unsigned id) const;

  std::string_view bytes_;
  std::shared_ptr<const std::string> owner_;
  std::shared_ptr<hb_font_t> font_;
  double em_ = 1;
  bool for_emoji_ = false;
  bool thickened_ = false;
  bool slanted_ = false;
  mutable std::mutex mutex_;
  mutable std::map<unsigned, std::shared_ptr<const Glyph>> glyphs_;
};

}  // namespace parallax
