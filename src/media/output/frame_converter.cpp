#include "media/output/frame_converter.h"

#include "pixel/convert.h"

namespace parallax {
namespace {

void store(const Slice& slice, const AVFrame& frame) {
  const int pixels = slice.pixels.size.width * slice.pixels.size.height;
  uint8_t* rows = frame.data[0] + ptrdiff_t{slice.top} * frame.linesize[0];
  if (frame.format == AV_PIX_FMT_RGBA) {
    unpremultiply(slice.pixels.pixels, reinterpret_cast<Rgba*>(rows), pixels);
  } else {
    convert_to_yuv420(slice.pixels, slice.top,
                      {{frame.data[0], frame.data[1], frame.data[2]},
                       {frame.linesize[0], frame.linesize[1], frame.linesize[2]}});
  }
}

// Gives clear pixels the colour of a visible one nearby. Their black would otherwise get into the chroma
// that they share, and grey the edge.
void spread_colors(View<Rgba> image) {
  const auto for_each_around = [&](int x, int y, int reach, auto visit) {
    const Box box = intersect({{x - reach, x + reach + 1}, {y - reach, y + reach + 1}}, Box::of(image.size));
    for (int v = box.y.begin; v < box.y.end; ++v) {
      for (int u = box.x.begin; u < box.x.end; ++u) visit(image.row(v)[u]);
    }
  };
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const Rgba pixel = image.row(y)[x];
      bool on_edge = false;
      if (pixel.a != 0) for_each_around(x, y, 1, [&](Rgba other) { on_edge |= other.a == 0; });
      if (!on_edge) continue;
      for_each_around(x, y, 3, [&](Rgba& other) {
        if (other.a == 0) other = {pixel.r, pixel.g, pixel.b, 0};
      });
    }
  }
}

}  // namespace

FrameConverter::FrameConverter(const FrameSource& source, AVPixelFormat format)
    : source_(source), pool_(source.size(), format) {
  if (format != AV_PIX_FMT_RGBA && format != AV_PIX_FMT_YUV420P) {
    straight_pool_.emplace(source.size(), AV_PIX_FMT_RGBA);
  }
}

std::vector<av::Frame> FrameConverter::draw(FrameRange range) const {
  if (!straight_pool_) return draw_into(pool_, range);
  std::vector<av::Frame> frames = draw_into(*straight_pool_, range);
  for (av::Frame& straight : frames) {
    av::Frame converted = pool_.take();
    converted->pts = straight->pts;
    if (av::is_yuv(converted->format)) converted->colorspace = AVCOL_SPC_BT709;
    if (converted->format == AV_PIX_FMT_YUVA420P) {
      converted->chroma_location = AVCHROMA_LOC_LEFT;
      spread_colors({reinterpret_cast<Rgba*>(straight->data[0]), source_.size(), straight->width});
    }
    av::convert(*straight, *converted);
    straight = std::move(converted);
  }
  return frames;
}

std::vector<av::Frame> FrameConverter::draw_into(const av::FramePool& pool, FrameRange range) const {
  std::vector<av::Frame> frames;
  for (int64_t index = range.first; index < range.end(); ++index) {
    frames.push_back(pool.take());
    frames.back()->pts = index;
  }
  source_.draw(range.first, static_cast<int>(range.count),
               [&](int slot, const Slice& slice) { store(slice, *frames[slot]); });
  return frames;
}

}  // namespace parallax
