// What the keys that all layers share do to a picture, and groups and views.
#include <numbers>

#include "support/contents.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

TEST_F(Contents, BlendModesGainMixAndAtmosphereFollowTheirFormulas) {
  const auto over_grey = [&](const char* keys) {
    return pixel_of(
        fmt::format(R"("background": [100, 100, 100], "layers": [{{"color": [200, 50, 0], {}}}])", keys));
  };
  EXPECT_EQ(over_grey(R"("opacity": 0.5)"), (Rgba{150, 75, 50, 255}));
  EXPECT_EQ(over_grey(R"("blend": "add")"), (Rgba{255, 150, 100, 255}));
  EXPECT_EQ(over_grey(R"("blend": "multiply")"), (Rgba{78, 20, 0, 255}));
  EXPECT_EQ(over_grey(R"("blend": "screen")"), (Rgba{222, 130, 100, 255}));
  EXPECT_EQ(over_grey(R"("gain": [2, 2, 2], "mix": {"color": [0, 0, 80], "amount": 0.5})"),
            (Rgba{200, 50, 40, 255}))
      << "clamped only after the mix";
  EXPECT_EQ(
      pixel_of(
          R"("atmosphere": {"color": [200, 200, 200], "density": 0.5}, "layers": [{"color": "black", "space": "world", "depth": 2}])"),
      (Rgba{50, 50, 50, 255}));
  EXPECT_EQ(pixel_of(R"("background": "transparent", "layers": [{"color": "#ff000080"}])"),
            (Rgba{255, 0, 0, 128}));
}

TEST_F(Contents, AlphaCutoffDropsFaintTexels) {
  art("fade.png", image_of({4, 1}, [](int x, int) {
        return Rgba{255, 255, 255, static_cast<uint8_t>(126 + x)};
      }));
  const RgbaImage frame = layer({4, 1}, R"("image": "fade.png", "alpha_cutoff": 0.5)");
  EXPECT_EQ(frame.row(0)[1].r, 0);
  EXPECT_EQ(frame.row(0)[2].r, 128);
}

TEST_F(Contents, BlurIsAGaussianOfHalfTheRadius) {
  for (const double radius : {4.0, 30.0}) {
    const RgbaImage frame =
        layer({200, 4},
              fmt::format(R"("shapes": [{{"rect": [100, -500, 900, 1000], "fill": "white"}}], "blur": {})",
                          radius));
    for (int x = 0; x < 200; ++x) {
      ASSERT_NEAR(frame.row(2)[x].r, 127.5 * std::erfc((99.5 - x) / (radius / 2) / std::numbers::sqrt2), 3)
          << radius << " at " << x;
    }
  }
}

TEST_F(Contents, AGroupIsOnePictureThatMovesAndSortsByDepth) {
  EXPECT_EQ(pixel_of(R"("layers": [{"opacity": 0.5, "layers": [{"color": "red"}, {"color": "blue"}]}])"),
            (Rgba{0, 0, 128, 255}));
  EXPECT_EQ(
      pixel_of(
          R"("layers": [{"order": "depth", "layers": [{"color": "red", "depth": 1}, {"color": "blue", "depth": 3}]}])"),
      (Rgba{255, 0, 0, 255}));
  const RgbaImage frame =
      scene({80, 60},
            R"("camera": {"position": [40, 0]}, "layers": [{"position": [30, 10], "scale": 2, "factor": 0.5,
      "layers": [{"shapes": [{"rect": [0, 0, 4, 4], "fill": "white"}], "position": [5, 5], "factor": 0.5}]}])")
          .frame();
  EXPECT_EQ(light_of(frame).centre, (Vec2{34, 24}));
}

TEST_F(Contents, TextInAGroupStaysOnScreenUnlessTheGroupIsInTheWorld) {
  const auto x_of_title = [&](const char* keys) {
    return light_of(
               scene(
                   {120, 60},
                   fmt::format(
                       R"("camera": {{"position": [20, 0]}}, "layers": [{{"position": [40, 0], {} "layers": [{{"text": "I"}}]}}])",
                       keys))
                   .frame())
        .centre.x;
  };
  EXPECT_NEAR(x_of_title("") - x_of_title(R"("factor": 0.5,)"), 10, 1e-6);
}

TEST_F(Contents, ANegativeScaleMirrorsAndRotationHasAPivot) {
  art("noise.png", noise_image({9, 7}));
  const auto placed = [&](const std::string& keys) {
    return layer({40, 30}, R"("image": "noise.png", )" + keys);
  };
  EXPECT_EQ(max_difference(placed(R"("scale": [-2, 1], "position": [30, 3])"),
                           placed(R"("scale": [2, 1], "position": [12, 3], "flip": "x")")),
            0);
  EXPECT_EQ(max_difference(placed(R"("scale": -2, "align": [1, 1], "repeat": "x")"),
                           placed(R"("scale": 2, "align": [1, 1], "flip": "xy", "repeat": "x")")),
            0);
  EXPECT_EQ(max_difference(placed(R"("rotation": 180, "pivot": [0, 1], "position": [20, 3])"),
                           placed(R"("position": [11, 10], "flip": "xy")")),
            0);
}

TEST_F(Contents, ViewsShowOneLayerHideOneFlattenAndMarkTiles) {
  const std::string keys =
      R"("camera": {"position": [10, 0]}, "layers": [{"name": "sky", "color": "blue"}, {"name": "things", "layers": [
      {"name": "post", "shapes": [{"rect": [20, 0, 2, 8], "fill": "lime"}], "repeat": "x", "period": 30, "factor": 0.5}]}])";
  const auto viewed = [&](const Views& views, int x) {
    return scene({40, 8}, keys, {.views = views}).frame().row(4)[x];
  };
  constexpr Rgba kLime{0, 255, 0, 255};
  constexpr Rgba kBlue{0, 0, 255, 255};
  EXPECT_EQ(viewed({.solo = {"things"}}, 15), kLime);
  EXPECT_EQ(viewed({.solo = {"post"}}, 0), kBlackPixel);
  EXPECT_EQ(viewed({.hide = {"things"}}, 15), kBlue);
  EXPECT_EQ(viewed({.flat = true}, 10), kLime);
  EXPECT_EQ(viewed({.tile_edges = true}, 25), (Rgba{255, 0, 0, 255}));
  EXPECT_THAT(error_of([&] { viewed({.hide = {"pots"}}, 0); }), HasSubstr(R"(did you mean "post"?)"));
}

}  // namespace
}  // namespace parallax::test
