// Text: boxes, plates, reveals and readouts, in the built-in font.
#include "jobs/art_store.h"
#include "support/contents.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

TEST_F(Contents, TextIsKernedWrappedAndCentred) {
  const auto box = [&](const std::string& text) {
    return scene({64, 64}, fmt::format(R"("layers": [{{"text": {}}}])", text))
        .loaded()
        .prepared()
        .layers()[0]
        .box.size();
  };
  EXPECT_LT(box(R"("AV")").x, box(R"("A")").x + box(R"("V")").x - 2);
  EXPECT_EQ(box(R"({"content": "one two three\r\nfour", "size": 10, "line_height": 2, "width": 45})"),
            (Vec2{45, 60}));
  EXPECT_LT(length(light_of(layer({101, 80}, R"("text": "H", "align": [0.5, 0.5])")).centre - Vec2{50.5, 40}),
            1.5);
}

TEST_F(Contents, TextShowsTimeFrameCameraAndOffsets) {
  const auto showing = [&](const char* text) {
    return scene({300, 30},
                 fmt::format(
                     R"("camera": {{"velocity": [-100, 0]}}, "variables": {{"v": "{{time}}"}}, "layers": [
        {{"name": "a.b", "shapes": [], "factor": 0.5}}, {{"text": {{"content": "{}", "size": 20}}}}])",
                     text))
        .frame(90);
  };
  // Any readout makes all the digits equally wide, so both sides have one.
  EXPECT_EQ(max_difference(showing("{time} {frame} {camera.x} {offset.a.b.x:1} {v} {camera.y}"),
                           showing("1.50 90 -150 -75.0 {{time}} {camera.y}")),
            0);
  EXPECT_THAT(error_in(R"("layers": [{"text": "{offset.nobody.x}"}])"),
              HasSubstr(R"(no layer is named "nobody")"));
}

TEST_F(Contents, AMissingGlyphOrABadFontIsALocatedError) {
  EXPECT_THAT(error_in(R"("layers": [{"text": "a 山"}])"),
              HasSubstr("scene.json:1:55: the built-in font cannot draw \"山\" (U+5C71)"));
  folder_.write("bad.ttf", "not a font");
  EXPECT_THAT(error_in(R"("layers": [{"text": {"content": "a", "font": "bad.ttf"}}])"),
              HasSubstr("not a whole TrueType or OpenType font"));
}

// The pixels that are not black.
Rect ink_in(const RgbaImage& image) {
  Rect ink;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.row(y)[x] != kBlackPixel) ink = ink.including(Box{{x, x + 1}, {y, y + 1}}.rect());
    }
  }
  return ink;
}

TEST_F(Contents, TheBuiltInFontHasWhatTitlesUse) {
  EXPECT_EQ(
      error_in(
          R"("layers": [{"text": "Ştraße Việt Ωμέγα Їжак “€₽™” ★☆♥→▶✓"}])"),
      "no error");
}

TEST_F(Contents, AnyTextStaysInItsBox) {
  constexpr const char* kWords[] = {"jÅ", "Wunschliste", "f", "Ấy", "a-b-c", "\\n", "Welt\u00ADraum", "★★★"};
  std::mt19937 random(7);
  for (int trial = 0; trial < 60; ++trial) {
    std::string words = "W";
    for (auto count = random() % 9; count > 0; --count) words += std::string(" ") + kWords[random() % 8];
    const Vec2 box = Size{static_cast<int>(20 + random() % 150), static_cast<int>(12 + random() % 70)}.vec();
    const std::array align{"left", "center", "right"};
    const std::string keys = fmt::format(
        R"("position": [10, 10], "text": {{"content": "{}", "box": [{}, {}], "size": 90, "align": "{}",
           "italic": {}, "letter_spacing": {}, "outline": {{"width": {}, "color": "red"}}{}}})",
        words, box.x, box.y, align[trial % 3], trial % 2 == 0, trial % 7, trial % 5 * 3,
        trial % 4 == 0 ? R"(, "background": {"fill": "blue"})" : "");
    const Rect ink = ink_in(layer({200, 110}, keys));
    EXPECT_FALSE(ink.empty()) << keys;
    EXPECT_GE(std::min(ink.low.x, ink.low.y), 10) << keys;
    EXPECT_LE(ink.high.x, 10 + box.x) << keys;
    EXPECT_LE(ink.high.y, 10 + box.y) << keys;
  }
}

TEST_F(Contents, ABoxShrinksTextNoMoreThanItMust) {
  const auto boxed = [&](const char* box) {
    return ink_in(layer({300, 100}, fmt::format(R"("text": {{"content": "MMMM", "box": {}}})", box))).size();
  };
  EXPECT_EQ(boxed("[300, 100]"), ink_in(layer({300, 100}, R"("text": "MMMM")")).size());
  EXPECT_NEAR(boxed("[100, 100]").x, 100, 5);
  EXPECT_LT(boxed("[100, 100]").y, 25);
}

