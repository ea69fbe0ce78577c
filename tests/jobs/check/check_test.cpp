// The check command: what it must catch, and what it must let pass.
#include "jobs/check/check.h"

#include <nlohmann/json.hpp>

#include "media/image/image_reader.h"
#include "media/image/png_writer.h"
#include "support/scenes.h"

namespace parallax::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Rgba rgb(int r, int g, int b) {
  return {static_cast<uint8_t>(r), static_cast<uint8_t>(g), static_cast<uint8_t>(b), 255};
}

class Check : public testing::Test {
 protected:
  void SetUp() override {
    write_png(folder_ / "sky.png", image_of({200, 100}, [](int, int y) { return rgb(40, 70, 140 + y); }));
    // The slope starts at row 40 and ends at row 79.
    write_png(folder_ / "slope.png",
              image_of({200, 100}, [](int x, int y) { return y >= 40 + x / 5 ? rgb(0, 90, 0) : Rgba{}; }));
    write_png(folder_ / "hill.png", image_of({200, 100}, [](int x, int y) {
                return y >= 40 + std::abs(x - 100) / 3 ? rgb(0, 90, 0) : Rgba{};
              }));
    write_png(folder_ / "brick.png", image_of({16, 16}, [](int, int) { return rgb(200, 90, 0); }));
  }

  // "KIND LAYER: MESSAGE" for each finding in a scene of 160x100 and 20 frames that has these keys.
  std::vector<std::string> found(const std::string& keys) {
    const fs::path scene =
        folder_.write("s.json", R"({"size": [160, 100], "fps": 10, "duration": 2, )" + keys + "}");
    Reporter silent;
    const std::vector<CheckedScene> checked = check({scene}, {}, context_, silent);
    std::vector<std::string> lines;
    for (const Finding& finding : checked.front().findings) {
      lines.push_back(finding.kind + " " + finding.layer + ": " + finding.message);
    }
    return lines;
  }
  std::vector<std::string> found(const std::string& camera, const std::string& layers) {
    return found(R"("camera": {)" + camera + R"(}, "layers": [)" + layers + "]");
  }

  Workspace folder_;
  RunContext context_{2};
};

auto one(const std::string& start, const std::string& words = "") {
  return ElementsAre(AllOf(StartsWith(start + ":"), HasSubstr(words)));
}

const std::string kPan = R"("velocity": [50, 0])";
const std::string kSky = R"({"gradient": {"stops": ["navy", "orange"]}}, )";

TEST_F(Check, FindsSeams) {
  EXPECT_THAT(
      found(kPan,
            R"({"name": "a", "ridge": {"height": 60, "fill": {"stops": ["red", "blue"], "angle": 90}}})"),
      one("seam a"));
  EXPECT_THAT(found(kPan, R"({"name": "a", "image": "slope.png", "repeat": "x"})"),
              one("seam a", R"(rows 40 to 78; add "mirror": true)"));
  EXPECT_THAT(found(kPan, R"({"name": "a", "image": "sky.png", "repeat": "xy"})"),
              one("seam a", "top and bottom edges do not meet in columns 0 to 199"));
  EXPECT_THAT(found(kPan, R"({"name": "a", "image": "hill.png", "repeat": "x", "period": 110})"),
              one("seam a"));
  EXPECT_THAT(
      found(kPan,
            R"({"name": "g", "repeat": "x", "layers": [{"image": "hill.png", "crop": [0, 0, 110, 100]}]})"),
      one("seam g"));
  EXPECT_THAT(
      found(
          kPan,
          R"({"name": "a", "repeat": "x", "shapes": [{"polygon": [[0, 30], [200, 60], [200, 100], [0, 100]], "fill": "red"}]})"),
      one("seam a", "rows 30 to 59"));
}

