#pragma once

#include <array>
#include <optional>
#include <vector>

#include "composite/edges.h"
#include "layout/placement.h"
#include "paint/texture.h"

// From a placed texture to draws of its pages. The two axes are worked out apart, in three steps:
//
// 1. view_axes says, in fixed point, where in the endless row of texels each pixel's footprint starts, and
//    where the picture's own edges are.
// 2. segments_of cuts the part of that row that the frame shows into segments, each served by one page. A
//    pixel belongs to the page in which its footprint starts, so pages meet without a gap or an overlap.
// 3. Each segment across, with each segment down, is a rectangle of one page. patches_of finds the pixels
//    that show it, and sets apart those that the picture's edges cut.
namespace parallax {

// A scroll band's rows, in the layer's own pixels; the texture's rows repeat them.
struct BandRows {
  double from = -kEndless;
  double to = kEndless;
};

// One axis of a texture as the frame sees it. Positions count from the texel `base`, which is near the
// frame, so they are as precise at a camera position of 1e9 as at the origin.
struct AxisView {
  int64_t base = 0;
  SampleAxis samples;
  Edges edges;
  // From where a footprint starts to the pixel's centre.
  Fixed half_footprint = 0;
  // Below 1 for a picture thinner than the thinnest that can be sampled.
  double weight = 1;
};

// The part of an axis that one page, or one band of it, serves.
struct Segment {
  int64_t page = 0;
  SampleAxis samples;
  Edges edges;
};

struct Patch {
  Box box;
  bool has_edges = true;
};

std::array<std::optional<AxisView>, 2> view_axes(const Texture& texture, const Placement& placement,
                                                 Size frame);
// The pages under a region, with their positions counted from each page's first texel.
std::vector<Segment> segments_of(const AxisView& view, const TexelAxis& texels, int page_side, Box region,
                                 const Edges& limits);
// The same for a band's rows, in every tile that the region shows.
std::vector<Segment> band_segments(const AxisView& view, const TexelAxis& texels, Box region, BandRows rows);
// An upright page's partly covered border is drawn apart, so that the rest needs no thought for edges.
std::vector<Patch> patches_of(const Segment& u, const Segment& v, Box region);
// The texel under the output's first pixel, if each pixel along the axis is exactly one of the picture's own.
std::optional<int> first_copied_texel(const AxisView& view, const TexelAxis& texels, int axis);

}  // namespace parallax
