// The offscreen stage, through the blur that runs on it.
#include <numbers>

#include "support/measure.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

class Effects : public SceneTest {
 protected:
  // White up to the middle of the design, and then black.
  TestScene edge(const std::string& blur, const SceneOptions& options = {}) const {
    return scene(
        {600, 8},
        fmt::format(
            R"("effects": [{{"blur": {}}}], "layers": [{{"shapes": [{{"rect": [0, 0, 300, 8], "fill": "white"}}]}}])",
            blur),
        options);
  }
};

TEST_F(Effects, ABlurIsGaussianAtAnyRadiusAndSize) {
  for (const double radius : {3.0, 4.5, 11.0, 40.0, 150.0}) {
    for (const int scale : {1, 2}) {
      const RgbaImage frame = edge(fmt::format("{}", radius), {.size = Size{600 * scale, 8 * scale}}).frame();
      for (int x = 0; x < frame.width(); ++x) {
        const double sigmas = ((x + 0.5) / scale - 300) / (radius / 2);
        ASSERT_NEAR(frame.row(0)[x].r, 255 * std::erfc(sigmas / std::numbers::sqrt2) / 2, 3)
            << radius << " at " << x;
        ASSERT_EQ(frame.row(0)[x].a, 255);
      }
    }
  }
}

TEST_F(Effects, ABlurGrowsSmoothlyFromNothing) {
  const TestScene pull = edge(R"([{"t": 0, "value": 0}, {"t": 2, "value": 12}])");
  EXPECT_EQ(pull.frame(0).row(0)[300], kBlackPixel);
  int before = 0;
  for (int n = 1; n < 120; ++n) {
    const int level = pull.frame(n).row(0)[300].r;
    EXPECT_GE(level, before - 1) << n;
    EXPECT_LE(level, before + 14) << n;
    before = level;
  }
  EXPECT_GT(before, 110);
}

TEST_F(Effects, AGroupIsBlurredAsOnePictureBeforeItIsFaded) {
  const RgbaImage frame =
      scene({64, 36}, R"("layers": [{"opacity": 0.6, "effects": [{"blur": {"radius": 9}}], "layers": [
    {"shapes": [{"rect": [0, 0, 30, 36], "fill": "white"}]}, {"shapes": [{"rect": [30, 0, 34, 36], "fill": "white"}]}]}])")
          .frame();
  EXPECT_TRUE(is_all(frame, {153, 153, 153, 255}));
}

TEST_F(Effects, ABlurSpreadsALayerAndLeavesOthersSharp) {
  const RgbaImage frame = scene({80, 80}, R"("layers": [
    {"shapes": [{"rect": [30, 30, 20, 20], "fill": "red"}], "effects": [{"blur": 8}, {"blur": 6}]},
    {"shapes": [{"rect": [0, 0, 4, 4], "fill": "blue"}]}])")
                              .frame();
  EXPECT_NEAR(light_of(frame).total, 400, 4);
  EXPECT_NEAR(frame.row(40)[54].r, 255 * 0.184 * 0.954, 3) << "two blurs make one of radius 10";
  EXPECT_EQ(frame.row(3)[3].b, 255);
  EXPECT_EQ(frame.row(3)[4].b, 0);
}

TEST_F(Effects, FramesDrawnTogetherAreTheSameAsAlone) {
  const TestScene late =
      edge(R"([{"t": 0.05, "value": 0}, {"t": 0.1, "value": 9}, {"t": 0.11, "value": 0}])");
  const SceneFrames frames = late.loaded().frames({0, 1, 2, 3, 4, 5, 6, 7});
  int drawn = 0;
  frames.draw(0, 8, [&](int slot, const Slice& slice) {
    EXPECT_EQ(slice.pixels.row(0)[301].r, late.frame(slot).row(0)[301].r) << slot;
    ++drawn;
  });
  EXPECT_EQ(drawn, 8);
}

TEST_F(Effects, MistakesAreNamed) {
  EXPECT_THAT(error_in(R"("effects": [{"blurr": 2}])"), HasSubstr("did you mean \"blur\""));
  EXPECT_THAT(error_in(R"("effects": [{}])"), HasSubstr("names one effect"));
  EXPECT_THAT(
      error_in(R"("loop": true, "effects": [{"blur": [{"t": 0, "value": 0}, {"t": 1, "value": 4}]}])"),
      HasSubstr("the loop cannot close"));
  std::string layers = R"({"color": "red"})";
  for (int i = 0; i < 200; ++i) layers += R"(, {"color": "red", "effects": [{"blur": 256}]})";
  EXPECT_THAT(error_in(R"("layers": [)" + layers + "]"), HasSubstr("effects read over 200 million pixels"));
}

}  // namespace
}  // namespace parallax::test
