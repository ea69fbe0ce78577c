#include <random>

#include "base/maths.h"
#include "support/scenes.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

std::string mistake(const std::string& json, const Overrides& overrides = {}) {
  return error_of([&] { scene_of(json, {}, overrides); });
}
std::string layer_mistake(const std::string& keys) {
  return mistake(R"({"duration": 1, "layers": [{)" + keys + "}]}");
}
Animated<double> animated(const std::string& json) {
  return scene_of(R"({"duration": 1, "camera": {"rotation": )" + json + "}}").camera.rotation;
}

TEST(Mistakes, NameTheFileLineColumnAndMend) {
  EXPECT_EQ(mistake("{\n  \"duration\": 1, // é\n  \"layers\": [{\"name\": \"é\", \"color\": \"red\", "
                    "\"opactiy\": 1}]\n}"),
            R"(scene.json:3:44: unknown key "opactiy"; did you mean "opacity"?)");
  EXPECT_EQ(mistake(R"({"duraton": 1})"),
            R"(scene.json:1:2: unknown key "duraton"; did you mean "duration"?)");
  EXPECT_EQ(mistake("\xef\xbb\xbf{\r\n/* \"a\": */ \"duration\":\r\n -1}"),
            R"(scene.json:3:2: "duration" must be above 0 and at most 1e+07, not -1)");
}

TEST(Mistakes, AnUnknownKeyGetsTheNearestFewAndItsPageOfTheManual) {
  EXPECT_THAT(
      layer_mistake(R"("color": "red", "blend_mode": "add")"),
      testing::MatchesRegex(R"(.*; the nearest are "blend", "\w+", "\w+", and docs/scene.md has them all)"));
  EXPECT_THAT(layer_mistake(R"("text": {"string": "a", "font_size": 9})"),
              HasSubstr("docs/content.md has them all"));
  EXPECT_THAT(layer_mistake(R"("layers": [{"color": "red", "parallax": 1}])"),
              HasSubstr("docs/scene.md has them all"));
}

TEST(Mistakes, AreFoundAnywhereInALongFile) {
  // Over these lengths, every byte of a line break and of a letter falls on one of the file's marks.
  for (size_t padding = 0; padding < 9; ++padding) {
    std::string json = "\xef\xbb\xbf{" + std::string(padding, ' ');
    for (int i = 0; i < 500; ++i) json += "// é\r\n";
    json += "/*";
    for (int i = 0; i < 2000; ++i) json += "é";
    EXPECT_THAT(mistake(json + R"(*/"duraton": 1})"), testing::StartsWith("scene.json:501:2005: "));
  }
}

TEST(Mistakes, InAScatterItemSuggestOnlyWhatCanBeScattered) {
  const auto item = [](const std::string& keys) {
    return layer_mistake(R"("scatter": {"count": 1, "items": [{)" + keys + "}]}");
  };
  EXPECT_THAT(item(R"("colour": "red")"),
              testing::EndsWith(R"(choose from "image", "shapes", "sprite", "tilemap", "text", "weight")"));
  EXPECT_THAT(item(""), testing::EndsWith(R"(add one of "image", "shapes", "sprite", "tilemap", "text")"));
  EXPECT_THAT(item(R"("color": "red")"), HasSubstr(R"("color" cannot be scattered)"));
}

TEST(Mistakes, AreAllReportedAtOnce) {
  const std::string message =
      mistake(R"({"size": [0, 9], "layers": [{"color": "rde"}, {"image": 3, "repeat": "z"}]})");
  EXPECT_EQ(std::count(message.begin(), message.end(), '\n'), 4) << message;
}

