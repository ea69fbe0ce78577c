#pragma once

#include "composite/draw_list.h"
#include "paint/page_cache.h"
#include "render/page_geometry.h"

namespace parallax {

struct DrawList {
  Group picture;
  // Keeps the draws' pages alive. They must be painted before the list is composited.
  std::vector<std::shared_ptr<PageSlot>> pages;
  bool has_surfaces = false;
};

// Turns placed textures into one frame's draws, a page at a time, in fixed point.
class DrawListBuilder {
 public:
  DrawListBuilder(Size frame, PageCache& cache) : frame_(frame), cache_(cache) {}

  // Appends the draws that show the texture in a region of the frame. Failures point at `location`.
  void add_draws(const Texture& texture, const Placement& placement, std::optional<BandRows> rows, Box region,
                 DrawStyle style, const SourceLocation& location, std::vector<Item>& items);

  // Holds the calls of add_draws to the limit on draws, since one that finds nothing in view takes time too.
  void count_attempts(size_t count, const SourceLocation& location);

  // The picture after an effect, within a window of the frame.
  Item with_effect(Item picture, std::shared_ptr<const Effect> effect, Box window,
                   const SourceLocation& location);
  bool has_surfaces() const { return surface_pixels_ > 0; }
  // Holds the cells of a blurred layer to their limit. Each has a streak of its own, which takes memory.
  void count_blur(const Item& blurred, const SourceLocation& location);

  // The pages that the draws so far refer to.
  std::vector<std::shared_ptr<PageSlot>> take_pages();

 private:
  void count(Box draw, const SourceLocation& location);
  const PageSlot* page_of(const Texture& texture, int64_t column, int64_t row,
                          const SourceLocation& location);

  Size frame_;
  PageCache& cache_;
  std::map<PageCache::Key, std::shared_ptr<PageSlot>> pages_;
  size_t page_bytes_ = 0;
  int64_t surface_pixels_ = 0;
  size_t attempts_ = 0;
  size_t draws_ = 0;
  size_t blur_cells_ = 0;
  int64_t pixels_ = 0;
};

}  // namespace parallax
