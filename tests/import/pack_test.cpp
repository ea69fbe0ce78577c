#include <random>

#include "import/init_test.h"
#include "media/image/image_reader.h"
#include "pixel/seams.h"

namespace parallax::test {
namespace {

using Names = std::vector<std::string>;

constexpr Size kCanvas{160, 90};
constexpr Rgba kBlue{90, 140, 220, 255};

Rgba sky(int, int) { return kBlue; }

// Ground below a zigzag that tiles every 40 pixels.
auto hills(int top, uint8_t shade) {
  return [=](int x, int y) {
    return y >= top + std::abs(x % 40 - 20) / 2 ? Rgba{shade, 80, 40, 255} : Rgba{};
  };
}

Rgba flattened(int x, int y) {
  const Rgba near = hills(60, 20)(x, y);
  const Rgba far = hills(30, 200)(x, y);
  return near.a != 0 ? near : far.a != 0 ? far : kBlue;
}

class Pack : public InitTest {
 protected:
  // Back to front. An empty name is left out.
  void landscape(const std::string& back, const std::string& far, const std::string& near) {
    fs::remove_all(work / "art");
    if (!back.empty()) draw("art/" + back, kCanvas, sky);
    draw("art/" + far, kCanvas, hills(30, 200));
    draw("art/" + near, kCanvas, hills(60, 20));
  }

  Names files() const {
    Names names;
    for (const auto& layer : scene["layers"]) {
      if (layer.contains("image")) names.push_back(fs::path(layer["image"].get<std::string>()).filename());
    }
    return names;
  }

