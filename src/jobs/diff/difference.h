#pragma once

#include <limits>

#include "jobs/diff/frame_rows.h"

// How one pair of frames is judged.
namespace parallax {

// What may differ. By default, nothing.
struct Tolerance {
  // A pixel differs if some channel is off by more than this many levels.
  std::optional<int> levels;
  std::optional<int64_t> max_pixels;
  // Given alone, it replaces the count of pixels as the test.
  std::optional<double> min_psnr;
  std::vector<Box> ignored;

  bool exact() const {
    return levels.value_or(0) == 0 && max_pixels.value_or(0) == 0 && !min_psnr && ignored.empty();
  }
};

struct FrameDifference {
  // kHash: the pixels differ, but one side has only their hash. kMissing: only the expected side has the
  // frame.
  enum class Kind { kNone, kPixels, kHash, kSize, kMissing, kExtra };

  int64_t number = 0;
  Kind kind = Kind::kNone;
  Size expected_size;
  Size actual_size;
  // The pixels past the tolerance, and their bounds.
  int64_t pixels = 0;
  Box box;
  int most_levels = 0;
  // In dB: the squared errors of all channels, against three channels to each pixel.
  double psnr = std::numeric_limits<double>::infinity();
};

FrameDifference compare_frames(int64_t number, FrameRows expected, FrameRows actual,
                               const Tolerance& tolerance);

// For frames of one size: the expected one greyed, with the pixels that differ in yellow (slightly) to red
// (grossly), and ignored regions in blue.
RgbaImage picture_of_difference(const RgbaImage& expected, const RgbaImage& actual,
                                const Tolerance& tolerance);

}  // namespace parallax
