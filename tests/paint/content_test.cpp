// Generated content and images, against the answer that arithmetic gives.
#include <numbers>

#include "base/text.h"
#include "render/frame_list.h"
#include "support/contents.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

// The pages that planning a frame asks for, and how many of them had to be painted.
std::pair<size_t, size_t> pages_and_new_pages(const TestScene& scene, double time, PageCache& cache) {
  const DrawList plan = frame_draw_list(scene.loaded().prepared(), time, cache);
  const auto unpainted = std::count_if(plan.pages.begin(), plan.pages.end(),
                                       [](const auto& slot) { return slot->bytes() == 0; });
  cache.paint(plan.pages, 1);
  return {plan.pages.size(), unpainted};
}

void expect_block_means(const RgbaImage& frame, const std::function<double(double x, double y)>& ideal) {
  for (int top = 0; top + 8 <= frame.height(); top += 3) {
    for (int left = 0; left + 8 <= frame.width(); left += 5) {
      double error = 0;
      for (int y = top; y < top + 8; ++y) {
        for (int x = left; x < left + 8; ++x) error += (frame.row(y)[x].b - ideal(x + 0.5, y + 0.5)) / 64;
      }
      ASSERT_LT(std::abs(error), 0.25) << left << ", " << top;
    }
  }
}

TEST_F(Contents, DarkGradientsAndHazeDoNotBand) {
  expect_block_means(layer({24, 400}, R"("gradient": {"stops": [[0, 0, 10], [0, 0, 18]]})"),
                     [](double, double y) { return 10 + y / 50; });
  expect_block_means(layer({400, 16}, R"("gradient": {"stops": [[0, 0, 10], [0, 0, 18]], "angle": 90})"),
                     [](double x, double) { return 10 + x / 50; });
  expect_block_means(
      layer(
          {24, 400},
          R"("gradient": {"stops": [{"wave": [[0, 0, 4], [0, 0, 16]], "period": 4}, [0, 0, 14], [0, 0, 18]]})",
          60),
      [](double, double y) { return 10 + y / 50; });
  for (const int back : {7, 20, 128, 240}) {
    for (const char* opacity : {"0.3", R"({"wave": [0.3, 1], "period": 9})"}) {
      const std::string keys = fmt::format(
          R"("background": [0, 0, {}], "layers": [{{"haze": {{"color": [9, 9, 40], "opacity": {}}}}}])", back,
          opacity);
      expect_block_means(scene({24, 400}, keys).frame(),
                         [&](double, double y) { return back + (40 - back) * 0.3 * (y / 400) * (y / 400); });
    }
  }
}

TEST_F(Contents, HazeFollowsItsFormulaInEitherDirection) {
  expect_block_means(
      layer({8, 200}, R"("haze": {"color": "blue", "opacity": 0.1, "from": 150, "to": 50, "curve": 1.5})"),
      [](double, double y) { return 25.5 * std::pow(std::clamp((150 - y) / 100, 0.0, 1.0), 1.5); });
}

TEST_F(Contents, GradientsHavePlacedStopsStepsAndRadii) {
  const RgbaImage steps = layer({2, 40}, R"("gradient": {"stops": ["black", [90, 0, 0]], "steps": 4})");
  for (int y = 0; y < 40; ++y) ASSERT_EQ(steps.row(y)[0].r, y / 10 * 30);
  const RgbaImage hard = layer(
      {2, 40},
      R"("gradient": {"stops": [{"at": 0.25, "color": "white"}, {"at": 0.25, "color": "black"}, "black"]})");
  for (int y = 0; y < 40; ++y) ASSERT_EQ(hard.row(y)[0], y < 10 ? kWhitePixel : kBlackPixel);
  expect_block_means(
      layer({80, 80},
            R"("gradient": {"stops": [[0, 0, 20], "black"], "center": [0.25, 0.5], "radius": 100})"),
      [](double x, double y) {
        return 20 * (1 - length({x - 20, y - 40}) / 100);
      });
}