  const nlohmann::json& layer(size_t index) const { return scene["layers"][index]; }
};

TEST(Seams, FindsTheRowsOrColumnsThatDoNotMeet) {
  const auto slope = [](int x, int y) { return y >= 20 + x / 4 ? kBlue : Rgba{}; };
  const RgbaImage wide = image_of({160, 100}, slope);
  EXPECT_THAT(find_seams(wide.view(), 0), ElementsAre(Span{20, 59}));
  const RgbaImage tall = image_of({100, 160}, [&](int x, int y) { return slope(y, x); });
  EXPECT_EQ(find_seams(tall.view(), 1), find_seams(wide.view(), 0));
}

TEST(Seams, PassesSlopesNoiseStripesAndHiddenColour) {
  std::mt19937 random(1);
  const std::function<Rgba(int, int)> pictures[] = {
      hills(30, 200),
      [&](int, int) {
        return Rgba{static_cast<uint8_t>(random()), static_cast<uint8_t>(random()), 0, 255};
      },
      [](int x, int) { return x / 8 % 2 == 0 ? kBlue : Rgba{}; },
      [](int x, int) {
        return Rgba{static_cast<uint8_t>(x), 0, 0, 0};
      },
  };
  for (const auto& pixel : pictures) {
    const RgbaImage image = image_of(kCanvas, pixel);
    EXPECT_THAT(find_seams(image.view(), 0), IsEmpty());
  }
}

TEST(Seams, PassesRealLayersAndCatchesThemCropped) {
  SKIP_WITHOUT_DATA();
  for (const char* name : {"hd-lake/02", "hd-lake/04", "hd-lake/06", "hd-waterfall/01", "hd-waterfall/02",
                           "px-mountain-dusk/mountains", "px-mountain-dusk/mountain-far"}) {
    const RgbaImage image = read_image(data_dir() / fmt::format("layers-{}.png", name));
    EXPECT_THAT(find_seams(image.view(), 0), IsEmpty()) << name;
    for (const int percent : {55, 70, 85}) {
      const Box kept = Box::of({image.width() * percent / 100, image.height()});
      EXPECT_FALSE(find_seams(image.view().part(kept), 0).empty()) << name << " at " << percent;
    }
  }
}

TEST_F(Pack, OrdersByNumbersWordsOrPictures) {
  const Names packs[] = {
      {"1.png", "2.png", "10.png"},
      {"Layer_0011_0.PNG", "Layer_0009_2.PNG", "Layer_0000_9.PNG"},
      {"1920x1080_3.png", "1920x1080_2.png", "1920x1080_1.png"},
      {"sky.png", "l2.png", "l1.png"},
      {"sky.png", "l1.png", "l2.png"},
      {"far-forest-bg.png", "far-forest-backTrees.png", "far-forest-aFront.png"},
      {"z.png", "mountains.png", "bushes.png"},
      {"небо.png", "холмы.png", "земля.png"},
      {"", "b.png", "a.png"},
      {"", "7.png", "3.png"},
  };
  for (Names names : packs) {
    landscape(names[0], names[1], names[2]);
    init("art");
    std::erase(names, "");
    EXPECT_EQ(files(), names);
    EXPECT_LT(layer(1)["factor"], layer(2)["factor"]);
  }
}

TEST_F(Pack, TheSkysNumberOutranksThePictures) {
  landscape("1.png", "3.png", "2.png");
  init("art");
  EXPECT_THAT(files(), ElementsAre("1.png", "2.png", "3.png"));
}

TEST_F(Pack, RendersAsTheArtistFlattenedIt) {
  landscape("3.png", "2.png", "1.png");
  draw("art/0.png", kCanvas, flattened);
  init("art", kCanvas);
  EXPECT_THAT(report.omissions, ElementsAre(HasSubstr("0.png: a flattened preview")));
  EXPECT_EQ(max_difference(frame(), image_of(kCanvas, flattened)), 0);
}

TEST_F(Pack, APreviewIsNoSky) {
  landscape("", "far.png", "near.png");
  draw("art/valley.png", {80, 45}, [](int x, int y) { return flattened(2 * x, 2 * y); });
  init("art", kCanvas);
  EXPECT_THAT(files(), ElementsAre("far.png", "near.png"));
  EXPECT_TRUE(layer(0).contains("gradient"));
}

TEST_F(Pack, MirrorsOnlyWhatDoesNotTileAndKeepsPixelArtCrisp) {
  landscape("1.png", "2.png", "3.png");
  draw("art/3.png", kCanvas, [](int x, int y) { return y > 50 + x / 5 ? Rgba{0, 0, 0, 255} : Rgba{}; });
  init("art");
  EXPECT_FALSE(layer(1).contains("mirror"));
  EXPECT_EQ(layer(2)["mirror"], true);
  EXPECT_EQ(layer(2)["filter"], "pixel");
  const auto soft = [](int, int y) { return Rgba{0, 0, 0, static_cast<uint8_t>(2 * y)}; };
  for (const char* name : {"art/2.png", "art/3.png"}) draw(name, kCanvas, soft);
  init("art");
  EXPECT_FALSE(layer(2).contains("filter"));
}

TEST_F(Pack, StandsHangsOrFloatsWhatIsShort) {
  constexpr Rgba kRed{255, 0, 0, 255};
  draw("art/1.png", kCanvas, sky);
  draw("art/2.png", {20, 20},
       [&](int x, int y) { return std::abs(x - 10) + std::abs(y - 10) < 8 ? kRed : Rgba{}; });
  draw("art/3.png", {160, 12}, [&](int, int y) { return y < 3 ? kRed : Rgba{}; });
  // With a clear margin below.
  draw("art/4.png", {160, 30}, [](int x, int y) { return y < 26 ? hills(0, 20)(x, y) : Rgba{}; });
  init("art", kCanvas);
  const RgbaImage picture = frame();
  EXPECT_EQ(picture.row(0)[0], kRed);
  EXPECT_EQ(picture.row(89)[0], (Rgba{20, 80, 40, 255}));
  EXPECT_EQ(picture.row(60)[20], kBlue);
  EXPECT_EQ(layer(1)["period"], 160);
  EXPECT_LT(layer(1)["align"][1], 0.5);
}

TEST_F(Pack, RaisesOrTurnsOffWhatNearerLayersWouldHide) {
  landscape("1.png", "2.png", "4.png");
  draw("art/2.png", kCanvas, hills(75, 200));
  draw("art/3.png", {160, 18}, hills(0, 120));
  init("art", kCanvas);
  EXPECT_EQ(layer(1)["visible"], false);
  EXPECT_THAT(report.omissions, ElementsAre(HasSubstr("2.png: nearer layers would always hide it")));
  EXPECT_EQ(frame().row(68)[0], (Rgba{120, 80, 40, 255}));
}

// How many pixels of a picture have this colour.
int64_t area_of(const RgbaImage& picture, Rgba color) {
  return std::count(picture.row(0), picture.row(0) + picture.area(), color);
}

TEST_F(Pack, KeepsAnOpaqueGroundBelowTheHills) {
  constexpr Rgba kSoil{70, 30, 30, 255};
  landscape("1.png", "2.png", "3.png");
  draw("art/3.png", {160, 75}, [&](int, int) { return kSoil; });
  draw("art/night.png", kCanvas, [](int, int) { return Rgba{0, 0, 40, 255}; });
  init("art", kCanvas);
  EXPECT_THAT(files(), ElementsAre("1.png", "2.png", "3.png"));
  EXPECT_THAT(report.omissions, ElementsAre(HasSubstr("night.png: it is opaque, and would hide 1.png")));
  for (const Rgba color : {kBlue, Rgba{200, 80, 40, 255}, kSoil})
    EXPECT_GT(area_of(frame(), color), 160 * 20);
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(Pack, StacksOpaqueStripsFromTopToBottom) {
  const auto shade = [](uint8_t blue) { return [=](int, int) { return Rgba{0, 0, blue, 255}; }; };
  draw("art/front.png", {200, 17}, shade(100));
  draw("art/middle.png", {200, 31}, shade(150));
  draw("art/back.png", {200, 23}, shade(200));
  init("art", kCanvas);
  EXPECT_THAT(files(), ElementsAre("back.png", "middle.png", "front.png"));
  const RgbaImage picture = frame(7);
  for (int y = 1; y < 90; ++y) EXPECT_LE(picture.row(y)[9].b, picture.row(y - 1)[9].b) << y;
  EXPECT_EQ(picture.row(0)[9].b, 200);
  EXPECT_EQ(picture.row(50)[9].b, 150);
  EXPECT_EQ(picture.row(89)[9].b, 100);
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(Pack, StripsOfAnyDepthAllStayInView) {
  std::mt19937 random(3);
  for (int round = 0; round < 6; ++round) {
    draw("art/sky.png", {320, 100}, sky);
    const std::pair<const char*, uint8_t> strips[] = {{"mountain", 220}, {"pine1", 120}, {"pine2", 20}};
    for (const auto& [name, red] : strips) {
      draw(fmt::format("art/{}.png", name), {320, 50 + static_cast<int>(random() % 45)}, hills(0, red));
    }
    init("art", Size{160, 100});
    EXPECT_THAT(files(), ElementsAre("sky.png", "mountain.png", "pine1.png", "pine2.png"));
    const RgbaImage picture = frame();
    for (const auto& [name, red] : strips) {
      EXPECT_GT(area_of(picture, {red, 80, 40, 255}), 160 * 4) << name << " in round " << round;
    }
  }
}

TEST_F(Pack, LeavesOutSpriteSheetsAndCopies) {
  const auto blobs = [](int x, int y) {
    return std::abs(x % 16 - 8) + std::abs(y - 8) < 6 + x / 16 % 2 ? Rgba{255, 0, 0, 255} : Rgba{};
  };
  landscape("sky.png", "far.png", "near.png");
  draw("art/knight.png", {64, 16}, blobs);
  draw("art/items_atlas.png", {30, 30}, blobs);
  draw("art/bushes.png", {48, 15}, blobs);
  draw("art/far-small.png", {80, 45}, [](int x, int y) { return hills(30, 200)(2 * x, 2 * y); });
  draw("art/near@2x.png", {320, 180}, [](int x, int y) { return hills(60, 20)(x / 2, y / 2); });
  init("art");
  EXPECT_THAT(files(), ElementsAre("sky.png", "far.png", "near.png", "bushes.png"));
  EXPECT_THAT(
      report.omissions,
      ElementsAre(HasSubstr("far-small.png: a copy of far.png"), HasSubstr("items_atlas.png: a sprite sheet"),
                  HasSubstr("knight.png: a sprite sheet"), HasSubstr("near@2x.png: a copy of near.png")));
}

TEST_F(Pack, TrimsARimThatWouldShowBetweenCopies) {
  draw("art/ground.png", kCanvas, [](int x, int y) {
    return Rgba{static_cast<uint8_t>(y), 0, 0,
                static_cast<uint8_t>(std::min(y * 5, 255) / (x == 159 ? 2 : 1))};
  });
  init("art");
  EXPECT_EQ(layer(1)["crop"], nlohmann::json({0, 0, 159, 90}));
}

TEST_F(Pack, FindsTheLayersAmongStrayFiles) {
  landscape("PNG/Layers/{a}.png", "PNG/Layers/b.png", "PNG/Layers/c.png");
  for (const char* name : {"art/1.png", "art/2.png", "art/3.png", "art/4.png"}) {
    draw(name, kCanvas, flattened);
  }
  draw("art/PNG/Layers/empty.png", kCanvas, [](int, int) { return Rgba{}; });
  for (const char* name : {"._b.png", "b.jpg", "Thumbs.db", "__MACOSX/c.png"}) {
    work.write(fs::path("art/PNG/Layers") / name, "junk");
  }
  init("art");
  EXPECT_THAT(files(), ElementsAre("{{a}}.png", "b.png", "c.png"));
  EXPECT_THAT(report.omissions,
              ElementsAre(HasSubstr("4 pictures outside"), HasSubstr("b.jpg: another format"),
                          HasSubstr("empty.png: it is wholly clear")));
}

TEST_F(Pack, TakesAFolderForEachLayer) {
  landscape("sky/a.png", "hills/a.png", "grass/a.png");
  init("art");
  EXPECT_EQ(layer(1)["image"], "art/hills/a.png");
  EXPECT_EQ(layer(2)["image"], "art/grass/a.png");
}

TEST_F(Pack, RefusesWhatIsNoPack) {
  EXPECT_THAT(error_from("art"), HasSubstr("art: there is no such folder"));
  work.write("art/notes.txt", "");
  EXPECT_THAT(error_from("art"), HasSubstr("there are no pictures here"));
  EXPECT_THAT(error_from("art/notes.txt"), HasSubstr("name a folder of layers or a Tiled map"));
  landscape("1.png", "2.png", "3.png");
  work.write("art/2.png", work.read("art/2.png").substr(0, 80));
  EXPECT_THAT(error_from("art"), HasSubstr("2.png"));
  EXPECT_THAT(work.list(), ElementsAre("art"));
}

TEST_F(Pack, OrdersRealPacks) {
  SKIP_WITHOUT_DATA();
  const std::map<std::string, Names> packs = {
      {"hd-lake", {"07", "06", "05", "04", "03", "02", "01"}},
      {"hd-space", {"05", "04", "03", "02", "01"}},
      {"hd-waterfall", {"05", "04", "03", "02", "01"}},
      {"px-cyberpunk", {"background", "midground", "foreground"}},
      {"px-mountain-dusk", {"bg", "mountain-far", "mountains", "trees", "foreground-trees"}},
      {"svg-mountains", {"backdrop", "back", "mid", "front"}},
      {"webp-godot", {"sky", "cloud_1", "cloud_2", "cloud_3", "distant_platforms_2", "distant_platforms_1"}},
  };
  for (const auto& [pack, expected] : packs) {
    init(data_dir() / ("layers-" + pack), kCanvas);
    Names names;
    for (const auto& each : scene["layers"]) names.push_back(each["name"]);
    EXPECT_EQ(names, expected);
    EXPECT_THAT(findings(), IsEmpty()) << pack;
    // The cliffs hide one layer of clouds.
    EXPECT_EQ(layer(2).contains("visible"), pack == "hd-waterfall");
  }
}

TEST_F(Pack, CommandPrintsANextStepThatWorks) {
  landscape("1.png", "2.png", "3.png");
  const Outcome outcome = work.run(R"(parallax init art -o "new/it's here.json" --size 64x36 --json)");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("1.png: factor 0.05, the sky"));
  const std::string next = nlohmann::json::parse(outcome.out)["next"];
  EXPECT_EQ(work.run(next + " --frames 0").status, 0);
  EXPECT_THAT(work.list("new"), ElementsAre("it's here.json", "it's here.mp4"));
}

TEST_F(Pack, CommandOverwritesOnlyWithForce) {
  work.write("scene.json", "mine");
  const Outcome refused = work.run("parallax init");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--force"));
  EXPECT_EQ(work.read("scene.json"), "mine");
  EXPECT_EQ(work.run("parallax init -o clip.mp4").status, 2);
  EXPECT_EQ(work.run("parallax init --force && parallax render scene.json -o a.png --size 64x36").status, 0);
  EXPECT_EQ(work.run("parallax init -o -").out, work.read("scene.json"));
}

}  // namespace
}  // namespace parallax::test
