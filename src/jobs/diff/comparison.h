#pragma once

#include "jobs/diff/changed_layers.h"
#include "jobs/diff/difference.h"
#include "jobs/diff/side.h"
#include "jobs/reporter.h"

// How two whole animations differ.
namespace parallax {

// Frames that were compared one after another, and differ in the same way.
struct DifferentRange {
  FrameDifference::Kind kind = FrameDifference::Kind::kNone;
  int64_t first = 0;
  int64_t last = 0;
  int64_t frames = 0;
};

struct DifferentRates {
  FrameRate expected;
  FrameRate actual;
};

struct Comparison {
  std::string expected;
  std::string actual;
  // The same frames at another rate are another animation. They are still paired by number.
  std::optional<DifferentRates> rates;
  // The frames that were compared, and those of them that differ.
  Numbers numbers;
  std::vector<FrameDifference> differences;
  std::vector<DifferentRange> ranges;
  // Over all frames, also those that differ by no more than is allowed.
  int64_t different_pixels = 0;
  double lowest_psnr = std::numeric_limits<double>::infinity();
  bool stopped_early = false;
  // The revisions of the drawing that made each side, if both are known and they differ.
  std::optional<std::pair<int, int>> revisions;
  // Only for two scenes.
  std::vector<LayerChange> layers;

  bool differs() const { return rates || !differences.empty(); }
  // Whether every frame's difference is of this kind.
  bool only(FrameDifference::Kind kind) const;
  // The frame in which most pixels differ; null if pixels were counted in none that differs.
  const FrameDifference* worst() const;
  // At most that many of the frames that differ, in order: the first, the worst, and others from all along.
  std::vector<FrameDifference> sample(int64_t most) const;
};

struct CompareOptions {
  Tolerance tolerance;
  bool fail_fast = false;
  int threads = 1;
};

// The result does not depend on the threads.
Comparison compare_sides(Side& expected, Side& actual, const Numbers& numbers, const CompareOptions& options,
                         Reporter& reporter);

}  // namespace parallax
