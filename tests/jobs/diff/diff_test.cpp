// The diff command, as a user meets it, and the kernel under it.
#include <hwy/targets.h>

#include <nlohmann/json.hpp>
#include <random>

#include "jobs/markup.h"
#include "media/image/png_writer.h"
#include "pixel/compare.h"
#include "support/browser.h"
#include "support/scenes.h"

namespace parallax::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Diff : public ProgramTest {
 protected:
  // In frames 10 to 14 of new.json, a 4x3 patch at (20, 10) is red.
  void SetUp() override {
    const std::string start =
        R"({"size": [96, 54], "fps": 30, "duration": 1, "camera": {"velocity": [90, 0]}, "layers": [
            {"name": "sky", "gradient": {"stops": ["navy", "teal"]}}, {"ridge": {"height": 30, "fill": "#204"}})";
    folder_.write("old.json", start + "]}");
    folder_.write(
        "new.json",
        start + R"(, {"name": "patch", "shapes": [{"rect": [20, 10, 4, 3], "fill": "red"}], "factor": 0,
        "opacity": [{"t": 0, "value": 0}, {"t": 0.33, "value": 1, "ease": "hold"}, {"t": 0.49, "value": 0, "ease": "hold"}]}]})");
  }

  json result_of(const std::string& arguments, int status) const {
    return json::parse(output_of("parallax diff --json " + arguments, status));
  }
  std::string refusal_of(const std::string& arguments) const {
    const Outcome outcome = folder_.run("parallax diff " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments << "\n" << outcome.out;
    return outcome.err;
  }
  void write_image(const fs::path& name, const std::function<Rgba(int, int)>& pixel,
                   Size size = {40, 20}) const {
    write_png(folder_ / name, image_of(size, pixel));
  }
  // What the summary gives as the cause, for two scenes with these keys.
  std::vector<std::string> causes(const std::string& before, const std::string& after) const {
    folder_.write("a.json", R"({"size": [64, 36], "fps": 10, "duration": 1, )" + before + "}");
    folder_.write("b.json", R"({"size": [64, 36], "fps": 10, "duration": 1, )" + after + "}");
    std::vector<std::string> found;
    const json result = result_of("a.json b.json", 1);
    for (const json& layer : result["changed_layers"]) {
      found.push_back(layer["subject"].get<std::string>() + " " + layer["change"].get<std::string>());
    }
    return found;
  }
};

Rgba grey(int, int) { return {100, 100, 100, 255}; }

TEST_F(Diff, TheSameFramesAtAnotherRateDiffer) {
  folder_.write("slow.json", R"({"size": [16, 16], "fps": 25, "duration": 0.4})");
  folder_.write("fast.json", R"({"size": [16, 16], "fps": 50, "duration": 0.2})");
  output_of("for x in hashes mkv mp4 y4m gif; do parallax render slow.json -o slow.$x; done");
  for (const std::string side : {"json", "hashes", "mkv", "mp4", "y4m", "gif"}) {
    EXPECT_EQ(output_of("parallax diff slow." + side + " fast.json", 1),
              "the frame rate differs: it is 50 fps, not 25 fps\n");
    EXPECT_EQ(result_of("slow." + side + " slow.json", 0)["different_rates"], nullptr);
  }
  EXPECT_EQ(result_of("slow.json fast.json --junit r.xml --report r", 1)["different_rates"],
            json({{"expected", 25}, {"actual", 50}}));
  EXPECT_THAT(folder_.read("r.xml"), HasSubstr("<failure message=\"the frame rate differs"));
  EXPECT_THAT(folder_.read("r/index.html"), HasSubstr(R"("passed":false)"));
  // A GIF cannot tell 29.97 from 30, but a video can. PNG files have no rate.
  output_of(R"(for x in .gif .mkv /; do parallax render slow.json --fps 29.97 -o ntsc$x; done
      parallax diff ntsc.gif slow.json --fps 29.97; parallax diff ntsc/ slow.json --fps 30)");
  EXPECT_THAT(output_of("parallax diff ntsc.mkv slow.json --fps 30", 1), HasSubstr("not 30000/1001 fps"));
}

