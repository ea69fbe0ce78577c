#include <random>

#include "base/text.h"
#include "import/init_test.h"
#include "media/image/image_reader.h"

namespace parallax::test {
namespace {

constexpr Rgba kMagenta{255, 0, 255, 255};
constexpr Rgba kBlack{0, 0, 0, 255};
constexpr const char* kSheet =
    R"(<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>)";
constexpr const char* kFourTiles =
    R"(<layer name="a" width="2" height="2"><data encoding="csv">1,2,0,2147483652</data></layer>)";

// No two texels are alike, so any wrong flip or offset shows.
Rgba texel(int x, int y) { return {static_cast<uint8_t>(x * 7 + 9), static_cast<uint8_t>(y * 7), 90, 255}; }

class Tiled : public InitTest {
 protected:
  Tiled() { draw("sheet.png", {32, 16}, texel); }

  void write_map(Size cells, const std::string& body, const std::string& attributes = "") {
    work.write("map.tmx", fmt::format("<map orientation=\"orthogonal\" width=\"{}\" height=\"{}\" "
                                      "tilewidth=\"8\" tileheight=\"8\" {}>\n{}\n</map>",
                                      cells.width, cells.height, attributes, body));
  }

  void convert(Size cells, const std::string& body, const std::string& attributes = "") {
    write_map(cells, body, attributes);
    init("map.tmx", Size{cells.width * 8, cells.height * 8});
  }

  std::string error_in(const std::string& body, const std::string& attributes = "") {
    write_map({2, 2}, body, attributes);
    return error_from("map.tmx");
  }

  // The map from its top left corner, at its own size, with parallax off.
  RgbaImage flat_picture() {
    const auto& shift = scene["layers"][0]["position"];
    scene["camera"] = {{"position", shift}};
    SceneOptions options;
    options.views.flat = true;
    return TestScene(scene.dump(), work / ".", options).frame();
  }

  bool has_rasterizer() const { return work.run("command -v tmxrasterizer").status == 0; }

