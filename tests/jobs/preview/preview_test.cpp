#include "jobs/preview/preview.h"

#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "base/spread.h"
#include "jobs/preview/camera_path.h"
#include "media/image/image_reader.h"
#include "media/image/jpeg_writer.h"
#include "media/image/png_writer.h"
#include "support/browser.h"
#include "support/scenes.h"

namespace parallax::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

// Frame n is flat, with red = 2n.
constexpr const char* kRamp = R"({"size": [640, 360], "fps": 10, "duration": 10,
  "camera": {"velocity": [30, 0], "zoom": [{"t": 0, "value": 1}, {"t": 10, "value": 2}]},
  "background": [{"t": 0, "value": [0, 200, 0]}, {"t": 10, "value": [200, 200, 0]}]})";

RgbaImage part_of(const RgbaImage& image, int left, int top, Size size) {
  return image_of(size, [&](int x, int y) { return image.row(top + y)[left + x]; });
}

RgbaImage flat(Size size, Rgba color) {
  return image_of(size, [&](int, int) { return color; });
}

class Preview : public testing::Test {
 protected:
  Preview() { work_.write("scene.json", kRamp); }

  json result_of(const std::string& arguments) const {
    const Outcome outcome = work_.run("parallax preview --json " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json::parse(outcome.out);
  }

  // The picture in a cell of a sheet whose cells are this size.
  RgbaImage cell(Size size, int column, int row) const {
    return part_of(read_image(work_ / "sheet.png"), 28 + column * (size.width + 16),
                   92 + row * (size.height + 52), size);
  }

  // Runs a script while a watch writes sheet.png. In it, `wrote N` and `failed N` wait for the Nth such line.
  Outcome watching(const std::string& script) const {
    return work_.run(R"(
      parallax preview scene.json -o sheet.png --count 1 --watch 2>log & watcher=$!
      trap 'kill $watcher 2>/dev/null' EXIT
      await() {
        for _ in {1..1200}; do (($(grep -c "^$1" log) >= $2)) && return; sleep 0.05; done
        cat log; exit 9
      }
      wrote() { await wrote $1; }
      failed() { await error $1; }
      )" + script + "\nkill -TERM $watcher; wait $watcher");
  }

  Workspace work_;
};

TEST(Spread, RunsEvenlyFromFirstToLast) {
  EXPECT_THAT(spread(0, 5), testing::IsEmpty());
  EXPECT_THAT(spread(5, 1), testing::ElementsAre(0));
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const auto pick = [&](int most) { return std::uniform_int_distribution(1, most)(random); };
    const int64_t count = pick(100);
    const int64_t most = pick(60) + 1;
    const std::vector<int64_t> numbers = spread(count, most);
    ASSERT_EQ(std::ssize(numbers), std::min(count, most));
    EXPECT_EQ(numbers.front(), 0);
    EXPECT_EQ(numbers.back(), count - 1);
    std::set<int64_t> steps;
    for (size_t i = 1; i < numbers.size(); ++i) steps.insert(numbers[i] - numbers[i - 1]);
    EXPECT_TRUE(steps.empty() || (*steps.begin() > 0 && *steps.rbegin() - *steps.begin() <= 1));
  }
}

TEST_F(Preview, HasALineForEachRowWithItsShapesSideBySide) {
  work_.write("scene.json", R"({"duration": 1, "background": "{color}", "variables": {"color": "black"}})");
  work_.write("rows.csv", "id,color\na,red\nb,blue\n");
  EXPECT_EQ(
      result_of("scene.json -o sheet.png --data rows.csv --for youtube,shorts --at 0 --height 90")["frames"],
      4);
  const RgbaImage sheet = read_image(work_ / "sheet.png");
  for (const auto& [top, color] :
       {std::pair(126, Rgba{255, 0, 0, 255}), std::pair(302, Rgba{0, 0, 255, 255})}) {
    EXPECT_EQ(max_difference(part_of(sheet, 28, top, {160, 90}), flat({160, 90}, color)), 0);
    EXPECT_EQ(max_difference(part_of(sheet, 204, top, {51, 90}), flat({51, 90}, color)), 0);
    EXPECT_NE(sheet.row(top)[255], color);
  }
  EXPECT_EQ(result_of("scene.json -o sheet.png --for shorts --count 1")["height"], 480);
  EXPECT_THAT(work_.run("parallax preview scene.json -o a.html --data rows.csv").err,
              HasSubstr("name it .png"));
  work_.write("rows.csv", "id,color\na,red\nb,bleu\n");
  EXPECT_THAT(work_.run("parallax preview scene.json -o sheet.png --data rows.csv").err,
              HasSubstr("rows.csv row 3: "));
}

