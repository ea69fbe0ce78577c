#include "render/page_geometry.h"

#include <algorithm>
#include <bit>

#include "base/limits.h"
#include "base/maths.h"

namespace parallax {
namespace {

Fixed to_fixed(double texels) { return std::llround(std::clamp(texels, -0x1p28, 0x1p28) * 0x1p32); }

std::optional<AxisView> view_axis(const Texture& texture, Filter filter, int axis, const Placement& placement,
                                  Size frame) {
  const TexelAxis& texels = texture.axes[axis];
  AxisView view;
  double step = texels.density / std::abs(placement.scale[axis]);
  double centre = placement.to_layer(frame.vec() / 2)[axis] * texels.density;
  if (step > 2 && texels.count == 1) {
    const double middle = static_cast<double>(texels.first) + 0.5;
    centre = middle + (centre - middle) / step;
    if (!texels.repeats()) view.weight = 1 / step;
    step = 1;
  }
  step = std::min(step, 2.0);
  if (texels.repeats()) centre = std::fmod(centre, static_cast<double>(texels.length));
  if (!(std::abs(centre) < 0x1p62)) return std::nullopt;
  view.base = static_cast<int64_t>(std::floor(centre)) - texels.first;

  // Positions are rounded to 1/1024 of a pixel or finer, so that the last bits of a double do not matter:
  // a move by one period gives the same frame.
  view.edges.pixel = std::max<Fixed>(to_fixed(step), 2);
  const Fixed grain = std::max<Fixed>(
      static_cast<Fixed>(std::bit_floor(static_cast<uint64_t>(std::min(view.edges.pixel, kTexel)))) >> 10, 1);
  Fixed position = (to_fixed(centre - std::floor(centre)) + grain / 2) / grain * grain;
  // Each layer rounds for itself, so where two are joined their edges must not go by the rounded position.
  const Fixed slip = texture.joined ? position - to_fixed(centre - std::floor(centre)) : 0;
  view.edges.joined = texture.joined;
  // A centre that falls exactly between two texels takes the later one, all across the frame.
  const bool nearest = filter == Filter::kNearest;
  if (nearest) position += grain;

  Footprint footprint;
  if (filter == Filter::kSmooth) {
    footprint = Footprint(CubicWeights::for_pixel(step, placement.turn));
    // Half a phase less, so that the sampler's rounding down finds the nearest phase.
    view.half_footprint = (footprint.taps() - 1) * kTexel / 2 - kTexel / CubicWeights::kPhases / 2;
  } else if (!nearest) {
    const Fixed width = std::max(view.edges.pixel, filter == Filter::kLinear ? kTexel : 0);
    footprint = Footprint(width);
    view.half_footprint = width / 2;
  }

  // Measured from the frame's centre in half steps, a quarter turn samples exactly the same points.
  const double half = std::copysign(step / 2, placement.scale[axis]);
  const Fixed half_x = to_fixed(rotate_back({half, 0}, placement.turn)[axis]);
  const Fixed half_y = to_fixed(rotate_back({0, half}, placement.turn)[axis]);
  view.samples = {position - view.half_footprint + half_x * (1 - frame.width) + half_y * (1 - frame.height),
                  2 * half_x, 2 * half_y, footprint};

  if (!texels.repeats()) {
    const Fixed low = to_fixed(static_cast<double>(-view.base)) - view.half_footprint;
    const Fixed high = to_fixed(static_cast<double>(texels.count - view.base)) - view.half_footprint;
    if (nearest) {
      // Sharp edges that are joined overlap a little instead, so that no pixel's centre falls between them.
      view.edges.begin = low - (texture.joined ? 4 * grain : 0);
      view.edges.end = high;
    } else {
      view.edges.rise = low + slip - view.edges.pixel / 2;
      view.edges.fall = high + slip + view.edges.pixel / 2;
    }
  }
  return view;
}

// Whether each pixel along the axis is exactly one texel.
bool copies(const SampleAxis& samples, int axis) {
  return samples.per_x == (axis == 0 ? kTexel : 0) && samples.per_y == (axis == 0 ? 0 : kTexel) &&
         samples.footprint.width == Footprint(kTexel).width && samples.start % kTexel == 0;
}

// The pixels of an upright axis that a segment touches, and those that it covers wholly.
std::pair<Span, Span> pixels_of(const Segment& segment, Span region) {
  const Fixed step = segment.samples.per_x + segment.samples.per_y;
  const Span touched = segment.edges.pixels_with(1, segment.samples.start, step, region);
  return {touched, segment.edges.pixels_with(Edges::kFull, segment.samples.start, step, touched)};
}

// The bounds of a rotated page in the frame.
Box rotated_box(const Segment& u, const Segment& v, Box region) {
  const auto row = [](const SampleAxis& axis) {
    return Vec2{static_cast<double>(axis.per_x), static_cast<double>(axis.per_y)};
  };
  const Vec2 du = row(u.samples);
  const Vec2 dv = row(v.samples);
  const double determinant = du.x * dv.y - du.y * dv.x;
  if (determinant == 0) return region;
  const auto from_start = [](const Segment& segment, Fixed position) {
    return static_cast<double>(position - segment.samples.start);
  };
  const Rect page{{from_start(u, u.edges.begin), from_start(v, v.edges.begin)},
                  {from_start(u, u.edges.end), from_start(v, v.edges.end)}};
  const Rect bounds = bounds_after(page, [&](Vec2 p) {
                        return Vec2{p.x * dv.y - p.y * du.y, p.y * du.x - p.x * dv.x} / determinant;
                      }).grown({2, 2});
  const auto span = [&](int axis, Span limit) {
    const auto pixel = [&](double value) {
      return static_cast<int>(std::clamp<double>(value, limit.begin, limit.end));
    };
    return Span{pixel(bounds.low[axis]), pixel(bounds.high[axis])};
  };
  return {span(0, region.x), span(1, region.y)};
}

}  // namespace

std::array<std::optional<AxisView>, 2> view_axes(const Texture& texture, const Placement& placement,
                                                 Size frame) {
  const auto with = [&](Filter filter) {
    return std::array{view_axis(texture, filter, 0, placement, frame),
                      view_axis(texture, filter, 1, placement, frame)};
  };
  if (texture.filter == Filter::kSmooth) {
    // A copy has the same bits with fewer taps.
    const auto views = with(Filter::kLinear);
    if (views[0] && views[1] && copies(views[0]->samples, 0) && copies(views[1]->samples, 1)) return views;
  }
  return with(texture.filter);
}

std::vector<Segment> segments_of(const AxisView& view, const TexelAxis& texels, int page_side, Box region,
                                 const Edges& limits) {
  const auto [lowest, highest] = view.samples.range_over(region);
  const Fixed first = std::max({lowest, limits.begin, view.edges.begin, view.edges.rise});
  const Fixed last = std::min({highest, limits.end - 1, view.edges.end - 1, view.edges.fall});
  std::vector<Segment> segments;
  if (first > last) return segments;
  for (int64_t at = texel_of(first); at <= texel_of(last);) {
    int64_t along = at + view.base - texels.start;
    if (texels.repeats()) along = maths::floor_mod(along, texels.length);
    if (along < 0 || along >= texels.length) {
      ++at;
      continue;
    }
    const int64_t page = along / page_side;
    const int64_t size = std::min<int64_t>(texels.length - page * page_side, page_side);
    at -= along - page * page_side;
    Segment segment{page, view.samples, view.edges};
    for (Fixed* position : {&segment.samples.start, &segment.edges.rise, &segment.edges.fall}) {
      *position -= at * kTexel;
    }
    segment.edges.begin = std::max({view.edges.begin, limits.begin, at * kTexel}) - at * kTexel;
    segment.edges.end = std::min({view.edges.end, limits.end, (at + size) * kTexel}) - at * kTexel;
    segments.push_back(segment);
    at += size;
  }
  return segments;
}

std::vector<Segment> band_segments(const AxisView& view, const TexelAxis& texels, Box region, BandRows rows) {
  const auto add = [&](std::vector<Segment>& all, int64_t tile, double from, double to) {
    const auto limit = [&](double texel) {
      return to_fixed(texel + static_cast<double>(tile - view.base)) - view.half_footprint;
    };
    const auto some =
        segments_of(view, texels, Page::kLargest.height, region, {.begin = limit(from), .end = limit(to)});
    all.insert(all.end(), some.begin(), some.end());
  };
  std::vector<Segment> segments;
  if (!texels.repeats()) {
    add(segments, -texels.first, rows.from * texels.density, rows.to * texels.density);
    return segments;
  }
  const auto count = static_cast<double>(texels.count);
  const double from = std::clamp(rows.from * texels.density, 0.0, count);
  const double to = std::clamp(rows.to * texels.density, 0.0, count);
  const auto [lowest, highest] = view.samples.range_over(region);
  for (int64_t tile = maths::floor_div(texel_of(lowest) + view.base, texels.count);
       tile * texels.count <= texel_of(highest + view.half_footprint) + view.base + 1; ++tile) {
    const bool mirrored = texels.beyond == TexelAxis::Beyond::kMirror && tile % 2 != 0;
    add(segments, tile * texels.count, mirrored ? count - to : from, mirrored ? count - from : to);
  }
  return segments;
}

std::vector<Patch> patches_of(const Segment& u, const Segment& v, Box region) {
  std::vector<Patch> patches;
  if (Sampling{u.samples, v.samples}.upright()) {
    const auto [columns, full_columns] = pixels_of(u, region.x);
    const auto [rows, full_rows] = pixels_of(v, region.y);
    patches = {{{full_columns, full_rows}, false},
               {{columns, {rows.begin, full_rows.begin}}},
               {{columns, {full_rows.end, rows.end}}},
               {{{columns.begin, full_columns.begin}, full_rows}},
               {{{full_columns.end, columns.end}, full_rows}}};
  } else {
    patches = {{rotated_box(u, v, region)}};
  }
  std::erase_if(patches, [](const Patch& patch) { return patch.box.empty(); });
  return patches;
}

std::optional<int> first_copied_texel(const AxisView& view, const TexelAxis& texels, int axis) {
  const SampleAxis& samples = view.samples;
  const bool plain = texels.density == 1 && texels.first == 0 && texels.sigma == 0 && !texels.repeats();
  if (!plain || !copies(samples, axis) || std::abs(view.base) > 2 * limits::kImageSide) return std::nullopt;
  return texel_of(samples.start) + static_cast<int>(view.base);
}

}  // namespace parallax