TEST_F(Contents, ShapesCoverTheirArea) {
  constexpr double kPi = std::numbers::pi;
  const std::pair<const char*, double> shapes[] = {
      {R"("circle": [50.3, 50], "radius": 30)", kPi * 900},
      {R"("ellipse": [50, 50], "radius": [40, 10])", kPi * 400},
      {R"("rect": [10.25, 10.5, 50, 20.25])", 1012.5},
      {R"("rect": [10, 10, 60, 40], "radius": 10)", 2400 - (4 - kPi) * 100},
      {R"("polygon": [[0, 0], [80, 10], [20, 90]])", 3500},
      {R"("line": [[10, 10], [70, 90]], "width": 3)", 300},
      {R"("line": [[10, 50], [90, 50]], "width": 10, "cap": "round")", 800 + kPi * 25},
      {R"("circle": [50, 50], "radius": 30, "width": 4)", kPi * 240},
      {R"("path": "M10 80 q30-120 60 0z m0 5h10v10H10Z")", 2400 + 100},
      {R"("path": "M0 50Q20 10 40 50T80 50V90H0z")", 3200},
      {R"("path": "M0 50c0-30 40-30 40 0s40 30 40 0V90H0z")", 3200},
      {R"("rect": [1, 1, 2, 3], "grid": {"count": [10, 7], "step": [5, 6]})", 420},
      {R"("polygon": [[-1e7, 50], [1e7, 50], [0, 1e7]])", 5000}};
  for (const auto& [shape, area] : shapes) {
    EXPECT_NEAR(
        light_of(layer({100, 100}, fmt::format(R"("shapes": [{{{}, "fill": "white"}}])", shape))).total /
            area,
        1, 0.005)
        << shape;
  }
}

TEST_F(Contents, AShapeWithVeryManyPointsIsWhole) {
  EXPECT_EQ(
      light_of(
          layer(
              {400, 200},
              R"("shapes": [{"rect": [0, 0, 1, 1], "fill": "white", "grid": {"count": [200, 100], "step": [2, 2]}}])"))
          .total,
      20000);
}

TEST_F(Contents, GeneratedContentIsDrawnAtTheOutputsResolution) {
  folder_.write(
      "box.svg",
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><rect x="1" y="1" width="2" height="2" fill="#fff"/></svg>)");
  const RgbaImage sharp = image_of(
      {80, 80}, [](int x, int y) { return x / 20 % 3 != 0 && y / 20 % 3 != 0 ? kWhitePixel : kBlackPixel; });
  for (const char* content :
       {R"("shapes": [{"rect": [1, 1, 2, 2], "fill": "white"}])", R"("image": "box.svg")"}) {
    EXPECT_EQ(
        max_difference(
            scene({4, 4}, fmt::format(R"("layers": [{{{}}}])", content), {.size = Size{80, 80}}).frame(),
            sharp),
        0)
        << content;
  }
}

TEST_F(Contents, ARidgeHasItsHeightsAndNoBottom) {
  const RgbaImage frame =
      layer({80, 40}, R"("ridge": {"heights": [10, 30, 10], "fill": "white"}, "period": 40)");
  EXPECT_NEAR(light_of(frame).total, 80 * 20, 1);
  EXPECT_TRUE(is_all(
      scene({16, 16}, R"("camera": {"position": [5.5, 1e9]}, "layers": [{"ridge": {"fill": "white"}}])")
          .frame(),
      kWhitePixel));
}

