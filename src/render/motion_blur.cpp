#include "render/motion_blur.h"

#include "render/draw_list_builder.h"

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

// Smears a picture along the sweep's streaks, shortened by `divisor`: at so many points or, if 0, smoothly.
Item smeared(const Sweep& sweep, int divisor, int points, Box region, const Exposure& expose) {
  const Vec2 half = sweep.longest() / divisor / 2;
  Average average{.shift = {static_cast<int>(std::ceil(half.x)), static_cast<int>(std::ceil(half.y))}};
  Item source = group_item(expose(average.reach(region)), {});
  if (source.box.empty()) return source;
  const Box box = intersect(average.reach(source.box), region);
  average.sources.push_back(std::get<Group>(std::move(source.what)));
  const int side = cell_side(sweep, box);
  for (int y = box.y.begin; y < box.y.end; y += side) {
    for (int x = box.x.begin; x < box.x.end; x += side) {
      const Box cell = intersect({{x, x + side}, {y, y + side}}, box);
      const Vec2 line = sweep.streak_at(cell.rect().centre()) / divisor;
      average.cells.push_back(
          {cell, line_terms(line, points > 0 ? points : 8 * static_cast<int>(length(line) + 1))});
    }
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

Sweep sweep_of(const std::optional<Placement>& opening, const Placement& now,
               const std::optional<Placement>& closing, const Rect& extent) {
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

Item blurred(const Sweep& sweep, Box region, const Exposure& expose) {
  constexpr double kLongestDirect = 20;
  const double pixels = std::min(length(sweep.longest()), kLongestStreak);
  if (pixels <= kLongestDirect) return smeared(sweep, 1, 0, region, expose);
  // A long streak is several short ones end to end, which takes about 3√n terms instead of n.
  const int pieces = static_cast<int>(std::sqrt(pixels / 2));
  return smeared(sweep, 1, pieces, region,
                 [&](Box reach) { return std::vector{smeared(sweep, pieces, 0, reach, expose)}; });
}

}  // namespace parallax