  // The share of pixels that are more than a rounding error away from Tiled's.
  double share_unlike_tiled(const fs::path& map, const std::string& options = "--no-smoothing") {
    const Outcome outcome = work.run(
        fmt::format("QT_QPA_PLATFORM=offscreen tmxrasterizer {} '{}' tiled.png", options, map.string()));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const RgbaImage theirs = read_image(work / "tiled.png");
    init(map, theirs.size());
    scene["background"] = "transparent";
    // Where Tiled smooths, it is bilinear.
    scene["layers"][0].emplace("filter", "linear");
    const RgbaImage ours = flat_picture();
    double unlike = 0;
    for (size_t i = 0; i < ours.area(); ++i) {
      const Rgba a = ours.row(0)[i];
      const Rgba b = theirs.row(0)[i];
      const int apart = std::max({std::abs(a.r * a.a - b.r * b.a), std::abs(a.g * a.a - b.g * b.a),
                                  std::abs(a.b * a.a - b.b * b.a), std::abs(a.a - b.a) * 255});
      if (apart > 4 * 255) ++unlike;
    }
    return unlike / static_cast<double>(ours.area());
  }
};

#define SKIP_WITHOUT_TILED() \
  if (!has_rasterizer()) GTEST_SKIP() << "tmxrasterizer is not installed"

TEST_F(Tiled, EveryEncodingGivesTheSamePicture) {
  const RgbaImage expected = image_of({16, 16}, [](int x, int y) {
    return y < 8 ? texel(x, y) : x < 8 ? kBlack : texel(39 - x, y - 8);
  });
  const std::pair<const char*, const char*> packed[] = {
      {"", "AQAAAAIAAAAAAAAABAAAgA=="},
      {"zlib", "eJxjZGBgYGKAABYGhgYAAMgAiA=="},
      {"gzip", "H4sIAAAAAAACA2NkYGBgYoAAFgaGBgAsUDLMEAAAAA=="},
      {"zstd", "KLUv/SAQgQAAAQAAAAIAAAAAAAAABAAAgA=="}};
  const auto check = [&](const std::string& name) {
    init(name, Size{16, 16});
    EXPECT_EQ(max_difference(frame(), expected), 0) << work.read(name);
  };
  const auto check_xml = [&](const std::string& data) {
    write_map({2, 2}, fmt::format(R"({}<layer width="2" height="2">{}</layer>)", kSheet, data));
    check("map.tmx");
  };
  const auto check_json = [&](const std::string& data) {
    work.write("map.tmj",
               R"({"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
      "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 8, "tileheight": 8}],
      "layers": [{"type": "tilelayer", "width": 2, "height": 2, )" +
                   data + "}]}");
    check("map.tmj");
  };
  check_xml("<data encoding=\"csv\">\r\n1,2,\r\n0,2147483652\r\n</data>");
  check_xml(R"(<data><tile gid="1"/><tile gid="2"/><tile/><tile gid="2147483652"/></data>)");
  check_json(R"("data": [1, 2, 0, 2147483652])");
  for (const auto& [compression, text] : packed) {
    check_xml(fmt::format("<data encoding=\"base64\" compression=\"{}\">\n  {}\n</data>", compression, text));
    check_json(fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")", compression, text));
  }
}

TEST_F(Tiled, ParallaxFollowsTiledsFormula) {
  draw("dot.png", {1, 1}, [](int, int) { return kMagenta; });
  convert(
      {8, 6},
      R"(<group offsetx="3" offsety="1" parallaxx="0.5"><imagelayer offsetx="20" offsety="30" parallaxx="0.5" parallaxy="2">
    <image source="dot.png"/></imagelayer></group>)",
      R"(parallaxoriginx="12" parallaxoriginy="20")");
  const Vec2 origin{12, 20};
  for (const Vec2 centre : {origin, Vec2{32, 24}, Vec2{52, 21}}) {
    scene["camera"] = {{"position", {centre.x - origin.x, centre.y - origin.y}}};
    const Vec2 shifted = Vec2{23, 31} + (Vec2{1, 1} - Vec2{0.25, 2}) * (centre - origin);
    const Vec2 seen = shifted - centre + Vec2{32, 24};
    EXPECT_EQ(frame().row(static_cast<int>(seen.y))[static_cast<int>(seen.x)], kMagenta) << centre.x;
  }
}

TEST_F(Tiled, RandomTileLayersMatchTiled) {
  SKIP_WITHOUT_TILED();
  draw("spaced.png", {21, 21}, [](int x, int y) { return (x + y) % 5 == 0 ? kMagenta : texel(y, x); });
  draw("tall.png", {12, 20}, [](int x, int y) { return x == y ? Rgba{} : texel(x + 9, y + 9); });
  draw("square.png", {8, 8}, [](int x, int y) { return texel(x + 20, y + 20); });
  work.write("sets/things.tsx", R"(<tileset name="things" tilewidth="12" tileheight="20">
    <tile id="0"><image source="../tall.png"/></tile><tile id="1"><image source="../square.png"/></tile></tileset>)");
  const std::string tilesets = std::string(kSheet) + R"(
    <tileset firstgid="9" name="spaced" tilewidth="8" tileheight="8" margin="2" spacing="1"><image source="spaced.png" trans="ff00ff"/></tileset>
    <tileset firstgid="13" source="sets/things.tsx"/>
    <tileset firstgid="15" name="moved" tilewidth="8" tileheight="8"><tileoffset x="3" y="-2"/><image source="sheet.png"/></tileset>)";
  std::mt19937 random(5);
  for (const char* order : {"right-down", "right-up", "left-down", "left-up"}) {
    std::string layers;
    for (const char* look : {"", R"(opacity="0.5" tintcolor="#80ff40")"}) {
      std::vector<std::string> gids(120, "0");
      for (std::string& gid : gids) {
        if (random() % 4 != 0) gid = std::to_string((1 + random() % 16) | (random() % 8) << 29);
      }
      layers += fmt::format(
          R"(<group {}><layer width="12" height="10"><data encoding="csv">{}</data></layer></group>)", look,
          join(gids, ","));
    }
    write_map({12, 10}, tilesets + layers, fmt::format("renderorder=\"{}\"", order));
    EXPECT_EQ(share_unlike_tiled("map.tmx"), 0) << order;
  }
}

TEST_F(Tiled, ObjectsMatchTiled) {
  SKIP_WITHOUT_TILED();
  work.write("sets/centred.tsx",
             R"(<tileset name="centred" tilewidth="16" tileheight="8" objectalignment="center">
    <tileoffset x="2" y="1"/><image source="../sheet.png"/></tileset>)");

  write_map({12, 10}, std::string(kSheet) + R"(<tileset firstgid="20" source="sets/centred.tsx"/>
    <imagelayer repeatx="1" opacity="0.4"><image source="sheet.png"/></imagelayer>
    <objectgroup opacity="0.8">
      <object id="1" gid="2" x="14" y="34" width="16" height="24"/>
      <object id="2" gid="2147483651" x="8" y="30" width="16" height="8" rotation="90"/>
      <object id="3" gid="1073741845" x="60" y="20" width="32" height="16" rotation="-90"/>
      <object id="4" gid="21" width="32" height="16" x="30" y="60"/>
      <object id="5" gid="3" x="70" y="70" rotation="180"/>
      <object id="6" gid="8" x="80" y="10"/>
      <object id="7" gid="536870932" x="60" y="46" width="16" height="8"/>
    </objectgroup>)");
  EXPECT_EQ(share_unlike_tiled("map.tmx"), 0);
}

TEST_F(Tiled, ATemplateGivesWhatItsObjectDoesNot) {
  work.write("sets/wide.tsj",
             R"({"type": "tileset", "image": "../sheet.png", "tilewidth": 16, "tileheight": 8})");
  work.write("sets/thing.tx", R"(<template><tileset firstgid="1" source="wide.tsj"/>
    <object name="n" gid="2" width="32" height="16"/></template>)");
  work.write("sets/thing.tj", R"({"type": "template", "tileset": {"firstgid": 5, "source": "wide.tsj"},
    "object": {"gid": 7, "rotation": 30}})");
  const std::string tilesets = std::string(kSheet) + R"(<tileset firstgid="20" source="sets/wide.tsj"/>)";
  convert({8, 8}, tilesets + R"(<objectgroup><object template="sets/thing.tx" y="20"/>
    <object template="sets/thing.tx" gid="3" width="4" y="30"/><object template="sets/thing.tj" y="40"/></objectgroup>)");
  const nlohmann::json from_templates = scene;
  convert({8, 8}, tilesets + R"(<objectgroup><object name="n" gid="21" width="32" height="16" y="20"/>
    <object name="n" gid="3" width="4" height="16" y="30"/><object gid="22" rotation="30" y="40"/></objectgroup>)");
  EXPECT_EQ(from_templates, scene);
}

