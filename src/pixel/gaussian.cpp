#include "pixel/gaussian.h"

#include <vector>

#include "base/maths.h"
#include "pixel/blend.h"

namespace parallax {

View<Pixel> GaussianPass::apply(int axis, View<Pixel> from, ScratchImage& scratch) const {
  if (reach() == 0) return from;
  std::vector<double> bell;
  for (int i = -taps_each_side(); i <= taps_each_side(); ++i)
    bell.push_back(maths::exp(-0.5 * (i / sigma) * (i / sigma)));
  std::vector<Weighted> terms;
  for (const int weight : whole_weights(bell)) {
    terms.push_back({from.pixels + std::ssize(terms) * spacing * (axis == 0 ? 1 : from.stride), weight});
  }
  const View<Pixel> to = scratch.view(
      {from.size.width - (axis == 0 ? 2 * reach() : 0), from.size.height - (axis == 1 ? 2 * reach() : 0)});
  average(terms, from.stride, to);
  return to;
}

}  // namespace parallax