TEST(Mistakes, InTheJsonItself) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "1:1: the file is empty"},
      {R"({"duration": 1)", "1:15: the file ends early"},
      {R"({"duration": 1,})", "1:15: a comma before }; remove it"},
      {R"({"duration": 1 "fps": 2})",
       "1:16: invalid JSON: unexpected string literal; expected '}'; is a comma missing"},
      {R"({'duration': 1})", "straight double quotes"},
      {R"({"duration": 1, "duration": 2})", R"(1:17: duplicate key "duration")"},
      {R"({"duration": 1} x)", "1:17: invalid JSON"},
      {R"({duration: 1})", "1:2: invalid JSON: a bare word"},
      {R"({"duration": 1e999})", "1:14: invalid JSON: number overflow"},
      {"{\"description\": \"caf\xe9\"}", "save the file as UTF-8"},
      {"[]", "must be a scene"},
      {R"({"version": 2, "novelty": 1})", "1:13: the scene is in format version 2"},
      {R"({"duration": true})", "must be a number, not true"},
      {R"({"duration": 0.001})", "no frames at all"},
      {R"({"duration": 1e6})", "the limit is 10000000"},
      {R"({"duration": 1, "size": [10.5, 9]})", "must be a whole number"},
      {R"({"duration": 1, "fps": "1/0"})", R"(a ratio such as "30000/1001")"}};
  for (const auto& [json, message] : cases) EXPECT_THAT(mistake(json), HasSubstr(message)) << json;
  EXPECT_THAT(mistake(std::string(100'000, '[')), HasSubstr("nested too deeply"));
}

TEST(Mistakes, InLayers) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("name": "a")", "the layer has no content"},
      {R"("imgae": "a.png")", R"(did you mean "image"?)"},
      {R"("color": "red", "text": "a")", "a layer has one content key"},
      {R"("color": "ff0000")", R"(did you mean "#ff0000"?)"},
      {R"("color": "#12345")", "must be a colour"},
      {R"("color": [1, 2, 256])", "from 0 to 255"},
      {R"("color": "red", "opacity": 50)", "from 0 to 1, not 50"},
      {R"("color": "red", "factor": 1, "depth": 1)", "not both"},
      {R"("color": "red", "blend": "ad")", R"(unknown blend "ad"; did you mean "add"?)"},
      {R"("color": [{"t": 1, "value": "red"}, {"t": 1, "value": "red"}])", "in order of time"},
      {R"("color": {"wave": ["red", "blue"]})", R"("period" is missing)"},
      {R"("shapes": [{"circle": [0, 0], "fill": "red"}])", R"("radius" is missing)"},
      {R"("shapes": [{"fill": "red"}])", "a shape needs exactly one of"},
      {R"("shapes": [{"path": "M0 0 A1", "fill": "red"}])", "expected one of the commands"},
      {R"("shapes": [{"path": "M0 0 h1e8 1e8", "fill": "red"}])", "the path goes past"},
      {R"("shapes": [], "bands": [{"from": 8, "to": 9, "factor": 1}, {"from": 0, "to": 2, "factor": 1}, {"from": 2, "to": 20, "factor": 1}])",
       "overlaps the one from 8 to 9"},
      {R"("shapes": [], "bands": [{"from": 0, "to": 5, "factor": 1}, {"from": 4, "to": 9, "factor": 1}])",
       "overlaps"},
      {R"("haze": {"color": "red", "from": 5, "to": 5})", "different rows"},
      {R"("scatter": {"count": 1, "on": "hill", "items": [{"shapes": []}]})", R"(no ridge named "hill")"},
      {R"("scatter": {"count": 1e9, "items": [{"shapes": []}]})", "from 0 to 2e+06"},
      {R"("tilemap": {"sheet": "a.png", "tile": 8, "rows": ["1 x"]})", R"("x" is not a tile)"},
      {R"("tilemap": {"sheet": "a.png", "tile": 8, "rows": [{"count": 40000000, "tiles": "1 2"}]})",
       "too many tiles"},
      {R"("text": "{nobody}")", R"(unknown variable "nobody")"},
      {R"("text": "a { b")", "write {{ for a literal brace"}};
  for (const auto& [keys, message] : cases) EXPECT_THAT(layer_mistake(keys), HasSubstr(message)) << keys;
}

TEST(Reading, ColoursInEveryForm) {
  const auto colour = [](const std::string& json) {
    return scene_of(R"({"duration": 1, "background": )" + json + "}").background.at(0);
  };
  for (const char* form : {R"("#639")", R"("#663399")", R"("#663399Ff")", R"("RebeccaPurple")",
                           "[102, 51, 153]", "[102, 51, 153, 255]"}) {
    EXPECT_EQ(colour(form), (Color{102, 51, 153, 255})) << form;
  }
  EXPECT_EQ(color_names().size(), 148U + 1);
}

TEST(Reading, PathDataMayHavePlusSigns) {
  const Scene scene =
      scene_of(R"({"duration": 1, "layers": [{"shapes": [{"path": "M+1+2l+.5-1e+1", "fill": "red"}]}]})");
  EXPECT_EQ(std::get<Shapes>(scene.layers[0].content)[0].path.points(), (Polyline{{1, 2}, {1.5, -8}}));
}

TEST(Reading, AScatterRepeatsWithItsRidgeInAGroupThatHasAPeriod) {
  const Scene scene = scene_of(R"({"duration": 1, "layers": [{"repeat": "x", "period": 600, "layers": [
      {"name": "hill", "ridge": {"fill": "red"}, "scale": 1.5},
      {"scatter": {"on": "hill", "count": 1, "items": [{"shapes": []}]}},
      {"scatter": {"on": "hill", "count": 1, "items": [{"shapes": []}]}, "period": 800}]}]})");
  const std::vector<Layer>& layers = std::get<LayerGroup>(scene.layers[0].content).layers;
  EXPECT_EQ(layers[0].period[0], 400);
  EXPECT_EQ(layers[1].period[0], 400);
  EXPECT_EQ(layers[2].period[0], 800);
}

