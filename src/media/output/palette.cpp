#include "media/output/palette.h"

#include <climits>
#include <span>

#include "pixel/dither.h"

namespace parallax {
namespace {

using Cell = Histogram::Cell;
using Color = std::array<int, 3>;

// How much the eye minds an error in red, green and blue.
constexpr Color kWeights{3, 4, 2};

int weighted_dot(Color a, Color b) {
  return kWeights[0] * a[0] * b[0] + kWeights[1] * a[1] * b[1] + kWeights[2] * a[2] * b[2];
}

Color operator-(Color a, Color b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }

uint32_t packed(int r, int g, int b) { return 0xff000000 | r << 16 | g << 8 | b; }

void merge(Cell& into, const Cell& other) {
  into.count += other.count;
  for (const int c : {0, 1, 2}) into.sum[c] += other.sum[c];
}

Color mean_of(const Cell& cell) {
  const auto mean = [&](int c) { return static_cast<int>((cell.sum[c] + cell.count / 2) / cell.count); };
  return {mean(0), mean(1), mean(2)};
}

// Cells that share a palette entry, and the best way to part them.
struct Cluster {
  explicit Cluster(std::span<Cell> members) : cells(members) {
    for (const Cell& cell : cells) merge(total, cell);
    const Color mean = mean_of(total);
    for (const int c : {0, 1, 2}) {
      int64_t spread = 0;
      for (const Cell& cell : cells) {
        const int64_t step = mean_of(cell)[c] - mean[c];
        spread += kWeights[c] * step * step * cell.count;
      }
      if (spread > error) std::tie(error, axis) = std::pair(spread, c);
    }
  }

  // Puts the cells below the mean first, and counts them. The mean is exact here, so neither side is empty.
  size_t part() const {
    int64_t sum = 0;
    for (const Cell& cell : cells) sum += mean_of(cell)[axis] * cell.count;
    const auto below = [&](const Cell& cell) { return mean_of(cell)[axis] * total.count < sum; };
    return std::stable_partition(cells.begin(), cells.end(), below) - cells.begin();
  }

  std::span<Cell> cells;
  Cell total;
  int axis = 0;
  int64_t error = 0;
};

// Splits the cluster with the most squared error until there are enough.
std::vector<Color> split_colors(std::vector<Cell>& cells) {
  if (cells.empty()) return {Color{}};
  std::vector<Cluster> clusters{Cluster(cells)};
  while (clusters.size() < Palette::kClear) {
    Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
    if (worst.error == 0) break;
    const std::span<Cell> all = worst.cells;
    const size_t low = worst.part();
    worst = Cluster(all.first(low));
    clusters.emplace_back(all.subspan(low));
  }
  std::vector<Color> colors;
  colors.reserve(clusters.size());
  for (const Cluster& cluster : clusters) colors.push_back(mean_of(cluster.total));
  return colors;
}

}  // namespace

void Histogram::add(View<const Rgba> picture) {
  for (int y = 0; y < picture.size.height; ++y) {
    const Rgba* const end = picture.row(y) + picture.size.width;
    for (const Rgba* next = picture.row(y); next != end;) {
      const Rgba p = *next;
      const int64_t count = std::find_if(next, end, [p](Rgba other) { return other != p; }) - next;
      next += count;
      if (p.a < kVisibleAlpha) continue;
      const Cell run{count, {count * p.r, count * p.g, count * p.b}};
      merge(coarse_[p.r / 4 << 12 | p.g / 4 << 6 | p.b / 4], run);
      if (exact_.size() <= Palette::kClear) merge(exact_[packed(p.r, p.g, p.b)], run);
    }
  }
}

std::vector<Cell> Histogram::cells() const {
  std::vector<Cell> cells;
  if (exact_.size() <= Palette::kClear) {
    for (const auto& [color, cell] : exact_) cells.push_back(cell);
  } else {
    std::ranges::copy_if(coarse_, std::back_inserter(cells), [](const Cell& cell) { return cell.count > 0; });
  }
  return cells;
}

Palette::Palette(const Histogram& histogram) {
  std::vector<Cell> cells = histogram.cells();
  colors_ = split_colors(cells);
  // A few rounds of k-means mend what the straight cuts got wrong.
  for (int round = 0; round < 3; ++round) {
    std::vector<Cell> members(colors_.size());
    for (const Cell& cell : cells) merge(members[nearest(mean_of(cell))], cell);
    for (size_t i = 0; i < colors_.size(); ++i) {
      if (members[i].count > 0) colors_[i] = mean_of(members[i]);
    }
  }
  // The encoder takes the most transparent entry for the clear one.
  std::fill_n(entries_.begin(), kClear, packed(0, 0, 0));
  std::ranges::transform(colors_, entries_.begin(), [](Color c) { return packed(c[0], c[1], c[2]); });
}

int Palette::nearest(Color color, int except) const {
  int best = 0;
  int least = INT_MAX;
  for (int i = 0; i < std::ssize(colors_); ++i) {
    const int distance = weighted_dot(color - colors_[i], color - colors_[i]);
    if (distance < least && i != except) std::tie(least, best) = std::pair(distance, i);
  }
  return best;
}

Palette::Blend Palette::blend_for(Color color) const {
  const int first = nearest(color);
  const Color error = color - colors_[first];
  // The partner lies on the colour's other side.
  const int second = nearest(color - (colors_[first] - color), first);
  const Color step = colors_[second] - colors_[first];
  const int length = weighted_dot(step, step);
  // Colours far apart would show as speckles rather than blend.
  constexpr int kFarApart = 9 * 32 * 32;
  const int share =
      length == 0 || length > kFarApart ? 0 : (64 * weighted_dot(error, step) + length / 2) / length;
  return {static_cast<uint8_t>(first), static_cast<uint8_t>(second),
          static_cast<uint8_t>(std::clamp(share, 0, 64))};
}

void Palette::map(View<const Rgba> picture, View<uint8_t> to) const {
  for (int y = 0; y < picture.size.height; ++y) {
    std::array<int, 8> ranks;
    for (int x = 0; x < 8; ++x) ranks[x] = bayer_rank(x, y);
    const Rgba* const pixels = picture.row(y);
    uint8_t* const entries = to.row(y);
    for (int x = 0; x < picture.size.width; ++x) {
      const Rgba p = pixels[x];
      const uint32_t color = packed(p.r, p.g, p.b);
      std::atomic<Known>& slot = known_[color * 0x9e3779b1 >> (32 - kKnownBits)];
      Known known = slot.load(std::memory_order_relaxed);
      if (known.color != color) {
        known = {color, blend_for({p.r, p.g, p.b})};
        slot.store(known, std::memory_order_relaxed);
      }
      const uint8_t entry = ranks[x & 7] < known.blend.share ? known.blend.second : known.blend.first;
      entries[x] = p.a < kVisibleAlpha ? kClear : entry;
    }
  }
}

}  // namespace parallax
