#pragma once

#include <variant>

#include "composite/edges.h"
#include "composite/effects/effect.h"
#include "pixel/blend.h"
#include "pixel/clip.h"
#include "pixel/page.h"
#include "pixel/sample.h"

// A frame as integers: all that the compositor knows of a scene. Floating point ends here.
namespace parallax {

inline Box grown(Box box, Size margin) {
  return hull(box.moved(-margin.width, -margin.height), box.moved(margin.width, margin.height));
}

struct Draw {
  // Filled in after the list is built, and before it is composited.
  const std::optional<Page>* page = nullptr;
  Sampling sampling;
  // For u and v. Absent if the draw covers the whole of its box.
  std::optional<std::array<Edges, 2>> edges;
};

// A frame of a clip whose pixels are the output's, one for one. It goes straight from the decoder to the
// slice.
struct Copy {
  std::shared_ptr<const ClipFrame> frame;
  // From a pixel of the output to its place in the frame.
  int dx = 0;
  int dy = 0;
  bool opaque = false;
};

struct Item;

// Items, back to front, made into one picture.
struct Group {
  Pixel background{};
  std::vector<Item> items;
};

// The weighted mean of shifted pictures: a cross-fade, or the streak of something that moves.
struct Average {
  struct Term {
    int source = 0;
    int dx = 0;
    int dy = 0;
    int weight = 0;
  };
  // A part of the frame in which every pixel has the same terms.
  struct Cell {
    Box box;
    std::vector<Term> terms;
  };

  std::vector<Group> sources;
  // They tile the item's box, row by row.
  std::vector<Cell> cells;
  // The farthest that any term shifts, across and down.
  Size shift;
  // If given, it holds the item's box, and beyond it the sources repeat the pixels at its edge.
  std::optional<Box> clamp;

  // The part of the sources that a box of the result reads.
  Box reach(Box box) const { return grown(box, shift); }
  Box clamped(Box box) const { return clamp ? intersect(box, *clamp) : box; }
  std::span<const Cell> cells_near(Span rows) const {
    const auto above = [&](const Cell& cell) { return cell.box.y.end <= rows.begin; };
    const auto not_below = [&](const Cell& cell) { return cell.box.y.begin < rows.end; };
    return {std::ranges::partition_point(cells, above), std::ranges::partition_point(cells, not_below)};
  }
};

// A picture that is drawn whole to a surface of its own, once a frame, so that an effect can read all of it.
struct Offscreen {
  Group source;
  std::shared_ptr<const Effect> effect;
  // It holds the item's box. Beyond it, the source repeats the pixels at its edge.
  Box clamp;
  // The item's box after the effect. The compositor fills it in when it first needs some of it.
  mutable std::shared_ptr<const Image> surface;
};

struct Item {
  // Nothing is drawn outside.
  Box box;
  DrawStyle style;
  std::variant<Draw, Copy, Group, Average, Offscreen> what;
};

// Items as one picture, with their bounds as its box.
Item group_item(std::vector<Item> items, const DrawStyle& style);

// One picture turning into another, in a box, as `progress` goes from 0 to 1.
Item mixed_item(Group from, Group to, double progress, Box box);

}  // namespace parallax