TEST_F(Diff, UpdateTakesANewRateForAllFramesOrNone) {
  folder_.write("slow.json", R"({"size": [16, 16], "fps": 25, "duration": 0.4})");
  folder_.write("fast.json", R"({"size": [16, 16], "fps": 50, "duration": 0.2})");
  output_of("parallax diff x.hashes slow.json --every 2 --update");
  EXPECT_THAT(refusal_of("x.hashes fast.json --frames 0 --update"), HasSubstr("its rate would change"));
  EXPECT_EQ(result_of("x.hashes fast.json --every 2 --update", 0)["updated"], true);
  EXPECT_EQ(output_of("parallax diff x.hashes fast.json --every 2"), "5 frames match\n");
}

TEST_F(Diff, AnyTwoKindsOfSideAgree) {
  output_of(R"(for s in old new; do for o in $s/ $s.hashes; do parallax render $s.json -o $o; done
               parallax render $s.json -o $s.mkv --quality lossless; done)");
  for (const std::string expected : {".json", "/", ".hashes", ".mkv"}) {
    for (const std::string actual : {".json", "/", ".hashes", ".mkv"}) {
      const std::string sides = fmt::format("old{} new{}", expected, actual);
      SCOPED_TRACE(sides);
      const json result = result_of(sides + " --threads 3", 1);
      EXPECT_EQ(result["frames"], 30);
      EXPECT_EQ(result["ranges"].size(), 1);
      EXPECT_EQ(result["different_frames"], 5);
      EXPECT_EQ(result["first_different_frame"], 10);
      EXPECT_EQ(result["different_pixels"], expected == ".hashes" || actual == ".hashes" ? json() : json(60));
    }
  }
  const json same = result_of("old.hashes old", 0);
  EXPECT_EQ(same["different_pixels"], 0);
  EXPECT_EQ(same["first_different_frame"], nullptr);
}

TEST_F(Diff, SummarySaysWhatAndWhere) {
  EXPECT_THAT(output_of("parallax diff old.json new.json", 1),
              AllOf(HasSubstr("5 of 30 frames differ\n  changed  10-14\n  first    frame 10: 12 pixels "
                              "(0.23%) off by up to 255 levels, within 4x3 at 20,10"),
                    HasSubstr("in all   60 pixels"), HasSubstr("layer \"patch\" was added")));
  EXPECT_EQ(output_of("parallax diff old.json old.json"), "30 frames match\n");
}

TEST_F(Diff, OneLevelInOnePixelFailsUnlessAllowed) {
  write_image("a.png", grey);
  write_image("b.png", [](int x, int y) {
    return x == 39 && y == 19 ? Rgba{100, 101, 100, 255} : grey(x, y);
  });
  EXPECT_EQ(result_of("a.png b.png", 1)["first"]["box"], json({39, 19, 1, 1}));
  // The PSNR is 10 log10(255² × 2400) = 81.93 dB.
  for (const char* tolerance : {"--tolerance 1", "--max-pixels 1", "--min-psnr 81.9", "--ignore 39,19,9,9",
                                "--ignore 30,0,10,20 --ignore 20,5,12,99"}) {
    result_of(std::string("a.png b.png ") + tolerance, 0);
  }
  for (const char* tolerance : {"--tolerance 0", "--min-psnr 82", "--min-psnr 20 --max-pixels 0",
                                "--max-pixels 9 --min-psnr 82", "--ignore 0,0,39,20 --ignore 0,0,40,19"}) {
    result_of(std::string("a.png b.png ") + tolerance, 1);
  }
}

