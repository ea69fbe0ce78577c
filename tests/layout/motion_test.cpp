// The camera, loops and motion blur, against their formulas.
#include <numbers>

#include "layout/pose.h"
#include "support/measure.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

class Moving : public SceneTest {
  void SetUp() override {
    // A soft marker whose centre is at (8, 8).
    art("marker.png", image_of({16, 16}, [](int x, int y) {
          const double level = 255 * std::max(1 - length({x - 7.5, y - 7.5}) / 6, 0.0);
          return Rgba{255, 255, 255, static_cast<uint8_t>(level)};
        }));
    art("noise.png", noise_image({50, 40}));
  }
};

Vec2 camera_position(const TestScene& scene, double time) {
  return camera_at(scene.loaded().prepared(), time).position;
}

TEST_F(Moving, AMarkerStaysOnItsIdealPath) {
  for (const char* content :
       {R"("image": "marker.png")", R"("shapes": [{"circle": [8, 8], "radius": 5, "fill": "white"}])"}) {
    const TestScene moving =
        scene({120, 90},
              fmt::format(R"("camera": {{"position": [3, -2], "velocity": [4.1, 1.3], "anchor": [0.4, 0.6],
        "zoom": [{{"t": 0, "value": 0.6}}, {{"t": 2, "value": 1.4}}], "dolly": [{{"t": 0, "value": 0}}, {{"t": 2, "value": 0.5}}],
        "rotation": [{{"t": 1, "value": 0}}, {{"t": 2, "value": 40}}]}},
        "layers": [{{{}, "position": [50, 35], "scale": 1.2, "drift": [-2, 1], "factor": [0.6, 0.3]}}])",
                          content));
    for (int n = 0; n < 120; ++n) {
      const double t = n / 60.0;
      const Vec2 anchor{48, 54};
      const Vec2 q = Vec2{50, 35} + Vec2{8, 8} * 1.2 + Vec2{-2, 1} * t -
                     Vec2{0.6, 0.3} * (Vec2{3, -2} + Vec2{4.1, 1.3} * t);
      const double angle = std::max(t - 1, 0.0) * 40 * std::numbers::pi / 180;
      const Vec2 ideal = anchor + rotate((q - anchor) * ((0.6 + 0.4 * t) / (1 - 0.6 * 0.25 * t)),
                                         {std::cos(angle), std::sin(angle)});
      ASSERT_LT(length(light_of(moving.frame(n)).centre - ideal), 0.05) << content << " frame " << n;
    }
  }
}

TEST_F(Moving, ASlowLayerDoesNotJudder) {
  const TestScene slow = scene({40, 20}, R"("camera": {"position": [1e9, 0], "velocity": [30, 0]},
      "layers": [{"image": "marker.png", "position": [20000012, 2], "factor": 0.02}])");
  for (int n = 0; n < 120; ++n) ASSERT_NEAR(light_of(slow.frame(n)).centre.x, 20 - n * 0.01, 0.025);
}

TEST_F(Moving, AQuarterTurnEqualsTheTurnedFrame) {
  const auto turned = [&](int degrees) {
    return scene({64, 64},
                 fmt::format(R"("camera": {{"position": [5.3, 1.7], "zoom": 1.3, "rotation": {}}}, "layers": [
        {{"image": "noise.png", "repeat": "xy", "factor": 0.2, "scale": 0.6}}, {{"image": "noise.png", "position": [20.2, 9.9], "opacity": 0.5}}])",
                             degrees))
        .frame();
  };
  for (const int degrees : {0, 90, 180, 270}) {
    const RgbaImage before = turned(degrees);
    EXPECT_EQ(max_difference(turned(degrees + 90),
                             image_of({64, 64}, [&](int x, int y) { return before.row(63 - x)[y]; })),
              0)
        << degrees;
  }
}

