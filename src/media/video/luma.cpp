#include "media/video/luma.h"

namespace parallax {
namespace {

const uint8_t* luma_row(const AVFrame& frame, int y) {
  return frame.data[0] + ptrdiff_t{y} * frame.linesize[0];
}

}  // namespace

// From every seventh row, so that all rows of a dither pattern are seen.
Roughness roughness_of(const AVFrame& frame) {
  int64_t grainy = 0;
  int64_t busy = 0;
  double all = 1;
  for (int y = 1; y < frame.height; y += 7) {
    const uint8_t* row = luma_row(frame, y);
    const uint8_t* above = luma_row(frame, y - 1);
    for (int x = 1; x < frame.width; ++x) {
      const int twist = std::abs(row[x] - row[x - 1] - above[x] + above[x - 1]);
      grainy += twist == 1 || twist == 2;
      busy += twist > 2;
    }
    all += frame.width - 1;
  }
  return {static_cast<double>(grainy) / all, static_cast<double>(busy) / all};
}

std::vector<Box> still_blocks(const AVFrame& a, const AVFrame& b) {
  constexpr int kSide = 16;
  std::vector<Box> blocks;
  for (int top = 0; top < a.height; top += kSide) {
    for (int left = 0; left < a.width; left += kSide) {
      const Box block = intersect(Box::of({kSide, kSide}).moved(left, top), Box::of({a.width, a.height}));
      int changed = 0;
      for (int y = block.y.begin; y < block.y.end; ++y) {
        for (int x = block.x.begin; x < block.x.end; ++x) changed += luma_row(a, y)[x] != luma_row(b, y)[x];
      }
      if (8 * changed < block.x.size() * block.y.size()) blocks.push_back(block);
    }
  }
  return blocks;
}

}  // namespace parallax