TEST_F(Preview, ShowsEachRowWhereItsTitlesRest) {
  work_.write("scene.json",
              R"({"size": [160, 90], "fps": 10, "duration": 9, "variables": {"a": "A"}, "layers": [
      {"text": "Logo"},
      {"text": "{a}", "opacity": [{"t": 1, "value": 0}, {"t": 2, "value": 1}, {"t": 2.4, "value": 1}, {"t": 3, "value": 0}]},
      {"text": "End", "opacity": [{"t": 7, "value": 0}, {"t": 8.5, "value": 1}]}]})");
  work_.write("rows.csv", "a\nB\n");
  EXPECT_EQ(result_of("scene.json -o sheet.png --data rows.csv")["frame_numbers"], json({22, 87}));
}

TEST_F(Preview, ASheetShowsTwelveFramesInReadingOrder) {
  const json result = result_of("scene.json -o sheet.png");
  EXPECT_EQ(result["frame_numbers"], json({0, 9, 18, 27, 36, 45, 54, 63, 72, 81, 90, 99}));
  for (int i = 0; i < 12; ++i) {
    EXPECT_EQ(max_difference(cell({480, 270}, i % 4, i / 4),
                             flat({480, 270}, {static_cast<uint8_t>(18 * i), 200, 0, 255})),
              0)
        << i;
  }
}

TEST_F(Preview, APictureIsTheFrameThatRenderWritesAtThatSize) {
  const std::string scene = (source_dir() / "scenes/mountain-dawn.json").string();
  result_of("'" + scene + "' -o sheet.png --at 2");
  ASSERT_EQ(work_.run("parallax render '" + scene + "' -o frame.png --at 2 --size 480x270").status, 0);
  EXPECT_EQ(max_difference(cell({480, 270}, 0, 0), read_image(work_ / "frame.png")), 0);
}

TEST_F(Preview, EachPictureIsLabelledWithItsTimeAndFrame) {
  result_of("scene.json -o sheet.png --frames 25");
  const TestScene label(R"({"size": [480, 30], "duration": 1, "background": [22, 24, 29], "layers": [
    {"text": {"content": "2.50 s", "size": 17, "bold": true, "color": [236, 238, 243]}, "position": [0, 7]},
    {"text": {"content": "frame 25", "size": 17, "color": [150, 157, 172], "align": "right", "width": 480},
     "position": [0, 7]}]})");
  EXPECT_EQ(max_difference(part_of(read_image(work_ / "sheet.png"), 28, 92 + 270, {480, 30}), label.frame()),
            0);
}

TEST_F(Preview, PicksFramesAndSizes) {
  EXPECT_EQ(result_of("scene.json -o a.png --every 7")["frames"], 15);
  EXPECT_EQ(result_of("scene.json -o a.png --frames 10-20,50 --count 2")["frame_numbers"], json({10, 50}));
  EXPECT_EQ(result_of("scene.json -o a.PNG --duration 0.3")["frame_numbers"], json({0, 1, 2}));
  EXPECT_EQ(result_of("scene.json -o a.png --size 1080x1920")["width"], 270);
  EXPECT_EQ(result_of("scene.json -o a.png --size 16000x2")["height"], 1);
  EXPECT_EQ(result_of("scene.json -o a.html --size 1001x999 --count 1 --height 33")["width"], 33);
  result_of("scene.json -o sheet.png --count 3 --columns 1");
  EXPECT_EQ(cell({480, 270}, 0, 2).row(0)[0], (Rgba{198, 200, 0, 255}));
}

TEST_F(Preview, ASmallSceneIsEnlargedCrisplyOverAChequerboard) {
  work_.write("scene.json", R"({"size": [48, 27], "duration": 1, "background": "transparent",
                               "layers": [{"shapes": [{"rect": [2, 0, 1, 1], "fill": "red"}]}]})");
  result_of("scene.json -o sheet.png --count 1");
  const RgbaImage picture = cell({480, 270}, 0, 0);
  EXPECT_EQ(max_difference(part_of(picture, 20, 0, {10, 10}), flat({10, 10}, {255, 0, 0, 255})), 0);
  EXPECT_EQ(picture.row(0)[0], (Rgba{136, 136, 136, 255}));
  EXPECT_EQ(picture.row(0)[19], (Rgba{104, 104, 104, 255}));
}

