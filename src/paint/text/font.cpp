#include "paint/text/font.h"

#include <hb-ot.h>
#include <hb.h>

#include "base/error.h"
#include "paint/text/built_in_fonts.h"

namespace parallax {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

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

Owned<hb_buffer_t> buffer_of(std::string_view text) {
  Owned<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_add_utf8(buffer.get(), text.data(), static_cast<int>(text.size()), 0, -1);
  return buffer;
}

// HarfBuzz shortens a table that runs past the end of the file, and then draws blanks.
bool has_whole_tables(std::string_view file) {
  const auto number = [&](size_t at, size_t count) {
    size_t value = 0;
    for (const char byte : file.substr(std::min(at, file.size()), count))
      value = value << 8 | static_cast<uint8_t>(byte);
    return value;
  };
  // Of a collection, the first font is used.
  const size_t font = file.starts_with("ttcf") ? number(12, 4) : 0;
  for (size_t table = 0; table < number(font + 4, 2); ++table) {
    const size_t record = font + 12 + 16 * table;
    if (number(record + 8, 4) + number(record + 12, 4) > file.size()) return false;
  }
  return true;
}

// The first character, as `"é" (U+00E9)`.
std::string describe_first(std::string_view text) {
  const auto buffer = buffer_of(text);
  unsigned count = 0;
  const hb_glyph_info_t* characters = hb_buffer_get_glyph_infos(buffer.get(), &count);
  return fmt::format("\"{}\" (U+{:04X})", text.substr(0, count > 1 ? characters[1].cluster : text.size()),
                     characters[0].codepoint);
}

}  // namespace

Font Font::built_in(bool bold) {
  return {std::ranges::find(built_in_faces(), bold ? 700 : 400, &BuiltInFace::weight)->bytes,
          "the built-in font"};
}

Font::Font(const std::shared_ptr<const std::string>& bytes, std::string name)
    : Font(std::string_view(*bytes), std::move(name)) {
  owner_ = bytes;
}

Font::Font(std::string_view bytes, std::string name) : name_(std::move(name)) {
  const Owned<hb_blob_t> blob(hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()),
                                             HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                              hb_blob_destroy);
  const Owned<hb_face_t> face(hb_face_create(blob.get(), 0), hb_face_destroy);
  if (hb_face_get_glyph_count(face.get()) == 0 || !has_whole_tables(bytes)) {
    fail("{}: this is not a whole TrueType or OpenType font; use a .ttf or .otf file", name_);
  }
  em_ = hb_face_get_upem(face.get());
  font_.reset(hb_font_create(face.get()), hb_font_destroy);
  hb_font_make_immutable(font_.get());
}

std::vector<Font::Glyph> Font::shape(std::string_view line, bool even_digits) const {
  const auto buffer = buffer_of(line);
  // Left unset, the language would come from the machine's locale.
  hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
  hb_buffer_guess_segment_properties(buffer.get());
  const hb_feature_t tabular{HB_TAG('t', 'n', 'u', 'm'), 1, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
  hb_shape(font_.get(), buffer.get(), &tabular, even_digits ? 1 : 0);
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  std::vector<Glyph> glyphs;
  for (unsigned i = 0; i < count; ++i) {
    if (!can_draw(infos[i].codepoint)) {
      fail("{} cannot draw {}; give a \"font\" that has it", name_,
           describe_first(line.substr(infos[i].cluster)));
    }
    glyphs.push_back({infos[i].codepoint, infos[i].cluster,
                      Size{positions[i].x_offset, -positions[i].y_offset}.vec() / em_,
                      positions[i].x_advance / em_});
  }
  return glyphs;
}

// Glyph 0 stands for a missing character. A colour font's glyph has a size or layers, but may have no
// outline.
bool Font::can_draw(unsigned glyph) const {
  hb_glyph_extents_t extents{};
  hb_font_get_glyph_extents(font_.get(), glyph, &extents);
  const unsigned layers =
      hb_ot_color_glyph_get_layers(hb_font_get_face(font_.get()), glyph, 0, nullptr, nullptr);
  const bool blank = extents.width == 0 && layers == 0;
  return glyph != 0 && (blank || !outline(glyph).points().empty());
}

Path Font::outline(unsigned glyph) const {
  Path units;
#if HB_VERSION_ATLEAST(7, 0, 0)
  hb_font_draw_glyph(font_.get(), glyph, path_builder(), &units);
#else
  hb_font_get_glyph_shape(font_.get(), glyph, path_builder(), &units);
#endif
  Path ems;
  ems.append(units, {}, {1 / em_, -1 / em_});
  return ems;
}

double Font::middle() const {
  hb_font_extents_t extents{};
  hb_font_get_h_extents(font_.get(), &extents);
  return (extents.ascender + extents.descender) / (2 * em_);
}

}  // namespace parallax