TEST_F(Diff, ComparesPixelsNotEncodings) {
  write_image("a.png", [](int x, int y) { return x < 9 ? Rgba{255, 0, 0, 0} : grey(x, y); });
  write_image("b.png", [](int x, int y) { return x < 9 ? Rgba{0, 9, 255, 0} : grey(x, y); });
  write_image("c.png", grey);
  output_of(R"(parallax diff a.png b.png
    parallax diff a.hashes a.png --update; parallax diff a.hashes b.png
    ffmpeg -v error -i c.png -pix_fmt gray grey.png; parallax diff c.png grey.png)");
}

TEST_F(Diff, CountsAgreeWithFfmpeg) {
  output_of("parallax render old.json -o a.png --frames 3; parallax render old.json -o b.png --frames 4");
  const std::string a = output_of("ffmpeg -v error -i a.png -f rawvideo -pix_fmt rgb24 -");
  const std::string b = output_of("ffmpeg -v error -i b.png -f rawvideo -pix_fmt rgb24 -");
  int pixels = 0;
  for (size_t i = 0; i < a.size(); i += 3) pixels += a.compare(i, 3, b, i, 3) != 0 ? 1 : 0;
  const json result = result_of("a.png b.png", 1);
  EXPECT_EQ(result["different_pixels"], pixels);
  const std::string psnr =
      output_of("ffmpeg -i a.png -i b.png -lavfi psnr -f null - 2>&1 | grep -oP 'average:\\K\\S+'");
  EXPECT_NEAR(result["lowest_psnr"].get<double>(), std::stod(psnr), 1e-3);
}

TEST_F(Diff, MissingExtraAndResizedFramesDiffer) {
  output_of(R"(parallax render old.json -o a/ --frames 0-9; cp -r a b; rm a/00002.png b/0000[89].png
               parallax render old.json -o b/00005.png --size 48x28)");
  EXPECT_THAT(output_of("parallax diff a b", 1),
              AllOf(HasSubstr("4 of 10 frames"), HasSubstr("resized  5\n"),
                    HasSubstr("missing  8-9 (only in a)"), HasSubstr("extra    2 (only in b)")));
  output_of(
      "parallax render old.json -o small.hashes --size 48x28; parallax diff small.hashes old.json --size "
      "48x28");
  EXPECT_EQ(result_of("small.hashes old.json", 1)["first"]["message"], "it is 96x54, not 48x28");
}

TEST_F(Diff, GoldensMayHoldOnlyTheSelectedFrames) {
  for (const std::string name : {"some/", "some.hashes", "some.mkv"}) {
    output_of("parallax render old.json --every 7 --quality lossless -o " + name);
    EXPECT_EQ(result_of(name + " old.json --every 7", 0)["frames"], 5);
    EXPECT_EQ(result_of(name + " new.json --every 7", 1)["first_different_frame"], 14);
    result_of(name + " old.json", 1);
  }
  output_of("parallax render old.json --at 0.4 -o still.png; parallax diff still.png old.json --at 0.4");
  EXPECT_EQ(result_of("still.png new.json --frames 12", 1)["different_pixels"], 12);
  output_of(
      "parallax render old.json -o all.mkv --quality lossless; parallax diff all.mkv new.json --frames "
      "3,20-");
}

TEST_F(Diff, LossyVideoPassesByPsnr) {
  output_of("parallax render old.json -o old.mp4; parallax diff old.json old.mp4 --min-psnr 28");
  output_of("parallax diff old.json old.mp4", 1);
}

TEST_F(Diff, FailFastStopsAtTheFirstDifferenceOnAnyThreads) {
  output_of("parallax render old.json -o old/; echo damaged > old/00012.png");
  for (const char* threads : {"1", "5"}) {
    const json result = result_of(std::string("old new.json --fail-fast --threads ") + threads, 1);
    EXPECT_EQ(result["frames"], 11);
    EXPECT_EQ(result["different_frames"], 1);
  }
}

