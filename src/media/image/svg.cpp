#include "media/image/svg.h"

#include <librsvg/rsvg.h>

#include <bit>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace parallax {
namespace {

// Frees the error.
std::string message_of(GError* error) {
  std::string message(error != nullptr ? trim(error->message) : "unknown cause");
  g_clear_error(&error);
  return message;
}

}  // namespace

Svg::Svg(std::string_view bytes, std::string name)
    : name_(std::move(name)), handle_(nullptr, g_object_unref) {
  constexpr double kCssPixelsPerInch = 96;
  GError* error = nullptr;
  handle_.reset(
      rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(bytes.data()), bytes.size(), &error));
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
  // Cairo's pixels are premultiplied too, but have red and blue the other way round.
  static_assert(std::endian::native == std::endian::little);
  const auto swap_red_and_blue = [&] {
    for (int y = 0; y < pixels.size.height; ++y) {
      std::for_each(pixels.row(y), pixels.row(y) + pixels.size.width,
                    [](Pixel& pixel) { std::swap(pixel.r, pixel.b); });
    }
  };
  swap_red_and_blue();
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      cairo_image_surface_create_for_data(&pixels.pixels->r, CAIRO_FORMAT_ARGB32, pixels.size.width,
                                          pixels.size.height,
                                          static_cast<int>(pixels.stride * sizeof(Pixel))),
      cairo_surface_destroy);
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context(cairo_create(surface.get()),
                                                                   cairo_destroy);
  cairo_translate(context.get(), offset.x, offset.y);
  cairo_scale(context.get(), scale.x, scale.y);
  const RsvgRectangle viewport{0, 0, size_.x, size_.y};
  const std::lock_guard lock(mutex_);
  GError* error = nullptr;
  if (rsvg_handle_render_document(handle_.get(), context.get(), &viewport, &error) == FALSE) {
    // For a filter, a mask or a group's opacity, librsvg takes a surface as large as the whole drawing.
    fail("{}: cannot draw this SVG at {:.0f}x{:.0f} pixels: {}; show it smaller, or export it as a PNG",
         name_, std::abs(size_.x * scale.x), std::abs(size_.y * scale.y), message_of(error));
  }
  cairo_surface_flush(surface.get());
  swap_red_and_blue();
}

}  // namespace parallax