TEST_F(Preview, AnyFileNameCanBeATitle) {
  for (const std::string& name :
       std::vector<std::string>{"予告 {x}.json", "a\xff\n.json", std::string(240, 'W')}) {
    work_.write(name, kRamp);
    EXPECT_EQ(result_of("'" + name + "' -o a.png --count 1")["frames"], 1);
    EXPECT_EQ(result_of("'" + name + "' -o a.html --count 1")["frames"], 1);
  }
}

TEST_F(Preview, IsTheSameForAnyThreadCount) {
  for (const std::string kind : {".png", ".html"}) {
    result_of("scene.json --count 9 --height 90 --threads 1 -o a" + kind);
    result_of("scene.json --count 9 --height 90 --threads 5 -o b" + kind);
    EXPECT_TRUE(work_.read("a" + kind) == work_.read("b" + kind)) << kind;
  }
}

TEST_F(Preview, RefusesWithTheMendAndWritesNothing) {
  write_png(work_ / "art.png", flat({4, 4}, {1, 2, 3, 255}));
  work_.write("art.json", R"({"duration": 100, "layers": [{"image": "art.png"}]})");
  const std::string art = work_.read("art.png");
  const std::pair<const char*, const char*> cases[] = {
      {"scene.json -o a.mp4", "name it .png or .html"},
      {"scene.json -o a.mp4 --watch", "name it .png or .html"},
      {"missing.json -o a.png --watch", "missing.json: cannot read"},
      {"scene.json -o a.html --columns 2", "only a contact sheet has columns"},
      {"scene.json -o a.png --count 0", "--count: expected a whole number from 1 to 2000"},
      {"scene.json -o a.png --height 9000", "lower --count or --height"},
      {"scene.json -o a.png --count 100 --columns 100", "change --columns"},
      {"art.json -o a.html --every 2", "add --count N"},
      {"art.json -o art.png", "the scene reads this file"}};
  for (const auto& [arguments, mend] : cases) {
    const Outcome outcome = work_.run(std::string("timeout 60 parallax preview ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(mend));
  }
  EXPECT_THAT(work_.list(), testing::ElementsAre("art.json", "art.png", "scene.json"));
  EXPECT_EQ(work_.read("art.png"), art);
}

TEST(Jpeg, KeepsColours) {
  for (const Rgba color : {Rgba{255, 0, 0, 255}, {20, 200, 90, 255}, {255, 255, 255, 255}, {0, 0, 0, 255}}) {
    const RgbaImage image = flat({33, 17}, color);
    EXPECT_LE(max_difference(decode_image(encode_jpeg(image), "a.jpg"), image), 2);
  }
}

TEST(CameraPath, TheViewIsWhatTheFrameShows) {
  const TestScene scene(R"({"size": [200, 100], "duration": 1,
                           "camera": {"position": [1000, 0], "zoom": 2, "dolly": 0.5, "rotation": 90}})");
  const CameraSample sample = sample_camera(scene.loaded().prepared(), 0);
  EXPECT_EQ(sample.aim, (Vec2{1100, 50}));
  // The picture turns clockwise, so its top-left corner shows what lies to the bottom left.
  EXPECT_NEAR(length(sample.view.at(0) - Vec2{1100 - 12.5, 50 + 25}), 0, 1e-9);
}

TEST(CameraPath, ATrailerUsesTheCameraOfItsShot) {
  const TestScene scene(R"({"shots": [{"scene": {"duration": 1}},
                           {"scene": {"duration": 9, "camera": {"velocity": [10, 0], "dolly": 1}}, "start": 2}]})");
  const CameraSample sample = sample_camera(scene.loaded().prepared(), 1.5);
  EXPECT_EQ(sample.shot, std::vector<size_t>{2});
  EXPECT_EQ(sample.position.x, 25);
  EXPECT_TRUE(sample.view.empty());
}

