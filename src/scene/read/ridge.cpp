#include "base/maths.h"
#include "scene/read/readers.h"

namespace parallax {
namespace {

enum class Style { kJagged, kSmooth, kBlocks };

struct Noise {
  uint64_t seed = 0;
  double height = 200;
  int64_t peaks = 4;
  double roughness = 0.45;
  std::optional<int64_t> detail;
};

// Octaves of periodic noise, stretched to run from 0 to the height. The first octave alternates between
// valleys and peaks, so there are as many peaks as were asked for.
std::vector<double> noise_heights(const Noise& noise, Style style) {
  const int64_t octaves = noise.detail.value_or(style == Style::kJagged   ? 7
                                                : style == Style::kSmooth ? 2
                                                                          : 1);
  std::vector<double> heights(static_cast<size_t>(2 * noise.peaks));
  for (size_t i = 0; i < heights.size(); ++i) {
    const double chance = maths::random(noise.seed, static_cast<int64_t>(i));
    heights[i] = style == Style::kBlocks ? chance : i % 2 == 0 ? 0.4 * chance : 1 - 0.5 * chance;
  }
  double reach = 1;
  for (int64_t octave = 1; octave < octaves; ++octave) {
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

Path skyline_of(const std::vector<double>& heights, Style style, double width, double base) {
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

Content read_ridge(const Node& node, ReadContext& context) {
  Ridge ridge{.base = static_cast<double>(context.frame.height)};
  std::vector<double> heights;
  Noise noise;
  Style style = Style::kJagged;
  Fields::read(node, [&](Fields& fields) {
    const bool listed = fields.optional("heights", [&](const Node& n) {
      n.each(1, limits::kRidgeHeights, [&](const Node& height) {
        heights.push_back(height.number({-1e6, 1e6}));
      });
    });
    if (!listed) {
      fields.seed(noise.seed);
      fields.number("height", noise.height, {0, 1e6});
      fields.optional("peaks", [&](const Node& n) { noise.peaks = n.integer(1, 256); });
      fields.number("roughness", noise.roughness, kFraction);
      fields.optional("detail", [&](const Node& n) { noise.detail = n.integer(1, 10); });
    }
    fields.number("base", ridge.base, kContent);
    fields.optional("style", [&](const Node& n) {
      style = n.choice<Style>(
          {{"jagged", Style::kJagged}, {"smooth", Style::kSmooth}, {"blocks", Style::kBlocks}});
    });
    fields.required("fill", [&](const Node& n) { ridge.fill = read_fill(n); });
  });
  // A list may end on its first height, to close the tile itself.
  if (heights.size() > 1 && heights.front() == heights.back() && style != Style::kBlocks) heights.pop_back();
  if (heights.empty()) heights = noise_heights(noise, style);
  const Path skyline =
      skyline_of(heights, style, context.layer.period[0].value_or(context.frame.width), ridge.base);
  // Fine enough to stay smooth when enlarged sixteen times.
  constexpr Vec2 kDetail{16, 16};
  node.state().points.add(skyline.flat_size(kDetail), node.location());
  ridge.skyline = std::move(skyline.flatten(kDetail, {}).front());
  for (Vec2& point : ridge.skyline) point = point / kDetail;
  context.layer.repeat[0] = true;
  return ridge;
}

}  // namespace parallax
