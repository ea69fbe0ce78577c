#include "render/motion_blur.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <span>

namespace parallax {
namespace {

constexpr double kLongestStreak = 512;

// The sum of the moves in the two halves of the exposure, unless one is a jump.
Vec2 steady(Vec2 first, Vec2 second, double pixels_per_unit) {
  const double a = length(first) * pixels_per_unit;
  const double b = length(second) * pixels_per_unit;
  if (std::max(a, b) <= 4 * std::min(a, b) + 4) return first + second;
  return (a < b ? first : second) * 2;
}

// Equal weights at `points` places along a line through the origin, each shared among its four pixels.
std::vector<Average::Term> line_terms(Vec2 line, int points) {
  using Offset = std::pair<int, int>;
  std::vector<std::pair<Offset, double>> shares;
  const auto add = [&](Offset offset, double share) {
    // The points come in order, so a pixel that has a share already is among the last.
    const auto known =
        std::ranges::find(shares.rbegin(), shares.rend(), offset, &std::pair<Offset, double>::first);
    (known == shares.rend() ? shares.emplace_back(offset, 0) : *known).second += share;
  };
  for (int i = 0; i < points; ++i) {
    const Vec2 p = line * ((i + 0.5) / points - 0.5);
    const Vec2 corner{std::floor(p.x), std::floor(p.y)};
    const Vec2 part = p - corner;
    for (const int dy : {0, 1}) {
      for (const int dx : {0, 1}) {
        add({static_cast<int>(corner.x) + dx, static_cast<int>(corner.y) + dy},
            (dx == 0 ? 1 - part.x : part.x) * (dy == 0 ? 1 - part.y : part.y));
      }
    }
  }
  std::ranges::sort(shares);
  std::vector<double> amounts(shares.size());
  std::ranges::transform(shares, amounts.begin(), &std::pair<Offset, double>::second);
  const std::vector<int> weights = whole_weights(amounts);
  std::vector<Average::Term> terms;
  for (size_t i = 0; i < shares.size(); ++i) {
    if (weights[i] > 0) terms.push_back({0, shares[i].first.first, shares[i].first.second, weights[i]});
  }
  return terms;
}

// The side of cells whose streaks differ by too little to see: a quarter of a pixel, or more if they are
// long.
int cell_side(const Sweep& sweep, Box box) {
  constexpr double kMostCells = 8192;
  constexpr double kOneCell = 1 << 20;
  const double rate = std::max(length(sweep.per_x), length(sweep.per_y));
  const double spread = rate * length(sweep.extent.size()) / 2;
  const double side = 0.25 * std::sqrt(std::max(spread, 1.0)) / std::max(rate, 1 / kOneCell);
  const double area = box.rect().size().x * box.rect().size().y;
  return static_cast<int>(std::max({side, std::sqrt(area / kMostCells), 4.0}));
}

// A part of the frame that one streak serves.
struct Tile {
  Box box;
  size_t sweep = 0;
};

// A grid of squares, row by row, cut again wherever one band gives way to another.
std::vector<Tile> tiles_of(const LayerSweep& layer, Box box) {
  constexpr int kAcrossTurnedBands = 8;
  int side = INT_MAX;
  for (const Sweep& sweep : layer.sweeps) side = std::min(side, cell_side(sweep, box));
  const bool banded = layer.sweeps.size() > 1;
  const Size step{banded && !layer.by_rows ? kAcrossTurnedBands : side, banded ? 1 : side};
  const auto alike = [](const Tile& a, const Tile& b) { return a.box.x == b.box.x && a.sweep == b.sweep; };
  std::vector<Tile> tiles;
  std::vector<Tile> row;
  size_t above = 0;
  for (int y = box.y.begin; y < box.y.end; y += step.height) {
    row.clear();
    for (int x = box.x.begin; x < box.x.end; x += step.width) {
      const Box piece = intersect(Box::of(step).moved(x, y), box);
      const size_t sweep = banded ? layer.index_at(piece.rect().centre()) : 0;
      if (!row.empty() && row.back().sweep == sweep && row.back().box.x.size() < side) {
        row.back().box.x.end = piece.x.end;
      } else {
        row.push_back({piece, sweep});
      }
    }
    const std::span<Tile> last = std::span(tiles).subspan(above);
    if (std::ranges::equal(last, row, alike) && last.front().box.y.size() < side) {
      for (Tile& tile : last) tile.box.y.end = row.front().box.y.end;
    } else {
      above = tiles.size();
      tiles.insert(tiles.end(), row.begin(), row.end());
    }
  }
  return tiles;
}

// Smears a picture along the streaks, shortened by `divisor`: at so many points or, if 0, smoothly.
Item smeared(const LayerSweep& layer, int divisor, int points, Box region, const Exposure& expose) {
  const Vec2 half = layer.longest() / divisor / 2;
  Average average{.shift = {static_cast<int>(std::ceil(half.x)), static_cast<int>(std::ceil(half.y))},
                  .clamp = layer.clamp};
  Item source = group_item(expose(average.clamped(average.reach(region))), {});
  const Box box = average.clamped(intersect(average.reach(source.box), region));
  if (source.box.empty() || box.empty()) return group_item({}, {});
  average.sources.push_back(std::get<Group>(std::move(source.what)));
  for (const Tile& tile : tiles_of(layer, box)) {
    const Vec2 line = layer.sweeps[tile.sweep].streak_at(tile.box.rect().centre()) / divisor;
    average.cells.push_back(
        {tile.box, line_terms(line, points > 0 ? points : 8 * static_cast<int>(length(line) + 1))});
  }
  return {box, {}, std::move(average)};
}

}  // namespace

Vec2 Sweep::streak_at(Vec2 place) const {
  const Vec2 nearest{std::clamp(place.x, extent.low.x, extent.high.x),
                     std::clamp(place.y, extent.low.y, extent.high.y)};
  const Vec2 away = nearest - extent.centre();
  const Vec2 streak = shift + per_x * away.x + per_y * away.y;
  return streak / std::max(length(streak) / kLongestStreak, 1.0);
}

Vec2 Sweep::longest() const {
  const Vec2 half = extent.size() / 2;
  const Vec2 most = magnitudes(shift) + magnitudes(per_x) * half.x + magnitudes(per_y) * half.y;
  return {std::min(most.x, kLongestStreak), std::min(most.y, kLongestStreak)};
}

Vec2 LayerSweep::longest() const {
  Vec2 most;
  for (const Sweep& sweep : sweeps)
    most = {std::max(most.x, sweep.longest().x), std::max(most.y, sweep.longest().y)};
  return most;
}

Sweep sweep_of(const Shutter& shutter, const Rect& extent) {
  const std::optional<Placement>& opening = shutter.opening;
  const std::optional<Placement>& closing = shutter.closing;
  const Placement& now = shutter.now;
  if (!opening && !closing) return {extent};
  const double radius = length(extent.size()) / 2;
  const Vec2 point = now.to_layer(extent.centre());
  // Where one half of the exposure is missing, the other stands for both.
  const auto change = [&](const auto& measure, double pixels_per_unit) {
    const Vec2 first = opening ? measure(now) - measure(*opening) : measure(*closing) - measure(now);
    return steady(first, closing ? measure(*closing) - measure(now) : first, pixels_per_unit);
  };
  const auto per = [&](Vec2 step) {
    const Vec2 own = rotate_back(step, now.turn) / now.scale;
    return change([&](const Placement& p) { return rotate(own * p.scale, p.turn); }, radius);
  };
  return {extent, change([&](const Placement& p) { return p.to_output(point); }, 1), per({1, 0}),
          per({0, 1})};
}

bool looks_alike(const Sweep& a, const Sweep& b) {
  const Vec2 place = a.extent.centre();
  return length(a.streak_at(place) - b.streak_at(place)) <= std::max(0.02 * length(a.shift), 0.125) &&
         length(a.extent.centre() - b.extent.centre()) <= 1;
}

bool reaches_hidden_edge(const Shutter& shutter, const Sweep& sweep, const Rect& edges, Box window) {
  // For each side of the layer, low x first: whether it is outside a part of the frame.
  const auto hidden = [&](const Placement& placement, const Rect& part) {
    const Rect seen = bounds_after(part, [&](Vec2 pixel) { return placement.to_layer(pixel); });
    const Vec2 slack = Vec2{1e-3, 1e-3} / magnitudes(placement.scale);
    return std::array{edges.low.x <= seen.low.x + slack.x, edges.high.x >= seen.high.x - slack.x,
                      edges.low.y <= seen.low.y + slack.y, edges.high.y >= seen.high.y - slack.y};
  };
  // A long streak is smeared twice, and each time reads whole pixels.
  const Vec2 half = sweep.longest() / 2;
  const Vec2 reach = half * 1.5 + Vec2{half.x > 0 ? 2.0 : 0, half.y > 0 ? 2.0 : 0};
  const auto now = hidden(shutter.now, window.rect());
  const auto beyond = hidden(shutter.now, window.rect().grown(reach));
  const auto opening = hidden(shutter.opening.value_or(shutter.now), window.rect());
  const auto closing = hidden(shutter.closing.value_or(shutter.now), window.rect());
  return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int side) {
    const bool spans_frame = now[side ^ 1];
    return now[side] && !beyond[side] && (spans_frame || (opening[side] && closing[side]));
  });
}

Item blurred(const LayerSweep& sweep, Box region, const Exposure& expose) {
  constexpr double kLongestDirect = 20;
  const double pixels = std::min(length(sweep.longest()), kLongestStreak);
  if (pixels <= kLongestDirect) return smeared(sweep, 1, 0, region, expose);
  // A long streak is several short ones end to end, which takes about 3√n terms instead of n.
  const int pieces = static_cast<int>(std::sqrt(pixels / 2));
  return smeared(sweep, 1, pieces, region,
                 [&](Box reach) { return std::vector{smeared(sweep, pieces, 0, reach, expose)}; });
}

}  // namespace parallax
