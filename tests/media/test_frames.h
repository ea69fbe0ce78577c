#pragma once

#include <atomic>
#include <set>

#include "pixel/frame_source.h"
#include "support/workspace.h"

namespace parallax::test {

// Smooth waves of colour that move two pixels a frame. With `alpha` they fade out towards the left.
class TestFrames : public FrameSource {
 public:
  TestFrames(Size size, int64_t count) : size_(size), count_(count) {}

  FrameRate frame_rate;
  int64_t first_number = 0;
  bool alpha = false;
  // Replaces the waves.
  std::function<Pixel(int x, int y, int64_t number)> paint;
  std::set<int64_t> cuts;
  // What motion() claims, whatever is drawn.
  std::function<Motion(int64_t number)> claim = [](int64_t) { return Motion{{2, 0}}; };
  int64_t failing_number = -1;
  mutable std::atomic<int64_t> drawn = 0;

  Size size() const override { return size_; }
  FrameRate rate() const override { return frame_rate; }
  int64_t count() const override { return count_; }
  int64_t number(int64_t index) const override { return first_number + index; }
  bool opaque() const override { return !alpha; }
  Motion motion(int64_t index) const override {
    return cuts.contains(number(index)) ? Motion{.cut = true} : claim(number(index));
  }
  void draw(int64_t first, int frames, const SliceTaker& take) const override;

 private:
  Pixel pixel_at(int x, int y, int64_t number) const;

  Size size_;
  int64_t count_;
};

// In levels per channel. Colour under alpha 0 does not count; images of different sizes differ by 255.
struct Difference {
  int most = 0;
  double mean = 0;
};
Difference compare(const RgbaImage& a, const RgbaImage& b);

// By a decoder that shares no code with ours.
RgbaImage read_with_stb(const fs::path& path);

}  // namespace parallax::test
