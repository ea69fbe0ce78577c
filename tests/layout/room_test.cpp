// Layout leaves room for content at its largest, and not only for how it starts.
#include <span>

#include "support/measure.h"

namespace parallax::test {
namespace {

class Room : public SceneTest {
 protected:
  void SetUp() override {
    folder_.write("late.srt", "1\n00:00:01,000 --> 00:00:02,000\nOne two three four five six seven\n");
  }

  double light(const std::string& layers, Size size, int64_t frame) const {
    return light_of(scene({640, 360}, R"("layers": [)" + layers + "]", {.size = size}).frame(frame)).total;
  }
};

TEST_F(Room, TextThatSpreadsStaysInANarrowFrame) {
  const RgbaImage frame =
      scene({640, 360}, R"("layers": [{"stack": "vertical", "align": [0.5, 0.5], "layers": [
    {"text": {"content": "HHHHHHH", "size": 40, "letter_spacing": [{"t": 0, "value": 0}, {"t": 1, "value": 30}]}}]}])",
            {.size = Size{180, 320}})
          .frame(90);
  int stems = 0;
  for (int x = 1; x < 180; ++x) stems += frame.row(155)[x].r > 60 && frame.row(155)[x - 1].r <= 60 ? 1 : 0;
  EXPECT_EQ(stems, 14);
}

TEST_F(Room, AStackHoldsACueThatComesLater) {
  const auto stack = [](double down) {
    return fmt::format(
        R"({{"stack": "vertical", "align": [0.5, {}], "layers": [{{"text": "Speaker"}}, {{"subtitles": "late.srt"}}]}})",
        down);
  };
  const double whole = light(stack(0.5), {180, 320}, 90);
  EXPECT_NEAR(light(stack(1), {180, 320}, 90), whole, 0.03 * whole);
}

TEST_F(Room, SubtitlesDoNotGrowOverATitle) {
  folder_.write("long.srt",
                "1\n00:00:01,000 --> 00:00:02,000\nA rather long line that goes on and on across the whole "
                "of the frame and more\n");
  const RgbaImage frame = scene({640, 360}, R"("layers": [{"subtitles": "long.srt"},
    {"text": {"content": "Wishlist now", "size": 30, "color": "blue"}, "align": [0.5, 0.78]}])",
                                {.size = Size{180, 320}})
                              .frame(90);
  int title_bottom = -1;
  int subtitle_top = frame.height();
  for (int y = 0; y < frame.height(); ++y) {
    for (const Rgba pixel : std::span(frame.row(y), frame.width())) {
      if (pixel.b > pixel.r + 100) title_bottom = y;
      if (pixel.r > 100) subtitle_top = std::min(subtitle_top, y);
    }
  }
  EXPECT_GT(title_bottom, 200);
  EXPECT_GT(subtitle_top, title_bottom);
  EXPECT_LT(subtitle_top, 300);
}

TEST_F(Room, ALabelInAStackIsAlignedOnItsPlate) {
  const RgbaImage frame =
      scene({640, 360}, R"("layers": [{"stack": "vertical", "align": [0, 0], "layers": [{"layers": [
    {"shapes": [{"rect": [0, 0, 300, 60], "fill": "blue"}]},
    {"shapes": [{"rect": [0, 0, 20, 20], "fill": "red"}], "align": [0.5, 0.5]}]}]}])")
          .frame();
  EXPECT_NEAR(light_of(frame).centre.x, 150, 0.1);
  EXPECT_NEAR(light_of(frame).centre.y, 30, 0.1);
}

}  // namespace
}  // namespace parallax::test
