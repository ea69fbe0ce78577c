#include "paint/text/font.h"

#include <hb-ot.h>
#include <hb.h>

#include "base/error.h"
#include "paint/outline.h"
#include "paint/text/glyph_art.h"

namespace parallax {
namespace {

constexpr hb_tag_t kWeightAxis = HB_OT_TAG_VAR_AXIS_WEIGHT;
constexpr hb_tag_t kItalicAxis = HB_OT_TAG_VAR_AXIS_ITALIC;
constexpr hb_tag_t kSlantAxis = HB_OT_TAG_VAR_AXIS_SLANT;

// A big-endian number, of those of its bytes that the file has.
size_t number_at(std::string_view file, size_t at, size_t count) {
  size_t value = 0;
  for (const char byte : file.substr(std::min(at, file.size()), count)) {
    value = value << 8 | static_cast<uint8_t>(byte);
  }
  return value;
}

// HarfBuzz shortens a table that runs past the end of the file, and then draws blanks.
bool has_whole_tables(std::string_view file, size_t face) {
  const size_t start = file.starts_with("ttcf") ? number_at(file, 12 + 4 * face, 4) : 0;
  for (size_t table = 0; table < number_at(file, start + 4, 2); ++table) {
    const size_t record = start + 12 + 16 * table;
    if (number_at(file, record + 8, 4) + number_at(file, record + 12, 4) > file.size()) return false;
  }
  return true;
}

Owned<hb_blob_t> blob_of(std::string_view bytes) {
  return {hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY, nullptr,
                         nullptr),
          hb_blob_destroy};
}

Owned<hb_font_t> open_face(std::string_view bytes, size_t index) {
  const Owned<hb_face_t> face(hb_face_create(blob_of(bytes).get(), static_cast<unsigned>(index)),
                              hb_face_destroy);
  return {hb_font_create(face.get()), hb_font_destroy};
}

std::optional<hb_ot_var_axis_info_t> axis_of(hb_font_t* font, hb_tag_t tag) {
  hb_ot_var_axis_info_t axis{};
  if (hb_ot_var_find_axis_info(hb_font_get_face(font), tag, &axis) == 0) return std::nullopt;
  return axis;
}

FaceStyle style_of(hb_font_t* font) {
  const double weight = hb_style_get_value(font, HB_STYLE_TAG_WEIGHT);
  FaceStyle style{.lightest = weight,
                  .heaviest = weight,
                  .italic = hb_style_get_value(font, HB_STYLE_TAG_ITALIC) != 0 ||
                            hb_style_get_value(font, HB_STYLE_TAG_SLANT_ANGLE) != 0,
                  .width = hb_style_get_value(font, HB_STYLE_TAG_WIDTH)};
  if (const auto axis = axis_of(font, kWeightAxis)) {
    style.lightest = axis->min_value;
    style.heaviest = axis->max_value;
  }
  std::array<char, 128> name{};
  auto size = static_cast<unsigned>(name.size());
  hb_ot_name_get_utf8(hb_font_get_face(font), HB_OT_NAME_ID_FONT_FAMILY, hb_language_from_string("en", -1),
                      &size, name.data());
  style.family = name.data();
  return style;
}

// Done at a size at which the stroker's curves are fine enough for the largest title.
Path thickened(const Path& ems) {
  constexpr double kSize = 32;
  Path outline;
  outline.append(ems, {}, {kSize, kSize});
  Path thick;
  thick.append(united(outline, stroke(outline, kSize / 28, true)), {}, {1 / kSize, 1 / kSize});
  return thick;
}

}  // namespace

std::vector<FaceStyle> Font::faces_of(std::string_view bytes, const std::string& name) {
  constexpr size_t kMostFaces = 256;
  const size_t count = std::clamp<size_t>(hb_face_count(blob_of(bytes).get()), 1, kMostFaces);
  std::vector<FaceStyle> faces;
  for (size_t i = 0; i < count; ++i) {
    const Owned<hb_font_t> font = open_face(bytes, i);
    if (hb_face_get_glyph_count(hb_font_get_face(font.get())) == 0 || !has_whole_tables(bytes, i)) {
      fail("{}: this is not a whole TrueType or OpenType font; use a .ttf, .otf or .ttc file", name);
    }
    faces.push_back(style_of(font.get()));
  }
  return faces;
}