TEST_F(Contents, ScatterPlacesEveryCopyAndStandsOnARidge) {
  const char* dot = R"("items": [{"shapes": [{"rect": [0, 0, 2, 2], "fill": "red"}]}])";
  const RgbaImage sparse =
      layer({400, 300}, fmt::format(R"("scatter": {{"count": 40, "seed": 1, {}}}, "repeat": "xy")", dot));
  EXPECT_NEAR(light_of(sparse).total, 160, 2);
  EXPECT_GT(
      max_difference(sparse,
                     layer({400, 300},
                           fmt::format(R"("scatter": {{"count": 40, "seed": 2, {}}}, "repeat": "xy")", dot))),
      0);
  const RgbaImage standing = scene({400, 50}, fmt::format(R"("camera": {{"position": [0, 20]}}, "layers": [
      {{"name": "ground", "ridge": {{"heights": [10], "fill": "blue"}}, "factor": 0.5}}, {{"scatter": {{"count": 9, "on": "ground", {}}}}}])",
                                                          dot))
                                 .frame();
  EXPECT_NEAR(light_of(standing).centre.y, 29, 0.01);
}

TEST_F(Contents, HugeContentCostsOnlyThePagesInView) {
  art("sheet.png", noise_image({16, 16}));
  const std::string column = join(std::vector<std::string>(100, "0"), " ");
  for (
      const std::string& content :
      {fmt::format(
           R"("tilemap": {{"sheet": "sheet.png", "tile": 16, "columns": [{{"count": 10000, "tiles": "{}"}}]}})",
           column),
       std::string(
           R"("scatter": {"count": 100000, "area": [0, 0, 1e6, 1000], "items": [{"image": "sheet.png"}]})")}) {
    PageCache cache(1);
    const TestScene far = scene(
        {320, 200}, fmt::format(R"("camera": {{"position": [90000, 500]}}, "layers": [{{{}}}])", content));
    EXPECT_LE(pages_and_new_pages(far, 0, cache).first, 4U);
    EXPECT_GT(light_of(far.frame()).total, 100);
  }
}

TEST_F(Contents, AnimatedColoursMatchStillOnesAndAreNotRepainted) {
  const auto with_colour = [&](const char* colour) {
    return scene({90, 60}, fmt::format(R"("layers": [{{"gradient": {{"stops": ["red", {0}, "#00f8"]}}}},
        {{"shapes": [{{"circle": [30, 30], "radius": 20, "fill": "navy"}}, {{"circle": [45, 30], "radius": 20, "fill": {0}}},
                     {{"rect": [50, 20, 30, 9], "fill": "gold"}}], "opacity": 0.7}},
        {{"text": {{"content": "Ab", "size": 20, "color": {0}}}}}, {{"haze": {{"color": {0}}}}}])",
                                       colour));
  };
  const TestScene changing =
      with_colour(R"([{"t": 0, "value": [0, 200, 0, 100]}, {"t": 2, "value": [200, 0, 100, 250]}])");
  EXPECT_LE(max_difference(changing.frame(60), with_colour("[100, 100, 50, 175]").frame()), 3);
  PageCache cache(1);
  EXPECT_GT(pages_and_new_pages(changing, 0, cache).second, 0U);
  EXPECT_EQ(pages_and_new_pages(changing, 1.3, cache).second, 0U);
}

TEST_F(Contents, FileMistakesAreAllReportedWithTheirPlaces) {
  art("hills.png", noise_image({4, 4}));
  const std::string message = error_in(R"("layers": [{"image": "Hills.png"},
      {"image": "hills.png", "crop": [2, 0, 3, 1]}])");
  EXPECT_THAT(message, testing::ContainsRegex(
                           R"(scene.json:1:56: there is no file .*Hills.png; did you mean "hills.png"\?)"));
  EXPECT_THAT(message, HasSubstr(R"(scene.json:2:17: "crop" reaches to [5, 1])"));
}

TEST_F(Contents, ATinySceneCannotBuyUnboundedPainting) {
  EXPECT_THAT(
      error_in(
          R"("layers": [{"shapes": [{"circle": [0, 0], "radius": 1e7, "fill": "red"}], "repeat": "xy", "period": 1}])"),
      HasSubstr("over 200 million points"));
}

}  // namespace
}  // namespace parallax::test
