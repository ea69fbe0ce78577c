#pragma once

#include "paint/painter.h"
#include "pixel/cubic.h"
#include "pixel/page.h"

namespace parallax {

// One axis of a picture as an endless row of texels, cut into pages.
struct TexelAxis {
  enum class Beyond { kClamp, kWrap, kMirror };

  // Texel i of the tile covers the picture from (first + i) / density to (first + i + 1) / density.
  double density = 1;
  int64_t first = 0;
  int64_t count = 1;
  Beyond beyond = Beyond::kClamp;
  // Pages cover the texels from `start` to `start + length`; a repeating axis then starts over.
  int64_t start = 0;
  int64_t length = 1;
  // The blur's standard deviation, in texels.
  double sigma = 0;

  bool repeats() const { return beyond != Beyond::kClamp; }
};

// A picture at one resolution, with its tiling and blur applied: the one form that all content takes.
struct Texture {
  PicturePtr picture;
  std::array<TexelAxis, 2> axes;
  Filter filter = Filter::kSmooth;
  bool antialias = true;
  double alpha_cutoff = 0;
  Digest key;
  // Its pages are not worth keeping.
  bool footage = false;
  // It abuts another layer's texture, so its edges must be exactly its picture's.
  bool joined = false;

  // How many texels a sample may read after its first.
  int apron() const { return filter == Filter::kSmooth ? CubicWeights::kMostTaps - 1 : 2; }
  // The texels that samples may start in.
  Size page_size(int64_t column, int64_t row) const;
  // Measure a page before painting it: that throws if it is past a limit.
  Load measure_page(int64_t column, int64_t row) const;
  Page paint_page(int64_t column, int64_t row) const;
};

// The size of one tile of a layer whose content has this box.
Vec2 tile_size(const Layer& layer, const Rect& box);

// The resolution at which a part is shown with `scale` output pixels to each of its own: the coarsest that
// is at least as fine as the output. Generated content goes in half octaves from `resting_scale`, so it is
// exact at rest and a zoom repaints it only now and then. Gives nothing if no part of it can show.
std::optional<Texture> choose_texture(const Part& part, const Layer& layer, const Rect& box, Vec2 scale,
                                      Vec2 resting_scale, bool joined = false);

}  // namespace parallax