TEST_F(Check, PassesWhatTiles) {
  write_png(folder_ / "post.png",
            image_of({900, 50}, [](int x, int) { return x < 31 ? rgb(200, 0, 0) : Rgba{}; }));
  EXPECT_THAT(found(kPan, R"({"image": "post.png", "repeat": "x"},
      {"shapes": [{"path": "M0 99V10H30V30H60V50H90V70H120V99Z", "fill": "grey"}], "repeat": "x"})"),
              IsEmpty());
  EXPECT_THAT(found(kPan, R"({"image": "sky.png", "repeat": "x"}, {"image": "hill.png", "repeat": "x"},
      {"image": "slope.png", "repeat": "x", "mirror": true}, {"image": "brick.png", "repeat": "x", "period": 50},
      {"ridge": {"height": 20, "fill": "teal", "style": "blocks"}},
      {"shapes": [{"rect": [0, 90, 80, 10], "fill": "tan"}, {"rect": [0, 60, 9, 40], "fill": "red"}], "repeat": "x"},
      {"shapes": [{"polygon": [[0, 0], [10, 0], [10, 20]], "fill": "red"}], "repeat": "x"})"),
              IsEmpty());
}

TEST_F(Check, RealArtTilesUntilItIsCropped) {
  SKIP_WITHOUT_DATA();
  for (const char* set : {"layers-hd-lake", "layers-hd-waterfall", "layers-px-mountain-dusk"}) {
    for (const fs::path& file : fs::directory_iterator(data_dir() / set)) {
      if (extension_of(file) != ".png") continue;
      EXPECT_THAT(
          found(kPan, fmt::format(R"({{"image": "{}", "repeat": "x", "fit": "height", "drift": [-90, 0]}})",
                                  file.string())),
          IsEmpty());
    }
  }
  for (const auto& [file, crop] : std::vector<std::pair<std::string, std::string>>{
           {"layers-hd-lake/02.png", "1100, 1080"},
           {"layers-hd-lake/05.png", "1100, 1080"},
           {"layers-hd-waterfall/01.png", "1300, 1080"},
           {"layers-hd-waterfall/02.png", "1300, 1080"},
           {"layers-px-mountain-dusk/mountains.png", "300, 160"},
           {"layers-px-mountain-dusk/mountain-far.png", "150, 160"}}) {
    EXPECT_THAT(
        found(kPan,
              fmt::format(
                  R"({{"name": "a", "image": "{}", "crop": [0, 0, {}], "repeat": "x", "fit": "height"}})",
                  (data_dir() / file).string(), crop)),
        one("seam a"))
        << file;
  }
}

TEST_F(Check, FindsTheFirstFrameOfAGap) {
  // 40 px to spare at 5 px a frame: frame 8 is the last that is covered.
  EXPECT_THAT(found(kPan, R"({"name": "a", "image": "sky.png"})"),
              one("gap a", "the background shows past its right edge at 0.90 s (frame 9)"));
  EXPECT_THAT(found(kPan, kSky + R"({"name": "a", "image": "hill.png"})"),
              one("gap a", "the layers behind it show past its right edge at 0.90 s"));
  EXPECT_THAT(found(R"("velocity": [0, -10])", R"({"name": "a", "image": "sky.png", "repeat": "x"})"),
              one("gap a", "top edge at 0.10 s"));
  EXPECT_THAT(found(R"("velocity": [0, 10])",
                    R"({"name": "a", "shapes": [{"rect": [0, 80, 50, 30], "fill": "tan"}], "repeat": "x"})"),
              one("gap a", "bottom edge at 1.10 s"));
  EXPECT_THAT(
      found(
          kPan,
          R"({"name": "a", "shapes": [{"rect": [0, 80, 200, 20], "fill": "tan"}, {"circle": [200, 40], "radius": 20, "fill": "red"}]})"),
      one("gap a", "(frame 9)"));
  EXPECT_THAT(found(R"("zoom": [{"t": 1, "value": 1}, {"t": 2, "value": 0.5}])",
                    R"({"name": "a", "image": "sky.png"})"),
              one("gap a", "(frame 11)"));
  EXPECT_THAT(found(R"("rotation": [{"t": 0, "value": 0}, {"t": 2, "value": 30}])",
                    R"({"name": "a", "image": "sky.png"})"),
              one("gap a"));
  EXPECT_THAT(found("", R"({"name": "a", "image": "sky.png", "crop": [0, 0, 159, 100]})"),
              one("gap a", "(frame 0)"));
  EXPECT_THAT(found("", R"({"name": "a", "image": "sky.png", "crop": [0, 0, 120, 100]})"),
              one("gap a", "(frame 0)"));
  EXPECT_THAT(
      found(
          kPan,
          R"({"name": "a", "image": "sky.png", "factor": 0, "bands": [{"from": 50, "to": 70, "factor": 1}]})"),
      one("gap a", "(frame 9)"));
}

