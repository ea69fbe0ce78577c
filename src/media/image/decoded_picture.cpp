#include "media/image/decoded_picture.h"

extern "C" {
#include <libavutil/pixdesc.h>
}

namespace parallax {
namespace {

constexpr const char* kConvertFailure = "cannot convert a picture";

// A copy of a picture, with a margin at the right and the bottom that holds anything.
av::Frame enlarged(const AVFrame& frame, Size size) {
  av::Frame copy = av::new_frame(size, static_cast<AVPixelFormat>(frame.format));
  av::check(av_frame_get_buffer(copy.get(), 0), kConvertFailure);
  av::check(av_frame_copy(copy.get(), &frame), kConvertFailure);
  av::check(av_frame_copy_props(copy.get(), &frame), kConvertFailure);
  return copy;
}

// Transposed first, and then flipped.
RgbaImage turned(RgbaImage image, bool transposed, bool flip_x, bool flip_y) {
  if (!transposed && !flip_x && !flip_y) return image;
  RgbaImage upright(transposed ? Size{image.height(), image.width()} : image.size());
  for (int y = 0; y < upright.height(); ++y) {
    const int v = flip_y ? upright.height() - 1 - y : y;
    for (int x = 0; x < upright.width(); ++x) {
      const int u = flip_x ? upright.width() - 1 - x : x;
      upright.row(y)[x] = transposed ? image.row(u)[v] : image.row(v)[u];
    }
  }
  return upright;
}

}  // namespace

RgbaImage to_rgba(const AVFrame& frame) {
  RgbaImage image({frame.width, frame.height});
  const av::Frame rgba = av::frame_over(image);
  const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
  // swscale would squeeze the chroma of an odd size into the picture, and so move it.
  const Size whole{FFALIGN(frame.width, 1 << format.log2_chroma_w),
                   FFALIGN(frame.height, 1 << format.log2_chroma_h)};
  // On its way straight to packed RGB, it also takes a short cut that misplaces the rows of chroma.
  if (whole == image.size() && format.log2_chroma_h == 0) {
    av::convert(frame, *rgba);
    return image;
  }
  const av::Frame planar = av::new_frame(whole, AV_PIX_FMT_GBRAP);
  av::check(av_frame_get_buffer(planar.get(), 0), kConvertFailure);
  av::convert(whole == image.size() ? frame : *enlarged(frame, whole), *planar);
  planar->width = frame.width;
  planar->height = frame.height;
  av::convert(*planar, *rgba);
  return image;
}

RgbaImage turned_upright(RgbaImage image, const uint8_t* display_matrix) {
  if (!display_matrix) return image;
  // It takes (x, y) to (m[0] x + m[3] y, m[1] x + m[4] y).
  const auto* m = reinterpret_cast<const int32_t*>(display_matrix);
  const bool transposed = std::abs(int64_t{m[1]}) > std::abs(int64_t{m[0]});
  return turned(std::move(image), transposed, m[transposed ? 3 : 0] < 0, m[transposed ? 1 : 4] < 0);
}

RgbaImage turned_by_exif(RgbaImage image, int orientation) {
  const bool flip_x = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
  const bool flip_y = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
  return turned(std::move(image), orientation >= 5, flip_x, flip_y);
}

}  // namespace parallax
