#pragma once

#include <memory>
#include <string_view>

#include "paint/picture.h"

struct hb_font_t;

// The three forms in which a font holds a glyph. All are in the font's own units, with y pointing down.
namespace parallax {

// For the objects of C libraries.
template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Path glyph_outline(hb_font_t* font, unsigned glyph);
// Outlines in the colours of the font's palette (COLR version 0). Null if the glyph has none.
PicturePtr glyph_layers(hb_font_t* font, unsigned glyph);
// The largest of its colour bitmaps (CBDT or sbix). Null if it has none, or a damaged one.
PicturePtr glyph_bitmap(hb_font_t* font, std::string_view file, unsigned glyph);

}  // namespace parallax
