#pragma once

#include <functional>
#include <span>

#include "base/path.h"

// Paths to coverage, by FreeType's rasteriser and stroker. Both work in integers, so they are portable.
namespace parallax {

// Texels of a row that a shape covers equally, from 1 to 255.
struct CoveredRun {
  Span x;
  int coverage = 0;
};
using CoverageTaker = std::function<void(int y, std::span<const CoveredRun>)>;

// Fills closed outlines by the non-zero rule, and passes on the runs inside the box, left to right. A row
// may come in several pieces.
void scan_outlines(std::vector<Polyline> outlines, Box box, const CoverageTaker& take);

// The outline of a line drawn along the path, with round joins.
Path stroke(const Path& path, double width, bool round_ends);

// A path that covers what either does, whichever way each of them winds.
Path united(const Path& first, const Path& second);

}  // namespace parallax
