// Two layers that each cover half of a pixel cover all of it, but laid one over the other they would let a
// quarter of the background through. So layers that abut are gathered into a set, whose members are added
// together and then drawn as one picture.
//
// That changes the order of drawing, which must not show. Each set has a level, above those of the earlier
// layers that it overlaps, and sets are drawn level by level. A set rises to take in a new layer, unless it
// would then pass something that lies over it.
#include "render/joins.h"

#include <algorithm>
#include <climits>
#include <iterator>
#include <span>
#include <utility>

#include "paint/picture.h"

namespace parallax {
namespace {

// In output pixels: less than one level of coverage.
constexpr double kTolerance = 1.0 / 256;

enum class Contact { kApart, kAbutting, kOverlapping };

Rect upright_bounds(const Extent& extent) {
  return bounds_after(extent.rect, [&](Vec2 p) { return rotate(p, extent.turn); });
}

Contact contact_of(const Extent& a, const Extent& b) {
  if (length(a.turn - b.turn) > 1e-9) {
    return upright_bounds(a).grown({1, 1}).overlaps(upright_bounds(b)) ? Contact::kOverlapping
                                                                       : Contact::kApart;
  }
  const Vec2 shared = intersect(a.rect, b.rect).size();
  const double depth = std::min(shared.x, shared.y);
  return depth < -kTolerance  ? Contact::kApart
         : depth > kTolerance ? Contact::kOverlapping
                              : Contact::kAbutting;
}

Contact contact_of(const PendingLayer& a, const PendingLayer& b) {
  const Contact now = contact_of(a.extents.front(), b.extents.front());
  if (now != contact_of(a.extents.back(), b.extents.back())) return Contact::kOverlapping;
  const bool alike = a.edge == b.edge && a.edge != PendingLayer::Edge::kUnjoinable;
  return now == Contact::kAbutting && !alike ? Contact::kOverlapping : now;
}

// A quick test that most frames fail: does any layer end where another begins?
bool may_abut(std::span<const PendingLayer> layers) {
  for (const int axis : {0, 1}) {
    std::vector<double> begins;
    std::vector<double> ends;
    for (const PendingLayer& layer : layers) {
      const Rect& rect = layer.extents.front().rect;
      if (layer.edge == PendingLayer::Edge::kUnjoinable || rect.empty()) continue;
      begins.push_back(rect.low[axis]);
      ends.push_back(rect.high[axis]);
    }
    std::ranges::sort(begins);
    for (const double end : ends) {
      const auto next = std::ranges::lower_bound(begins, end - kTolerance);
      if (next != begins.end() && *next <= end + kTolerance) return true;
    }
  }
  return false;
}

// Calls visit(i, earlier) for each layer in order, with the earlier layers that share a cell of a grid with
// it.
template <typename Visit>
void for_each_with_neighbours(std::span<const PendingLayer> layers, const Visit& visit) {
  std::vector<Rect> bounds;
  Rect all;
  Vec2 total_size;
  for (const PendingLayer& layer : layers) {
    const bool near_frame = !layer.extents.front().rect.empty();
    bounds.push_back(near_frame ? upright_bounds(layer.extents.front()).grown({1, 1}) : Rect());
    all = all.including(bounds.back());
    total_size = total_size + bounds.back().size();
  }
  // Cells are as large as the mean layer in view, so that a layer is in few of them.
  const auto in_view = static_cast<double>(std::ranges::count(bounds, false, &Rect::empty));
  const auto cells = [&](int axis) {
    return static_cast<int>(std::clamp(all.size()[axis] * in_view / total_size[axis], 1.0, 256.0));
  };
  const Size grid{cells(0), cells(1)};
  std::vector<std::vector<int>> in_cell(static_cast<size_t>(grid.width) * grid.height);
  std::vector<int> last_seen_by(layers.size(), -1);
  std::vector<int> earlier;
  for (int i = 0; i < std::ssize(layers); ++i) {
    if (bounds[i].empty()) continue;
    const Vec2 low = (bounds[i].low - all.low) / all.size() * grid.vec();
    const Vec2 high = (bounds[i].high - all.low) / all.size() * grid.vec();
    earlier.clear();
    for (int y = static_cast<int>(low.y); y < high.y; ++y) {
      for (int x = static_cast<int>(low.x); x < high.x; ++x) {
        std::vector<int>& cell = in_cell[y * grid.width + x];
        for (const int other : cell) {
          if (std::exchange(last_seen_by[other], i) != i) earlier.push_back(other);
        }
        cell.push_back(i);
      }
    }
    visit(i, earlier);
  }
}

// The layers' indices in sets, in the order of drawing.
std::vector<std::vector<int>> sets_of(std::span<const PendingLayer> layers) {
  // A union-find forest. A set's root is its latest layer, and holds its level.
  struct Node {
    int parent = 0;
    int level = 0;
    // The lowest level of anything that lies over the set.
    int ceiling = INT_MAX;
  };
  std::vector<Node> nodes(layers.size());
  for (int i = 0; i < std::ssize(nodes); ++i) nodes[i].parent = i;
  const auto root_of = [&](int i) {
    while (nodes[i].parent != i) i = nodes[i].parent = nodes[nodes[i].parent].parent;
    return i;
  };
  std::vector<int> under;
  std::vector<int> beside;
  for_each_with_neighbours(layers, [&](int i, const std::vector<int>& earlier) {
    Node& node = nodes[i];
    under.clear();
    beside.clear();
    for (const int other : earlier) {
      const Contact contact = contact_of(layers[i], layers[other]);
      if (contact == Contact::kApart) continue;
      const int root = root_of(other);
      (contact == Contact::kAbutting ? beside : under).push_back(root);
      node.level = std::max(node.level, nodes[root].level + (contact == Contact::kAbutting ? 0 : 1));
    }
    for (const int root : under) nodes[root].ceiling = std::min(nodes[root].ceiling, node.level);
    for (const int root : beside) {
      if (nodes[root].ceiling <= node.level) continue;
      nodes[root].parent = i;
      node.ceiling = std::min(node.ceiling, nodes[root].ceiling);
    }
  });
  std::vector<std::vector<int>> sets(layers.size());
  for (int i = 0; i < std::ssize(layers); ++i) sets[root_of(i)].push_back(i);
  std::erase(sets, std::vector<int>());
  if (sets.size() < layers.size()) {
    std::ranges::stable_sort(sets, {}, [&](const std::vector<int>& set) { return nodes[set.back()].level; });
  }
  return sets;
}

void append_layer(const PendingLayer& layer, bool joined, std::vector<Item>& items) {
  std::ranges::move(layer.items(joined), std::back_inserter(items));
}

Item sum_of(std::vector<Item> items) {
  DrawStyle style;
  for (Item& item : items) {
    // A draw without edges has its pixels to itself, and is quicker as it is.
    const auto* draw = std::get_if<Draw>(&item.what);
    if (draw == nullptr || draw->edges) item.style.blend = Blend::kAdd;
    style.dither = style.dither || item.style.dither;
  }
  return group_item(std::move(items), style);
}

// For layers that all have extents.
void append_joined(std::span<const PendingLayer> layers, std::vector<Item>& items) {
  if (!may_abut(layers)) {
    for (const PendingLayer& layer : layers) append_layer(layer, false, items);
    return;
  }
  for (const std::vector<int>& set : sets_of(layers)) {
    const bool added = set.size() > 1 && layers[set.front()].edge == PendingLayer::Edge::kAntialiased;
    std::vector<Item> terms;
    for (const int i : set) append_layer(layers[i], set.size() > 1, added ? terms : items);
    if (!terms.empty()) items.push_back(sum_of(std::move(terms)));
  }
}

}  // namespace

Extent::Extent(const Rect& edges, const Placement& placement, Size frame)
    : turn(placement.turn), rect(transformed(edges, placement.scale, rotate_back(placement.origin, turn))) {
  for (int quarters = 0; quarters < 3 && (turn.x < 1e-9 || turn.y < -1e-9); ++quarters) {
    turn = {turn.y, -turn.x};
    rect = {{-rect.high.y, rect.low.x}, {-rect.low.y, rect.high.x}};
  }
  // Far enough for the streak of a layer that is out of the frame.
  constexpr Vec2 kMargin{256, 256};
  const Rect near_frame = Box::of(frame).rect().grown(kMargin);
  rect = intersect(rect, bounds_after(near_frame, [&](Vec2 p) { return rotate_back(p, turn); }));
}

std::vector<Item> joined_items(const std::vector<PendingLayer>& layers) {
  std::vector<Item> items;
  for (auto first = layers.begin(); first != layers.end();) {
    // Nothing may pass a layer that could draw anywhere.
    const auto end =
        std::find_if(first, layers.end(), [](const PendingLayer& layer) { return layer.extents.empty(); });
    append_joined({first, end}, items);
    if (end == layers.end()) break;
    append_layer(*end, false, items);
    first = end + 1;
  }
  return items;
}

}  // namespace parallax
