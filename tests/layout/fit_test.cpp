// Stacks, keys for other shapes of frame, and titles that make way for each other.
#include "base/text.h"
#include "layout/pose.h"
#include "layout/prepared_scene.h"
#include "support/measure.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

constexpr Size kWide{1920, 1080};
constexpr Size kUpright{608, 1080};
constexpr Size kSquare{1080, 1080};

std::string block(const std::string& name, int width, int height, const std::string& keys = "") {
  return fmt::format(R"({{"name": "{}", {} "shapes": [{{"rect": [7, -9, {}, {}], "fill": "red"}}]}})", name,
                     keys, width, height);
}

// A 1920x1080 design, in an output that is as tall.
class Shown {
 public:
  Shown(const std::string& layers, Size size, const std::string& keys = "")
      : scene_(fmt::format(R"({{"duration": 2, {} "layers": [{}]}})", keys, layers), {}, {.size = size}) {}

  const PreparedScene& prepared() const { return scene_.loaded().prepared(); }
  const PreparedLayer& layer(const std::string& name) const { return prepared().tree().named(name, {}); }
  Placement place(const std::string& name, double time = 1) const {
    return *place_layer(prepared(), layer(name), layer(name).box, camera_at(prepared(), time));
  }
  Rect ink(const std::string& name, double time = 1) const {
    return bounds_after(layer(name).bounds, [&](Vec2 p) { return place(name, time).to_output(p); });
  }
  // Its left, top, right and bottom.
  std::string at(const std::string& name, double time = 1) const {
    const Rect rect = ink(name, time);
    return fmt::format("{:g} {:g} {:g} {:g}", rect.low.x, rect.low.y, rect.high.x, rect.high.y);
  }

 private:
  TestScene scene_;
};

std::string group(const std::string& keys, const std::vector<std::string>& layers) {
  return fmt::format(R"({{{}, "layers": [{}]}})", keys, join(layers, ", "));
}

TEST(Stack, PlacesLayersOneAfterAnotherAndIsAlignedByItsBounds) {
  const Shown shown(group(R"("stack": "vertical", "gap": 10, "align": [0.5, 0.5])",
                          {block("a", 200, 40), block("b", 50, 25, R"("scale": 2,)")}),
                    kWide, R"("camera": {"velocity": [99, 0]},)");
  EXPECT_EQ(shown.at("a"), "860 490 1060 530");
  EXPECT_EQ(shown.at("b"), "910 540 1010 590");
}

TEST(Stack, NestsAndLinesUpOnItsOwnSide) {
  const Shown shown(
      group(R"("stack": "vertical", "gap": 10, "align": [1, 1], "position": [-20, -30])",
            {block("a", 300, 40),
             group(R"("stack": "horizontal", "gap": 5)", {block("b", 20, 20), block("c", 75, 60)}),
             group(R"("align": [0, 0])",
                   {block("d", 10, 10), block("e", 10, 10, R"("position": [30, 20],)")})}),
      kWide);
  EXPECT_EQ(shown.at("a"), "1600 900 1900 940");
  EXPECT_EQ(shown.at("b"), "1800 970 1820 990");
  EXPECT_EQ(shown.at("c"), "1825 950 1900 1010");
  EXPECT_EQ(shown.at("d"), "1600 1020 1610 1030");
  EXPECT_EQ(shown.at("e"), "1630 1040 1640 1050");
}

TEST(Stack, KeepsRoomForWhatIsAnimatedAndNoneForWhatIsEmpty) {
  const Shown shown(
      group(R"("stack": "horizontal", "gap": 10, "position": [100, 200])",
            {block("a", 40, 40, R"("scale": [{"t": 0, "value": 0}, {"t": 2, "value": 1}],)"),
             R"({"text": {"content": "", "width": 99}})", block("hidden", 500, 500, R"("visible": false,)"),
             block("b", 40, 40, R"("position": [0, 5],)")}),
      kWide);
  EXPECT_EQ(shown.at("a", 1), "110 210 130 230");
  EXPECT_EQ(shown.at("a", 2), "100 200 140 240");
  EXPECT_EQ(shown.at("b", 0), "150 205 190 245");
}

TEST(FrameShape, IsDecidedByTheOutput) {
  const std::string layer =
      R"({"color": "#100000", "portrait": {"color": "#200000"}, "square": {"color": "#300000"}})";
  const std::string plain = R"({"duration": 1, "layers": [)" + layer + "]}";
  const std::pair<Size, int> cases[] = {{{160, 90}, 0x10},  {{111, 100}, 0x10}, {{110, 100}, 0x30},
                                        {{100, 110}, 0x30}, {{100, 111}, 0x20}, {{90, 160}, 0x20}};
  for (const auto& [size, red] : cases) {
    for (const std::string& json : {plain, R"({"shots": [{"scene": )" + plain + "}]}"}) {
      EXPECT_EQ(TestScene(json, {}, {.size = size}).frame().row(0)[0].r, red)
          << size.width << "x" << size.height;
    }
  }
  EXPECT_EQ(TestScene(R"({"size": [9, 16], "duration": 1, "layers": [)" + layer + "]}").frame().row(0)[0].r,
            0x20);
}