TEST_F(Diff, ComparingNothingIsAnError) {
  write_image("a.png", grey);
  output_of(
      R"(mkdir empty; parallax render old.json -o some.hashes --frames 0,9; head -1 some.hashes > none.hashes
               head -c 60 a.png > cut.png; echo 'version https://git-lfs.github.com/spec/v1' > lfs.png)");
  EXPECT_THAT(refusal_of("empty empty"), HasSubstr("empty: there are no frames"));
  EXPECT_THAT(refusal_of("nowhere/ old.json"), HasSubstr("nowhere/: there are no frames"));
  EXPECT_THAT(refusal_of("none.hashes none.hashes"), HasSubstr("there are no frames"));
  EXPECT_THAT(refusal_of("some.hashes some.hashes --frames 3-5"), HasSubstr("any of the selected frames"));
  EXPECT_THAT(refusal_of("a.png a.png --ignore 0,0,20,20 --ignore 20,0,20,20"), HasSubstr("nothing is left"));
  EXPECT_THAT(refusal_of("cut.png cut.png"), HasSubstr("cut.png: the image is damaged"));
  EXPECT_THAT(refusal_of("lfs.png lfs.png"), HasSubstr("git lfs pull"));
  EXPECT_THAT(refusal_of("some.hashes old.json --tolerance 2"), HasSubstr("only be compared exactly"));
  EXPECT_THAT(refusal_of("a.png a.png --size 9x9"), HasSubstr("neither side is one"));
}

TEST_F(Diff, FindsAFoldersSequenceOrSaysThatThereAreSeveral) {
  output_of(
      R"(parallax render old.json -o 'take 2/shot1_%d.PNG'; touch 'take 2/notes.txt' 'take 2/._shot1_0.PNG'
               parallax diff 'take 2' old.json; cp 'take 2/shot1_0.PNG' 'take 2/shot2_0.PNG'
               parallax diff 'take 2/shot1_%d.PNG' old.json)");
  EXPECT_THAT(refusal_of("'take 2' old.json"), HasSubstr("as in take 2/shot1_%01d.PNG"));
}

TEST_F(Diff, ReadsHashesAsEditorsLeaveThem) {
  output_of(
      R"(parallax render old.json -o a.hashes --frames 0-9; parallax render old.json -o b.hashes --frames 10-
    { printf '\xef\xbb\xbf'; cat b.hashes; printf '\n# note\n'; sed '2,$y/abcdef /ABCDEF\t/' a.hashes; } | sed 's/$/\r/' > c.hashes
    parallax diff c.hashes old.json)");
  const std::string header = "# parallax hashes 1 size=96x54 fps=30\n";
  const std::string line = "0 " + std::string(32, 'a') + "\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "x.hashes:1: expected a header"},
           {line, "x.hashes:1: expected a header"},
           {"# parallax hashes 2 new\n", "upgrade parallax"},
           {header + line.substr(0, 20), "x.hashes:2: expected a frame number"},
           {header + "-1" + line.substr(1), "x.hashes:2: expected a frame number"},
           {fmt::format("{0}{1}{1}", header, line), "frame 0 is listed twice"},
           {header + "<<<<<<< HEAD\n", "merge conflict"},
           {header + "# parallax hashes 1 size=9x9 fps=30\n", "disagrees with the first"}}) {
    folder_.write("x.hashes", text);
    EXPECT_THAT(refusal_of("x.hashes old.json"), HasSubstr(message));
  }
}

TEST_F(Diff, SaysFirstThatFramesAreFromAnotherRevisionOfTheDrawing) {
  output_of("parallax render old.json -o now.hashes; sed 's/ revision=.*//' now.hashes > then.hashes");
  EXPECT_THAT(output_of("parallax diff then.hashes old.json"), Not(HasSubstr("revision")));
  EXPECT_THAT(output_of("parallax diff now.hashes new.json", 1), Not(HasSubstr("revision")));
  EXPECT_THAT(output_of("parallax diff then.hashes new.json", 1),
              testing::StartsWith("then.hashes is from revision 1 of parallax's drawing"));
  EXPECT_EQ(result_of("then.hashes new.json", 1)["revisions"], json({1, 2}));
  // The file is of the old revision for as long as some of its frames may be.
  output_of("parallax diff then.hashes new.json --update --frames 10-11");
  EXPECT_THAT(output_of("head -1 then.hashes"), HasSubstr("revision=1"));
  output_of("parallax diff then.hashes new.json --update");
  EXPECT_THAT(output_of("head -1 then.hashes"), HasSubstr("revision=2"));
}

