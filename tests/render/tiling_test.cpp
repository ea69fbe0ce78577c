// Seams, edges and filters.
#include "base/maths.h"
#include "support/measure.h"

namespace parallax::test {
namespace {

constexpr Rgba kTeal{20, 140, 150, 255};

class Tiling : public SceneTest {
 protected:
  // Sweeps sub-pixel offsets, negative and very distant cameras, and scales. `layers` has a %s for the
  // scale. Gives the number of frames in which a solid tile is not perfectly flat.
  int frames_with_seams(const std::string& layers, const std::string& more_camera = "") const {
    int found = 0;
    for (const double start : {0.0, -4321.5, 1e9, -1e9}) {
      for (const char* scale : {"1", "0.013", "0.37", "0.5", "1.01", "3", "7.77"}) {
        std::string json = layers;
        for (size_t at = json.find("%s"); at != std::string::npos; at = json.find("%s")) {
          json.replace(at, 2, scale);
        }
        const TestScene sweep = scene(
            {50, 30},
            fmt::format(R"("camera": {{"position": [{0}, {0}], "velocity": [437, -311] {1}}}, "layers": {2})",
                        start, more_camera, json));
        for (int n = 0; n < 9; ++n) found += is_all(sweep.frame(n), kTeal) ? 0 : 1;
      }
    }
    return found;
  }
};

TEST_F(Tiling, ASolidTileIsFlatAtEveryOffsetScaleAndSize) {
  for (const Size size : {Size{1, 1}, {2, 3}, {17, 16}, {1025, 257}}) {
    art("tile.png", solid_image(size, kTeal));
    for (const char* keys : {R"("filter": "smooth")", R"("filter": "linear")",
                             R"("filter": "pixel", "mirror": true)", R"("filter": "nearest")"}) {
      EXPECT_EQ(frames_with_seams(
                    fmt::format(R"([{{"image": "tile.png", "repeat": "xy", "scale": %s, {}}}])", keys)),
                0)
          << size.width << keys;
    }
  }
}

TEST_F(Tiling, NoHolesUnderZoomRotationOrBlur) {
  art("tile.png", solid_image({9, 5}, kTeal));
  const std::string layers = R"([{"image": "tile.png", "repeat": "xy", "scale": %s}])";
  EXPECT_EQ(frames_with_seams(layers, R"(, "rotation": 33, "zoom": 0.4)"), 0);
  EXPECT_EQ(frames_with_seams(layers, R"(, "rotation": {"wave": [-180, 180], "period": 0.3}, "zoom": 5)"), 0);
  EXPECT_EQ(frames_with_seams(R"([{"image": "tile.png", "repeat": "xy", "scale": %s, "blur": 5}])"), 0);
  EXPECT_EQ(
      frames_with_seams(
          R"([{"image": "tile.png", "repeat": "xy", "scale": %s, "bands": [{"from": 1, "to": 4, "factor": [0.3, 2]}]}])"),
      0);
}

TEST_F(Tiling, GeneratedTilesAndTileMapsAreFlatToo) {
  art("sheet.png", image_of({12, 4}, [](int x, int) { return x / 4 == 1 ? kTeal : kWhitePixel; }));
  EXPECT_EQ(
      frames_with_seams(
          R"([{"shapes": [{"rect": [0, 0, 33.3, 21], "fill": [20, 140, 150]}], "repeat": "xy", "scale": %s}])"),
      0);
  EXPECT_EQ(
      frames_with_seams(
          R"([{"tilemap": {"sheet": "sheet.png", "tile": 4, "rows": ["1 1h 1", "1v 1d 1"]}, "repeat": "xy", "scale": %s}])"),
      0);
  EXPECT_EQ(
      frames_with_seams(R"([{"image": "sheet.png", "crop": [4, 0, 4, 4], "repeat": "xy", "scale": %s}])"), 0);
  EXPECT_EQ(
      frames_with_seams(
          R"([{"sprite": {"sheet": "sheet.png", "cell": 4, "frames": [1]}, "repeat": "xy", "scale": %s}])"),
      0);
}

// The sweep above must be able to fail. These are the two ways in which wraps go wrong.
TEST_F(Tiling, TheSweepCatchesABrokenWrap) {
  art("tile.png", solid_image({16, 16}, kTeal));
  const int one_texel_late =
      frames_with_seams(R"([{"image": "tile.png", "repeat": "xy", "period": [17, 16], "scale": %s}])");
  const int copies_side_by_side = frames_with_seams(R"([{"scale": %s, "repeat": "xy", "period": [32, 16],
      "layers": [{"image": "tile.png"}, {"image": "tile.png", "position": [16, 0]}]}])");
  EXPECT_GT(one_texel_late, 100);
  EXPECT_GT(copies_side_by_side, 100);
}

// The "Pixels" section of the reference, in real numbers, along one axis.
struct IdealAxis {
  int size;
  double origin;
  double scale;
  bool repeats;
  bool mirror;
  bool crisp;

