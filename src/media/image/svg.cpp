// For each group that has an opacity, a mask or a filter, librsvg takes a surface the size of the whole
// viewport at the scale of the drawing, however little of it is wanted. It fails if that scale is negative.
// So a flipped drawing is drawn unflipped and then mirrored, and a huge one in one of two ways:
// - The viewport is shrunk to the wanted pixels, and a transform on the root element moves the right part of
// the
//   drawing into it. This is sharp at any scale.
// - Where a part cannot be drawn without the rest, it is drawn as large as memory allows and then magnified.
#include "media/image/svg.h"

#include <librsvg/rsvg.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "media/image/svg_source.h"

namespace parallax {
namespace {

// Cairo's surfaces end at 32,767 pixels a side.
constexpr double kLongestSurface = 32000;
// librsvg reads a transform as floats, which up to here are right to a sixteenth of a pixel.
constexpr double kLongestDrawing = 1 << 20;

// Frees the error.
std::string message_of(GError* error) {
  std::string message(error != nullptr ? trim(error->message) : "unknown cause");
  g_clear_error(&error);
  return message;
}

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using Context = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

Surface surface_over(View<Pixel> pixels) {
  return {cairo_image_surface_create_for_data(&pixels.pixels->r, CAIRO_FORMAT_ARGB32, pixels.size.width,
                                              pixels.size.height,
                                              static_cast<int>(pixels.stride * sizeof(Pixel))),
          cairo_surface_destroy};
}

Context context_over(View<Pixel> pixels, Vec2 scale, Vec2 offset) {
  Context context(cairo_create(surface_over(pixels).get()), cairo_destroy);
  cairo_translate(context.get(), offset.x, offset.y);
  cairo_scale(context.get(), scale.x, scale.y);
  return context;
}

}  // namespace

Svg::Svg(std::string_view bytes, std::string name)
    : name_(std::move(name)), handle_(nullptr, g_object_unref) {
  constexpr double kCssPixelsPerInch = 96;
  const SvgSource source = prepare_svg(bytes, name_);
  can_draw_part_ = source.can_draw_part;
  // Without this flag an embedded picture may have only 10 MB. With it, entities could grow without end.
  const bool may_have_entities =
      source.xml.find("<!ENTITY") != source.xml.npos || source.xml.find('\0') != source.xml.npos;
  const std::unique_ptr<GInputStream, void (*)(void*)> stream(
      g_memory_input_stream_new_from_data(source.xml.data(), std::ssize(source.xml), nullptr),
      g_object_unref);
  GError* error = nullptr;
  handle_.reset(rsvg_handle_new_from_stream_sync(
      stream.get(), nullptr, may_have_entities ? RSVG_HANDLE_FLAGS_NONE : RSVG_HANDLE_FLAG_UNLIMITED, nullptr,
      &error));
  if (!handle_) fail("{}: cannot draw this SVG: {}; export it again", name_, message_of(error));
  rsvg_handle_set_dpi(handle_.get(), kCssPixelsPerInch);
  if (rsvg_handle_get_intrinsic_size_in_pixels(handle_.get(), &size_.x, &size_.y) == FALSE) {
    gboolean has_view_box = FALSE;
    RsvgRectangle view_box{};
    rsvg_handle_get_intrinsic_dimensions(handle_.get(), nullptr, nullptr, nullptr, nullptr, &has_view_box,
                                         &view_box);
    size_ = has_view_box != FALSE ? Vec2{view_box.width, view_box.height} : Vec2{};
  }
  if (!(std::min(size_.x, size_.y) > 0 && std::max(size_.x, size_.y) <= limits::kImageSide)) {
    fail("{}: the SVG needs a viewBox, or a width and height, of at most {} pixels", name_,
         limits::kImageSide);
  }
}

void Svg::draw(View<Pixel> pixels, Vec2 scale, Vec2 offset) const {
  for (const int axis : {0, 1}) {
    if (scale[axis] < 0) offset[axis] = pixels.size.vec()[axis] - offset[axis];
  }
  draw_unflipped(pixels, magnitudes(scale), offset);
  const auto [width, height] = pixels.size;
  for (int y = 0; y < height; ++y) {
    // Cairo's pixels are premultiplied too, but have red and blue the other way round.
    static_assert(std::endian::native == std::endian::little);
    std::for_each(pixels.row(y), pixels.row(y) + width, [](Pixel& pixel) { std::swap(pixel.r, pixel.b); });
    if (scale.x < 0) std::reverse(pixels.row(y), pixels.row(y) + width);
  }
  for (int y = 0; scale.y < 0 && y < height / 2; ++y) {
    std::swap_ranges(pixels.row(y), pixels.row(y) + width, pixels.row(height - 1 - y));
  }
}

void Svg::draw_unflipped(View<Pixel> pixels, Vec2 scale, Vec2 offset) const {
  const Vec2 whole = size_ * scale;
  const double longest = std::max(whole.x, whole.y);
  const double excess =
      std::max(std::sqrt(whole.x * whole.y / limits::kSvgPixels), longest / kLongestSurface);
  const double magnification = can_draw_part_ ? longest / kLongestDrawing : excess;
  if (magnification > 1) return draw_magnified(pixels, scale, offset, magnification);
  if (excess <= 1) return render(pixels, scale, offset, "none");
  const Vec2 fit = pixels.size.vec() / size_;
  render(pixels, fit, {},
         fmt::format("matrix({:f}, 0, 0, {:f}, {:f}, {:f})", scale.x / fit.x, scale.y / fit.y,
                     offset.x / fit.x, offset.y / fit.y));
}

void Svg::draw_magnified(View<Pixel> pixels, Vec2 scale, Vec2 offset, double magnification) const {
  // A little more, so that rounding cannot leave the smaller drawing too large again.
  magnification *= 1.001;
  // The smaller pixels lie on one grid for all parts, and reach past the edges, so the parts meet exactly.
  const Vec2 corner{std::floor(-offset.x / magnification) - 1, std::floor(-offset.y / magnification) - 1};
  const Vec2 extent = pixels.size.vec() / magnification;
  Image smaller({static_cast<int>(extent.x) + 4, static_cast<int>(extent.y) + 4});
  draw_unflipped(smaller.view(), scale / magnification, corner * -1);
  const Context context =
      context_over(pixels, {magnification, magnification}, offset + corner * magnification);
  cairo_set_source_surface(context.get(), surface_over(smaller.view()).get(), 0, 0);
  cairo_pattern_set_filter(cairo_get_source(context.get()), CAIRO_FILTER_BILINEAR);
  cairo_paint(context.get());
}

void Svg::render(View<Pixel> pixels, Vec2 scale, Vec2 offset, const std::string& root_transform) const {
  const Context context = context_over(pixels, scale, offset);
  const RsvgRectangle viewport{0, 0, size_.x, size_.y};
  const std::lock_guard lock(mutex_);
  if (root_transform != root_transform_) {
    const std::string css = fmt::format(":root {{ transform: {} }}", root_transform);
    rsvg_handle_set_stylesheet(handle_.get(), reinterpret_cast<const guint8*>(css.data()), css.size(),
                               nullptr);
    root_transform_ = root_transform;
  }
  GError* error = nullptr;
  if (rsvg_handle_render_document(handle_.get(), context.get(), &viewport, &error) == FALSE) {
    fail("{}: cannot draw this SVG: {}; export it as a PNG", name_, message_of(error));
  }
}

}  // namespace parallax