TEST(Reading, FrameCountsAreExactAtNtscRates) {
  EXPECT_EQ(FrameRate::parse("23.976"), (FrameRate{24000, 1001}));
  EXPECT_EQ(FrameRate::parse("12.5"), (FrameRate{25, 2}));
  EXPECT_EQ(scene_of(R"({"duration": 3600, "fps": 29.97})").frame_count(), 107'892);
  EXPECT_EQ(scene_of(R"({"duration": 10.01, "fps": "60000/1001"})").frame_count(), 600);
  for (int count = 1; count < 500; ++count) {
    ASSERT_EQ((FrameRate{30000, 1001}).count_in(count * 1001 / 30000.0), count);
  }
}

TEST(Variables, KeepTheirTypesAndAreNeverExpandedAgain) {
  const std::string json =
      R"({"variables": {"d": 2, "on": true, "at": [1, 2], "a": "{b}", "b": "x"}, "duration": "{d}",
      "layers": [{"name": "{a} {{{d}}} {on}", "color": "red", "visible": "{on}", "position": "{at}"}]})";
  EXPECT_EQ(scene_of(json).layers[0].name, "{b} {2} true");
  const Scene set =
      scene_of(json, {}, {.values = {{"d", " 3.5"}, {"on", "No"}, {"at", "7, 8"}, {"a", "{d}"}}});
  EXPECT_EQ(set.duration, 3.5);
  EXPECT_EQ(set.layers[0].name, "{d} {3.5} false");
  EXPECT_EQ(set.layers[0].position.at(0), (Vec2{7, 8}));
  EXPECT_THAT(mistake(json, {.values = {{"d", "fast"}}}), HasSubstr(R"("d" must be a number)"));
  EXPECT_THAT(mistake(json, {.values = {{"no", "1"}}}), HasSubstr(R"(no variable "no")"));
  EXPECT_THAT(mistake(json, {.values = {{"d", "-1"}}}), HasSubstr("not -1 (the value of {d})"));
}

TEST(Variables, CannotMultiplyASmallFileIntoAHugeScene) {
  std::string points = "[0, 0]";
  std::string layers = R"({"shapes": "{s}"})";
  for (int i = 0; i < 9999; ++i) {
    points += ", [1, 1]";
    layers += R"(, {"shapes": "{s}"})";
  }
  EXPECT_THAT(mistake(R"({"duration": 1, "variables": {"s": [{"fill": "red", "polygon": [)" + points +
                      R"(]}]}, "layers": [)" + layers + "]}"),
              HasSubstr("too many values"));
}

TEST(Animation, BackBounceAndSpringHaveTheirShapesAndIntegrals) {
  const auto eased = [](const char* ease) {
    return animated(
        fmt::format(R"([{{"t": 1, "value": 10}}, {{"t": 3, "value": 110, "ease": "{}"}}])", ease));
  };
  for (int i = 0; i <= 100; ++i) {
    const double x = i / 100.0;
    EXPECT_NEAR(eased("back").at(1 + 2 * x), 110 + 100 * (x - 1) * (x - 1) * (2.70158 * (x - 1) + 1.70158),
                1e-3);
    // A ball that lands at 1, 2, 2.5 and 2.75.
    const double fall = 2.75 * x;
    const double height = fall < 1     ? 1 - fall * fall
                          : fall < 2   ? (fall - 1) * (2 - fall)
                          : fall < 2.5 ? (fall - 2) * (2.5 - fall)
                                       : (fall - 2.5) * (2.75 - fall);
    EXPECT_NEAR(eased("bounce").at(1 + 2 * x), 110 - 100 * height, 1e-9);
  }
  EXPECT_NEAR(eased("spring").at(1.4), 140, 1e-9);
  EXPECT_NEAR(eased("spring").at(1.8), 101, 1e-9);
  for (const char* ease : {"back", "bounce", "spring"}) {
    const auto curve = eased(ease);
    EXPECT_EQ(curve.at(1), 10) << ease;
    EXPECT_EQ(curve.at(3), 110) << ease;
    double sum = 0;
    for (int i = 0; i < 4000; ++i) {
      sum += curve.at((i + 0.5) / 1000) / 1000;
      ASSERT_NEAR(curve.integral((i + 1) / 1000.0), sum, 1e-3) << ease;
    }
  }
}

