#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "composite/draw_list.h"
#include "layout/placement.h"

namespace parallax {

// The rectangle that a layer fills in the output, as far as that is near the frame.
struct Extent {
  Extent(const Rect& edges, const Placement& placement, Size frame);

  // The layer's angle, less any quarter turns, and the rectangle along axes turned by that.
  Vec2 turn;
  Rect rect;
};

// A layer whose draws wait until it is known whether it abuts another.
struct PendingLayer {
  // How its edges cover pixels. Only layers with like edges can be joined.
  enum class Edge { kUnjoinable, kAntialiased, kSharp };

  // Now and, with motion blur, when the shutter closes. Empty if it may draw anywhere.
  std::vector<Extent> extents;
  Edge edge = Edge::kUnjoinable;
  std::function<std::vector<Item>(bool joined)> items;
};

// The layers' items, back to front, with no line where layers abut.
std::vector<Item> joined_items(const std::vector<PendingLayer>& layers);

}  // namespace parallax
