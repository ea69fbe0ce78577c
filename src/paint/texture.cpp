// Chooses the resolution at which a picture is painted; texture_pages.cpp paints it.
//
// The sampler can shrink by at most two, so a texture has between one and two texels to an output pixel, or
// fewer if it is enlarged art or a blur. Painting is slow and pages are cached, so the resolution keeps to a
// few levels: art halves, and generated content goes in half octaves. Each axis chooses for itself.
#include "paint/texture.h"

#include <numbers>

namespace parallax {
namespace {

// A wider blur is painted at a lower resolution, which loses nothing and bounds its cost.
constexpr double kWidestSigma = 4;
constexpr double kFinestDensity = 4096;
constexpr double kRoundingError = 1e-9;

struct Wanted {
  // The finest density that is of any use, and the density that the output has.
  double finest;
  double shown;
  double sigma;
};

// Rasters halve, as mip maps do.
int64_t raster_count(double size, const Wanted& wanted) {
  auto count = std::max<int64_t>(std::llround(size), 1);
  const auto too_fine = [&](double density) {
    return density >= wanted.shown * (2 - kRoundingError) || density > wanted.finest;
  };
  while (count > 1 && too_fine(static_cast<double>(count) / size)) count = (count + 1) / 2;
  return count;
}

double generated_density(double resting, const Wanted& wanted) {
  const auto rung = [resting](int i) {
    return std::ldexp(resting * ((i & 1) != 0 ? std::numbers::sqrt2 : 1), i >> 1);
  };
  int i = 0;
  while (rung(i) < wanted.shown * (1 - kRoundingError) && rung(i) < wanted.finest) ++i;
  while (rung(i - 1) >= wanted.shown * (1 - kRoundingError) || rung(i) > wanted.finest) --i;
  return rung(i);
}

std::optional<TexelAxis> choose_axis(int axis, const Texture& texture, const Layer& layer, double tile,
                                     double resting, const Wanted& wanted) {
  const Picture::Traits& picture = texture.picture->traits();
  TexelAxis texels;
  double low = picture.bounds.low[axis];
  double high = picture.bounds.high[axis];
  if (!picture.framed && std::abs(high) < kEndless) high += 3 * wanted.sigma;
  if (!picture.framed && std::abs(low) < kEndless) low -= 3 * wanted.sigma;
  if (layer.repeat[axis]) {
    texels.beyond = layer.mirror ? TexelAxis::Beyond::kMirror : TexelAxis::Beyond::kWrap;
    low = 0;
    high = tile;
  } else if (layer.period[axis]) {
    low = std::max(low, 0.0);
    high = std::min(high, tile);
  }
  if (high <= low) return std::nullopt;

  if (picture.raster && !(wanted.sigma > 0 && low < 0)) {
    texels.count = raster_count(high - low, wanted);
    texels.density = static_cast<double>(texels.count) / (high - low);
  } else {
    const bool own_pixels = picture.raster || layer.pixelate;
    texels.density = own_pixels ? 1 : generated_density(resting, wanted);
    while (own_pixels && (texels.density >= wanted.shown * 2 || texels.density > wanted.finest)) {
      texels.density /= 2;
    }
    if (texels.repeats() || (texture.joined && low == 0 && high < kEndless)) {
      // A whole number of texels, so that the wrap or the join is exact.
      texels.count = std::max<int64_t>(std::llround(high * texels.density), 1);
      if (static_cast<double>(texels.count) / high > 2 * wanted.shown && texels.count > 1) --texels.count;
      texels.density = static_cast<double>(texels.count) / high;
    } else {
      texels.first = static_cast<int64_t>(std::floor(low * texels.density + 1e-6));
      texels.count =
          std::max<int64_t>(static_cast<int64_t>(std::ceil(high * texels.density - 1e-6)) - texels.first, 1);
    }
  }
  texels.sigma = std::min(wanted.sigma * texels.density, kWidestSigma);

  if (texels.repeats()) {
    // Small tiles are laid side by side, so that a frame needs few draws.
    const int64_t period = texels.count * (layer.mirror ? 2 : 1);
    texels.length = period * std::max<int64_t>(static_cast<int64_t>(Page::kLargest.vec()[axis]) / period, 1);
  } else {
    // A pixel on the edge starts its footprint before the first texel.
    texels.start = -texture.apron();
    texels.length = texels.count + texture.apron();
  }
  return texels;
}

}  // namespace

Vec2 tile_size(const Layer& layer, const Rect& box) {
  const auto side = [&](int axis) {
    return layer.period[axis].value_or(
        std::max(box.high[axis] > 0 ? box.high[axis] : box.size()[axis], 1e-3));
  };
  return {side(0), side(1)};
}

std::optional<Texture> choose_texture(const Part& part, const Layer& layer, const Rect& box, Vec2 scale,
                                      Vec2 resting_scale, bool joined) {
  Texture texture{flipped(part.picture, layer.flip, box)};
  const double sigma = length({layer.blur, part.blur}) / 2;
  // A blur has no detail to keep steady.
  texture.filter = sigma > 0 ? Filter::kLinear : layer.filter;
  texture.antialias = !layer.pixelate || texture.picture->traits().raster;
  texture.joined = joined;
  texture.alpha_cutoff = layer.alpha_cutoff;
  texture.footage = part.footage;
  texture.key =
      key_of(texture.picture->traits().key, texture.filter, texture.antialias, texture.alpha_cutoff);
  for (const int axis : {0, 1}) {
    const Wanted wanted{sigma > 0 ? std::min(kWidestSigma / sigma, kFinestDensity) : kFinestDensity,
                        std::abs(scale[axis]), sigma};
    const auto texels =
        choose_axis(axis, texture, layer, tile_size(layer, box)[axis], resting_scale[axis], wanted);
    if (!texels) return std::nullopt;
    texture.axes[axis] = *texels;
    texture.key =
        key_of(texture.key, texels->density, texels->first, texels->count, texels->beyond, texels->sigma);
  }
  return texture;
}

}  // namespace parallax