TEST_F(Moving, APassedLayerIsNotDrawn) {
  const TestScene dolly = scene({8, 8}, R"("camera": {"dolly": [{"t": 0, "value": 0}, {"t": 1, "value": 1}]},
      "layers": [{"shapes": [{"rect": [0, 0, 8, 8], "fill": "white"}], "factor": 2}])");
  EXPECT_TRUE(is_all(dolly.frame(29), kWhitePixel));
  EXPECT_TRUE(is_all(dolly.frame(30), kBlackPixel));
}

TEST_F(Moving, ASnappedLayerMovesByWholeTexelsAndNeverStepsBack) {
  const TestScene snapped = scene(
      {200, 48},
      R"("camera": {"position": [{"t": 0, "value": [0, 0]}, {"t": 2, "value": [-300, 0], "ease": "in-out"}]},
      "layers": [{"image": "marker.png", "scale": 3, "filter": "pixel", "snap": true, "factor": 0.37}])");
  double last = 24;
  for (int n = 0; n < 120; ++n) {
    const double x = light_of(snapped.frame(n)).centre.x;
    ASSERT_NEAR(std::remainder(x, 3), 0, 1e-6);
    ASSERT_GE(x, last - 1e-6);
    last = x;
  }
  EXPECT_NEAR(last, 24 + 111, 1e-6);
}

TEST_F(Moving, AnotherSizeScalesByHeightAndWidensAroundTheAnchor) {
  const std::string keys =
      R"("camera": {"anchor": [0.25, 0.5]}, "layers": [{"image": "marker.png", "position": [32, 12]}])";
  EXPECT_LT(length(light_of(scene({100, 50}, keys, {.size = Size{200, 100}}).frame()).centre - Vec2{80, 40}),
            0.01);
  EXPECT_LT(length(light_of(scene({100, 50}, keys, {.size = Size{400, 100}}).frame()).centre - Vec2{130, 40}),
            0.01);
  const std::string aligned = R"("layers": [{"image": "marker.png", "align": [1, 1], "position": [-2, 0]}])";
  EXPECT_LT(
      length(light_of(scene({100, 50}, aligned, {.size = Size{60, 100}}).frame()).centre - Vec2{40, 84}),
      0.01);
}

TEST_F(Moving, FollowingLagsAsTheFormulaSays) {
  const auto following = [&](const char* hero, double k) {
    return scene(
        {100, 60},
        fmt::format(
            R"("camera": {{"follow": {{"layer": "hero", "smoothing": {}}}}}, "layers": [{{"name": "hero", "image": "marker.png", {}}}])",
            k, hero));
  };
  for (const double k : {0.5, 6.0, 200.0}) {
    const TestScene walk = following(R"("position": [42, 22], "drift": [260, 0])", k);
    const TestScene jump = following(
        R"("position": [{"t": 0, "value": [42, 22]}, {"t": 1, "value": [542, 22], "ease": "hold"}])", k);
    for (const double t : {0.0, 0.01, 0.99, 1.0, 1.013, 1.7, 60.0, 1e6}) {
      EXPECT_NEAR(camera_position(walk, t).x, 260 * t - 260 / k * (1 - std::exp(-k * t)), 1e-3)
          << k << " " << t;
      EXPECT_NEAR(camera_position(jump, t).x, t < 1 ? 0 : 500 * (1 - std::exp(-k * (t - 1))), 1e-3)
          << k << " " << t;
    }
  }
  EXPECT_LT(
      length(light_of(following(R"("drift": [77, -9], "factor": 0.5)", 0).frame(100)).centre - Vec2{50, 30}),
      0.01);
}

TEST_F(Moving, TheViewStaysInsideItsLimitsEvenWhenShaken) {
  const TestScene shaken =
      scene({100, 60}, R"("camera": {"position": [-500, 0], "velocity": [1000, 0], "zoom": 2,
      "limits": [0, 0, 1000, 20], "shake": {"amplitude": 9, "seed": 3}})");
  double furthest_shake = 0;
  for (int n = 0; n < 120; ++n) {
    const Vec2 at = camera_position(shaken, n / 60.0);
    ASSERT_GE(at.x, -25);
    ASSERT_LE(at.x, 925);
    ASSERT_EQ(at.y, -20) << "a view larger than the limits is centred";
    furthest_shake =
        std::max(furthest_shake, std::abs(at.x - std::clamp(n / 60.0 * 1000 - 500, -25.0, 925.0)));
  }
  EXPECT_GT(furthest_shake, 4);
  EXPECT_LE(furthest_shake, 9);
}

