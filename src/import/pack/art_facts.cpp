#include "import/pack/art_facts.h"

#include <bitset>
#include <unordered_set>

#include "pixel/convert.h"
#include "pixel/seams.h"

namespace parallax {
namespace {

constexpr Size kSamples{192, 108};

int distance(Rgba a, Rgba b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

// At its own size, unless that is too small or too large to judge by.
RgbaImage rasterise(const Art& drawing) {
  const double side = std::max(drawing.size.x, drawing.size.y);
  const double scale = std::clamp(side, 256.0, 4096.0) / side;
  const auto texels = [&](int axis) { return std::max(static_cast<int>(drawing.size[axis] * scale), 1); };
  Image drawn({texels(0), texels(1)});
  drawing.draw(drawn.view(), {scale, scale}, {});
  RgbaImage image(drawn.size());
  unpremultiply(drawn.row(0), image.row(0), static_cast<int>(image.area()));
  return image;
}

double cover_of(View<const Rgba> image) {
  int64_t sum = 0;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) sum += image.row(y)[x].a;
  }
  return static_cast<double>(sum) / 255 / image.size.width / image.size.height;
}

double column_cover(View<const Rgba> image, int x) {
  return cover_of(image.part({{x, x + 1}, {0, image.size.height}}));
}

double row_cover(View<const Rgba> image, int y) {
  return cover_of(image.part({{0, image.size.width}, {y, y + 1}}));
}

// How many lines at an edge are fainter than the steady art just inside them, if there is such art.
std::optional<int> rim_of(const std::function<double(int)>& cover) {
  constexpr int kWidest = 2;
  const double inside = cover(kWidest);
  if (inside < 0.05 || std::abs(cover(2 * kWidest) - inside) > inside * 0.05) return std::nullopt;
  int rim = 0;
  while (rim < kWidest && cover(rim) < inside * 0.9) ++rim;
  return rim;
}

Box without_rim(View<const Rgba> image) {
  const auto [width, height] = image.size;
  Box box = Box::of(image.size);
  if (std::min(width, height) < 16) return box;
  const auto left = rim_of([&](int i) { return column_cover(image, i); });
  const auto right = rim_of([&](int i) { return column_cover(image, image.size.width - 1 - i); });
  if (!left || !right) return box;
  box.x = {*left, width - *right};
  box.y.end -= rim_of([&](int i) { return row_cover(image, image.size.height - 1 - i); }).value_or(0);
  return box;
}

std::optional<int> flat_foot_of(View<const Rgba> image) {
  int lowest = image.size.height - 1;
  while (lowest > 0 && row_cover(image, lowest) == 0) --lowest;
  const double above = row_cover(image, std::max(lowest - 1 - image.size.height / 10, 0));
  const double foot = row_cover(image, lowest);
  if (foot < 0.1 || foot < above * 0.6) return std::nullopt;
  return image.size.height - 1 - lowest;
}

void measure_heights(View<const Rgba> image, ArtFacts& facts) {
  const int height = image.size.height;
  int clear = 0;
  while (clear < height && row_cover(image, clear) == 0) ++clear;
  int solid = 0;
  while (solid < height && row_cover(image, height - 1 - solid) > kOpaque) ++solid;
  facts.stature = static_cast<double>(height - clear) / height;
  facts.wall = static_cast<double>(solid) / height;
}

bool is_cut_into(View<const Rgba> image, int cells, double gutter_cover) {
  const int width = image.size.width / cells;
  for (int x = width; x < image.size.width; x += width) {
    if (std::min(column_cover(image, x - 1), column_cover(image, x)) > gutter_cover) return false;
  }
  double least = 1;
  double most = 0;
  for (int x = 0; x < image.size.width; x += width) {
    const double cover = cover_of(image.part({{x, x + width}, {0, image.size.height}}));
    least = std::min(least, cover);
    most = std::max(most, cover);
  }
  return least > most * 0.6;
}

bool has_cells_in(View<const Rgba> image, double cover) {
  constexpr int kMostCells = 64;
  constexpr int kNarrowestCell = 8;
  for (int cells = 3; cells <= std::min(kMostCells, image.size.width / kNarrowestCell); ++cells) {
    if (image.size.width % cells == 0 && is_cut_into(image, cells, cover / 5)) return true;
  }
  return false;
}

RgbaImage samples_of(View<const Rgba> image) {
  RgbaImage samples(kSamples);
  for (int y = 0; y < kSamples.height; ++y) {
    const Rgba* row = image.row((2 * y + 1) * image.size.height / (2 * kSamples.height));
    for (int x = 0; x < kSamples.width; ++x) {
      samples.row(y)[x] = row[(2 * x + 1) * image.size.width / (2 * kSamples.width)];
    }
  }
  return samples;
}

void weigh_samples(ArtFacts& facts) {
  double weight = 1e-9;
  for (int y = 0; y < kSamples.height; ++y) {
    const Rgba* row = facts.samples.row(y);
    for (int x = 0; x < kSamples.width; ++x) {
      const Rgba p = row[x];
      weight += p.a;
      facts.centre += p.a * (y + 0.5) / kSamples.height;
      facts.color = {facts.color.r + p.r * p.a, facts.color.g + p.g * p.a, facts.color.b + p.b * p.a};
      facts.detail += p.a * distance(p, row[std::max(x - 1, 0)]);
    }
  }
  facts.centre /= weight;
  facts.detail /= weight;
  for (int channel = 0; channel < 3; ++channel) facts.color[channel] /= weight;
}

}  // namespace