TEST_F(Preview, ThePageScrubsStepsPlaysAndPlots) {
  SKIP_WITHOUT_BROWSER();
  const std::string name = "<img src=x> & {{data}}.json";
  work_.write(name, kRamp);
  result_of("'" + name + "' -o page.html");
  EXPECT_EQ(run_in_browser(work_, "page.html", R"js(
    const one = (selector) => document.querySelector(selector);
    const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
    const lines = [one("h1").textContent, texts("#legends small").join("; ")];
    const look = async () => {
      while (!one("#picture").complete) await pause(10);
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      canvas.drawImage(one("#picture"), 0, 0);
      const red = Math.round(canvas.getImageData(0, 0, 1, 1).data[0] / 10) * 10;
      lines.push([...texts("output"), `red ${red}`, texts("dd")[0]].join(", "));
    };
    await look();
    one("#scrubber").value = 39;
    one("#scrubber").dispatchEvent(new Event("input"));
    await press("ArrowRight");
    await look();
    await press("ArrowLeft", {shiftKey: true});
    await look();
    const {left, width} = one("#plots").getBoundingClientRect();
    one("#plots").dispatchEvent(new PointerEvent("pointerdown", {buttons: 1, clientX: left + (width * 70) / 99}));
    await look();
    one("#play").click();
    await pause(3500);
    await press(" ");
    await pause(1000);
    lines.push(`played round to ${Math.round(location.hash.slice(1) / 5) * 5}`);
    location.hash = "#90";
    while (one("#frame").textContent !== "frame 90") await pause(10);
    lines.push(`${one("#map-path").points.length} points, ${performance.getEntriesByType("resource").length} files`);
    return lines.join("\n");)js"),
            name + R"(
0.0 to 297.0 px; 1.000 to 1.990×
0.00 s, frame 0, red 0, 0.0 px
4.00 s, frame 40, red 80, 120.0 px
3.00 s, frame 30, red 60, 90.0 px
7.00 s, frame 70, red 140, 210.0 px
played round to 5
100 points, 0 files)");
}

TEST_F(Preview, ThePageCopesWithOneFrameOfATrailer) {
  SKIP_WITHOUT_BROWSER();
  work_.write("trailer.json",
              R"({"shots": [{"scene": "scene.json"}, {"scene": {"duration": 1, "camera": {"dolly": 2}}}]})");
  result_of("trailer.json -o page.html --at 10.5");
  EXPECT_EQ(run_in_browser(work_, "page.html", R"js(
    await press(" ");
    await press("End");
    const drawn = document.querySelector("aside").innerHTML + document.querySelector("footer").innerHTML;
    return [document.querySelector("#shots").textContent, /NaN|Infinity|undefined/.test(drawn)];)js"),
            "shot 2,false");
}

TEST_F(Preview, WatchSurvivesAHalfEditedScene) {
  const Outcome outcome = watching(R"(
    wrote 1; cp sheet.png first.png
    printf '{"duration": 1, "backgr' >scene.json
    failed 1; sleep 1; cmp sheet.png first.png || exit 8
    echo '{"duration": 1, "background": "blue"}' >new; mv new scene.json
    wrote 2)");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_EQ(cell({480, 270}, 0, 0).row(0)[0], (Rgba{0, 0, 255, 255}));
  EXPECT_EQ(work_.run("cut -d' ' -f1 log | xargs").out, "watching wrote error: wrote\n");
}

TEST_F(Preview, WatchEndsWhenItsResultsCannotBePrinted) {
  const Outcome outcome =
      work_.run("timeout 60 parallax preview scene.json -o a.png --count 1 --watch --json >/dev/full");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("standard output: cannot write"));
}

TEST_F(Preview, WatchSeesArtArriveAndChange) {
  write_png(work_ / "red.png", flat({4, 4}, {255, 0, 0, 255}));
  write_png(work_ / "blue.png", flat({4, 4}, {0, 0, 255, 255}));
  work_.write("scene.json", R"({"shots": [{"scene": "shot.json"}]})");
  work_.write("shot.json", R"({"duration": 1, "layers": [{"image": "art/a.png", "fit": "cover"}]})");
  const Outcome outcome = watching(R"(
    failed 1
    mkdir new; cp red.png new/a.png; mv new art
    wrote 1; cp sheet.png first.png
    cp -p blue.png art/a.png
    for _ in {1..1200}; do cmp -s sheet.png first.png || break; sleep 0.05; done
    rm shot.json
    failed 2)");
  EXPECT_EQ(outcome.status, 2) << outcome.out;
  EXPECT_EQ(cell({480, 270}, 0, 0).row(0)[0], (Rgba{0, 0, 255, 255}));
}

}  // namespace
}  // namespace parallax::test