TEST_F(Diff, UpdateCreatesGoldensAndTouchesOnlyTheSelectedFrames) {
  output_of(
      R"(parallax diff g.hashes old.json --update; parallax render old.json -o r.hashes; cmp g.hashes r.hashes
               parallax diff g old.json --update; parallax diff g r.hashes; touch g/notes.txt)");
  for (const std::string name : {"g.hashes", "g"}) {
    EXPECT_EQ(result_of(name + " new.json --frames 0-11 --update", 0)["updated"], true);
    EXPECT_EQ(result_of(name + " new.json", 1)["ranges"][0]["first"], 12);
    result_of(name + " new.json --duration 0.1 --update", 0);
    EXPECT_EQ(result_of(name + " new.json --duration 0.1 --update", 0)["updated"], false);
  }
  EXPECT_THAT(folder_.list("g"), ElementsAre("00000.png", "00001.png", "00002.png", "notes.txt"));
  output_of(R"(parallax diff g.png new.json --frames 12 --update; parallax diff g.png new.json --frames 12
    parallax render new.json -o new.mp4; parallax diff g.mp4 new.mp4 --update; cmp g.mp4 new.mp4)");
}

TEST_F(Diff, UpdatesOfDifferentFramesMayRunTogether) {
  output_of(R"(printf '%s\n' 0-999 1000-1999 2000-2999 3000- |
                 xargs -P4 -I@ parallax diff g.hashes old.json --duration 133 --update --frames @
               parallax diff g.hashes old.json --duration 133)");
}

TEST_F(Diff, NothingThatIsComparedOrReadIsOverwritten) {
  write_image("art.png", grey);
  folder_.write("art.json", R"({"size": [8, 8], "duration": 1, "layers": [{"image": "art.png"}]})");
  output_of(
      "parallax render old.json -o old/; parallax render old.json -o old.hashes; cp -r old bad; echo > "
      "bad/00029.png");
  const std::string listing = "find . -type f | sort | xargs md5sum";
  const std::string before = output_of(listing);
  EXPECT_THAT(refusal_of("old.json new.json --update"), HasSubstr("it is a scene"));
  EXPECT_THAT(refusal_of("old old.hashes --update"), HasSubstr("holds no pixels"));
  EXPECT_THAT(refusal_of("art.png art.json --frames 0 --update"), HasSubstr("the scene reads this file"));
  EXPECT_THAT(refusal_of("art.png old.json --update"), HasSubstr("it holds one frame"));
  EXPECT_THAT(refusal_of("old.hashes old.json --update --size 9x9 --frames 3"), HasSubstr("differ in size"));
  EXPECT_THAT(refusal_of("fresh bad --update"), HasSubstr("bad/00029.png"));
  EXPECT_THAT(refusal_of("old.hashes new.json --junit ./old.hashes"), HasSubstr("diff reads this file"));
  EXPECT_THAT(refusal_of("old new.json --junit old/00003.png"), HasSubstr("diff reads this file"));
  EXPECT_THAT(refusal_of("old new.json --junit new.json"), HasSubstr("the scene reads this file"));
  EXPECT_THAT(refusal_of("g.hashes new.json --update --junit g.hashes"), HasSubstr("another name"));
  EXPECT_THAT(refusal_of("old new.json --report old/"), HasSubstr("a folder of its own"));
  EXPECT_EQ(output_of(listing), before);
}

