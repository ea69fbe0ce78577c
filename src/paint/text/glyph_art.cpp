#include "paint/text/glyph_art.h"

#include <freetype/freetype.h>
#include <hb-ot.h>
#include <hb.h>

#include <span>

#include "paint/figures.h"
#include "paint/raster.h"

namespace parallax {
namespace {

hb_draw_funcs_t* path_builder() {
  static const Owned<hb_draw_funcs_t> builder = [] {
    using Funcs = hb_draw_funcs_t*;
    using State = hb_draw_state_t*;
    Owned<hb_draw_funcs_t> funcs(hb_draw_funcs_create(), hb_draw_funcs_destroy);
    hb_draw_funcs_set_move_to_func(
        funcs.get(),
        [](Funcs, void* path, State, float x, float y, void*) {
          static_cast<Path*>(path)->move_to({x, y});
        },
        nullptr, nullptr);
    hb_draw_funcs_set_line_to_func(
        funcs.get(),
        [](Funcs, void* path, State, float x, float y, void*) {
          static_cast<Path*>(path)->line_to({x, y});
        },
        nullptr, nullptr);
    hb_draw_funcs_set_quadratic_to_func(
        funcs.get(),
        [](Funcs, void* path, State, float cx, float cy, float x, float y, void*) {
          static_cast<Path*>(path)->quad_to({cx, cy}, {x, y});
        },
        nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(
        funcs.get(),
        [](Funcs, void* path, State, float ax, float ay, float bx, float by, float x, float y, void*) {
          static_cast<Path*>(path)->cubic_to({ax, ay}, {bx, by}, {x, y});
        },
        nullptr, nullptr);
    hb_draw_funcs_make_immutable(funcs.get());
    return funcs;
  }();
  return builder.get();
}

class GlyphBitmap final : public RasterPicture {
 public:
  GlyphBitmap(std::vector<Rgba> texels, Size size)
      : RasterPicture(key_of(bytes_of(texels), size), size, false, std::nullopt),
        texels_(std::move(texels)),
        width_(size.width) {}

 private:
  void read_row(int y, Span x, Rgba* to) const override {
    std::copy_n(texels_.begin() + ptrdiff_t{y} * width_ + x.begin, x.size(), to);
  }

  std::vector<Rgba> texels_;
  int width_;
};

// FreeType gives blue, green, red and alpha, premultiplied.
PicturePtr picture_of(const FT_Bitmap& bitmap) {
  const Size size{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)};
  if (bitmap.pixel_mode != FT_PIXEL_MODE_BGRA || Box::of(size).empty()) return nullptr;
  std::vector<Rgba> texels;
  for (ptrdiff_t y = 0; y < size.height; ++y) {
    for (ptrdiff_t x = 0; x < size.width; ++x) {
      const uint8_t* texel = bitmap.buffer + y * bitmap.pitch + 4 * x;
      const int alpha = std::max<int>(texel[3], 1);
      const auto level = [&](int i) { return static_cast<uint8_t>((texel[i] * 255 + alpha / 2) / alpha); };
      texels.push_back({level(2), level(1), level(0), texel[3]});
    }
  }
  return std::make_shared<GlyphBitmap>(std::move(texels), size);
}

PicturePtr decode_bitmap(std::string_view file, unsigned face_index, unsigned glyph) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  // It closes the face too.
  const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> owner(library, FT_Done_FreeType);
  FT_Face face = nullptr;
  if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()), std::ssize(file), face_index,
                         &face) != 0) {
    return nullptr;
  }
  const std::span sizes(face->available_sizes, face->num_fixed_sizes);
  const auto largest = std::ranges::max_element(sizes, {}, &FT_Bitmap_Size::y_ppem) - sizes.begin();
  if (FT_Select_Size(face, static_cast<int>(largest)) != 0 ||
      FT_Load_Glyph(face, glyph, FT_LOAD_COLOR) != 0) {
    return nullptr;
  }
  return picture_of(face->glyph->bitmap);
}

}  // namespace

Path glyph_outline(hb_font_t* font, unsigned glyph) {
  Path upright;
#if HB_VERSION_ATLEAST(7, 0, 0)
  hb_font_draw_glyph(font, glyph, path_builder(), &upright);
#else
  hb_font_get_glyph_shape(font, glyph, path_builder(), &upright);
#endif
  Path outline;
  outline.append(upright, {}, {1, -1});
  return outline;
}

PicturePtr glyph_layers(hb_font_t* font, unsigned glyph) {
  hb_face_t* face = hb_font_get_face(font);
  unsigned count = hb_ot_color_glyph_get_layers(face, glyph, 0, nullptr, nullptr);
  if (count == 0) return nullptr;
  std::vector<hb_ot_color_layer_t> layers(count);
  hb_ot_color_glyph_get_layers(face, glyph, 0, &count, layers.data());
  std::vector<Figure> figures;
  for (const hb_ot_color_layer_t& layer : layers) {
    // A layer that has no entry in the palette is white, as text is by default.
    hb_color_t entry = HB_COLOR(255, 255, 255, 255);
    unsigned one = 1;
    hb_ot_color_palette_get_colors(face, 0, layer.color_index, &one, &entry);
    const Color color{1.0 * hb_color_get_red(entry), 1.0 * hb_color_get_green(entry),
                      1.0 * hb_color_get_blue(entry), 1.0 * hb_color_get_alpha(entry)};
    figures.push_back({glyph_outline(font, layer.glyph), Fill::solid(color)});
  }
  const std::vector<Part> parts = figure_painter(std::move(figures))({}).parts;
  return parts.empty() ? nullptr : parts.front().picture;
}

PicturePtr glyph_bitmap(hb_font_t* font, std::string_view file, unsigned glyph) {
  hb_face_t* face = hb_font_get_face(font);
  hb_glyph_extents_t extents{};
  if (hb_ot_color_has_png(face) == 0 || hb_font_get_glyph_extents(font, glyph, &extents) == 0 ||
      extents.width <= 0 || extents.height >= 0) {
    return nullptr;
  }
  const PicturePtr bitmap = decode_bitmap(file, hb_face_get_index(face), glyph);
  if (!bitmap) return nullptr;
  return moved(bitmap, Size{extents.x_bearing, -extents.y_bearing}.vec(),
               Size{extents.width, -extents.height}.vec() / bitmap->traits().bounds.size());
}

}  // namespace parallax
