// From a placed texture to draws of its pages. The two axes are worked out apart, in three steps:
//
// 1. view_axis says, in fixed point, where in the endless row of texels each pixel's footprint starts, and
//    where the picture's own edges are.
// 2. segments_of cuts the part of that row that the frame shows into segments, each served by one page. A
//    pixel belongs to the page in which its footprint starts, so pages meet without a gap or an overlap.
// 3. Each segment across, with each segment down, is a rectangle of one page. patches_of finds the pixels
//    that show it, and sets apart those that the picture's edges cut.
#include "render/draw_list_builder.h"

#include <bit>

#include "base/limits.h"
#include "base/maths.h"
#include "paint/video.h"

namespace parallax {
namespace {

Fixed to_fixed(double texels) { return std::llround(std::clamp(texels, -0x1p28, 0x1p28) * 0x1p32); }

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

// The part of an axis that one page, or one band of it, serves.
struct Segment {
  int64_t page = 0;
  SampleAxis samples;
  Edges edges;
};

// The pages under a region, with their positions counted from each page's first texel.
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

// The same for a band's rows, in every tile that the region shows.
std::vector<Segment> band_segments(const AxisView& view, const TexelAxis& texels, Box region,
                                   DrawListBuilder::Rows rows) {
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

struct Patch {
  Box box;
  bool has_edges = true;
};

// An upright page's partly covered border is drawn apart, so that the rest needs no thought for edges.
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

// The texel under the output's first pixel, if each pixel along the axis is exactly one of the picture's own.
std::optional<int> first_copied_texel(const AxisView& view, const TexelAxis& texels, int axis) {
  const SampleAxis& samples = view.samples;
  const bool plain = texels.density == 1 && texels.first == 0 && texels.sigma == 0 && !texels.repeats();
  if (!plain || !copies(samples, axis) || std::abs(view.base) > 2 * limits::kImageSide) return std::nullopt;
  return texel_of(samples.start) + static_cast<int>(view.base);
}

// Footage that lies on whole pixels at its own size needs no pages, and gives the same pixels without them.
std::optional<Item> copy_of(const Texture& texture, const AxisView& across, const AxisView& down, Box region,
                            const DrawStyle& style, const SourceLocation& location) {
  const auto dx = first_copied_texel(across, texture.axes[0], 0);
  const auto dy = first_copied_texel(down, texture.axes[1], 1);
  if (!dx || !dy || texture.alpha_cutoff > 0) return std::nullopt;
  const Size size{static_cast<int>(texture.axes[0].count), static_cast<int>(texture.axes[1].count)};
  const Box box = intersect(Box::of(size).moved(-*dx, -*dy), region);
  if (box.empty()) return std::nullopt;
  try {
    const std::optional<FramePart> part = frame_part_of(*texture.picture);
    if (!part) return std::nullopt;
    return Item{box, style,
                Copy{part->frame, *dx + part->crop.x.begin, *dy + part->crop.y.begin, part->opaque}};
  } catch (const Error& error) {
    location.fail("{}", error.what());
  }
}

void check_draws(size_t draws, const SourceLocation& location) {
  if (draws <= limits::kDrawsPerFrame) return;
  location.fail("a frame needs over {} draws, which is the limit; use fewer layers or bands",
                limits::kDrawsPerFrame);
}

}  // namespace

void DrawListBuilder::add_draws(const Texture& texture, const Placement& placement, std::optional<Rows> rows,
                                Box region, DrawStyle style, const SourceLocation& location,
                                std::vector<Item>& items) {
  const auto [across, down] = view_axes(texture, placement, frame_);
  if (!across || !down) return;
  style.opacity = static_cast<int>(std::lround(style.opacity * across->weight * down->weight));
  if (auto copy = texture.footage && !rows ? copy_of(texture, *across, *down, region, style, location)
                                           : std::nullopt) {
    count(copy->box, location);
    return items.push_back(std::move(*copy));
  }
  const auto lines = rows ? band_segments(*down, texture.axes[1], region, *rows)
                          : segments_of(*down, texture.axes[1], Page::kLargest.height, region, {});
  if (lines.empty()) return;
  for (const Segment& u : segments_of(*across, texture.axes[0], Page::kLargest.width, region, {})) {
    for (const Segment& v : lines) {
      for (const Patch& patch : patches_of(u, v, region)) {
        count(patch.box, location);
        Draw draw{&page_of(texture, u.page, v.page, location)->page(), {u.samples, v.samples}};
        if (patch.has_edges) draw.edges = {u.edges, v.edges};
        items.push_back({patch.box, style, draw});
      }
    }
  }
}

void DrawListBuilder::count_attempts(size_t count, const SourceLocation& location) {
  check_draws(attempts_ += count, location);
}

void DrawListBuilder::count_blur(const Item& blurred, const SourceLocation& location) {
  const auto* average = std::get_if<Average>(&blurred.what);
  if (average == nullptr) return;
  if ((blur_cells_ += average->cells.size()) > limits::kBlurCellsPerFrame) {
    location.fail(
        "a frame's motion blur needs over {} different streaks, which is the limit; turn or zoom fewer "
        "layers, "
        "or lower \"motion_blur\"",
        limits::kBlurCellsPerFrame);
  }
  // A long streak is a blur of a blur.
  for (const Item& item : average->sources.front().items) count_blur(item, location);
}

void DrawListBuilder::count(Box draw, const SourceLocation& location) {
  check_draws(++draws_, location);
  pixels_ += int64_t{draw.x.size()} * draw.y.size();
  if (pixels_ > limits::kDrawnPixelsPerFrame) {
    location.fail(
        "a frame's layers cover over {} billion pixels, which is the limit; use fewer layers or a smaller "
        "size",
        limits::kDrawnPixelsPerFrame / 1'000'000'000);
  }
}

const PageSlot* DrawListBuilder::page_of(const Texture& texture, int64_t column, int64_t row,
                                         const SourceLocation& location) {
  const PageCache::Key key{texture.key, column, row};
  std::shared_ptr<PageSlot>& slot = pages_[key];
  if (slot) return slot.get();
  const Size size = texture.page_size(column, row);
  page_bytes_ += sizeof(Pixel) * size.width * size.height;
  const size_t most =
      std::max(limits::kPageBytesPerFrame, limits::kPageBytesPerPixel * frame_.width * frame_.height);
  if (page_bytes_ > most) {
    location.fail("a frame's layers need over {} GB, which is the limit; use fewer layers or a smaller size",
                  most >> 30);
  }
  slot = cache_.slot_for(texture, column, row, frame_, location);
  return slot.get();
}

Item DrawListBuilder::with_effect(Item picture, std::shared_ptr<const Effect> effect, Box window,
                                  const SourceLocation& location) {
  const Box clamp = intersect(window, Box::of(frame_));
  const Box box = picture.box.empty() ? Box() : intersect(grown(picture.box, effect->reach()), clamp);
  if (box.empty()) return group_item({}, {});
  const Size read = grown(box, effect->reach()).size();
  surface_pixels_ += int64_t{read.width} * read.height;
  if (surface_pixels_ > limits::kEffectPixelsPerFrame) {
    location.fail(
        "a frame's effects read over {} million pixels, which is the limit; put one effect on a group, "
        "instead of one on each layer",
        limits::kEffectPixelsPerFrame / 1'000'000);
  }
  Offscreen offscreen{.effect = std::move(effect), .clamp = clamp};
  offscreen.source.items.push_back(std::move(picture));
  return {box, {}, std::move(offscreen)};
}

std::vector<std::shared_ptr<PageSlot>> DrawListBuilder::take_pages() {
  std::vector<std::shared_ptr<PageSlot>> pages;
  pages.reserve(pages_.size());
  for (auto& entry : pages_) pages.push_back(std::move(entry.second));
  pages_.clear();
  return pages;
}

}  // namespace parallax