TEST_F(Check, FindsBarsAndWedges) {
  const std::string sky = R"({"name": "a", "image": "sky.png", )";
  EXPECT_THAT(found("", sky + R"("repeat": "x", "scale": 0.4})"),
              one("gap a", R"(bottom edge at 0.00 s (frame 0); add "fit")"));
  EXPECT_THAT(found("", sky + R"("repeat": "x", "scale": 0.5, "align": [0, 1]})"), one("gap a", "top edge"));
  EXPECT_THAT(found("", sky + R"("scale": 0.3})"), one("gap a", R"(add "fit")"));
  EXPECT_THAT(found("", sky + R"("crop": [0, 0, 100, 100], "align": [0.5, 0.5]})"),
              one("gap a", "right edge"));
  for (const char* camera : {R"("zoom": 0.8)", R"("zoom": 0.2)", R"("rotation": 3)", R"("rotation": -40)"}) {
    EXPECT_THAT(found(camera, sky + R"("repeat": "x"})"), one("gap a", R"(a larger "scale")")) << camera;
  }
  EXPECT_THAT(found(R"("zoom": 0.8)", kSky + R"({"name": "a", "image": "hill.png", "repeat": "x"})"),
              one("gap a", "bottom edge"));
  EXPECT_THAT(found(R"("zoom": 1.2, "rotation": 3)", sky + R"("repeat": "x"})"), IsEmpty());
  EXPECT_THAT(found("", sky + R"("scale": 0.4, "align": [0.5, 0.5]})"), IsEmpty()) << "a logo";
  EXPECT_THAT(found(R"("background": "navy", "layers": [)" + sky + R"("repeat": "x", "scale": 0.4}])"),
              IsEmpty());
}

TEST_F(Check, FindsGroundThatFloats) {
  const std::string hill = R"({"name": "a", "image": "hill.png", "repeat": "x", )";
  const std::string road =
      R"({"name": "a", "shapes": [{"rect": [0, 60, 50, 30], "fill": "grey"}], "repeat": "x"})";
  EXPECT_THAT(found(kPan, kSky + hill + R"("position": [0, -10]})"), one("gap a", "bottom edge at 0.00 s"));
  EXPECT_THAT(found(kPan, kSky + hill + R"("scale": 0.5, "position": [0, 40]})"),
              one("gap a", "move it to the edge"));
  EXPECT_THAT(found(kPan, kSky + hill + R"("scale": 0.4})"), one("gap a", R"(add "fit": "height")"));
  EXPECT_THAT(found(kPan, kSky + road), one("gap a"));
  const std::string grass =
      R"({"shapes": [{"rect": [0, 55, 50, 45], "fill": "green"}], "repeat": "x", "factor": 0.5}, )";
  EXPECT_THAT(found(kPan, kSky + grass + road), IsEmpty());
  EXPECT_THAT(found(kPan, kSky + grass + hill + R"("scale": 0.5, "position": [0, 40]})"), IsEmpty());
  EXPECT_THAT(found(kPan, kSky + R"({"shapes": [{"rect": [0, 80, 50, 3], "fill": "grey"}], "repeat": "x"})"),
              IsEmpty())
      << "a wire";
}

TEST_F(Check, FindsALoopThatRushesALayer) {
  const auto looped = [&](const std::string& keys) {
    return found(
        R"("loop": true, "camera": {"velocity": [100, 0]}, "layers": [{"name": "a", "image": "sky.png", "repeat": "x", )" +
        keys + "}]");
  };
  EXPECT_THAT(
      looped(R"("factor": 0.04)"),
      one("loop a",
          R"(25 times as fast as the scene says, so that the loop can close; write "loop": {"crossfade": 2})"));
  EXPECT_THAT(looped(R"("bands": [{"from": 0, "to": 50, "factor": 0.25}])"), one("loop a", "4.0 times"));
  EXPECT_THAT(
      found(R"("loop": {"crossfade": 1}, "layers": [{"image": "sky.png", "repeat": "x", "drift": [4, 0]}])"),
      IsEmpty());
  for (const char* factor : {"0", "0.5", "1", "1.4"})
    EXPECT_THAT(looped(fmt::format("\"factor\": {}", factor)), IsEmpty());
}