bool is_pixel_art(const Art& art) {
  constexpr size_t kMostColors = 1024;
  constexpr size_t kMostAlphas = 12;
  if (!art.bitmap) return false;
  std::unordered_set<int> colors;
  std::bitset<256> alphas;
  const Rgba* texels = art.bitmap->row(0);
  for (size_t i = 0; i < art.bitmap->area() && colors.size() <= kMostColors; ++i) {
    const Rgba p = texels[i];
    if (p.a == 0 || (i > 0 && p == texels[i - 1])) continue;
    alphas.set(p.a);
    colors.insert(p.r << 16 | p.g << 8 | p.b);
  }
  return colors.size() <= kMostColors && alphas.count() <= kMostAlphas;
}

ArtFacts::ArtFacts(const Art& art) : size(art.size), pixel_art(is_pixel_art(art)) {
  const RgbaImage drawn = art.bitmap ? RgbaImage() : rasterise(art);
  View<const Rgba> image = (art.bitmap ? *art.bitmap : drawn).view();
  const Box kept = without_rim(image);
  const bool natural_size = std::abs(image.size.width - size.x) < 1;
  if (kept != Box::of(image.size) && natural_size && !pixel_art) {
    crop = kept;
    size = kept.size().vec();
    image = image.part(kept);
  }
  cover = cover_of(image);
  top = row_cover(image, 0);
  bottom = row_cover(image, image.size.height - 1);
  sides = std::min(column_cover(image, 0), column_cover(image, image.size.width - 1));
  if (natural_size) flat_foot = flat_foot_of(image);
  measure_heights(image, *this);
  tiles = find_seams(image, 0).empty();
  has_cells = has_cells_in(image, cover);
  samples = samples_of(image);
  weigh_samples(*this);
}

Rgba ArtFacts::at(Vec2 point) const {
  const Vec2 p = point / size * kSamples.vec();
  if (p.x < 0 || p.y < 0 || p.x >= kSamples.width || p.y >= kSamples.height) return {};
  return samples.row(static_cast<int>(p.y))[static_cast<int>(p.x)];
}

double share_above(const ArtFacts& art, double height) {
  const int rows = static_cast<int>(std::clamp(1 - height / art.size.y, 0.0, 1.0) * kSamples.height);
  if (rows == 0) return 0;
  const View<const Rgba> above = art.samples.view().part(Box::of({kSamples.width, rows}));
  return cover_of(above) * rows / kSamples.height / art.cover;
}

bool same_picture(const ArtFacts& a, const ArtFacts& b) {
  const Vec2 ratio = a.size / b.size;
  if (std::abs(ratio.x / ratio.y - 1) > 0.02) return false;
  // Both in levels, weighted by alpha.
  int64_t difference = 0;
  int64_t art = 0;
  for (size_t i = 0; i < a.samples.area(); ++i) {
    const Rgba p = a.samples.row(0)[i];
    const Rgba q = b.samples.row(0)[i];
    difference += std::abs(p.a - q.a) + 2 * distance(p, q) * std::min(p.a, q.a) / 255;
    art += std::max(p.a, q.a);
  }
  return difference * 10 < art;
}

double share_shown(const ArtFacts& layer, double scale, const ArtFacts& picture) {
  constexpr int kAlike = 10;
  const Vec2 corner{0, picture.size.y - layer.size.y * scale};
  int solid = 0;
  int shown = 0;
  for (int y = 0; y < kSamples.height; ++y) {
    for (int x = 0; x < kSamples.width; ++x) {
      const Rgba own = layer.samples.row(y)[x];
      const Rgba seen = picture.at(corner + Vec2{x + 0.5, y + 0.5} / kSamples.vec() * layer.size * scale);
      if (own.a < 255 || seen.a == 0) continue;
      ++solid;
      if (distance(own, seen) <= kAlike) ++shown;
    }
  }
  return solid > 0 ? static_cast<double>(shown) / solid : 0;
}

}  // namespace parallax
