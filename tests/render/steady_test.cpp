// The default filter: what moves slowly does not shimmer, pulse or pop.
#include <algorithm>
#include <numeric>
#include <span>

#include "base/maths.h"
#include "pixel/cubic.h"
#include "support/measure.h"

namespace parallax::test {
namespace {

Rgba grey(double level) {
  const auto byte = static_cast<uint8_t>(std::lround(level));
  return {byte, byte, byte, 255};
}

// The mean squared difference of neighbouring pixels, in green.
double edge_energy(const RgbaImage& image) {
  double sum = 0;
  for (int y = 1; y < image.height(); ++y) {
    for (int x = 1; x < image.width(); ++x) {
      for (const Rgba other : {image.row(y)[x - 1], image.row(y - 1)[x]}) {
        sum += std::pow(image.row(y)[x].g - other.g, 2);
      }
    }
  }
  return sum / static_cast<double>(image.area());
}

// Overlapping discs of many sizes, with soft rims such as a brush leaves.
RgbaImage painting(Size size) {
  std::mt19937 engine(16);
  RgbaImage image = solid_image(size, grey(128));
  for (int disc = 0; disc < 150; ++disc) {
    const Vec2 centre{static_cast<double>(engine() % size.width),
                      static_cast<double>(engine() % size.height)};
    const double radius = 2 + static_cast<double>(engine() % 100) / 9;
    const auto level = static_cast<double>(40 + engine() % 170);
    const Box near = Box{{-13, 13}, {-13, 13}}.moved(static_cast<int>(centre.x), static_cast<int>(centre.y));
    const Box box = intersect(near, Box::of(size));
    for (int y = box.y.begin; y < box.y.end; ++y) {
      for (int x = box.x.begin; x < box.x.end; ++x) {
        const double cover = std::clamp((radius - length(Size{x, y}.vec() - centre)) / 1.5, 0.0, 1.0);
        image.row(y)[x] = grey(std::lerp(image.row(y)[x].g, level, cover));
      }
    }
  }
  return image;
}

template <typename Measure>
std::vector<double> each_frame(const TestScene& scene, int frames, const Measure& measure) {
  std::vector<double> values(frames);
  for (int n = 0; n < frames; ++n) values[n] = measure(scene.frame(n));
  return values;
}

double least_over_most(const std::vector<double>& values) {
  return std::ranges::min(values) / std::ranges::max(values);
}

class Steady : public SceneTest {
 protected:
  void expect_no_pulse(const std::string& layer, Size size) const {
    const TestScene pan =
        scene(size, fmt::format(R"("camera": {{"velocity": [7.5, 0]}}, "layers": [{}])", layer));
    const std::vector<double> energies = each_frame(pan, 8, edge_energy);
    EXPECT_GE(least_over_most(energies), 0.92) << layer;
    EXPECT_GE(std::accumulate(energies.begin(), energies.end(), 0.0) / 8, 0.85 * energies[0]) << layer;
  }
};

TEST(CubicWeights, AddUpToAWholeAndFitTheKernelsBits) {
  for (int steps = 0; steps <= 512; ++steps) {
    const CubicWeights& table = CubicWeights::for_pixel(steps / 256.0, maths::direction(steps % 7 / 48.0));
    for (int phase = 0; phase < CubicWeights::kPhases; ++phase) {
      int total = 0;
      int negative = 0;
      int heaviest_pair = 0;
      for (int tap = 0; tap < table.taps; ++tap) {
        const int weight = table.weight(phase, tap);
        const int partner = table.weight(phase, (tap + table.taps / 2) % table.taps);
        total += weight;
        negative += std::min(weight, 0);
        heaviest_pair = std::max(heaviest_pair, weight + std::max(partner, 0));
      }
      ASSERT_TRUE(total == CubicWeights::kWhole && negative >= -32 && heaviest_pair <= CubicWeights::kWhole)
          << steps << " " << phase;
    }
  }
}

TEST_F(Steady, ThinLinesAndStarsKeepTheirTotalAtAnyScaleAndAngle) {
  art("line.png", image_of({32, 32}, [](int x, int) { return grey(x == 16 ? 255 : 128); }));
  // Stars at all fractions of a pixel would even each other out, so there is one.
  art("star.png", image_of({32, 32}, [](int x, int y) { return grey(x == 16 && y == 16 ? 255 : 128); }));
  const auto swing = [&](bool line, double scale, double angle) {
    const TestScene moving =
        scene({24, 24}, fmt::format(R"("background": [128, 128, 128], "camera": {{"velocity": [7, 3],
        "rotation": {}}}, "layers": [{{"image": "{}", "scale": [{}, {}], "align": [0.5, 0.5]}}])",
                                    angle, line ? "line.png" : "star.png", scale, line ? 2 : scale));
    const std::vector<double> totals = each_frame(moving, 12, [](const RgbaImage& frame) {
      return light_of(frame).total * 255 - 128.0 * static_cast<double>(frame.area());
    });
    // The total is of a few pixels, each rounded to a whole level, in each of a line's 24 rows.
    const double rounding = line ? 24 : 2;
    return (std::ranges::max(totals) - std::ranges::min(totals) - rounding) / std::ranges::max(totals);
  };
  for (const double scale : {0.55, 0.67, 0.8, 1.0, 1.1, 1.5, 2.3})
    EXPECT_LT(swing(true, scale, 0), 0.05) << scale;
  for (const double scale : {1.0, 1.5, 2.3}) {
    for (const double angle : {0, 10, 30, 45}) {
      EXPECT_LT(swing(false, scale, angle), 0.05) << scale << " at " << angle;
    }
  }
}