TEST_F(Tiled, RealMapsMatchTiled) {
  SKIP_WITHOUT_DATA();
  SKIP_WITHOUT_TILED();
  // Edges at fractions of a pixel are filtered differently, and tmxrasterizer 1.8 reads no templates.
  for (const char* map : {"map/sandbox.tmx", "ui/title.json"}) {
    EXPECT_LT(share_unlike_tiled(data_dir() / "tiled-sticker-knight" / map, ""), 0.03) << map;
  }
}

TEST_F(Tiled, BothFormatsOfARealMapGiveOnePicture) {
  SKIP_WITHOUT_DATA();
  init(data_dir() / "tiled-excalibur/orthogonal-complex.tmx", Size{160, 160});
  const RgbaImage from_xml = frame();
  init(data_dir() / "tiled-excalibur/orthogonal-complex.tmj", Size{160, 160});
  EXPECT_LE(max_difference(frame(), from_xml), 1);
  init(data_dir() / "tiled-forest/forest.tmx");
  EXPECT_THAT(report.omissions, IsEmpty());
}

TEST_F(Tiled, AnimatesCellsPartsAndSeparateImages) {
  draw("other.png", {8, 8}, [](int, int) { return kMagenta; });
  convert({4, 1}, R"(
    <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/>
      <tile id="3"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="200"/></animation></tile></tileset>
    <tileset firstgid="9">
      <tile id="0" x="3" y="5" width="8" height="8"><image source="sheet.png"/>
        <animation><frame tileid="0" duration="100"/><frame tileid="1" duration="200"/></animation></tile>
      <tile id="1" x="14" y="2" width="8" height="8"><image source="sheet.png"/></tile>
      <tile id="2"><image source="other.png"/>
        <animation><frame tileid="2" duration="100"/><frame tileid="1" duration="200"/></animation></tile></tileset>
    <layer width="4" height="1"><data encoding="csv">4,1,9,11</data></layer>)");
  const auto corners = [&](int64_t number) {
    const RgbaImage picture = frame(number);
    return std::vector{picture.row(0)[0], picture.row(0)[8], picture.row(0)[16], picture.row(0)[24]};
  };
  for (const int number : {0, 5, 18, 180}) {
    EXPECT_THAT(corners(number), ElementsAre(texel(0, 0), texel(0, 0), texel(3, 5), kMagenta)) << number;
  }
  for (const int number : {6, 17, 186}) {
    EXPECT_THAT(corners(number), ElementsAre(texel(8, 0), texel(0, 0), texel(14, 2), texel(14, 2))) << number;
  }
}