Font::Font(std::string_view bytes, std::shared_ptr<const std::string> owner, size_t face,
           const WantedStyle& style)
    : bytes_(bytes), owner_(std::move(owner)), font_(open_face(bytes, face)) {
  hb_font_t* font = font_.get();
  hb_face_t* tables = hb_font_get_face(font);
  em_ = hb_face_get_upem(tables);
  hb_codepoint_t letter = 0;
  for_emoji_ = (hb_ot_color_has_png(tables) != 0 || hb_ot_color_has_layers(tables) != 0) &&
               hb_font_get_nominal_glyph(font, 'a', &letter) == 0;

  const FaceStyle own = style_of(font);
  thickened_ = style.weight >= 600 && own.heaviest < 600;
  // HarfBuzz ignores an axis that the font lacks, and keeps the others within their ranges.
  std::vector<hb_variation_t> axes{{kWeightAxis, static_cast<float>(style.weight)}};
  if (style.italic && axis_of(font, kItalicAxis)) {
    axes.push_back({kItalicAxis, 1});
  } else if (style.italic && axis_of(font, kSlantAxis)) {
    axes.push_back({kSlantAxis, -12});
  } else {
    slanted_ = style.italic && !own.italic;
  }
  hb_font_set_variations(font, axes.data(), static_cast<unsigned>(axes.size()));
  hb_font_make_immutable(font);
}

std::vector<Font::Shaped> Font::shape(const GlyphRun& run) const {
  const Owned<hb_buffer_t> owned(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_t* buffer = owned.get();
  hb_buffer_add_utf16(buffer, reinterpret_cast<const uint16_t*>(run.line.data()),
                      static_cast<int>(run.line.size()), static_cast<unsigned>(run.begin),
                      static_cast<int>(run.end - run.begin));
  // Left unset, the language would come from the machine's locale.
  const std::string_view language = run.language.empty() ? "und" : run.language;
  hb_buffer_set_language(buffer, hb_language_from_string(language.data(), static_cast<int>(language.size())));
  hb_buffer_set_script(buffer, hb_script_from_string(run.script.data(), static_cast<int>(run.script.size())));
  hb_buffer_set_direction(buffer, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);

  std::vector<hb_feature_t> features;
  const auto set = [&](const char* name, uint32_t value) {
    features.push_back({hb_tag_from_string(name, 4), value, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
  };
  if (run.even_digits) set("tnum", 1);
  // Flags and families are ligatures too, but no optional ones.
  if (!run.ligatures && !for_emoji_) {
    set("liga", 0);
    set("clig", 0);
  }
  // The shaper is named, or the environment could choose another.
  constexpr const char* kShapers[] = {"ot", nullptr};
  hb_shape_full(font_.get(), buffer, features.data(), static_cast<unsigned>(features.size()), kShapers);

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  std::vector<Shaped> glyphs;
  glyphs.reserve(count);
  for (unsigned i = 0; i < count; ++i) {
    glyphs.push_back({glyph(infos[i].codepoint), infos[i].cluster,
                      Size{positions[i].x_offset, -positions[i].y_offset}.vec() / em_,
                      positions[i].x_advance / em_});
  }
  return glyphs;
}

// Shaping finds more than the font's list of characters does: it can put "é" together from its parts.
bool Font::can_draw(std::u16string_view cluster) const {
  return std::ranges::all_of(shape({.line = cluster, .end = cluster.size()}),
                             [](const Shaped& shaped) { return shaped.glyph != nullptr; });
}

std::shared_ptr<const Glyph> Font::glyph(unsigned id) const {
  const std::lock_guard lock(mutex_);
  const auto found = glyphs_.find(id);
  return found != glyphs_.end() ? found->second : glyphs_[id] = load_glyph(id);
}

std::shared_ptr<const Glyph> Font::load_glyph(unsigned id) const {
  // Glyph 0 stands for a missing character.
  if (id == 0) return nullptr;
  const Vec2 to_ems{1 / em_, 1 / em_};
  Glyph made;
  PicturePtr picture = glyph_layers(font_.get(), id);
  if (!picture) picture = glyph_bitmap(font_.get(), bytes_, id);
  if (picture) {
    made.picture = moved(picture, {}, to_ems);
    made.bounds = made.picture->traits().bounds;
    return std::make_shared<const Glyph>(std::move(made));
  }

  const Path outline = glyph_outline(font_.get(), id);
  hb_glyph_extents_t extents{};
  hb_font_get_glyph_extents(font_.get(), id, &extents);
  // It has a size, so it is held in some form that we cannot draw.
  if (outline.points().empty() && extents.width != 0) return nullptr;
  made.bounds = transformed(outline.bounds(), to_ems, {});
  made.outline.append(outline, {}, to_ems);
  if (thickened_ && !made.bounds.empty()) made.outline = thickened(made.outline);
  constexpr double kSlant = 0.2;
  if (slanted_) made.outline.shear(-kSlant);
  if (thickened_ || slanted_) made.bounds = made.outline.bounds();
  return std::make_shared<const Glyph>(std::move(made));
}

double Font::middle() const {
  hb_font_extents_t extents{};
  hb_font_get_h_extents(font_.get(), &extents);
  return (extents.ascender + extents.descender) / (2 * em_);
}

}  // namespace parallax