TEST(Animation, EasesHaveTheirCssValues) {
  const std::pair<const char*, double> at_a_quarter[] = {{R"("linear")", 25},
                                                         {R"("in")", 9.3465},
                                                         {R"("out")", 37.8138},
                                                         {R"("in-out")", 12.9162},
                                                         {R"("hold")", 0},
                                                         {R"("smooth")", 15.625},
                                                         {"[0.25, 0.1, 0.25, 1]", 40.8511}};
  for (const auto& [ease, value] : at_a_quarter) {
    const Animated<double> keys =
        animated(fmt::format(R"([{{"t": 1, "value": 0}}, {{"t": 5, "value": 100, "ease": {}}}])", ease));
    EXPECT_NEAR(keys.at(2), value, 1e-3) << ease;
    EXPECT_EQ(keys.at(-3), 0);
    EXPECT_EQ(keys.at(5), 100);
    EXPECT_EQ(keys.at(99), 100);
  }
  EXPECT_NEAR(animated(R"({"wave": [10, 30], "period": 6, "phase": 0.25})").at(1),
              10 + 20 * (1 - std::cos(2 * M_PI * (1.0 / 6 + 0.25))) / 2, 1e-12);
}

std::vector<Curve::Key> random_keys(std::mt19937& engine, bool all_smooth) {
  const Ease eases[] = {
      {Ease::Kind::kSmooth}, {}, {Ease::Kind::kHold}, {Ease::Kind::kBezier, {0.9, -0.3}, {0.1, 1.2}}};
  std::vector<Curve::Key> keys(6);
  double t = -1;
  for (Curve::Key& key : keys) {
    key = {t += 0.125 * static_cast<double>(1 + engine() % 8), static_cast<double>(engine() % 9) * 10,
           eases[all_smooth ? 0 : engine() % 4]};
  }
  return keys;
}

TEST(Animation, ASmoothPathKeepsItsSpeedAndNeverOvershoots) {
  std::mt19937 engine(1);
  for (int trial = 0; trial < 200; ++trial) {
    const auto keys = random_keys(engine, true);
    const Curve curve(keys);
    for (size_t i = 1; i < keys.size(); ++i) {
      for (int step = 0; step <= 20; ++step) {
        const double value = curve.at(keys[i - 1].t + (keys[i].t - keys[i - 1].t) * step / 20);
        ASSERT_LE(std::abs(value - (keys[i - 1].value + keys[i].value) / 2),
                  std::abs(keys[i].value - keys[i - 1].value) / 2 + 1e-9);
      }
      const double t = keys[i].t;
      ASSERT_NEAR((curve.at(t) - curve.at(t - 1e-7)) * 1e7, (curve.at(t + 1e-7) - curve.at(t)) * 1e7, 0.01);
    }
  }
}

TEST(Animation, KeysCanRepeat) {
  const Animated<double> blink = animated(
      R"([{"t": 1, "value": 0}, {"t": 1.1, "value": 5, "ease": "hold"}, {"t": 1.3, "value": 0, "ease": "hold", "repeat": true}])");
  for (int frame = 0; frame < 6000; ++frame) {
    ASSERT_EQ(blink.at(frame / 60.0), frame >= 60 && (frame - 60) % 18 >= 6 ? 5 : 0) << frame;
  }
}

TEST(Animation, PositionIsTheIntegralOfSpeed) {
  std::mt19937 engine(2);
  for (int trial = 0; trial < 20; ++trial) {
    const Curve curve =
        trial == 0 ? Curve(Curve::Wave{5, 40, 0.7, 0.3}) : Curve(random_keys(engine, false), trial % 2 == 0);
    constexpr double kStep = 1.0 / 4096;
    double sum = 0;
    for (int i = 0; i < 5 * 4096; ++i) {
      if (i % 100 == 0) {
        ASSERT_NEAR(curve.integral(i * kStep), sum, 1e-3);
      }
      sum += curve.at((i + 0.5) * kStep) * kStep;
    }
  }
}

TEST(Maths, AgreesWithTheCLibrary) {
  for (int i = 0; i < 2000; ++i) {
    const double x = maths::random(1, i) * 20 - 10;
    ASSERT_NEAR(maths::direction(x).x, std::cos(2 * M_PI * x), 1e-13);
    ASSERT_NEAR(maths::direction(x).y, std::sin(2 * M_PI * x), 1e-13);
    ASSERT_NEAR(maths::exp(x) / std::exp(x), 1, 1e-13);
    ASSERT_NEAR(maths::pow(std::abs(x), 2.3) / std::pow(std::abs(x), 2.3), 1, 1e-13);
  }
  EXPECT_EQ(maths::direction(-0.25), (Vec2{0, -1}));
}

TEST(Json, AZeroByteHidesNothing) {
  using namespace std::string_literals;
  for (const std::string& text : {"[// a\0[{\"b\n\""s, "{\"duration\": 1}\0{\"layers\": []}"s}) {
    EXPECT_THAT(error_of([&] { scene_of(text); }), testing::HasSubstr("not UTF-8 text"));
  }
  EXPECT_EQ(scene_of("{\"duration\": 2}\n\0\0"s).duration, 2);
}

}  // namespace
}  // namespace parallax::test