TEST(FrameShape, GivesWhatWritingTheKeysInPlaceWould) {
  const auto frame = [](const std::string& keys) {
    return TestScene(R"({"size": [160, 90], "duration": 1, "variables": {"v": {"size": 20}}, )" + keys + "}",
                     {}, {.size = Size{90, 160}})
        .frame(30);
  };
  EXPECT_EQ(max_difference(
                frame(R"("camera": {"zoom": 2, "velocity": [9, 0], "portrait": {"zoom": 1.2}}, "layers": [
      {"factor": 0.5, "portrait": {"factor": null, "depth": 4}, "layers": [{"ridge": {"height": 30, "fill": "teal"}}]},
      {"text": {"content": "Hi", "size": 9, "color": "gold"}, "align": [0.5, 0], "portrait": {"text": "{v}"}},
      {"color": "red", "opacity": {"wave": [0, 1], "period": 1, "phase": 0.3}, "square": {"visible": false},
       "portrait": {"color": null, "haze": {"color": "blue"}, "opacity": {"wave": [0, 0.5], "period": 2}}}])"),
                frame(R"("camera": {"zoom": 1.2, "velocity": [9, 0]}, "layers": [
      {"depth": 4, "layers": [{"ridge": {"height": 30, "fill": "teal"}}]},
      {"text": {"content": "Hi", "size": 20, "color": "gold"}, "align": [0.5, 0]},
      {"haze": {"color": "blue"}, "opacity": {"wave": [0, 0.5], "period": 2}}])")),
            0);
}

TEST(FrameShape, HasItsMistakesReportedInAnyShape) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("portrait": {"opactiy": 1})", R"(1:71: unknown key "opactiy"; did you mean "opacity"?)"},
      {R"("square": {"text": {"size": -1}})", R"("size" must be)"},
      {R"("square": 3)", R"("square" must be an object)"},
      {R"("square": {"portrait": {}})", "cannot be inside each other"},
      {R"("portrait": {"text": null, "image": "none.png"})", "there is no file none.png"}};
  for (const auto& [keys, message] : cases) {
    const std::string json =
        fmt::format(R"({{"duration": 1, "layers": [{{"text": {{"content": "a"}},    {}}}]}})", keys);
    EXPECT_THAT(error_of([&] { scene_of(json); }), HasSubstr(message));
  }
}

TEST(NarrowTitles, ThatAreApartInTheDesignStayApartAndInside) {
  std::mt19937 engine(1);
  const auto upto = [&](int most) { return static_cast<int>(engine() % most); };
  for (int round = 0; round < 60; ++round) {
    std::vector<std::string> layers;
    layers.reserve(5);
    for (int i = 0; i < 5; ++i) {
      layers.push_back(
          block(std::to_string(i), 50 + upto(800), 40 + upto(200),
                fmt::format(R"("space": "screen", "align": [{}, {}],)", upto(11) / 10.0, upto(3) / 2.0)));
    }
    const Shown design(join(layers, ", "), kWide);
    const Size size = round % 2 == 0 ? kUpright : kSquare;
    const Shown narrow(join(layers, ", "), size);
    for (const char* a : {"0", "1", "2", "3", "4"}) {
      EXPECT_TRUE(narrow.ink(a).low.x > -0.01 && narrow.ink(a).high.x < size.width + 0.01) << round;
      for (const char* b : {"0", "1", "2", "3", "4"}) {
        EXPECT_TRUE(design.ink(a).overlaps(design.ink(b)) ||
                    !narrow.ink(a).grown({-0.01, -0.01}).overlaps(narrow.ink(b)))
            << round;
      }
    }
  }
}

TEST(NarrowTitles, ThatNeverShowTogetherKeepTheirSize) {
  const Shown shown(block("a", 400, 90, R"("space": "screen", "align": [0, 1], "until": 1,)") + ", " +
                        block("b", 400, 90, R"("space": "screen", "align": [1, 1], "from": 1,)"),
                    kUpright);
  EXPECT_EQ(shown.place("a").scale.x, 1);
}

const std::string quote = R"({"name": "quote", "text": {"size": 70, "width": 1500, "align": "center",
    "content": "It is the best game of its kind that we have had in a long run of years"})";

TEST(NarrowTitles, AreWrappedAnewBeforeTheyShrink) {
  for (const Size size : {kUpright, kSquare}) {
    const Shown shown(group(R"("stack": "vertical", "gap": 20, "align": [0.5, 0.9])",
                            {quote + "}", block("stars", 300, 50)}),
                      size);
    EXPECT_NEAR(shown.place("quote").scale.x, 1, 0.01);
    EXPECT_LT(shown.ink("quote").size().x, 0.81 * size.width);
    EXPECT_NEAR(shown.ink("stars").centre().x, size.width / 2.0, 3);
    EXPECT_GT(shown.ink("stars").low.y, shown.ink("quote").high.y + 10);
    EXPECT_LT(shown.ink("stars").high.y, size.height);
  }
}

TEST(NarrowTitles, GrowOnlyIntoFreeRows) {
  const std::string heading =
      block("heading", 300, 90, R"("space": "screen", "align": [0.5, 0], "position": [0, 350],)");
  const std::string footer =
      block("footer", 300, 90, R"("space": "screen", "align": [0.5, 0], "position": [0, 700],)");
  const std::string centred = quote + R"(, "align": [0.5, 0.5]}, )";
  const Shown pushed(centred + heading, kUpright);
  EXPECT_NEAR(pushed.place("quote").scale.x, 1, 0.01);
  EXPECT_GT(pushed.ink("quote").low.y, 440);
  const Shown squeezed(centred + heading + ", " + footer, kUpright);
  EXPECT_GT(squeezed.ink("quote").low.y, 440);
  EXPECT_LT(squeezed.ink("quote").high.y, 700);
}

}  // namespace
}  // namespace parallax::test
