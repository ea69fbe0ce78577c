#include "paint/text/font_list.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>

#include "base/text.h"
#include "paint/painters.h"
#include "paint/text/boundaries.h"
#include "paint/text/built_in_fonts.h"
#include "paint/text/installed_fonts.h"

namespace parallax {
namespace {

// Each is opened once, since that takes longer than setting a line in it.
std::shared_ptr<const Font> built_in_font(std::string_view bytes) {
  static std::mutex mutex;
  static std::map<const char*, std::shared_ptr<const Font>> opened;
  const std::lock_guard lock(mutex);
  auto& font = opened[bytes.data()];
  if (!font) font = std::make_shared<const Font>(bytes, nullptr, 0, WantedStyle());
  return font;
}

std::string_view built_in_face(const WantedStyle& style) {
  std::vector<FaceStyle> styles;
  for (const BuiltInFace& face : built_in_faces()) styles.push_back({face.weight, face.weight, face.italic});
  return built_in_faces()[best_face(styles, style)].bytes;
}

std::shared_ptr<const Font> open_font(const FontName& name, const WantedStyle& style, Assets& assets) {
  const auto installed = name.is_family() ? find_family(name.written, style) : std::nullopt;
  if (name.is_family() && !installed) {
    name.location.fail(R"(no installed font family is named "{}"; {})", name.written,
                       mend_for_family(name.written));
  }
  return load_named({installed ? installed->file : name.path, name.location}, [&](const fs::path& path) {
    const auto bytes = assets.bytes(path);
    const std::vector<FaceStyle> faces = Font::faces_of(*bytes, path.string());
    return std::make_shared<const Font>(*bytes, bytes, installed ? installed->index : best_face(faces, style),
                                        style);
  });
}

// Without those that only steer their neighbours, such as joiners.
std::u32string visible_characters(std::u16string_view cluster) {
  const icu::UnicodeString text(cluster.data(), static_cast<int32_t>(cluster.size()));
  std::u32string characters;
  for (int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    const UChar32 code = text.char32At(at);
    if (at == 0 || u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0) {
      characters += static_cast<char32_t>(code);
    }
  }
  return characters;
}

// The font of symbols has letters and emoji too, but in a style that would pass for a fault.
bool is_plain_symbol(char32_t character) {
  UErrorCode status = U_ZERO_ERROR;
  const auto code = static_cast<UChar32>(character);
  return uscript_getScript(code, &status) == USCRIPT_COMMON &&
         u_hasBinaryProperty(code, UCHAR_EMOJI_PRESENTATION) == 0;
}

}  // namespace

FontList::FontList(const Text& text, Assets& assets) : style_{text.weight, text.italic} {
  try {
    style_.language = Language::of(text.language);
  } catch (const Error& error) {
    text.location.fail("{}", error.what());
  }
  for (const FontName& name : text.fonts) {
    names_.push_back(name.written);
    fonts_.push_back(open_font(name, style_, assets));
  }
  fonts_.push_back(built_in_font(built_in_face(style_)));
}

FontList::FontList(const WantedStyle& style) : style_(style), fonts_{built_in_font(built_in_face(style))} {}

const Font& FontList::main_font() const {
  return **std::ranges::find_if(fonts_, [](const auto& font) { return !font->is_for_emoji(); });
}

const Font& FontList::font_for(std::u16string_view cluster) const {
  const std::lock_guard lock(mutex_);
  const Font*& font = chosen_[std::u16string(cluster)];
  if (font == nullptr) font = find(cluster);
  if (font == nullptr) fail_for(cluster);
  return *font;
}

const Font* FontList::find(std::u16string_view cluster) const {
  const std::u32string characters = visible_characters(cluster);
  // A text font would drop the request for colour, or draw a flag or a family as its separate parts.
  const bool needs_emoji_font =
      cluster.find(u'\uFE0F') != std::u16string_view::npos ||
      (characters.size() > 1 && u_hasBinaryProperty(static_cast<UChar32>(characters[0]), UCHAR_EMOJI) != 0);
  for (const auto& font : fonts_) {
    if (needs_emoji_font && font->is_for_emoji() && font->can_draw(cluster)) return font.get();
  }
  // An emoji font's space and digits are not for text.
  const bool needs_text_font = characters[0] < 0x100 || cluster.ends_with(u'\uFE0E');
  for (const auto& font : fonts_) {
    if (!(needs_text_font && font->is_for_emoji()) && font->can_draw(cluster)) return font.get();
  }
  if (!is_plain_symbol(characters[0])) return nullptr;
  const Font* symbols = built_in_font(built_in_symbols()).get();
  return symbols->can_draw(cluster) ? symbols : nullptr;
}

void FontList::fail_for(std::u16string_view cluster) const {
  const std::u32string characters = visible_characters(cluster);
  std::vector<std::string> codes;
  for (const char32_t character : characters.substr(0, 8)) {
    codes.push_back(fmt::format("U+{:04X}", static_cast<uint32_t>(character)));
  }
  std::string mend = R"(give a "font" that has it)";
  if (const auto advice = advise_font(characters, style_.language)) {
    std::vector<std::string> names = names_;
    names.push_back(advice->family);
    const std::string list = '"' + join(names, "\", \"") + '"';
    const std::string line = "\"font\": " + (names_.empty() ? list : '[' + list + ']');
    mend = advice->package.empty() ? "an installed font has it, so write " + line
                                   : fmt::format("install Debian's {} and write {}", advice->package, line);
  }
  fail(R"({} cannot draw "{}" ({}); {})",
       names_.empty() ? "the built-in font" : join(names_, ", ") + " and the built-in font", to_utf8(cluster),
       join(codes, " "), mend);
}

std::vector<fs::path> font_files(const Text& text) {
  std::vector<fs::path> files;
  for (const FontName& name : text.fonts) {
    if (!name.is_family()) {
      files.push_back(name.path);
    } else if (const auto installed = find_family(name.written, {text.weight, text.italic})) {
      files.push_back(installed->file);
    }
  }
  return files;
}

}  // namespace parallax
