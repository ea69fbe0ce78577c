#include "paint/text/installed_fonts.h"

#include <fontconfig/fontconfig.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <span>
#include <tuple>

#include "base/error.h"
#include "base/text.h"
#include "paint/text/glyph_art.h"

namespace parallax {
namespace {

struct Listed {
  InstalledFace face;
  std::string family;
  FaceStyle style;
};

std::string text_of(const FcPattern* font, const char* key) {
  FcChar8* text = nullptr;
  return FcPatternGetString(font, key, 0, &text) == FcResultMatch ? reinterpret_cast<const char*>(text) : "";
}

// A variable font has a range where another has one number.
std::pair<double, double> range_of(const FcPattern* font, const char* key, double usual) {
  std::pair range{usual, usual};
  if (FcRange* both = nullptr; FcPatternGetRange(font, key, 0, &both) == FcResultMatch) {
    FcRangeGetDouble(both, &range.first, &range.second);
  } else if (FcPatternGetDouble(font, key, 0, &range.first) == FcResultMatch) {
    range.second = range.first;
  }
  return range;
}

Listed describe(const FcPattern* font) {
  const auto [lightest, heaviest] = range_of(font, FC_WEIGHT, FC_WEIGHT_REGULAR);
  const auto [narrowest, widest] = range_of(font, FC_WIDTH, FC_WIDTH_NORMAL);
  // The bits above number a variable font's named styles.
  constexpr size_t kFaceBits = 0xffff;
  return {{text_of(font, FC_FILE), static_cast<size_t>(range_of(font, FC_INDEX, 0).first) & kFaceBits},
          text_of(font, FC_FAMILY),
          {.lightest = FcWeightToOpenTypeDouble(lightest),
           .heaviest = FcWeightToOpenTypeDouble(heaviest),
           .italic = range_of(font, FC_SLANT, FC_SLANT_ROMAN).first != FC_SLANT_ROMAN,
           .width = std::max(narrowest, std::min(widest, 100.0))}};
}

// The TrueType and OpenType faces of a family (or of all), that have the characters. They are sorted, so that
// the order of the folders on the disk decides nothing.
std::vector<Listed> list_faces(const std::string& family, const std::u32string& characters = {}) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  static const Owned<FcConfig> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const Owned<FcPattern> pattern(FcPatternCreate(), FcPatternDestroy);
  if (!family.empty()) {
    FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family.c_str()));
  }
  const Owned<FcCharSet> needed(FcCharSetCreate(), FcCharSetDestroy);
  for (const char32_t character : characters) FcCharSetAddChar(needed.get(), character);
  if (!characters.empty()) FcPatternAddCharSet(pattern.get(), FC_CHARSET, needed.get());
  const Owned<FcObjectSet> keys(
      FcObjectSetBuild(FC_FILE, FC_INDEX, FC_FAMILY, FC_WEIGHT, FC_WIDTH, FC_SLANT, nullptr),
      FcObjectSetDestroy);
  const Owned<FcFontSet> fonts(FcFontList(config.get(), pattern.get(), keys.get()), FcFontSetDestroy);
  std::vector<Listed> faces;
  if (!fonts) return faces;
  for (const FcPattern* font : std::span(fonts->fonts, fonts->nfont)) {
    Listed listed = describe(font);
    const std::string kind = extension_of(listed.face.file);
    if (kind == ".ttf" || kind == ".otf" || kind == ".ttc" || kind == ".otc")
      faces.push_back(std::move(listed));
  }
  std::ranges::sort(faces, {}, [](const Listed& l) { return std::tie(l.face.file, l.face.index); });
  return faces;
}

std::set<std::string> families_with(const std::u32string& characters) {
  std::set<std::string> families;
  for (const Listed& listed : list_faces("", characters)) families.insert(listed.family);
  return families;
}

std::string noto_package(const std::string& family) {
  const std::string name = lower_case(family);
  if (!name.starts_with("noto ")) return "";
  if (name.find(" cjk") != std::string::npos) return "fonts-noto-cjk";
  return name == "noto color emoji" ? "fonts-noto-color-emoji" : "fonts-noto-core";
}

// The Noto family that is made for a character, if there is one.
std::string noto_family(char32_t character, const Language& language) {
  const auto code = static_cast<UChar32>(character);
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(code, &status);
  if (u_hasBinaryProperty(code, UCHAR_EMOJI_PRESENTATION) != 0) return "Noto Color Emoji";
  const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  if (script != USCRIPT_YI && (width == U_EA_WIDE || width == U_EA_FULLWIDTH || width == U_EA_HALFWIDTH)) {
    if (script == USCRIPT_HANGUL) return "Noto Sans CJK KR";
    if (!language.cjk_face().empty()) return "Noto Sans CJK " + language.cjk_face();
    return script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA ? "Noto Sans CJK JP" : "Noto Sans CJK SC";
  }
  if (uscript_hasScript(code, USCRIPT_ARABIC) != 0) return "Noto Sans Arabic";
  if (uscript_hasScript(code, USCRIPT_DEVANAGARI) != 0) return "Noto Sans Devanagari";
  if (script == USCRIPT_TIBETAN) return "Noto Serif Tibetan";
  if (script == USCRIPT_LATIN || script == USCRIPT_GREEK || script == USCRIPT_CYRILLIC) return "Noto Sans";
  if (script <= USCRIPT_INHERITED || script == USCRIPT_UNKNOWN) return "";
  std::string family = std::string("Noto Sans ") + uscript_getName(script);
  std::ranges::replace(family, '_', ' ');
  return family;
}

}  // namespace

std::optional<InstalledFace> find_family(const std::string& family, const WantedStyle& style) {
  const std::vector<Listed> faces = list_faces(family);
  if (faces.empty()) return std::nullopt;
  std::vector<FaceStyle> styles;
  styles.reserve(faces.size());
  for (const Listed& listed : faces) styles.push_back(listed.style);
  return faces[best_face(styles, style)].face;
}

std::string mend_for_family(const std::string& family) {
  const std::set<std::string> families = families_with({});
  const std::string package = noto_package(family);
  const std::string install = package.empty() ? "install it" : "install Debian's " + package;
  const auto meant = did_you_mean(family, {families.begin(), families.end()});
  if (meant) return package.empty() ? *meant : fmt::format("{}, or {}", install, *meant);
  return install + ", or name its .ttf or .otf file (`fc-list : family` lists the installed ones)";
}

std::optional<FontAdvice> advise_font(const std::u32string& characters, const Language& language) {
  const std::string noto = noto_family(characters.front(), language);
  const std::set<std::string> families = families_with(characters);
  if (families.contains(noto)) return FontAdvice{noto};
  const auto sans = std::ranges::find_if(
      families, [](const std::string& family) { return family.find("Sans") != std::string::npos; });
  if (!families.empty()) return FontAdvice{sans != families.end() ? *sans : *families.begin()};
  if (noto.empty() || !list_faces(noto).empty()) return std::nullopt;
  return FontAdvice{noto, noto_package(noto)};
}

}  // namespace parallax