TEST_F(Moving, ALoopEndsOnItsFirstFrameAndSaysWhatItChanged) {
  const TestScene loop = scene({90, 40}, R"("loop": true, "motion_blur": 180,
      "camera": {"follow": {"layer": "hero", "smoothing": 3}, "shake": {"amplitude": 2, "frequency": 3.3}}, "layers": [
      {"name": "far", "image": "noise.png", "repeat": "x", "factor": 0.4, "scale": 1.3, "bands": [{"from": 0, "to": 9, "factor": 0.1}]},
      {"image": "marker.png", "repeat": "xy", "mirror": true, "drift": [0, 37], "rotation": 12},
      {"image": "marker.png", "space": "screen", "position": [-30, 5], "drift": [100, 0]},
      {"name": "hero", "sprite": {"sheet": "noise.png", "cell": [10, 40], "fps": 7}, "drift": [150, 0], "opacity": {"wave": [0.5, 1], "period": 1}}])");
  EXPECT_EQ(loop.loaded().spec().frame_count(), 120);
  EXPECT_EQ(max_difference(loop.frame(0), loop.frame(120)), 0);
  EXPECT_GT(max_difference(loop.frame(0), loop.frame(119)), 0);
  EXPECT_THAT(
      loop.loaded().prepared().notes(),
      testing::Contains(HasSubstr(R"(layer "far" moves 2 periods in x: 50 px/s instead of 46.154 (+8.3%))")));
}

TEST_F(Moving, ALoopRefusesByNameWhatCannotClose) {
  const auto refusal = [&](const char* keys) {
    return error_in(fmt::format(
        R"("loop": true, "camera": {{"velocity": [9, 0]}}, "layers": [{{"name": "odd", {}}}])", keys));
  };
  EXPECT_THAT(refusal(R"("image": "noise.png")"), HasSubstr(R"(layer "odd" ends 18 px away in x)"));
  EXPECT_THAT(refusal(R"("color": "red", "opacity": {"wave": [0.1, 1], "period": 3})"),
              HasSubstr(R"(layer "odd" ends at another opacity)"));
  EXPECT_THAT(refusal(R"("text": "{frame}")"), HasSubstr(R"(layer "odd" ends showing other)"));
  EXPECT_THAT(
      refusal(R"("image": "noise.png", "repeat": "x", "bands": [{"from": 0, "to": 9, "factor": [1, 2]}])"),
      HasSubstr("ramps"));
}

TEST_F(Moving, MotionBlurIsAnEvenStreakOfTheRightLength) {
  art("bar.png", solid_image({2, 2}, kWhitePixel));
  for (const int streak : {6, 15, 48}) {
    for (const int axis : {0, 1}) {
      const int speed = streak * 120;
      const RgbaImage frame =
          scene(
              {100, 100},
              fmt::format(
                  R"("motion_blur": 180, "layers": [{{"image": "bar.png", "position": [{}, {}], "drift": [{}, {}]}}])",
                  49 - (1 - axis) * 2 * streak, 49 - axis * 2 * streak, (1 - axis) * speed, axis * speed))
              .frame(1);
      EXPECT_NEAR(light_of(frame).total, 4, 0.2);
      EXPECT_LT(length(light_of(frame).centre - Vec2{50, 50}), 0.3);
      for (int i = 0; i < 100; ++i) {
        const int level = axis == 0 ? frame.row(49)[i].r : frame.row(i)[49].r;
        const double distance = std::abs(i + 0.5 - 50);
        if (distance < streak / 2.0 - 2) {
          ASSERT_NEAR(level, 510.0 / streak, 2.5) << streak << " at " << i;
        }
        if (distance > streak / 2.0 + 3) {
          ASSERT_EQ(level, 0) << streak << " at " << i;
        }
      }
    }
  }
}

