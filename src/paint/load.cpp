#include "paint/load.h"

#include "base/error.h"
#include "base/limits.h"

namespace parallax {

void Load::add(const Load& more) {
  if ((pixels_ += more.pixels_) > limits::kPaintedPixelsPerFrame) {
    throw LimitError(
        fmt::format("the shapes and copies in view cover over {} billion pixels, which is the limit; use "
                    "fewer or smaller ones",
                    limits::kPaintedPixelsPerFrame / 1'000'000'000));
  }
  if ((points_ += more.points_) > limits::kPaintedPointsPerFrame) {
    throw LimitError(fmt::format(
        "the shapes and copies in view have over {} million points, which is the limit; use fewer or simpler "
        "ones, or a longer \"period\"",
        limits::kPaintedPointsPerFrame / 1'000'000));
  }
}

void check_points(int64_t points) {
  if (points <= limits::kScenePoints) return;
  throw LimitError(fmt::format(
      "the scene has too many points in its outlines: the limit is {}; use fewer shapes, lines or letters",
      limits::kScenePoints));
}

}  // namespace parallax