TEST_F(Check, NotEveryEdgeIsAGap) {
  // A plain sky over a horizon, a hero and a wide cloud that leave the frame, and a pillar that passes.
  EXPECT_THAT(found(R"("velocity": [90, -5])", R"({"shapes": [{"rect": [-99, 80, 999, 999], "fill": "tan"}]},
      {"shapes": [{"rect": [20, 60, 10, 20], "fill": "red"}]}, {"image": "brick.png"},
      {"shapes": [{"ellipse": [90, 20], "radius": [99, 8], "fill": "#fff"}]}, {"shapes": [{"rect": [170, -50, 20, 200], "fill": "grey"}]})"),
              IsEmpty());
  EXPECT_THAT(found(kPan, R"({"image": "sky.png"}, {"image": "sky.png", "position": [200, 0]})"), IsEmpty());
  EXPECT_THAT(found(kPan, kSky + R"({"image": "hill.png", "position": [200, 0]}, {"image": "hill.png"})"),
              IsEmpty());
  EXPECT_THAT(found(kPan + R"(, "limits": [0, 0, 200, 100])", R"({"image": "sky.png"})"), IsEmpty());
  EXPECT_THAT(found(kPan, kSky + R"({"shapes": [{"rect": [0, 80, 200, 20], "fill": "tan"}]})"), IsEmpty())
      << "a cliff";
  EXPECT_THAT(
      found(kPan, R"({"image": "sky.png", "opacity": [{"t": 0.5, "value": 1}, {"t": 0.8, "value": 0}]})"),
      IsEmpty());
  EXPECT_THAT(
      found(kPan, R"({"image": "hill.png"}, {"shapes": [{"rect": [190, 0, 99, 100], "fill": "red"}]})"),
      IsEmpty())
      << "a wall hides the end";
  EXPECT_THAT(found(kPan, R"({"color": [0, 90, 0]}, {"image": "hill.png"})"), IsEmpty()) << "green on green";
  EXPECT_THAT(found(R"("zoom": [{"t": 0, "value": 20}, {"t": 2, "value": 1}])",
                    R"({"shapes": [{"rect": [70, 40, 20, 20], "fill": "red"}]})"),
              IsEmpty());
}

TEST_F(Check, ReportsAnOpenLoopWithTheRest) {
  EXPECT_THAT(
      found(
          R"("loop": true, "layers": [{"name": "a", "image": "slope.png", "repeat": "x", "drift": [100, 0]}, {"name": "b", "image": "brick.png", "drift": [9, 0]}])"),
      ElementsAre(AllOf(StartsWith("loop b:"), HasSubstr("ends 18 px away in x")), StartsWith("seam a:")));
  EXPECT_EQ(folder_.run("parallax check s.json").status, 1);
  EXPECT_EQ(folder_.run("parallax render s.json -o a.png").status, 2);
}

TEST_F(Check, FindsLayersThatAreNeverVisible) {
  const std::string row = R"({"name": "a", "image": "brick.png", "repeat": "x", "position": [0, 80]}, )";
  EXPECT_THAT(found(kPan, row + R"({"image": "sky.png", "repeat": "x"})"),
              one("invisible a", "always hide it"));
  EXPECT_THAT(found(kPan, row + R"({"image": "hill.png", "repeat": "x"})"), IsEmpty());
  EXPECT_THAT(folder_.run("parallax check s.json").err, HasSubstr("layer \"a\" is never visible"));
  const std::string brick = R"({"name": "a", "image": "brick.png")";
  EXPECT_THAT(found(kPan, brick + R"(, "position": [900, 0]})"), one("invisible a", "outside the frame"));
  EXPECT_THAT(found(kPan, brick + R"(, "opacity": 0})"), one("invisible a", "opacity"));
  EXPECT_THAT(found(kPan, brick + R"(}, {"color": "red"})"), one("invisible a", "always hide it"));
  EXPECT_THAT(found("", R"({"name": "a", "image": "hill.png", "position": [0, 80]})"),
              one("invisible a", "clear"));
  EXPECT_THAT(
      found(kPan,
            brick + R"(, "position": [250, 0]}, {"color": "#f00e"}, {"color": "red", "blend": "multiply"},
      {"image": "brick.png", "visible": false}, {"text": ""}, {"color": "white", "opacity": [{"t": 0.2, "value": 0}, {"t": 0.3, "value": 1}, {"t": 0.4, "value": 0}]})"),
      IsEmpty());
}

