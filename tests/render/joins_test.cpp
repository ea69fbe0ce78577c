// Things that abut have no line between them.
#include <algorithm>

#include "base/text.h"
#include "support/measure.h"

namespace parallax::test {
namespace {

constexpr Rgba kWall{240, 130, 20, 255};
constexpr Size kFrame{40, 30};

class Joins : public SceneTest {
 protected:
  void SetUp() override {
    art("wall.png", solid_image({20, 20}, kWall));
    art("small.png", solid_image({7, 7}, kWall));
    art("blue.png", solid_image({20, 20}, {0, 0, 255, 255}));
    folder_.write("wall.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">
                                 <rect width="20" height="20" fill="#f08214"/></svg>)");
  }

  // Staggered rows of bricks, 20 by 20, that reach well beyond the frame. `brick` takes a corner's x and y.
  std::string wall_of(const std::vector<std::string>& bricks) {
    std::vector<std::string> all;
    for (int y = -40; y < 80; y += 20) {
      for (int x = -50 + (y % 40 == 0 ? 0 : 10) * static_cast<int>(engine_() % 2); x < 90; x += 20) {
        all.push_back(fmt::format(fmt::runtime(bricks[engine_() % bricks.size()]), x, y, x + 20, y + 20));
      }
    }
    std::shuffle(all.begin(), all.end(), engine_);
    return join(all, ", ");
  }

  // The most that any pixel strays from the wall's colour, under several cameras.
  int worst_line(const std::string& layers, const std::string& keys = "") const {
    int worst = 0;
    for (const char* camera : {R"("zoom": 1)", R"("zoom": 1.37)", R"("zoom": 0.61)", R"("rotation": 25)"}) {
      const TestScene moving = scene(
          kFrame,
          fmt::format(R"({}"camera": {{"velocity": [19, 13], {}}}, "layers": [{}])", keys, camera, layers));
      for (int n = 1; n < 4; ++n)
        worst = std::max(worst, max_difference(moving.frame(n), solid_image(kFrame, kWall)));
    }
    return worst;
  }

  std::mt19937 engine_{12};
};

TEST_F(Joins, ImagesAreFlatAcrossTheirJoinsWithEveryFilter) {
  for (const char* filter : {"smooth", "linear", "pixel", "nearest"}) {
    const std::string bricks =
        wall_of({R"({{"image": "wall.png", "position": [{0}, {1}]}})",
                 R"({{"image": "small.png", "scale": 2.857142857142857, "position": [{0}, {1}]}})",
                 R"({{"sprite": {{"sheet": "wall.png", "cell": 20}}, "position": [{0}, {1}]}})"});
    // Where corners meet, a share may be too small to round exactly.
    EXPECT_LE(worst_line(fmt::format(R"({{"filter": "{}", "layers": [{}]}})", filter, bricks)), 1) << filter;
  }
}

TEST_F(Joins, ABlurredLayerFarAwayDoesNotPartThem) {
  EXPECT_LE(worst_line(wall_of({R"({{"image": "wall.png", "position": [{0}, {1}]}},
                                   {{"image": "wall.png", "blur": 2, "position": [-900, 0]}})"})),
            1);
}

TEST_F(Joins, SoAreDrawingsTurnedTilesAndStreaks) {
  const std::string bricks = wall_of({R"({{"image": "wall.svg", "position": [{0}, {1}]}})",
                                      R"({{"image": "wall.png", "rotation": 90, "position": [{0}, {1}]}})"});
  EXPECT_LE(worst_line(bricks), 1);
  // Each brick's streak is rounded by itself.
  EXPECT_LE(worst_line(bricks, R"("motion_blur": 360, )"), 2);
}

TEST_F(Joins, ShapesInOneLayerAreFlatOverAnotherShape) {
  const std::string bricks =
      wall_of({R"({{"rect": [{0}, {1}, 20, 20], "fill": "#f08214"}})",
               R"({{"polygon": [[{0}, {1}], [{2}, {1}], [{0}, {3}]], "fill": "#f08214"}},
                  {{"polygon": [[{2}, {1}], [{0}, {3}], [{2}, {3}]], "fill": "#f08214"}})"});
  for (const char* filter : {"smooth", "linear", "pixel", "nearest"}) {
    EXPECT_EQ(worst_line(fmt::format(R"({{"filter": "{}", "scale": 1.03,
        "shapes": [{{"rect": [-99, -99, 300, 300], "fill": "blue"}}, {}]}})",
                                     filter, bricks)),
              0)
        << filter;
  }
}

TEST_F(Joins, KeepTheOrderOfWhatOverlaps) {
  // The blue square lies over the first brick and under the second.
  const RgbaImage frame =
      scene(kFrame, R"("layers": [{"image": "wall.png"}, {"image": "blue.png", "position": [10, 5]},
      {"image": "wall.png", "position": [20, 0]}])")
          .frame();
  EXPECT_EQ(frame.row(10)[15], (Rgba{0, 0, 255, 255}));
  EXPECT_EQ(frame.row(10)[25], kWall);
}

TEST_F(Joins, CloseThoughOtherLayersComeBetween) {
  EXPECT_EQ(worst_line(R"({"image": "wall.png", "scale": [3, 9], "position": [-40, -70]},
      {"image": "blue.png", "scale": 0.2, "position": [25, 10]},
      {"image": "wall.png", "scale": [3, 9], "position": [20, -70]})"),
            0);
}

}  // namespace
}  // namespace parallax::test