TEST_F(Diff, NamesWhatChangedBetweenScenes) {
  const auto box = [](const std::string& keys, int x, const char* fill) {
    return fmt::format(R"({{{}"shapes": [{{"rect": [{}, 5, 20, 20], "fill": "{}"}}]}})", keys, x, fill);
  };
  const auto layers = [](const std::string& list) { return R"("layers": [)" + list + "]"; };
  const std::string a = box(R"("name": "a", )", 0, "red");
  const std::string b = box(R"("name": "b", )", 10, "blue");
  EXPECT_THAT(causes(layers(a + "," + b), layers(a)), ElementsAre("layer \"b\" removed"));
  EXPECT_THAT(causes(layers(a + "," + b), layers(b + "," + a)), ElementsAre("layer \"a\" reordered"));
  EXPECT_THAT(
      causes(layers(a + "," + b), layers(a + "," + box(R"("name": "b", "blend": "add", )", 10, "blue"))),
      ElementsAre("layer \"b\" changed"));
  // A new name, or another way to write a colour, changes no pixel.
  EXPECT_THAT(causes(layers(a), R"("background": "white", )" + layers(box(R"("name": "z", )", 0, "#f00"))),
              ElementsAre("the background changed"));
  EXPECT_THAT(causes(layers(box("", 0, "red")), layers("\n" + box("", 9, "tan") + "," + box("", 0, "red"))),
              ElementsAre("the layer at b.json:2:1 added"));
  const auto group = [&](const std::string& list) {
    return layers(R"({"name": "g", )" + layers(list) + "}");
  };
  EXPECT_THAT(causes(group(a + "," + b), group(a + "," + box(R"("name": "b", )", 11, "blue"))),
              ElementsAre("layer \"b\" in group \"g\" changed"));
  EXPECT_THAT(causes(layers(a), R"("camera": {"zoom": 2}, )" + layers(a)),
              ElementsAre("the camera changed", "layer \"a\" changed"));

  write_image("1.png", grey);
  write_image("2.png", [](int x, int y) { return x == 35 ? Rgba{} : grey(x, y); });
  const auto shots = [&](const char* art) {
    return fmt::format(
        R"("shots": [{{"scene": {{{}}}, "duration": 0.5}}, {{"scene": {{{}}}, "duration": 0.5}}])", layers(a),
        layers(b + fmt::format(R"(, {{"name": "art", "image": "{}"}})", art)));
  };
  EXPECT_THAT(causes(shots("1.png"), shots("2.png")), ElementsAre("layer \"art\" in shot 2 changed"));
}

TEST_F(Diff, JunitKeepsNamesAsText) {
  output_of("cp new.json $'<a&\"\\x01\\xff>.json'; parallax diff old.json \\<a* --junit out/r.xml", 1);
  EXPECT_THAT(folder_.read("out/r.xml"),
              AllOf(HasSubstr("failures=\"1\""), HasSubstr("<failure message=\"5 of 30 frames differ\">"),
                    HasSubstr("name=\"&#60;a&#38;&#34;\uFFFD\uFFFD&#62;.json against old.json\"")));
  output_of("parallax diff old.json old.json --junit out/r.xml");
  EXPECT_THAT(folder_.read("out/r.xml"), AllOf(HasSubstr("failures=\"0\""), Not(HasSubstr("<failure"))));
}