TEST_F(Moving, MotionBlurLeavesStillThingsAndJumpsSharp) {
  const std::string keys =
      R"("camera": {"position": [{"t": 0, "value": [0, 0]}, {"t": 1, "value": [21, 0], "ease": "hold"}]},
      "layers": [{"image": "noise.png", "repeat": "x"}])";
  for (const int n : {0, 59, 60, 61}) {
    EXPECT_EQ(max_difference(scene({60, 40}, R"("motion_blur": 360, )" + keys).frame(n),
                             scene({60, 40}, keys).frame(n)),
              0)
        << n;
  }
}

TEST_F(Moving, MotionBlurOfAZoomOrATurnIsTheMeanOfManyMoments) {
  art("checks.png",
      image_of({32, 32}, [](int x, int y) { return (x < 16) == (y < 16) ? kWhitePixel : kBlackPixel; }));
  const std::string zoom = R"("zoom": [{"t": 0, "value": 1}, {"t": 0.2, "value": 1.8}])";
  const std::string turn = R"("rotation": [{"t": 0, "value": 0}, {"t": 1, "value": 200}])";
  const std::string pan = R"("velocity": [300, -120])";
  const std::string cameras[] = {zoom, turn, zoom + ", " + pan + R"(, "anchor": [0.1, 0.2])",
                                 turn + ", " + pan};
  for (const std::string& camera : cameras) {
    const std::string keys =
        fmt::format(R"("camera": {{{}}}, "layers": [{{"image": "checks.png", "repeat": "xy"}}])", camera);
    constexpr Size kSize{320, 180};
    constexpr int64_t kMoments = 15;
    const TestScene quick = scene(kSize, fmt::format(R"("fps": {}, {})", 60 * kMoments, keys));
    std::vector<double> mean(size_t{kSize.width} * kSize.height);
    for (int64_t n = 3 * kMoments - kMoments / 2; n <= 3 * kMoments + kMoments / 2; ++n) {
      const RgbaImage moment = quick.frame(n);
      for (size_t i = 0; i < mean.size(); ++i) mean[i] += moment.row(0)[i].r / double{kMoments};
    }
    const auto error_with = [&](int shutter) {
      const RgbaImage frame = scene(kSize, fmt::format(R"("motion_blur": {}, {})", shutter, keys)).frame(3);
      double total = 0;
      for (size_t i = 0; i < mean.size(); ++i) total += std::abs(frame.row(0)[i].r - mean[i]);
      return total / static_cast<double>(mean.size());
    };
    EXPECT_LT(error_with(360), 3) << camera;
    EXPECT_GT(error_with(180), 6) << camera;
  }
}

TEST_F(Moving, TheEncoderIsToldOfSpeedsAndFades) {
  const TestScene moving = scene(
      {100, 40},
      R"("camera": {"velocity": [-120, 0]}, "layers": [{"image": "noise.png", "repeat": "x", "factor": 1.5},
      {"color": [{"t": 1, "value": "#0000"}, {"t": 2, "value": "#000f"}]}])");
  const SceneFrames source = moving.loaded().frames({10, 11, 70, 71});
  EXPECT_NEAR(source.motion(1).speed.x, 3, 1e-9);
  EXPECT_EQ(source.motion(1).fade, 0);
  EXPECT_NEAR(source.motion(3).fade, 255.0 / 60, 0.1);
  EXPECT_FALSE(source.motion(1).crisp);
  const TestScene stepping =
      scene({100, 40}, R"("layers": [{"image": "noise.png", "snap": true, "drift": [9, 0]}])");
  EXPECT_TRUE(stepping.loaded().frames({0, 1}).motion(1).crisp);
}

}  // namespace
}  // namespace parallax::test
