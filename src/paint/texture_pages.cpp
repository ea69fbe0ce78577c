#include "base/maths.h"
#include "paint/texture.h"
#include "pixel/gaussian.h"

namespace parallax {
namespace {

// Where some texels of the endless row come from: a range of the picture, and an index into it for each.
struct Source {
  int64_t first = 0;
  int size = 0;
  std::vector<int> index;
};

Source source_of(const TexelAxis& axis, int64_t begin, int count) {
  std::vector<int64_t> texels;
  for (int64_t i = begin; i < begin + count; ++i) {
    const int64_t turn = maths::floor_mod(i, 2 * axis.count);
    texels.push_back(axis.beyond == TexelAxis::Beyond::kClamp  ? std::clamp<int64_t>(i, 0, axis.count - 1)
                     : axis.beyond == TexelAxis::Beyond::kWrap ? begin + (i - begin) % axis.count
                                                               : std::min(turn, 2 * axis.count - 1 - turn));
  }
  const auto [least, most] = std::minmax_element(texels.begin(), texels.end());
  Source source{*least, static_cast<int>(*most - *least + 1)};
  for (const int64_t texel : texels) source.index.push_back(static_cast<int>(texel - source.first));
  return source;
}

// The copies of a wrapping tile whose content reaches the range. Generated content may overhang its tile.
std::pair<int64_t, int64_t> copies_reaching(const Texture& texture, int axis, const Source& source) {
  const TexelAxis& texels = texture.axes[axis];
  const Picture::Traits& picture = texture.picture->traits();
  if (texels.beyond != TexelAxis::Beyond::kWrap) return {0, 0};
  int64_t low = 0;
  int64_t high = texels.count;
  if (!picture.framed && picture.bounds.high[axis] < kEndless && picture.bounds.low[axis] > -kEndless) {
    low = static_cast<int64_t>(std::floor(picture.bounds.low[axis] * texels.density + 1e-6));
    high = static_cast<int64_t>(std::ceil(picture.bounds.high[axis] * texels.density - 1e-6));
  }
  return {maths::floor_div(source.first - high, texels.count) + 1,
          maths::floor_div(source.first + source.size - 1 - low, texels.count)};
}

// Pixel art that is shrunk is painted at its own size and then averaged, so that small things fade instead of
// falling between texels. Far below its size, anti-aliasing gives much the same for less.
void paint_copy(const Picture& picture, const Canvas& canvas) {
  constexpr double kMostAveraged = 8;
  const auto shrink = [&](int axis) {
    return static_cast<int>(std::clamp(std::round(1 / canvas.scale[axis]), 1.0, kMostAveraged));
  };
  const Size block{shrink(0), shrink(1)};
  if (canvas.antialias || block == Size{1, 1}) return picture.paint(canvas);

  const Box box = canvas.texels_under(picture.traits().bounds);
  if (box.empty()) return;
  const int area = block.width * block.height;
  Image fine({box.x.size() * block.width, box.y.size() * block.height});
  Canvas enlarged = canvas;
  enlarged.texels = fine.view();
  enlarged.scale = canvas.scale * block.vec();
  enlarged.offset = (canvas.offset - box.rect().low) * block.vec();
  enlarged.antialias = std::min(enlarged.scale.x, enlarged.scale.y) < 2.0 / 3;
  picture.paint(enlarged);

  const std::vector<int> weights = whole_weights(std::vector<double>(area, 1));
  std::vector<Weighted> terms(area);
  Image means({fine.width() - block.width + 1, 1});
  for (int y = 0; y < box.y.size(); ++y) {
    for (int i = 0; i < area; ++i) {
      terms[i] = {fine.row(y * block.height + i / block.width) + i % block.width, weights[i]};
    }
    average(terms, 0, means.view());
    for (int x = 0; x < box.x.size(); ++x) means.row(0)[x] = means.row(0)[ptrdiff_t{x} * block.width];
    blend(means.view(), canvas.texels.part({box.x, {box.y.begin + y, box.y.begin + y + 1}}), Blend::kNormal);
  }
}

// Visits a canvas for each copy of the tile that reaches the texels.
void for_each_copy(const Texture& texture, const std::array<Source, 2>& sources, View<Pixel> texels,
                   const std::function<void(const Canvas&)>& visit) {
  const auto& axes = texture.axes;
  const Picture::Traits& picture = texture.picture->traits();
  Canvas canvas{texels,
                {axes[0].density, axes[1].density},
                {},
                texture.filter,
                texture.antialias,
                texture.alpha_cutoff};
  const std::array copies{copies_reaching(texture, 0, sources[0]), copies_reaching(texture, 1, sources[1])};
  if (copies[0].first > copies[0].second) return;
  for (int64_t row = copies[1].first; row <= copies[1].second; ++row) {
    for (int64_t column = copies[0].first; column <= copies[0].second; ++column) {
      Canvas copy = canvas;
      Box box = Box::of(texels.size);
      for (const int axis : {0, 1}) {
        const int64_t origin =
            (axis == 0 ? column : row) * axes[axis].count - axes[axis].first - sources[axis].first;
        Span& span = axis == 0 ? box.x : box.y;
        const bool cut = picture.framed || picture.bounds.high[axis] >= kEndless;
        if (cut && axes[axis].repeats()) {
          span = {static_cast<int>(std::max<int64_t>(origin, 0)),
                  static_cast<int>(std::min<int64_t>(origin + axes[axis].count, span.end))};
        }
        copy.offset[axis] = static_cast<double>(origin - span.begin);
      }
      copy.texels = texels.part(box);
      visit(copy);
    }
  }
}

void paint_sources(const Texture& texture, const std::array<Source, 2>& sources, View<Pixel> texels) {
  const Picture::Traits& picture = texture.picture->traits();
  texels.fill({});
  for_each_copy(texture, sources, texels, [&](const Canvas& copy) { paint_copy(*texture.picture, copy); });
  // A raster has cut its own texels, before they were filtered.
  for (int y = 0; texture.alpha_cutoff > 0 && !picture.raster && y < texels.size.height; ++y) {
    std::replace_if(
        texels.row(y), texels.row(y) + texels.size.width,
        [&](Pixel texel) { return texel.a / 255.0 < texture.alpha_cutoff; }, Pixel{});
  }
}

int blur_reach(const TexelAxis& axis) { return GaussianPass{axis.sigma}.reach(); }

std::array<Source, 2> sources_of(const Texture& texture, int64_t column, int64_t row) {
  const Size size = Page::texels_for(texture.page_size(column, row), texture.apron());
  const auto source = [&](const TexelAxis& axis, int64_t begin, int count) {
    return source_of(axis, axis.start + begin - blur_reach(axis), count + 2 * blur_reach(axis));
  };
  return {source(texture.axes[0], column * Page::kLargest.width, size.width),
          source(texture.axes[1], row * Page::kLargest.height, size.height)};
}

}  // namespace

Size Texture::page_size(int64_t column, int64_t row) const {
  const auto side = [](const TexelAxis& axis, int64_t page, int largest) {
    return static_cast<int>(std::min<int64_t>(axis.length - page * largest, largest));
  };
  return {side(axes[0], column, Page::kLargest.width), side(axes[1], row, Page::kLargest.height)};
}

Load Texture::measure_page(int64_t column, int64_t row) const {
  // Nothing is painted on it.
  thread_local ScratchImage scratch;
  const std::array sources = sources_of(*this, column, row);
  Load load;
  for_each_copy(*this, sources, scratch.view({sources[0].size, sources[1].size}), [&](const Canvas& copy) {
    constexpr int64_t kPointsOfATile = 4;
    load.add_points(kPointsOfATile);
    picture->measure(copy, load);
  });
  return load;
}

Page Texture::paint_page(int64_t column, int64_t row) const {
  thread_local ScratchImage first;
  thread_local ScratchImage second;
  const std::array sources = sources_of(*this, column, row);
  const View<Pixel> painted = first.view({sources[0].size, sources[1].size});
  paint_sources(*this, sources, painted);

  const std::vector<int>& columns = sources[0].index;
  const View<Pixel> tiled =
      second.view({static_cast<int>(columns.size()), static_cast<int>(sources[1].index.size())});
  for (size_t x = 0, end = 0; x < columns.size(); x = end) {
    for (end = x + 1; end < columns.size() && columns[end] == columns[end - 1] + 1;) ++end;
    for (int y = 0; y < tiled.size.height; ++y) {
      std::copy_n(painted.row(sources[1].index[y]) + columns[x], end - x, tiled.row(y) + x);
    }
  }
  const View<Pixel> across = GaussianPass{axes[0].sigma}.apply(0, tiled, first);
  return Page(GaussianPass{axes[1].sigma}.apply(1, across, across.pixels == tiled.pixels ? first : second),
              apron());
}

}  // namespace parallax