TEST_F(Diff, ReportStaysSmallAndReplacesTheLastOne) {
  folder_.write("a.json", R"({"size": [4, 4], "fps": 100, "duration": 100, "background": "red"})");
  folder_.write("b.json", R"({"size": [4, 4], "fps": 100, "duration": 100, "background": "blue"})");
  EXPECT_EQ(result_of("a.json b.json --report r", 1)["different_frames"], 10000);
  EXPECT_THAT(folder_.list("r"), testing::SizeIs(AllOf(testing::Gt(60), testing::Le(1 + 3 * 24))));
  EXPECT_LT(folder_.read("r/index.html").size(), 200'000);
  output_of("touch r/mine.png; parallax diff old.json old.json --report r");
  EXPECT_THAT(folder_.list("r"), ElementsAre("index.html", "mine.png"));
}

TEST_F(Diff, ReportWorksInABrowser) {
  SKIP_WITHOUT_BROWSER();
  output_of(R"(sed 's|patch|</script><img src=x onerror=alert(1)>{{{{data}}}}<!--|' new.json > '<b>.json'
               parallax diff old.json '<b>.json' --report r)",
            1);
  EXPECT_EQ(run_in_browser(folder_, "r/index.html", R"(
    const $ = (selector) => document.querySelector(selector);
    const shown = () => [...document.querySelectorAll("figure")].filter((f) => getComputedStyle(f).visibility == "visible").map((f) => f.id).join("+");
    const seen = [$("#actual-name").textContent, $("#summary").textContent.includes("<img src=x onerror=alert(1)>{{data}}<!--"),
                  document.images.length, $("#timeline").children.length, document.querySelectorAll("#timeline .pixels").length, shown()];
    await press("Home"); await press("ArrowRight");
    seen.push($("#actual img").getAttribute("src"), [...document.images].every((image) => image.naturalWidth == 96));
    await press("2"); await press("]");
    seen.push(getComputedStyle($("#actual")).clipPath);
    await press("3");
    const before = shown();
    await pause(500);
    seen.push(shown() != before);
    await press("4"); await press("f"); await press("-");
    seen.push(shown(), $("#zoom").textContent, $("#bounds").offsetWidth);
    $("#timeline").lastChild.click();
    seen.push($("#frame").value, performance.getEntriesByType("resource").every((entry) => entry.name.startsWith("file:")));
    return seen.join(" | ");)"),
            "<b>.json | true | 3 | 30 | 5 | expected+actual+difference | frame-11-actual.png | true | "
            "inset(0px 0px 0px 55%) | true | difference | 1200% | 48 | Frame 14 | true");
}

TEST(Markup, FillsOnlyKnownNamesAndOnlyOnce) {
  EXPECT_EQ(fill_template("{{{a}}} {{b}} {{c}} {{", {{"a", "{{b}}"}, {"b", "x"}}), "{{{b}}} x {{c}} {{");
}

TEST(CompareRows, AgreesWithThePlainRuleOnEveryTarget) {
  std::mt19937 random(5);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (int round = 0; round < 300; ++round) {
      const auto level = [&] { return static_cast<uint8_t>(random() % 4 == 0 ? 0 : random()); };
      const RgbaImage a = image_of({90, 1}, [&](int, int) {
        return Rgba{level(), level(), level(), level()};
      });
      const RgbaImage b = image_of({90, 1}, [&](int x, int) {
        return random() % 3 != 0 ? a.row(0)[x] : Rgba{level(), level(), level(), level()};
      });
      const int count = 1 + round % 80;
      const int tolerance = round % 2 == 0 ? 0 : level();
      RowDifference plain;
      for (int x = 0; x < count; ++x) {
        const Rgba p = a.row(0)[x];
        const Rgba q = b.row(0)[x];
        plain.most_levels = std::max(plain.most_levels, levels_between(p, q));
        if (levels_between(p, q) > tolerance) {
          plain.columns = {plain.pixels++ == 0 ? x : plain.columns.begin, x + 1};
        }
        const int shown = p.a != 0 && q.a != 0 ? 1 : 0;
        for (const int d : {shown * (p.r - q.r), shown * (p.g - q.g), shown * (p.b - q.b), p.a - q.a}) {
          plain.squared_levels += d * d;
        }
      }
      const RowDifference row = compare_rows(a.row(0), b.row(0), count, tolerance);
      EXPECT_EQ(std::tie(row.pixels, row.columns, row.most_levels, row.squared_levels),
                std::tie(plain.pixels, plain.columns, plain.most_levels, plain.squared_levels));
    }
    const RgbaImage white = image_of({65535, 1}, [](int, int) { return Rgba{255, 255, 255, 255}; });
    const RgbaImage faint = image_of({65535, 1}, [](int, int) { return Rgba{0, 0, 0, 1}; });
    EXPECT_EQ(compare_rows(white.row(0), faint.row(0), 65535, 0).squared_levels,
              uint64_t{65535} * (3 * 255 * 255 + 254 * 254));
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace parallax::test
