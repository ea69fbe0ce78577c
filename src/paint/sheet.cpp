#include "paint/sheet.h"

#include <numeric>

#include "base/text.h"
#include "paint/painters.h"

namespace parallax {

std::shared_ptr<const Art> load_sheet(const FileName& file, Assets& assets) {
  auto art = load_named(file, [&](const fs::path& path) { return assets.art(path); });
  if (!art->bitmap) file.location.fail("a sheet must be a bitmap; export {} as a PNG", file.path.string());
  return art;
}

GridCells::GridCells(const SheetGrid& grid, Size sheet)
    : grid_(grid),
      across_(std::max(sheet.width - grid.margin + grid.spacing, 0) / (grid.cell.width + grid.spacing)),
      down_(std::max(sheet.height - grid.margin + grid.spacing, 0) / (grid.cell.height + grid.spacing)) {}

void GridCells::check(int64_t cell, const FileName& sheet) const {
  if (cell < count()) return;
  sheet.location.fail(
      "there is no cell {}: {} holds {} of {}x{}, numbered from 0; check the number and the cell size", cell,
      sheet.path.string(), count_of(count(), "cell"), grid_.cell.width, grid_.cell.height);
}

Box GridCells::box(int cell) const {
  return Box::of(grid_.cell)
      .moved(grid_.margin + cell % across_ * (grid_.cell.width + grid_.spacing),
             grid_.margin + cell / across_ * (grid_.cell.height + grid_.spacing));
}

std::optional<int> GridCells::cell_at(Box part) const {
  const int cell = (part.y.begin - grid_.margin) / (grid_.cell.height + grid_.spacing) * across_ +
                   (part.x.begin - grid_.margin) / (grid_.cell.width + grid_.spacing);
  if (cell < 0 || cell >= count() || box(cell) != part) return std::nullopt;
  return cell;
}

double time_in_whole_cycles(const Moment& moment, double cycle) {
  if (!moment.loop) return moment.time;
  return moment.time * (std::max(std::round(*moment.loop / cycle), 1.0) * cycle / *moment.loop);
}

Timeline::Timeline(const Playback& playback)
    : ends_(playback.durations), start_(playback.start), once_(playback.once) {
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
}

size_t Timeline::frame_at(const Moment& moment) const {
  // A frame that is due exactly now must not be late by a rounding error.
  constexpr double kEarly = 1e-7;
  const double cycle = ends_.back();
  double time = once_ ? moment.time : time_in_whole_cycles(moment, cycle);
  time += start_ + kEarly;
  if (!once_) time -= std::floor(time / cycle) * cycle;
  return static_cast<size_t>(std::upper_bound(ends_.begin(), ends_.end() - 1, time) - ends_.begin());
}

}  // namespace parallax
