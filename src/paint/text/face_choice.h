#pragma once

#include <string>
#include <vector>

// Which of a family's or a collection's faces a text gets.
namespace parallax {

// A BCP 47 tag, with what it implies. All is empty for a text that states no language.
struct Language {
  // Fails if the tag names no language.
  static Language of(const std::string& tag);
  // What type makers call its forms of the Chinese characters: "JP", "KR", "SC", "TC" or "HK", if any.
  std::string cjk_face() const;

  std::string tag;
  // Such as "Hant" and "TW" for "zh-TW".
  std::string script;
  std::string region;
  bool right_to_left = false;
};

struct WantedStyle {
  double weight = 400;
  bool italic = false;
  Language language;
};

struct FaceStyle {
  // They differ in a variable font.
  double lightest = 400;
  double heaviest = 400;
  bool italic = false;
  // In percent of the normal.
  double width = 100;
  std::string family;
};

// The first of the faces that suit best: by language, and then as in CSS by width, slant and weight.
size_t best_face(const std::vector<FaceStyle>& faces, const WantedStyle& wanted);

}  // namespace parallax
