#pragma once

#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "paint/painter.h"
#include "paint/text/font.h"

namespace parallax {

// The fonts that a text names, and after them the built-in ones. No other is ever used. Any thread may use
// it.
class FontList {
 public:
  // Fails with a located Error if a font cannot be found or read.
  FontList(const Text& text, Assets& assets);
  // Only the built-in ones.
  explicit FontList(const WantedStyle& style);

  bool can_draw(std::u16string_view cluster) const { return find(cluster) != nullptr; }
  // The first font that has the whole cluster. If none has, the Error says which font to add.
  const Font& font_for(std::u16string_view cluster) const;
  // The font whose line the text is centred by.
  const Font& main_font() const;
  const Language& language() const { return style_.language; }

 private:
  const Font* find(std::u16string_view cluster) const;
  [[noreturn]] void fail_for(std::u16string_view cluster) const;

  WantedStyle style_;
  // As the scene spells them.
  std::vector<std::string> names_;
  std::vector<std::shared_ptr<const Font>> fonts_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<std::u16string, const Font*> chosen_;
};

// The files that a text's fonts are in, without opening them. A family that is not installed has none.
std::vector<fs::path> font_files(const Text& text);

}  // namespace parallax
