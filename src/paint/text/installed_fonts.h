#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "paint/text/face_choice.h"

// The machine's fonts, as fontconfig lists them. They are only looked up by name, or suggested in a message:
// its rules for putting one font in place of another are never run.
namespace parallax {

struct InstalledFace {
  fs::path file;
  size_t index = 0;
};

// Letter case and spaces in the name do not matter.
std::optional<InstalledFace> find_family(const std::string& family, const WantedStyle& style);

// What to do about a family that is not installed.
std::string mend_for_family(const std::string& family);

struct FontAdvice {
  std::string family;
  // The Debian package to install first, if the family is not here.
  std::string package;
};
// A font that has all the characters.
std::optional<FontAdvice> advise_font(const std::u32string& characters, const Language& language);

}  // namespace parallax
