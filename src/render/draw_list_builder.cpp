#include "render/draw_list_builder.h"

#include "base/limits.h"
#include "paint/video.h"

namespace parallax {
namespace {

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

void DrawListBuilder::add_draws(const Texture& texture, const Placement& placement,
                                std::optional<BandRows> rows, Box region, DrawStyle style,
                                const SourceLocation& location, std::vector<Item>& items) {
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
