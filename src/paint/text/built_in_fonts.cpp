#include "paint/text/built_in_fonts.h"

// Defines name(), which gives the bytes that the file had when the program was built.
#define PARALLAX_EMBED(name, file)                                                                   \
  asm(".pushsection .rodata\n.balign 16\nparallax_" #name ":\n.incbin \"" file "\"\nparallax_" #name \
      "_end:\n.popsection");                                                                         \
  extern "C" [[gnu::visibility("hidden")]] const char parallax_##name[], parallax_##name##_end[];    \
  static std::string_view name() { return {parallax_##name, parallax_##name##_end}; }
#define PARALLAX_EMBED_ROBOTO(name, style) PARALLAX_EMBED(name, PARALLAX_ROBOTO_DIR "/Roboto-" style ".ttf")

PARALLAX_EMBED_ROBOTO(thin, "Thin")
PARALLAX_EMBED_ROBOTO(thin_italic, "ThinItalic")
PARALLAX_EMBED_ROBOTO(light, "Light")
PARALLAX_EMBED_ROBOTO(light_italic, "LightItalic")
PARALLAX_EMBED_ROBOTO(regular, "Regular")
PARALLAX_EMBED_ROBOTO(regular_italic, "Italic")
PARALLAX_EMBED_ROBOTO(medium, "Medium")
PARALLAX_EMBED_ROBOTO(medium_italic, "MediumItalic")
PARALLAX_EMBED_ROBOTO(bold, "Bold")
PARALLAX_EMBED_ROBOTO(bold_italic, "BoldItalic")
PARALLAX_EMBED_ROBOTO(black, "Black")
PARALLAX_EMBED_ROBOTO(black_italic, "BlackItalic")
PARALLAX_EMBED(symbola, PARALLAX_SYMBOLA_DIR "/Symbola_hint.ttf")

namespace parallax {

std::span<const BuiltInFace> built_in_faces() {
  static const BuiltInFace faces[] = {
      {100, false, thin()},        {100, true, thin_italic()},   {300, false, light()},
      {300, true, light_italic()}, {400, false, regular()},      {400, true, regular_italic()},
      {500, false, medium()},      {500, true, medium_italic()}, {700, false, bold()},
      {700, true, bold_italic()},  {900, false, black()},        {900, true, black_italic()},
  };
  return faces;
}

std::string_view built_in_symbols() { return symbola(); }

}  // namespace parallax
