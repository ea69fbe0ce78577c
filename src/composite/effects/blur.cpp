#include <algorithm>
#include <cmath>
#include <vector>

#include "composite/effects/effect.h"
#include "pixel/gaussian.h"

namespace parallax {
namespace {

// The variances of blurs add up, so a wide one is a few narrow ones in a row. Each may space its taps as
// widely as those before it have blurred, and so more than doubles the blur for the same cost.
class Blur final : public Effect {
 public:
  explicit Blur(double sigma) {
    constexpr double kWidestInTaps = 2;
    constexpr double kUnseenVariance = 0.01;
    for (double done = 0; sigma * sigma - done > kUnseenVariance;) {
      const double left = std::sqrt(sigma * sigma - done);
      const int spacing = std::max(static_cast<int>(std::min(std::sqrt(done), left)), 1);
      const double step = std::min(left, kWidestInTaps * spacing);
      passes_.insert(passes_.begin(), {step / spacing, spacing});
      done += step * step;
    }
  }

  Size reach() const override {
    int total = 0;
    for (const GaussianPass& pass : passes_) total += pass.reach();
    return {total, total};
  }

  void apply(View<Pixel> from, Box, View<Pixel> to) const override {
    ScratchImage across;
    ScratchImage down;
    for (const GaussianPass& pass : passes_) from = pass.apply(1, pass.apply(0, from, across), down);
    for (int y = 0; y < to.size.height; ++y) std::copy_n(from.row(y), to.size.width, to.row(y));
  }

 private:
  // The widest first, since the picture shrinks by each one's reach.
  std::vector<GaussianPass> passes_;
};

}  // namespace

// A radius is two standard deviations.
std::unique_ptr<const Effect> make_blur(EffectValues values) {
  auto blur = std::make_unique<const Blur>(values[0] / 2);
  return blur->reach() == Size() ? nullptr : std::move(blur);
}

}  // namespace parallax
