#include "render/strips.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"

namespace parallax {

std::vector<Strip> strips_of(const PreparedLayer& layer, const Appearance& appearance,
                             const Placement& placement, Box region) {
  if (layer.bands.empty()) return {{}};
  const Rect seen = bounds_after(region.rect(), [&](Vec2 pixel) { return placement.to_layer(pixel); });
  // A row of art is one of its own pixels; a row of generated content is one of the output's.
  const bool own_rows = layer.spec->pixelate || appearance.parts[0].picture->traits().raster;
  const double row = std::max(own_rows ? 1 : 0.0, 1 / std::abs(placement.scale.y));
  std::vector<Strip> strips;
  double done = -kEndless;
  for (size_t i = 0; i < layer.bands.size(); ++i) {
    const ScrollBand& band = layer.bands[i];
    if (band.from > done) strips.push_back({{{done, band.from}}});
    done = band.to;
    const double rows =
        band.first_factor == band.last_factor ? 1 : std::ceil((band.to - band.from) / row - 1e-9);
    if (rows <= 1) {
      strips.push_back({{{band.from, band.to}}, Scroll{band.first_factor, layer.band_nudges[i]}});
      continue;
    }
    const bool all = layer.spec->repeat[1];
    const double first = all ? 0 : std::max(std::floor((seen.low.y - band.from) / row), 0.0);
    const double end = all ? rows : std::min(std::ceil((seen.high.y - band.from) / row), rows);
    if (end - first > limits::kDrawsPerFrame) {
      layer.spec->location.fail("a band has over {} rows, which is the limit", limits::kDrawsPerFrame);
    }
    for (int k = 0; k < end - first; ++k) {
      const double index = first + k;
      const double factor = band.first_factor + (band.last_factor - band.first_factor) * (index / (rows - 1));
      strips.push_back(
          {{{band.from + index * row, index + 1 == rows ? band.to : band.from + (index + 1) * row}},
           Scroll{factor, layer.band_nudges[i]}});
    }
  }
  strips.push_back({{{done, kEndless}}});
  return strips;
}

size_t strip_at(const std::vector<Strip>& strips, const Layer& layer, double tile_height, double row) {
  if (layer.repeat[1]) {
    const double tile = std::floor(row / tile_height);
    row -= tile * tile_height;
    if (layer.mirror && std::fmod(tile, 2) != 0) row = tile_height - row;
  }
  const auto above = [row](const Strip& strip) { return strip.rows->to <= row; };
  return static_cast<size_t>(std::partition_point(strips.begin(), strips.end() - 1, above) - strips.begin());
}

}  // namespace parallax