TEST_F(Check, FindsALayerWhoseTimeNeverComes) {
  const std::string brick = R"({"name": "a", "image": "brick.png", )";
  EXPECT_THAT(
      found("", brick + R"("from": 2})"),
      one("invisible a",
          R"(s.json:1:73: layer "a" never shows: its "from" is at 2 s, after the last frame at 1.90 s)"));
  EXPECT_THAT(found("", brick + R"("from": 0.51, "until": 0.59})"),
              one("invisible a", "no frame lies between"));
  EXPECT_THAT(found("", R"({"name": "g", "from": "end", "layers": [{"color": "red"}, {"text": "Hi"}]})"),
              one("invisible g", "never shows"));
  EXPECT_THAT(found("", R"({"until": 1, "layers": [{"color": "red"}, )" + brick + R"("from": 1.5}]})"),
              one("invisible a", "never shows"));
  EXPECT_THAT(found(R"("shots": [{"start": 1, "duration": 2, "scene": {"layers": [)" + brick +
                    R"("until": 0.5}]}}])"),
              one("invisible a", R"(its "until" is at 0.5 s)"));
  folder_.write("long.json",
                R"({"duration": 9, "layers": [{"color": "red", "from": 5}, )" + brick + R"("from": 10}]})");
  EXPECT_THAT(found(R"("shots": [{"scene": "long.json", "duration": 2}])"),
              one("invisible a", "long.json:1:"));
}

TEST_F(Check, JudgesALayerOnlyInItsOwnTime) {
  EXPECT_THAT(found(kPan, R"({"image": "sky.png", "until": 0.8},
      {"image": "sky.png", "from": 0.8, "position": [40, 0], "drift": [50, 0]},
      {"text": {"content": "ONE", "size": 30}, "align": [0.5, 0.5], "until": 1.2, "fade": 0.3},
      {"text": {"content": "TWO", "size": 30}, "align": [0.5, 0.5], "from": 0.9, "fade": 0.3},
      {"text": {"content": "In", "size": 14}, "from": 1, "position": [{"t": 0, "value": [-9, 0]}, {"t": 0.3, "value": [5, 0]}]},
      {"text": {"content": "Out", "size": 14}, "until": 1, "position": [{"t": 0.9, "value": [5, 80]}, {"t": 1, "value": [-9, 80]}]})"),
              IsEmpty());
  EXPECT_THAT(found("", R"({"color": "navy", "fade": 1}, {"image": "sky.png", "position": [0, 50]})"),
              IsEmpty());
}

TEST_F(Check, RepeatingArtMayLieBeyondTheCamerasWay) {
  write_png(folder_ / "cloud.png",
            image_of({400, 20}, [](int x, int) { return x / 20 == 17 ? rgb(9, 9, 9) : Rgba{}; }));
  EXPECT_THAT(found(kPan, R"({"image": "cloud.png", "repeat": "x"})"), IsEmpty());
  EXPECT_THAT(found(kPan, R"({"name": "a", "image": "cloud.png", "crop": [0, 0, 200, 20], "repeat": "x"})"),
              one("invisible a", "clear"));
}

TEST_F(Check, TheCameraNeedNotSeeAllOfALevel) {
  const auto level = [&](const std::string& layers) {
    return found(kPan, R"({"name": "level", "layers": [)" + layers + "]}");
  };
  const std::string far = R"({"name": "a", "image": "brick.png", "position": [900, 0]})";
  EXPECT_THAT(level(far), one("invisible a", "outside the frame")) << "none of it is seen";
  EXPECT_THAT(level(far + R"(, {"image": "brick.png"}, {"layers": [{"image": "brick.png"}]},
      {"text": "Far", "space": "world", "position": [0, 300]}, {"text": "Cut", "space": "world", "position": [60, 70]})"),
              IsEmpty());
  const Outcome outcome = folder_.run("parallax check s.json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err,
              HasSubstr(R"("level" has 3 layers that the camera never sees, the first at s.json:1:)"));
  EXPECT_THAT(outcome.err, HasSubstr("past the bottom of the frame"));
  EXPECT_THAT(level(R"({"image": "brick.png"}, {"name": "a", "text": "Title", "position": [0, 300]})"),
              one("text a", "always outside"));
}