TEST_F(Contents, WrappedTextRewrapsToTheRoomThatItHas) {
  const auto appearance = [&](const char* keys, double room) {
    const Scene scene = scene_of(fmt::format(
        R"({{"duration": 1, "layers": [{{"text": {{"content": "MM MM MM MM", "size": 50, {}}}}}]}})", keys));
    ArtStore assets;
    return make_painter(scene.layers[0].content, {assets, {{}, {1000, 1000}}, room})({});
  };
  EXPECT_EQ(appearance(R"("width": 500)", 600).box.size(), (Vec2{500, 60}));
  const Vec2 two_lines = appearance(R"("width": 500)", 200).box.size();
  EXPECT_EQ(two_lines.y, 120);
  EXPECT_NEAR(two_lines.x, 187, 2) << "the width of MM MM";
  EXPECT_NEAR(appearance(R"("width": 500)", 320).box.size().x, two_lines.x, 1)
      << "two words to a line, not three and one";
  EXPECT_EQ(appearance(R"("width": 500)", 10).box.size().y, 240);
  EXPECT_EQ(appearance(R"("box": [500, 70])", 200).box.size(), (Vec2{200, 120}));
}

TEST_F(Contents, APlateFollowsTheText) {
  const auto plate = [&](const char* words) {
    return ink_in(layer({300, 200}, fmt::format(R"("text": {{"content": "{}", "size": 20,
        "background": {{"fill": "blue", "padding": [10, 5]}}}}, "align": [0, 0])",
                                                words)));
  };
  EXPECT_EQ(plate("M").low, Vec2());
  EXPECT_EQ(plate("M").high, (Vec2{38, 34}));
  EXPECT_EQ(plate("MM\\nM").high, (Vec2{55, 58}));
  EXPECT_TRUE(plate(" ").empty());
}

TEST_F(Contents, ARevealShowsEachPieceWhenItIsDue) {
  const auto shown = [&](const char* by, int64_t frame) {
    return layer({200, 60},
                 fmt::format(R"("from": 0.5, "text": {{"content": "HIH-H, HIH HHH\nHI", "size": 20,
        "reveal": {{"by": "{}", "stagger": 0.1, "duration": 0}}}})",
                             by),
                 30 + frame);
  };
  const auto plain = [&](const char* words) {
    return layer({200, 60}, fmt::format(R"("text": {{"content": "{}", "size": 20}})", words));
  };
  EXPECT_LE(max_difference(shown("letter", 5), plain("H")), 1);
  EXPECT_LE(max_difference(shown("letter", 6), plain("HI")), 1);
  EXPECT_LE(max_difference(shown("letter", 54), plain("HIH-H, HIH H")), 1);
  EXPECT_LE(max_difference(shown("word", 0), plain("HIH-H,")), 1);
  EXPECT_LE(max_difference(shown("word", 6), plain("HIH-H, HIH")), 1);
  EXPECT_LE(max_difference(shown("line", 0), plain("HIH-H, HIH HHH")), 1);
}

TEST_F(Contents, ARevealEndsAsThePlainText) {
  const auto title = [&](const char* reveal, int64_t frame) {
    return layer({200, 60},
                 fmt::format(R"("text": {{"content": "Wave to fjords", "size": 24, "outline": {{}},
        "color": {{"stops": ["red", "lime"], "angle": 90}}, "shadow": {{"blur": 4, "color": "#00f8"}},
        "background": {{"fill": "gray"}}{}}}, "position": [20, 12])",
                             reveal),
                 frame);
  };
  // Twelve letters, the last of which arrives at 11 × 0.05 + 0.45 s.
  constexpr const char* kReveal =
      R"(, "reveal": {"stagger": 0.05, "duration": 0.45, "offset": [0, 9], "scale": 2})";
  EXPECT_TRUE(is_all(title(kReveal, 0), kBlackPixel));
  EXPECT_GT(max_difference(title(kReveal, 40), title("", 0)), 100);
  // Just before, a few pixels differ where two outlines cross.
  EXPECT_LT(max_difference(title(kReveal, 59), title("", 0)), 64);
  EXPECT_NEAR(light_of(title(kReveal, 59)).total / light_of(title("", 0)).total, 1, 0.005);
  EXPECT_EQ(max_difference(title(kReveal, 60), title("", 0)), 0);
}

TEST_F(Contents, LetterSpacingTakesKeysAndKeepsItsLineBreaks) {
  const auto spaced = [&](const char* spacing, int64_t frame) {
    return layer({200, 100},
                 fmt::format(R"("text": {{"content": "HH HH", "size": 20, "letter_spacing": {}}},
        "align": [0.5, 0.5])",
                             spacing),
                 frame);
  };
  constexpr const char* kKeys = R"([{"t": 0, "value": 0}, {"t": 1, "value": 20}])";
  EXPECT_EQ(max_difference(spaced(kKeys, 30), spaced("10", 0)), 0);
  EXPECT_GT(ink_in(spaced(fmt::format(R"({}, "width": 100)", kKeys).c_str(), 0)).size().y, 30);
}

}  // namespace
}  // namespace parallax::test