TEST_F(Tiled, ScalesTilesToTheGrid) {
  convert(
      {1, 1},
      R"(<tileset firstgid="1" tilewidth="4" tileheight="2" tilerendersize="grid" fillmode="preserve-aspect-fit">
    <image source="sheet.png"/></tileset><layer width="1" height="1"><data encoding="csv">1</data></layer>)");
  EXPECT_EQ(
      max_difference(
          frame(),
          image_of({8, 8}, [](int x, int y) { return y < 2 || y >= 6 ? kBlack : texel(x / 2, y / 2 - 1); })),
      0);
}

TEST_F(Tiled, TheOffsetOfAFittedTileScalesWithIt) {
  convert(
      {1, 1},
      R"(<tileset firstgid="1" tilewidth="4" tileheight="2" tilerendersize="grid" fillmode="preserve-aspect-fit">
    <tileoffset x="0" y="1"/><image source="sheet.png"/></tileset>
    <layer width="1" height="1"><data encoding="csv">1</data></layer>)");
  EXPECT_EQ(
      max_difference(frame(),
                     image_of({8, 8}, [](int x, int y) { return y < 4 ? kBlack : texel(x / 2, y / 2 - 2); })),
      0);
}

TEST_F(Tiled, AnAnimatedTileKeepsItsOwnSize) {
  draw("small.png", {4, 4}, texel);
  draw("large.png", {8, 8}, texel);
  convert({1, 1}, R"(<tileset firstgid="1"><tile id="1"><image source="small.png"/></tile>
    <tile id="0"><image source="large.png"/>
      <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="100"/></animation></tile></tileset>
    <layer width="1" height="1"><data encoding="csv">1</data></layer>)");
  EXPECT_EQ(max_difference(frame(0), image_of({8, 8}, [](int x, int y) { return texel(x / 2, y / 2); })), 0);
  EXPECT_EQ(max_difference(frame(6), image_of({8, 8}, texel)), 0);
}

TEST_F(Tiled, AHiddenLayerNeedsNoFiles) {
  convert({2, 2}, std::string(kSheet) + kFourTiles +
                      R"(<objectgroup name="off" visible="0"><object template="gone.tx"/></objectgroup>)");
  EXPECT_THAT(report.omissions, ElementsAre(HasSubstr(R"("off": it is hidden)")));
}