TEST_F(Check, InALevelOnlyABackdropRunsOut) {
  const auto level = [&](const std::string& layers) {
    return found(kPan, R"({"layers": [)" + layers + "]}");
  };
  const std::string ground =
      R"({"name": "a", "position": [0, 84], "tilemap": {"sheet": "brick.png", "tile": 16, "columns": [{"count": 12, "tiles": "0"}]}})";
  EXPECT_THAT(found(kPan, ground), one("gap a"));
  EXPECT_THAT(level(ground), IsEmpty());
  EXPECT_THAT(level(R"({"image": "hill.png"}, {"image": "brick.png"})"), IsEmpty());
  EXPECT_THAT(level(R"({"name": "a", "image": "hill.png"}, {"image": "brick.png", "factor": 2})"),
              one("gap a"));
  EXPECT_THAT(level(R"({"name": "a", "image": "sky.png"}, {"image": "brick.png"})"),
              one("gap a", "(frame 9)"));
}

TEST_F(Check, FindsTextThatRestsOutsideTheFrame) {
  const std::string text =
      R"({"name": "a", "text": {"content": "Far Horizons", "size": 14, "shadow": {"blur": 4}}, )";
  EXPECT_THAT(found("", text + R"("position": [120, 0]})"),
              one("text a", "past the right of the frame at 0.00 s"));
  EXPECT_THAT(found("", text + R"("position": [0, 300]})"), one("text a", "always outside"));
  EXPECT_THAT(found("", text + R"("position": [{"t": 0, "value": [0, 0]}, {"t": 1, "value": [0, 92]}]})"),
              one("text a", "bottom of the frame at 1.00 s"));
  EXPECT_THAT(found("", text + R"("align": [1, 1]})"), IsEmpty());
  EXPECT_THAT(
      found("", text + R"("position": [{"t": 0.8, "value": [-200, 0]}, {"t": 1.5, "value": [9, 0]}]})"),
      IsEmpty());
  EXPECT_THAT(found("", text + R"("scale": 3, "drift": [-90, 0]})"), IsEmpty()) << "a ticker";
  EXPECT_THAT(found(R"("position": [{"t": 0, "value": [0, 0]}, {"t": 1, "value": [30, 0]}])",
                    text + R"("space": "world"})"),
              IsEmpty());
}

TEST_F(Check, FindsCutTextThatMoves) {
  const std::string wide =
      R"({"name": "a", "text": {"content": "Far Horizons Beyond", "size": 24}, "align": [0.5, 0.5], )";
  for (const char* motion : {R"("drift": [1, 0])", R"("drift": [-12, 0])", R"("drift": [0, 20])",
                             R"("scale": [{"t": 0, "value": 1}, {"t": 2, "value": 1.5}])",
                             R"("position": [{"t": 0, "value": [300, 0]}, {"t": 1, "value": [0, 0]}])"}) {
    EXPECT_THAT(found("", wide + motion + "}"), one("text a", "of the frame")) << motion;
  }
  const std::string text =
      R"({"name": "a", "text": {"content": "Far Horizons", "size": 14}, "align": [1, 0.5], )";
  EXPECT_THAT(found("", text + R"("drift": [4, 0]})"), one("text a", "past the right")) << "it creeps out";
  EXPECT_THAT(found("", text + R"("scale": [{"t": 0, "value": 9}, {"t": 0.8, "value": 1}]})"), IsEmpty())
      << "it slams in";
  EXPECT_THAT(found("", R"({"text": "A\nB\nC\nD", "position": [0, 100], "drift": [0, -20]})"), IsEmpty())
      << "credits";
}

