#include "pixel/seams.h"

#include <numeric>

#include "pixel/convert.h"

namespace parallax {
namespace {

// Written for axis 0; for axis 1, read "row" for "column".
using Column = std::vector<Pixel>;
using Levels = std::vector<int>;

// A smaller step than this is not seen, even in a flat sky.
constexpr int kFaint = 4;
// The columns on each side of a cut that tell how busy the art is there.
constexpr int kReach = 2;

// For each row, how far it is from the closest of its three neighbours in the other column: an outline may
// climb by a row without a break.
Levels steps_between(const Column& a, const Column& b) {
  const int rows = static_cast<int>(a.size());
  const auto nearest = [rows](Pixel p, const Column& other, int y) {
    int least = 255;
    for (int i = std::max(y - 1, 0); i < std::min(y + 2, rows); ++i) {
      const Pixel q = other[i];
      least = std::min(least, std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b),
                                        std::abs(p.a - q.a)}));
    }
    return least;
  };
  Levels steps(a.size());
  for (int y = 0; y < rows; ++y) {
    steps[y] = a[y] == b[y] ? 0 : std::max(nearest(a[y], b, y), nearest(b[y], a, y));
  }
  return steps;
}

template <typename P>
Column column_of(View<const P> image, int axis, int index) {
  std::vector<P> line(axis == 0 ? image.size.height : image.size.width);
  for (int i = 0; i < std::ssize(line); ++i) line[i] = axis == 0 ? image.row(i)[index] : image.row(index)[i];
  if constexpr (std::is_same_v<P, Pixel>) {
    return line;
  } else {
    Column column(line.size());
    premultiply(line.data(), column.data(), static_cast<int>(line.size()));
    return column;
  }
}

// For each row, by how much the step into column `cut` exceeds what the steps beside it lead one to expect.
template <typename P>
Levels surprise_at(View<const P> image, int axis, int width, int cut) {
  const auto column = [&](int x) { return column_of(image, axis, (x % width + width) % width); };
  Column left = column(cut - kReach - 1);
  const int rows = static_cast<int>(left.size());
  Levels surprise;
  Levels busy(rows);
  for (int x = cut - kReach; x <= cut + kReach; ++x) {
    Column right = column(x);
    const Levels steps = steps_between(left, right);
    left = std::move(right);
    if (x == cut) surprise = steps;
    if ((x - cut) % width == 0) continue;
    for (int y = 0; y < rows; ++y) {
      busy[y] = std::max({busy[y], steps[std::max(y - 1, 0)], steps[y], steps[std::min(y + 1, rows - 1)]});
    }
  }
  for (int y = 0; y < rows; ++y) surprise[y] = std::max(surprise[y] - busy[y] * 3 / 2 - kFaint, 0);
  return surprise;
}

int total(const Levels& levels) { return std::accumulate(levels.begin(), levels.end(), 0); }

// Stretches of surprising rows. Short gaps are bridged, and stretches that add little are left out.
std::vector<Span> spans_of(const Levels& surprise) {
  const int rows = static_cast<int>(surprise.size());
  std::vector<Span> spans;
  for (int y = 0; y < rows; ++y) {
    if (surprise[y] == 0) continue;
    if (spans.empty() || y - spans.back().end > 2 + rows / 50) spans.push_back({y, y});
    spans.back().end = y + 1;
  }
  const int slight = total(surprise) / 100;
  std::erase_if(spans, [&](Span span) {
    return std::accumulate(surprise.begin() + span.begin, surprise.begin() + span.end, 0) < slight;
  });
  return spans;
}

// The cuts through the art at which it changes most.
template <typename P>
std::vector<int> sharpest_cuts(View<const P> image, int axis, int width) {
  constexpr size_t kKept = 8;
  std::vector<int64_t> change(width);
  for (int y = axis; y < image.size.height; ++y) {
    for (int x = 1 - axis; x < image.size.width; ++x) {
      const P p = image.row(y)[x];
      const P q = image.row(y - axis)[x - 1 + axis];
      change[axis == 0 ? x : y] +=
          std::abs(p.r - q.r) + std::abs(p.g - q.g) + std::abs(p.b - q.b) + std::abs(p.a - q.a);
    }
  }
  std::vector<int> cuts(width - 1);
  std::iota(cuts.begin(), cuts.end(), 1);
  std::ranges::stable_sort(cuts, std::greater(), [&](int cut) { return change[cut]; });
  cuts.resize(std::min(cuts.size(), kKept));
  return cuts;
}

template <typename P>
std::vector<Span> seams_of(View<const P> image, int axis) {
  constexpr int kMostCuts = 200;
  const int width = axis == 0 ? image.size.width : image.size.height;
  if (width < 2 || Box::of(image.size).empty()) return {};
  const Levels join = surprise_at(image, axis, width, 0);
  const int strength = total(join);
  // Less than a level to a row, or than two rows of black against white, goes unnoticed.
  if (strength <= std::min<int64_t>(std::ssize(join), 500)) return {};
  // A wall that starts on the edge ends somewhere inside, just as abruptly.
  for (const int cut : sharpest_cuts(image, axis, width)) {
    if (std::abs(total(surprise_at(image, axis, width, cut)) - strength) <= strength / 50) return {};
  }
  // Nor is a join a seam if cuts through the art itself are often as abrupt.
  const int cuts = std::min(width - 1, kMostCuts);
  int rivals = 0;
  for (int i = 0; i < cuts; ++i) {
    if (total(surprise_at(image, axis, width, 1 + i * (width - 1) / cuts)) * 5 > strength * 4) ++rivals;
  }
  return rivals > cuts / 40 ? std::vector<Span>() : spans_of(join);
}

}  // namespace

std::vector<Span> find_seams(View<const Pixel> image, int axis) { return seams_of(image, axis); }
std::vector<Span> find_seams(View<const Rgba> image, int axis) { return seams_of(image, axis); }

}  // namespace parallax
