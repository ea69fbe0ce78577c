#include "composite/draw_list.h"

namespace parallax {

Item group_item(std::vector<Item> items, const DrawStyle& style) {
  Box box;
  for (const Item& item : items) box = hull(box, item.box);
  return {box, style, Group{{}, std::move(items)}};
}

Item mixed_item(Group from, Group to, double progress, Box box) {
  const std::vector<int> weights = whole_weights({1 - progress, progress});
  Average average{.cells = {{box, {{0, 0, 0, weights[0]}, {1, 0, 0, weights[1]}}}}};
  average.sources.push_back(std::move(from));
  average.sources.push_back(std::move(to));
  return {box, {}, std::move(average)};
}

}  // namespace parallax