TEST_F(Check, KnowsRevealsBoxesAndSubtitles) {
  const std::string title =
      R"({"name": "a", "align": [0.5, 0.5], "text": {"content": "Far Horizons Beyond", )";
  const std::string reveal = R"("reveal": {"by": "letter", "stagger": 0.05, "offset": [0, 90]}}})";
  EXPECT_THAT(found("", title + R"("size": 24, )" + reveal), one("text a", "of the frame"));
  EXPECT_THAT(found("", title + R"("size": 12, )" + reveal), IsEmpty());
  EXPECT_THAT(found("", title + R"("size": 24, "box": [150, 40]}})"), IsEmpty());
  folder_.write("a.srt", "1\n00:00:01,000 --> 00:00:01,900\nWHO GOES THERE\n");
  const std::string subtitles =
      R"({"name": "b", "subtitles": {"file": "a.srt", "size": 12}, "align": [0.5, 0.5]})";
  EXPECT_THAT(found("", title + R"("size": 12}, "until": 1}, )" + subtitles), IsEmpty());
  EXPECT_THAT(found("", title + R"("size": 12}}, )" + subtitles), one("overlap b", "at 1.00 s"));
}

TEST_F(Check, FindsTitlesThatRestOnEachOther) {
  const auto title = [](const std::string& words, const std::string& keys) {
    return fmt::format(
        R"({{"name": "{0}", "text": {{"content": "{0}", "size": 30}}, "align": [0.5, 0.5], {1}}})", words,
        keys);
  };
  const std::string one_title = title("ONE", R"("opacity": 1)") + ", ";
  EXPECT_THAT(found("", one_title + title("TWO", R"("position": [9, 9])")),
              one("overlap TWO", R"(prints over layer "ONE" ()"));
  EXPECT_THAT(found(R"("shots": [{"duration": 2, "scene": {"size": [160, 100], "layers": [)" +
                    title("ONE", R"("opacity": 1)") + R"(]}}], "layers": [)" +
                    title("TWO", R"("drift": [1, 0])") + "]"),
              one("overlap TWO"));
  for (const char* keys :
       {R"("position": [0, 25])", R"("opacity": 0.2)", R"("position": [-150, 0], "drift": [150, 0])"}) {
    EXPECT_THAT(found("", one_title + title("TWO", keys)), IsEmpty()) << keys;
  }
  EXPECT_THAT(found("", one_title + title("ONE", R"("position": [2, 2])")), IsEmpty()) << "a shadow";
  const std::string fade_in = R"("opacity": [{"t": 0.5, "value": 0}, {"t": 1, "value": 1}])";
  EXPECT_THAT(found("", title("ONE", R"("opacity": [{"t": 0.5, "value": 1}, {"t": 1, "value": 0}])") + ", " +
                            title("TWO", fade_in)),
              IsEmpty());
  EXPECT_THAT(found("", one_title + R"({"color": "navy", )" + fade_in + "}, " + title("TWO", fade_in)),
              IsEmpty())
      << "a card covers the first";
}

TEST_F(Check, CoversEveryRowInEveryShape) {
  folder_.write("s.json",
                R"({"size": [320, 180], "fps": 10, "duration": 1, "variables": {"title": "Far", "size": 20},
      "layers": [{"text": {"content": "{title}", "size": "{size}"}, "align": [0.5, 0.5]},
                 {"name": "lost", "image": "brick.png", "opacity": 0}]})");
  folder_.write("rows.csv", "id,title,size\na,Near,\nb,Die allerlängsten Straßen des hohen Nordens,\n");
  const Outcome outcome = folder_.run("parallax check s.json --data rows.csv --for youtube,steam --json");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("checked 1 scene with 2 rows in 2 shapes: 4 findings"));
  const auto findings = nlohmann::json::parse(outcome.out)["findings"];
  ASSERT_EQ(findings.size(), 4) << findings;
  EXPECT_THAT(findings[0]["message"], StartsWith("every row of rows.csv for youtube: s.json:3:"));
  EXPECT_THAT(findings[3]["message"], StartsWith("rows.csv row 3 for steam: s.json:2:"));
  EXPECT_EQ(findings[3]["row"], 3);
  EXPECT_EQ(findings[3]["for"], "steam");

  folder_.write("rows.csv", "title,size\nNear,big\nFar,\n");
  const Outcome broken = folder_.run("parallax check s.json --data rows.csv");
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, HasSubstr(R"(rows.csv row 2: s.json: the variable "size" must be a number)"));
  EXPECT_THAT(broken.out, StartsWith("invisible: rows.csv row 3: "));
}

