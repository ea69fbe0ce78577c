// Text: its layout, its readouts and its fonts.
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

}  // namespace
}  // namespace parallax::test
