#pragma once

#include "paint/painter.h"

// What sprites and tile maps share: a bitmap of cells, and frames that play in turn.
namespace parallax {

std::shared_ptr<const Art> load_sheet(const FileName& file, Assets& assets);

class GridCells {
 public:
  GridCells(const SheetGrid& grid, Size sheet);

  int64_t count() const { return int64_t{across_} * down_; }
  // Fails, at the place that names the sheet, if there is no such cell.
  void check(int64_t cell, const FileName& sheet) const;
  Box box(int cell) const;
  // The cell that is exactly this part of the sheet, if one is.
  std::optional<int> cell_at(Box part) const;

 private:
  SheetGrid grid_;
  int across_;
  int down_;
};

// The time, which in a looping scene runs a little fast or slow, so that the loop is a whole number of
// cycles.
double time_in_whole_cycles(const Moment& moment, double cycle);

// Which frame shows when. In a looping scene the speed is nudged to a whole number of cycles.
class Timeline {
 public:
  explicit Timeline(const Playback& playback);
  size_t frame_at(const Moment& moment) const;

 private:
  std::vector<double> ends_;
  double start_;
  bool once_;
};

}  // namespace parallax