TEST_F(Check, FindsShapesCutByTheirTile) {
  const auto circle = [](int x, const std::string& keys) {
    return fmt::format(
        R"({{"name": "a", "shapes": [{{"circle": [{}, 40], "radius": 20, "fill": "red"}}], "repeat": "x", {}}})",
        x, keys);
  };
  EXPECT_THAT(found(kPan, circle(30, R"("period": [60, 50])")), one("cut a", "bottom edge of its tile"));
  EXPECT_THAT(found(kPan, circle(50, R"("period": 60, "mirror": true)")),
              one("cut a", "right edge of its mirrored tile"));
  EXPECT_THAT(found(kPan, circle(50, R"("period": 60)")), IsEmpty()) << "it wraps round";
  EXPECT_THAT(found(kPan, circle(60, R"("period": 60, "mirror": true)")), IsEmpty())
      << "the mirror completes it";
  EXPECT_THAT(found(kPan, circle(30, R"("period": [60, 50], "position": [0, 50])")), IsEmpty())
      << "the cut is out of view";
}

TEST_F(Check, LooksIntoShots) {
  folder_.write("long.json", R"({"size": [160, 100], "duration": 60, "camera": {"velocity": [50, 0]},
      "layers": [{"name": "a", "image": "slope.png", "repeat": "x"}, {"image": "brick.png", "position": [900, 0]}]})");
  EXPECT_THAT(
      found(R"("shots": [{"scene": "long.json", "duration": 0.3}, {"scene": "long.json", "duration": 0.2},
      {"scene": {"size": [160, 100], "camera": {"velocity": [50, 0]}, "layers": [{"name": "b", "image": "sky.png"}]}, "duration": 1.5}])"),
      ElementsAre(AllOf(StartsWith("seam a:"), HasSubstr("long.json:2:")),
                  AllOf(StartsWith("gap b:"), HasSubstr("1.40 s (frame 14)"))));
}

TEST_F(Check, ListsEveryMistakeAndCarriesOn) {
  folder_.write("typos.json", R"({"duration": 1, "layers": [{"image": "gone.png"}], "background": "bleu"})");
  folder_.write(
      "files.json",
      R"({"duration": 1, "audio": [{"file": "no.wav"}], "layers": [{"image": "no.png"}, {"image": "nor.png"}]})");
  folder_.write(
      "seam.json",
      R"({"size": [160, 100], "duration": 1, "layers": [{"name": "a", "image": "slope.png", "repeat": "x"}]})");
  const Outcome outcome =
      folder_.run("parallax check typos.json files.json absent.json seam.json --json --report out");
  EXPECT_EQ(outcome.status, 2);
  const auto findings = nlohmann::json::parse(outcome.out)["findings"];
  ASSERT_EQ(findings.size(), 7) << findings;
  EXPECT_EQ(findings[1]["message"], "typos.json:1:38: there is no file gone.png");
  EXPECT_EQ(findings[5]["kind"], "error");
  EXPECT_EQ(findings[6]["layer"], "a");
  EXPECT_EQ(findings[6]["ranges"], nlohmann::json::parse("[[40, 78]]"));
  // Row 60 is clear just left of the join and green just right of it.
  const RgbaImage join = read_image(folder_ / findings[6]["picture"].get<std::string>());
  const Rgba* middle = join.row(join.height() * 6 / 10) + join.width() / 2;
  EXPECT_NE(middle[-1], rgb(0, 90, 0));
  EXPECT_EQ(middle[0], rgb(0, 90, 0));

  EXPECT_THAT(folder_.run("parallax check seam.json").out,
              StartsWith("seam: seam.json:1:48: layer \"a\" has a seam"));
  folder_.write("good.json", R"({"duration": 1, "layers": [{"color": "red"}]})");
  const Outcome good = folder_.run("parallax check good.json --json");
  EXPECT_EQ(good.status, 0);
  EXPECT_EQ(good.out, "{\"scenes\":1,\"findings\":[]}\n");
}

}  // namespace
}  // namespace parallax::test
