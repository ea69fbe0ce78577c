// Opaque white in gives opaque white out, whatever is done to it: no seam, rim or translucent row.
#include "support/measure.h"

namespace parallax::test {
namespace {

class Opaque : public SceneTest {
 protected:
  void SetUp() override { art("white.png", solid_image({64, 36}, kWhitePixel)); }

  int between(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1)); }
  std::string one_of(const std::vector<std::string>& choices) { return choices[engine_() % choices.size()]; }
  std::string filter() { return one_of({"smooth", "smooth", "linear", "pixel", "nearest"}); }

  // White that covers the plane, under any camera.
  std::string endless_scene() {
    return fmt::format(
        R"({{"motion_blur": {}, "camera": {{"velocity": [{}, {}], "rotation": {}, "zoom": {}, "shake": {{"amplitude": {}}}}},
            "layers": [{{{}, "repeat": "xy", "mirror": {}, "snap": {}, "filter": "{}", "rotation": {}, "blur": {},
                         "scale": {}, "factor": {}, "bands": {}}}]}})",
        one_of({"0", "180", "360"}), between(-900, 900), between(-300, 300),
        one_of({"0", "0", "90", R"({"wave": [0, 40], "period": 1})"}),
        one_of({"1", "0.4", R"({"wave": [1, 2], "period": 2})"}), one_of({"0", "3"}),
        one_of({R"("image": "white.png")", R"("shapes": [{"rect": [0, 0, 40, 40], "fill": "white"}])"}),
        one_of({"true", "false"}), one_of({"true", "false"}), filter(), one_of({"0", "0", "20"}),
        one_of({"0", "0", "3"}), one_of({"1", "1.5", "3"}), one_of({"1", "0.3"}),
        one_of({"[]", R"([{"from": 0, "to": 11, "factor": 0.5}, {"from": 17, "to": 30, "factor": 0}])",
                R"([{"from": 4, "to": 36, "factor": [0.6, 1.4]}])"}));
  }

  // White that just covers the frame when the camera starts, stops or turns back. A shape's edge is
  // anti-aliased before it moves, so it needs a margin.
  std::string fitted_scene() {
    return fmt::format(
        R"({{"motion_blur": {}, "camera": {}, "layers": [{{{}, "scale": 2, "filter": "{}"}}]}})",
        one_of({"0", "180", "360"}),
        one_of({R"({"position": [{"t": 0, "value": [0, 0]}, {"t": 0.4, "value": [64, 36]}]})",
                R"({"position": [{"t": 0.2, "value": [0, 36]}, {"t": 0.3, "value": [64, 36]}]})",
                R"({"velocity": [1, 0.5]})", R"({"zoom": [{"t": 0, "value": 1}, {"t": 1, "value": 3}]})",
                R"({"velocity": [300, 0], "limits": [0, 0, 128, 72], "shake": {"amplitude": 9}})"}),
        one_of({R"("image": "white.png")", R"("shapes": [{"rect": [-2, -2, 68, 40], "fill": "white"}])"}),
        filter());
  }

  std::string any_scene() { return between(0, 1) == 0 ? endless_scene() : fitted_scene(); }

  std::mt19937 engine_{12};
};

TEST_F(Opaque, WhiteStaysWhite) {
  for (int trial = 0; trial < 150; ++trial) {
    const std::string json = fmt::format(
        R"({{"size": [64, 36], "fps": 10, "shots": [{{"duration": 1, "scene": {}}},
            {{"duration": 1, "transition": {{"type": "{}", "direction": "{}"}}, "scene": {}}}]}})",
        any_scene(), one_of({"cut", "fade", "wipe", "slide", "slide", "iris"}),
        one_of({"left", "right", "up", "down"}), any_scene());
    const Size size = std::array<Size, 5>{{{64, 36}, {86, 48}, {85, 48}, {41, 23}, {130, 73}}}[between(0, 4)];
    const TestScene white(json, folder_ / "", {.size = size});
    for (int n = 0; n < 15; ++n) {
      const RgbaImage frame = white.frame(n);
      ASSERT_EQ(max_difference(frame, solid_image(size, kWhitePixel)), 0)
          << "frame " << n << " at " << size.width << "x" << size.height << " of " << json;
    }
  }
}

TEST_F(Opaque, EachBandHasItsOwnStreak) {
  art("line.png", image_of({64, 36}, [](int x, int) { return x == 30 ? kWhitePixel : kBlackPixel; }));
  const RgbaImage frame = scene({64, 36}, R"("motion_blur": 360, "camera": {"velocity": [600, 0]}, "layers": [
    {"image": "line.png", "repeat": "xy", "bands": [{"from": 0, "to": 10, "factor": 0}, {"from": 10, "to": 20, "factor": 0.5}]}])")
                              .frame(0);
  EXPECT_EQ(frame.row(9)[30].r, 255);
  EXPECT_NEAR(frame.row(10)[30].r, 255 / 5.0, 4);
  EXPECT_NEAR(frame.row(20)[30].r, 255 / 10.0, 3);
}

TEST_F(Opaque, OnlyASizeWithinAPixelOfTheAspectIsCovered) {
  const auto corner = [&](Size size) {
    return scene({64, 36}, R"("layers": [{"image": "white.png"}])", {.size = size}).frame().row(0)[0];
  };
  EXPECT_EQ(corner({854, 480}), kWhitePixel);
  EXPECT_TRUE(is_all(scene({64, 36}, R"("layers": [{"shapes": [{"rect": [0, 0, 64, 36], "fill": "white"}]}])",
                           {.size = Size{854, 480}})
                         .frame(),
                     kWhitePixel));
  EXPECT_EQ(corner({858, 480}), kBlackPixel);
}

}  // namespace
}  // namespace parallax::test
