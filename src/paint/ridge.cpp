#include "paint/ridge.h"

#include "base/maths.h"
#include "paint/figures.h"
#include "paint/painters.h"

namespace parallax {
namespace {

using Style = Ridge::Style;

// Octaves of periodic noise, stretched to run from 0 to the height. The first octave alternates between
// valleys and peaks, so there are as many peaks as were asked for.
std::vector<double> noise_heights(const Ridge::Noise& noise, Style style) {
  std::vector<double> heights(static_cast<size_t>(2 * noise.peaks));
  for (size_t i = 0; i < heights.size(); ++i) {
    const double chance = maths::random(noise.seed, static_cast<int64_t>(i));
    heights[i] = style == Style::kBlocks ? chance : i % 2 == 0 ? 0.4 * chance : 1 - 0.5 * chance;
  }
  double reach = 1;
  for (int64_t octave = 1; octave < noise.octaves; ++octave) {
    reach *= noise.roughness;
    std::vector<double> finer;
    for (size_t i = 0; i < heights.size(); ++i) {
      const double middle = (heights[i] + heights[(i + 1) % heights.size()]) / 2;
      const double chance = maths::random(noise.seed, static_cast<int64_t>(i), octave);
      finer.insert(finer.end(), {heights[i], middle + (chance - 0.5) * reach});
    }
    heights = std::move(finer);
  }
  const double least = *std::min_element(heights.begin(), heights.end());
  const double most = *std::max_element(heights.begin(), heights.end());
  for (double& height : heights) height = noise.height * (height - least) / std::max(most - least, 1e-9);
  return heights;
}

Path path_through(const std::vector<double>& heights, Style style, double width, double base) {
  const auto count = static_cast<int64_t>(heights.size());
  const auto point = [&](int64_t i) {
    return Vec2{width * (static_cast<double>(i) / static_cast<double>(count)),
                base - heights[maths::floor_mod(i, count)]};
  };
  Path path;
  path.move_to(point(0));
  for (int64_t i = 0; i < count; ++i) {
    const Vec2 next = point(i + 1);
    if (style == Style::kSmooth) {
      path.spline_to(point(i - 1), next, point(i + 2));
      continue;
    }
    if (style == Style::kBlocks) path.line_to({next.x, point(i).y});
    path.line_to(next);
  }
  return path;
}

}  // namespace

Polyline skyline_of(const Ridge& ridge) {
  // Fine enough to stay smooth when enlarged sixteen times.
  constexpr Vec2 kDetail{16, 16};
  std::vector<double> heights =
      ridge.heights.empty() ? noise_heights(ridge.noise, ridge.style) : ridge.heights;
  // A list may end on its first height, to close the tile itself.
  if (ridge.heights.size() > 1 && heights.front() == heights.back() && ridge.style != Style::kBlocks)
    heights.pop_back();
  Polyline skyline =
      std::move(path_through(heights, ridge.style, ridge.width, ridge.base).flatten(kDetail, {}).front());
  for (Vec2& point : skyline) point = point / kDetail;
  return skyline;
}

// The ground has no bottom, so no camera move finds its edge.
Painter painter_for(const Ridge& ridge, const PaintContext&) {
  Polyline outline = skyline_of(ridge);
  const Rect box = Path::through(outline, false).bounds().including(Vec2{0, ridge.base});
  outline.insert(outline.end(), {{ridge.width, kEndless}, {0, kEndless}});
  return figure_painter({{Path::through(outline, true), ridge.fill, box}}, box);
}

}  // namespace parallax
