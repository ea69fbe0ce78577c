#include "media/output/histogram.h"

#include <algorithm>
#include <utility>

namespace parallax {

void Histogram::add(View<const Rgba> frame) {
  std::vector<Cell*> seen;
  for (int y = 0; y < frame.size.height; ++y) {
    const Rgba* const end = frame.row(y) + frame.size.width;
    for (const Rgba* next = frame.row(y); next != end;) {
      const Rgba p = *next;
      const int64_t run = std::find_if(next, end, [p](Rgba other) { return other != p; }) - next;
      next += run;
      if (p.a < kVisibleAlpha) continue;
      Cell& cell = cells_[p.r / 4 << 12 | p.g / 4 << 6 | p.b / 4];
      if (cell.in_this_frame == 0) seen.push_back(&cell);
      cell.in_this_frame += static_cast<uint32_t>(run);
      cell.sum = {cell.sum[0] + run * p.r, cell.sum[1] + run * p.g, cell.sum[2] + run * p.b};
      if (exact_.size() <= kMostExactColors) exact_.insert(packed_color(p));
    }
  }
  for (Cell* cell : seen) {
    cell->pixels += cell->in_this_frame;
    cell->most_in_a_frame = std::max(cell->most_in_a_frame, std::exchange(cell->in_this_frame, 0));
  }
  ++frames_;
}

void Histogram::merge(const Histogram& other) {
  for (size_t i = 0; i < cells_.size(); ++i) {
    const Cell& from = other.cells_[i];
    if (from.pixels == 0) continue;
    Cell& to = cells_[i];
    to.pixels += from.pixels;
    for (const int c : {0, 1, 2}) to.sum[c] += from.sum[c];
    to.most_in_a_frame = std::max(to.most_in_a_frame, from.most_in_a_frame);
  }
  exact_.insert(other.exact_.begin(), other.exact_.end());
  frames_ += other.frames_;
}

std::vector<Histogram::Entry> Histogram::entries() const {
  constexpr int64_t kBriefestShare = 24;
  std::vector<Entry> entries;
  for (const Cell& cell : cells_) {
    if (cell.pixels == 0) continue;
    const auto mean = [&](int c) {
      return static_cast<uint8_t>((cell.sum[c] + cell.pixels / 2) / cell.pixels);
    };
    const int64_t weight =
        std::clamp<int64_t>(kBriefestShare * cell.pixels / frames_, cell.most_in_a_frame, UINT32_MAX);
    entries.push_back({{mean(0), mean(1), mean(2), 255}, static_cast<uint32_t>(weight)});
  }
  return entries;
}

}  // namespace parallax