TEST_F(Tiled, ASmallMapCannotAskForAHugeScene) {
  const auto times = [](size_t count, const std::string& text) { return join(std::vector(count, text), ""); };
  const std::string animated =
      R"(<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/><tile id="0"><animation>)" +
      times(1000, R"(<frame tileid="1" duration="9"/>)") + "</animation></tile></tileset>";
  const auto objects = [&](size_t count, const std::string& object) {
    return "<objectgroup>" + times(count, object) + "</objectgroup>";
  };
  EXPECT_EQ(error_in(animated + objects(21, R"(<object gid="1"/>)")), "no error") << "a sprite is one layer";
  EXPECT_THAT(error_in(animated + times(401, kFourTiles)),
              HasSubstr("frames of animation: the limit is 400000"));
  work.write("sign.tx",
             "<template><object><text>" + std::string(20'001, 'a') + "</text></object></template>");
  EXPECT_THAT(error_in(objects(26, R"(<object template="sign.tx"/>)")),
              HasSubstr("bytes of text: the limit is 500000"));
  work.write("self.tx", R"(<template><object template="self.tx" gid="1"/></template>)");
  EXPECT_THAT(error_in(objects(1, R"(<object template="self.tx"/>)")), HasSubstr("1 tile that no tileset"));
}

TEST_F(Tiled, FliesAcrossAnInfiniteMapFromEndToEnd) {
  write_map({30, 20}, std::string(kSheet) + R"(<layer width="30" height="20"><data encoding="csv">
    <chunk x="-16" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="14" y="-2" width="2" height="2">0,0,0,2</chunk>
    </data></layer>)",
            R"(infinite="1")");
  init("map.tmx", Size{8, 8});
  EXPECT_EQ(max_difference(frame(), image_of({8, 8}, texel)), 0);
  EXPECT_EQ(scene["camera"]["position"][1]["value"], nlohmann::json({124, -4}));
}

TEST_F(Tiled, FollowsTheGroundOfATallLevel) {
  std::vector<std::string> gids(size_t{400} * 100, "0");
  for (int x = 0; x < 400; ++x) gids[(90 - x / 5) * 400 + x] = std::to_string(1 + x % 2);
  write_map({400, 100},
            fmt::format(R"({}<layer width="400" height="100"><data encoding="csv">{}</data></layer>)", kSheet,
                        join(gids, ",")));
  init("map.tmx", Size{320, 180});
  ASSERT_GT(scene["camera"]["position"].size(), 2);
  for (const auto& key : scene["camera"]["position"]) {
    EXPECT_NEAR(key["value"][1].get<double>(), 720 - key["value"][0].get<double>() / 5, 45);
  }
}

TEST_F(Tiled, ALargeLevelPassesCheck) {
  std::vector<std::string> gids(size_t{120} * 60, "0");
  std::fill_n(gids.begin() + ptrdiff_t{120} * 30, 70, "1");
  std::string objects;
  for (int i = 0; i < 40; ++i)
    objects += fmt::format(R"(<object gid="2" x="{}" y="{}"/>)", i * 24, i % 5 * 118);
  write_map({120, 60}, fmt::format(R"({}<layer width="120" height="60"><data encoding="csv">{}</data></layer>
    <objectgroup>{}<object x="9" y="460"><text>Exit</text></object></objectgroup>)",
                                   kSheet, join(gids, ","), objects));
  init("map.tmx", Size{320, 180});
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(Tiled, RealMapsPassCheck) {
  SKIP_WITHOUT_DATA();
  for (const char* map :
       {"excalibur/orthogonal-complex.tmx", "forest/forest.tmx", "sticker-knight/ui/title.json"}) {
    for (const Size size : {Size{640, 360}, Size{360, 640}}) {
      init(data_dir() / fmt::format("tiled-{}", map), size);
      EXPECT_THAT(findings(), IsEmpty()) << map << " at " << size.width;
    }
  }
}

TEST_F(Tiled, TextMovesWithTheMapAndShrinksToItsBox) {
  convert(
      {16, 4},
      R"(<objectgroup><object x="8" y="4" width="80" height="17"><text wrap="1" color="#ffffff">Hello World</text></object></objectgroup>)");
  EXPECT_LT(scene["layers"][0]["layers"][0]["text"]["size"], 16);
  const RgbaImage before = frame();
  scene["camera"] = {{"position", {64 + 5, 16}}};
  EXPECT_GT(max_difference(frame(), before), 200);
  EXPECT_EQ(max_difference(
                frame(),
                image_of({128, 32}, [&](int x, int y) { return x < 123 ? before.row(y)[x + 5] : kBlack; })),
            0);
}

TEST_F(Tiled, NamesWhatItDoesNotDraw) {
  convert({8, 8}, std::string(kSheet) + R"(<tileset firstgid="50" source="unused.tsx"/>
    <layer name="off" visible="0" width="1" height="1"><data encoding="csv">50</data></layer>
    <layer name="odd" mode="overlay" width="2" height="1"><data encoding="csv">1,9</data></layer>
    <imagelayer name="inline"><image format="png"><data encoding="base64">AAAA</data></image></imagelayer>
    <objectgroup name="things"><object><point/></object><object gid="1" visible="0"/>
      <object><text>漢</text></object><object name="{n}" y="9"><text italic="1">{time} "a" &lt;</text></object></objectgroup>)");
  EXPECT_THAT(report.omissions,
              ElementsAre(HasSubstr(R"("off": it is hidden)"), HasSubstr("blend mode, overlay"),
                          HasSubstr("1 tile that no tileset"), HasSubstr(R"("inline": it has no image file)"),
                          HasSubstr("the text at (0, 0)"), HasSubstr("(italic)"),
                          HasSubstr("1 hidden object"), HasSubstr("1 shape")));
  EXPECT_THAT(work.read("scene.json"),
              HasSubstr(R"({"name": "{{n}}", "text": {"content": "{{time}} \"a\" <")"));
}

TEST_F(Tiled, LocatesMistakes) {
  const auto with_data = [&](const std::string& size, const std::string& data) {
    return error_in(fmt::format("{}\n<layer {}><data {}</data></layer>", kSheet, size, data));
  };
  const std::string small = R"(width="1" height="1")";
  EXPECT_THAT(with_data(small, R"(encoding="csv">1,2)"),
              HasSubstr("map.tmx:3:1: there are 2 tiles here, but 1x1 needs 1"));
  EXPECT_THAT(with_data(small, R"(encoding="csv">x)"), HasSubstr(R"(tile 1 of this layer is "x")"));
  EXPECT_THAT(with_data(small, R"(encoding="base64">!!)"), HasSubstr("damaged"));
  EXPECT_THAT(with_data(small, R"(encoding="base64" compression="lzma">AAAA)"), HasSubstr("lzma"));
  EXPECT_THAT(with_data(small, R"(encoding="base64" compression="zlib">eJxjZGBgYGKAABYGhgYAAMgAiA==)"),
              HasSubstr("longer than"));
  EXPECT_THAT(with_data(R"(width="99999" height="99999")", R"(encoding="base64" compression="zstd">AAAA)"),
              HasSubstr("too many cells"));
  EXPECT_THAT(error_in("<layer"), HasSubstr("not valid XML"));
  EXPECT_THAT(error_in(""), HasSubstr("nothing to draw"));
  EXPECT_THAT(error_in(std::string(R"(<tileset firstgid="1" source="gone.tsx"/>)") + kFourTiles),
              testing::ContainsRegex("map.tmx:2:1: .*gone.tsx"));
  EXPECT_THAT(error_in(R"(<objectgroup><object template="map.tmx"/></objectgroup>)"),
              HasSubstr("not a Tiled template"));
  std::string nested;
  for (int i = 0; i < 100; ++i) nested = fmt::format("<group>{}</group>", nested);
  EXPECT_THAT(error_in(nested), HasSubstr("nested too deeply"));
  work.write("iso.tmx", R"(<map orientation="isometric"/>)");
  EXPECT_THAT(error_from("iso.tmx"), HasSubstr("the map is isometric"));
  work.write("other.json", R"({"duration": 1})");
  EXPECT_THAT(error_from("other.json"), HasSubstr("not a Tiled map"));
  fs::remove(work / "sheet.png");
  EXPECT_THAT(error_in(std::string(kSheet) + kFourTiles), HasSubstr("there is no file"));
  EXPECT_FALSE(fs::exists(work / "scene.json"));
}

TEST_F(Tiled, NeverOverwritesItsSource) {
  const std::string tileset = R"({"type": "tileset", "image": "sheet.png", "tilewidth": 8, "tileheight": 8})";
  work.write("scene.json", tileset);
  EXPECT_THAT(error_in(std::string(R"(<tileset firstgid="1" source="scene.json"/>)") + kFourTiles),
              HasSubstr("init reads this file"));
  EXPECT_EQ(work.read("scene.json"), tileset);
}

TEST_F(Tiled, AColorKeyClearsOnlyItsOwnLayer) {
  const RgbaImage picture = TestScene(R"({"size": [64, 16], "duration": 1, "layers": [
    {"image": "sheet.png", "color_key": [9, 0, 90]}, {"image": "sheet.png", "position": [32, 0]}]})",
                                      work / ".")
                                .frame();
  EXPECT_EQ(
      max_difference(picture,
                     image_of({64, 16}, [](int x, int y) { return x + y == 0 ? kBlack : texel(x % 32, y); })),
      0);
}

}  // namespace
}  // namespace parallax::test
