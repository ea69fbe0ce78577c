#pragma once

#include "composite/draw_list.h"

namespace parallax {

// Columns of a slice in which an item may draw something. Each flag holds for all of its pixels.
struct Run {
  Span x;
  bool opaque = false;
  // Its texels are of one colour along each row of the page.
  bool flat = false;
  // False if some pixel is outside the draw's edges, or cut by them.
  bool inside = true;
};

// Appends the item's runs in a box that lies within its own, left to right. Elsewhere it is clear.
void find_runs(const Item& item, Box box, std::vector<Run>& runs);

}  // namespace parallax