  std::vector<std::pair<int, double>> weights(int pixel) const {
    const double centre = (pixel + 0.5 - origin) / scale;
    const double width = crisp ? 1 / scale : std::max(1.0, 1 / scale);
    const double cover =
        repeats
            ? 1
            : std::max(std::min(pixel + 1.0, origin + size * scale) - std::max<double>(pixel, origin), 0.0);
    std::vector<std::pair<int, double>> all;
    for (auto i = static_cast<int64_t>(std::floor(centre - width / 2));
         static_cast<double>(i) < centre + width / 2; ++i) {
      const auto at = static_cast<double>(i);
      const int64_t turn = maths::floor_mod(i, int64_t{2} * size);
      const int64_t texel = !repeats ? std::clamp<int64_t>(i, 0, size - 1)
                            : mirror ? std::min(turn, 2 * size - 1 - turn)
                                     : turn % size;
      all.emplace_back(
          texel, cover * (std::min(centre + width / 2, at + 1) - std::max(centre - width / 2, at)) / width);
    }
    return all;
  }
};

TEST_F(Tiling, NoiseMatchesTheFormulaAcrossWrapsPagesAndEdges) {
  std::mt19937 engine(5);
  const auto between = [&](double a, double b) {
    return a + (b - a) * static_cast<double>(engine() % 100'000) / 100'000;
  };
  for (int trial = 0; trial < 120; ++trial) {
    const Size size = std::array{Size{7, 5}, Size{40, 31}, Size{1030, 9}, Size{11, 260}}[trial % 4];
    const RgbaImage texels = noise_image(size, trial);
    art("noise.png", texels);
    const bool mirror = engine() % 3 == 0;
    const bool crisp = engine() % 3 == 0;
    std::array<IdealAxis, 2> axes{};
    for (const int axis : {0, 1}) {
      const auto length = static_cast<int>(size.vec()[axis]);
      const double scale = engine() % 3 == 0 ? 1 : between(0.51, 3);
      axes[axis] = {length, between(0, 24) - (engine() % 2 == 0 ? length * scale : 0),
                    scale,  engine() % 2 == 0,
                    mirror, crisp};
    }
    const std::string keys = fmt::format(
        R"("layers": [{{"image": "noise.png", "position": [{}, {}], "scale": [{}, {}], "repeat": "{}", "mirror": {}, "filter": "{}"}}])",
        axes[0].origin, axes[1].origin, axes[0].scale, axes[1].scale,
        std::array{"none", "x", "y", "xy"}[int{axes[0].repeats} + 2 * int{axes[1].repeats}], mirror,
        crisp ? "pixel" : "linear");
    const RgbaImage frame = scene({48, 32}, keys).frame();
    for (int y = 0; y < 32; ++y) {
      for (int x = 0; x < 48; ++x) {
        double green = 0;
        for (const auto& [row, down] : axes[1].weights(y)) {
          for (const auto& [column, across] : axes[0].weights(x)) {
            green += texels.row(row)[column].g * down * across;
          }
        }
        ASSERT_NEAR(frame.row(y)[x].g, green, 1.7) << x << ", " << y << " of " << keys;
      }
    }
  }
}

TEST_F(Tiling, WholePeriodsGiveTheSameFrameEvenNear1e9) {
  art("noise.png", noise_image({40, 25}));
  for (const char* content :
       {R"("image": "noise.png")", R"("ridge": {"height": 9, "base": 12, "fill": "red"}, "period": 40)"}) {
    for (const double scale : {1.0, 1.5, 0.3, 0.77}) {
      const auto at = [&](double periods) {
        const double x = 3.21 + periods * 40 * scale / 0.7;
        return scene(
                   {64, 24},
                   fmt::format(
                       R"("camera": {{"position": [{}, 0]}}, "layers": [{{{}, "repeat": "x", "factor": 0.7, "scale": {}}}])",
                       x, content, scale))
            .frame();
      };
      for (const double periods : {1.0, -1.0, 26.0, 2.5e7, -2.5e7}) {
        EXPECT_EQ(max_difference(at(0), at(periods)), 0) << content << scale << " " << periods;
      }
    }
  }
}

TEST_F(Tiling, RepeatingInXNeverWrapsY) {
  art("strip.png", image_of({8, 8}, [](int, int y) { return y == 7 ? kWhitePixel : kBlackPixel; }));
  for (const double y : {0.0, 0.3, 2.7}) {
    const RgbaImage frame =
        scene({16, 40},
              fmt::format(
                  R"("layers": [{{"image": "strip.png", "repeat": "x", "scale": 3, "position": [0.5, {}]}}])",
                  y))
            .frame();
    for (int row = 0; row < 40; ++row) {
      if (row < 18 || row > 27) {
        ASSERT_EQ(frame.row(row)[5], kBlackPixel) << row;
      }
    }
  }
}

TEST_F(Tiling, ArtThatFillsTheFrameHasNoRim) {
  art("fill.png", solid_image({37, 37}, kTeal));
  for (const Size output : {Size{60, 40}, {15, 10}, {200, 40}, {25, 90}}) {
    EXPECT_TRUE(is_all(
        scene({60, 40}, R"("layers": [{"image": "fill.png", "fit": "cover"}])", {.size = output}).frame(),
        kTeal))
        << output.width;
  }
}

TEST_F(Tiling, ColourUnderAlphaZeroNeverShows) {
  const auto with_hidden = [&](Rgba hidden, const char* keys) {
    art("dot.png", image_of({9, 9}, [&](int x, int y) { return (x + y) % 4 == 0 ? kTeal : hidden; }));
    return scene(
               {40, 40},
               fmt::format(
                   R"("background": "transparent", "layers": [{{"image": "dot.png", "position": [3.3, 4.6], {}}}])",
                   keys))
        .frame();
  };
  for (const char* keys :
       {R"("scale": 3.3)", R"("scale": 0.3, "repeat": "xy")", R"("blur": 2)", R"("rotation": 20)"}) {
    EXPECT_EQ(max_difference(with_hidden({}, keys), with_hidden({255, 0, 255, 0}, keys)), 0) << keys;
  }
}

TEST_F(Tiling, TheLinearFilterKeepsTheBrightnessOfThinLinesAndStarsWhenZoomedOut) {
  art("line.png", image_of({101, 40}, [](int x, int) { return x == 50 ? kWhitePixel : Rgba{}; }));
  art("star.png",
      image_of({64, 64}, [](int x, int y) { return x / 2 == 15 && y / 2 == 15 ? kWhitePixel : Rgba{}; }));
  for (const auto& [name, area] : {std::pair{"line", 40.0}, {"star", 4.0}}) {
    for (const double zoom : {0.9, 0.6, 0.5, 0.33}) {
      const TestScene moving = scene(
          {120, 80},
          fmt::format(
              R"("camera": {{"zoom": {}, "velocity": [-13, -7]}}, "layers": [{{"image": "{}.png", "position": [0, 10], "filter": "linear"}}])",
              zoom, name));
      for (int n = 0; n < 30; ++n) {
        ASSERT_NEAR(light_of(moving.frame(n)).total / (area * zoom * zoom), 1, 0.019) << name << zoom;
      }
    }
  }
}

TEST_F(Tiling, NearestAndPixelFiltersKeepTexelsCrisp) {
  const RgbaImage texels = noise_image({8, 8});
  art("noise.png", texels);
  const RgbaImage tripled = image_of({90, 24}, [&](int x, int y) { return texels.row(y / 3)[x / 3 % 8]; });
  EXPECT_EQ(max_difference(
                scene({90, 24},
                      R"("layers": [{"image": "noise.png", "scale": 3, "repeat": "x", "filter": "pixel"}])")
                    .frame(),
                tripled),
            0);
  for (const double x : {0.0, 0.49, 0.5, -0.49}) {
    const std::string keys = fmt::format(
        R"("layers": [{{"image": "noise.png", "scale": 3, "repeat": "x", "filter": "nearest", "position": [{}, 0]}}])",
        x);
    EXPECT_EQ(max_difference(scene({90, 24}, keys).frame(), tripled), 0) << x;
  }
}

TEST_F(Tiling, GeneratedContentWrapsRoundItsTile) {
  const auto circle_at = [&](double x, double camera) {
    return scene(
               {80, 30},
               fmt::format(
                   R"("camera": {{"position": [{}, 0]}}, "layers": [{{"shapes": [{{"circle": [{}, 15], "radius": 9, "fill": "#f808"}}],
        "repeat": "x", "period": 40, "blur": 2}}])",
                   camera, x))
        .frame();
  };
  EXPECT_EQ(max_difference(circle_at(20, 20), circle_at(0, 0)), 0);
  EXPECT_EQ(max_difference(circle_at(20, -17), circle_at(37, 0)), 0);
}

TEST_F(Tiling, BandsScrollAtTheirOwnFactors) {
  const RgbaImage texels = noise_image({32, 12});
  art("noise.png", texels);
  const RgbaImage frame =
      scene({40, 12}, R"("camera": {"position": [12, 0]}, "layers": [{"image": "noise.png", "repeat": "x",
      "bands": [{"from": 0, "to": 3, "factor": 0.25}, {"from": 5, "to": 10, "factor": [0, 2]}]}])")
          .frame();
  const int shifts[] = {3, 3, 3, 12, 12, 0, 6, 12, 18, 24, 12, 12};
  EXPECT_EQ(max_difference(
                frame, image_of({40, 12}, [&](int x, int y) { return texels.row(y)[(x + shifts[y]) % 32]; })),
            0);
}

}  // namespace
}  // namespace parallax::test