TEST_F(Steady, ABrightLineKeepsItsLightAndAnEdgeRingsLittle) {
  art("line.png", image_of({32, 4}, [](int x, int) { return grey(x == 16 ? 255 : 24); }));
  const auto linear = [](int level) { return std::pow((level / 255.0 + 0.055) / 1.055, 2.4); };
  const TestScene line =
      scene({32, 1}, R"("camera": {"velocity": [7.5, 0]}, "layers": [{"image": "line.png"}])");
  EXPECT_GE(least_over_most(each_frame(line, 8,
                                       [&](const RgbaImage& frame) {
                                         double light = 0;
                                         for (int x = 12; x < 20; ++x)
                                           light += linear(frame.row(0)[x].g) - linear(24);
                                         return light;
                                       })),
            0.72);

  art("edge.png", image_of({32, 4}, [](int x, int) { return grey(x < 8 ? 50 : 200); }));
  for (const double scale : {0.6, 1.0, 1.1, 1.3, 2.0, 3.7}) {
    const TestScene edge = scene({48, 1}, fmt::format(R"("camera": {{"velocity": [7.5, 0]}},
        "layers": [{{"image": "edge.png", "scale": {}}}])",
                                                      scale));
    const auto brightest = [](const RgbaImage& frame) {
      return std::ranges::max(std::span(frame.row(0), 48), {}, &Rgba::g).g;
    };
    EXPECT_LE(std::ranges::max(each_frame(edge, 8, brightest)), 200 + 0.12 * 150) << scale;
  }
}

TEST_F(Steady, SharpnessDoesNotPulseInASlowPan) {
  art("art.png", painting({128, 96}));
  expect_no_pulse(R"({"image": "art.png", "repeat": "x"})", {128, 96});
}

TEST_F(Steady, SharpnessOfRealArtDoesNotPulse) {
  SKIP_WITHOUT_DATA();
  for (const char* file : {"layers-hd-lake/04.png", "layers-hd-waterfall/03.png"}) {
    expect_no_pulse(fmt::format(R"({{"image": "{}", "repeat": "x", "position": [0, -500]}})",
                                (data_dir() / file).string()),
                    {1920, 200});
  }
}

TEST_F(Steady, SharpnessDoesNotPopWhereAnotherResolutionTakesOver) {
  art("art.png", painting({192, 144}));
  const std::string text = R"({"text": {"content": "Outrun\nthe night", "size": 24}, "align": [0.5, 0.5]})";
  const std::string image = R"({"image": "art.png", "repeat": "xy"})";
  for (const auto& [layer, zoom] :
       {std::pair(image, 0.5), {image, 0.25}, {image, 1.0}, {text, 0.7071}, {text, 1.0}}) {
    // The zoom ends at 1, so that is where generated content is exact.
    const TestScene zooming = scene({128, 72}, fmt::format(R"("camera": {{"zoom": [{{"t": 0, "value": {}}},
        {{"t": 0.1, "value": {}}}, {{"t": 1, "value": 1}}]}}, "layers": [{}])",
                                                           zoom * 0.98, zoom * 1.02, layer));
    const std::vector<double> energies = each_frame(zooming, 7, edge_energy);
    for (int n = 1; n < 7; ++n)
      EXPECT_NEAR(energies[n] / energies[n - 1], 1, 0.08) << layer << zoom << " " << n;
  }
}

TEST_F(Steady, ALayerEasesIntoAnExactCopy) {
  const RgbaImage source = painting({64, 48});
  art("art.png", source);
  const TestScene easing = scene({64, 48}, R"("layers": [{"image": "art.png", "repeat": "xy",
      "position": [{"t": 0, "value": [3, 2]}, {"t": 1, "value": [0, 0], "ease": "out"}]}])");
  EXPECT_EQ(max_difference(easing.frame(60), source), 0);
  for (int n = 56; n <= 60; ++n) EXPECT_LE(max_difference(easing.frame(n - 1), easing.frame(n)), 4) << n;
}

TEST_F(Steady, AShapeOnAClearGroundKeepsItsColourToItsEdge) {
  constexpr Rgba kInk{200, 120, 40, 255};
  art("blot.png", image_of({24, 24}, [&](int x, int y) {
        return length(Size{x - 12, y - 12}.vec()) < 6 || x == 20 ? kInk : Rgba{0, 255, 255, 0};
      }));
  for (const char* keys : {R"("scale": 1)", R"("scale": 0.7)", R"("scale": 1.6, "rotation": 20)"}) {
    const TestScene moving = scene({32, 32}, fmt::format(R"("background": [200, 120, 40],
        "camera": {{"velocity": [11, 7]}}, "layers": [{{"image": "blot.png", {}}}])",
                                                         keys));
    for (int n = 0; n < 6; ++n)
      EXPECT_LE(max_difference(moving.frame(n), solid_image({32, 32}, kInk)), 2) << keys;
  }
}

TEST_F(Steady, PixelatedDotsFadeEvenlyAsTheyShrink) {
  const auto light_per_area = [&](double zoom) {
    return light_of(
               scene({160, 96},
                     fmt::format(R"("camera": {{"zoom": {}}}, "layers": [{{"pixelate": true, "repeat": "xy",
        "period": 8, "shapes": [{{"circle": [4, 4], "radius": 1.5, "fill": "white"}}]}}])",
                                 zoom))
                   .frame())
        .total;
  };
  for (const double zoom : {0.51, 0.49, 0.26, 0.24, 0.12}) {
    EXPECT_NEAR(light_per_area(zoom) / light_per_area(1), 1, 0.1) << zoom;
  }
}

}  // namespace
}  // namespace parallax::test
