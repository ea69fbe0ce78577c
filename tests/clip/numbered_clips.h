#pragma once

#include "support/scenes.h"

namespace parallax::test {

// Makes clips of 80x32 whose frames show their own number, as ten bars that are its bits.
class NumberedClips : public ProgramTest {
 protected:
  // `options` come after the filter that draws the bars, so they may go on with it.
  void make(const std::string& name, const std::string& rate, int frames, const std::string& options) const {
    output_of(
        fmt::format("ffmpeg -v error -y -f lavfi -i color=s=80x32:r={} -frames:v {} -threads 1 "
                    "-vf 'format=gray,geq=255*mod(floor(N/pow(2\\,floor(X/8)))\\,2)'{} {}",
                    rate, frames, options, name));
  }

  // A scene of the clips' size, with these other keys.
  static std::string scene_with(const std::string& keys) { return R"({"size": [80, 32], )" + keys + "}"; }

  static int number_in(const RgbaImage& frame) {
    int number = 0;
    for (int bit = 0; bit < 10; ++bit) number |= (frame.row(16)[8 * bit + 4].g > 128 ? 1 : 0) << bit;
    return number;
  }

  // Of the scene's frames, in order.
  std::vector<int> numbers_of(const std::string& keys) const {
    const TestScene scene(scene_with(keys), folder_ / "");
    std::vector<int> numbers(scene.loaded().spec().frame_count());
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = number_in(scene.frame(static_cast<int64_t>(i)));
    return numbers;
  }

  std::string error_in(const std::string& keys) const {
    return error_of([&] { numbers_of(keys); });
  }
};

}  // namespace parallax::test
