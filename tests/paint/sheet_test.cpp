// Sprite sheets and tile maps.
#include "support/contents.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

class Sheets : public Contents {
  // Cell i of 2×2 has red 10 × (i + 1), and green 0, 1, 2, 3 across and then down.
  void SetUp() override {
    art("sheet.png", image_of({12, 2}, [](int x, int y) {
          return Rgba{static_cast<uint8_t>(x / 2 * 10 + 10), static_cast<uint8_t>(x % 2 + 2 * y), 0, 255};
        }));
  }

 protected:
  std::vector<int> cells_at(const std::string& sprite, std::initializer_list<int> frames) const {
    std::vector<int> cells;
    for (const int n : frames) {
      cells.push_back(layer({2, 2}, R"("sprite": )" + sprite, n).row(0)[0].r / 10 - 1);
    }
    return cells;
  }
  static std::string frame_json(const char* name, int cell, int milliseconds) {
    return fmt::format(R"("{}": {{"frame": {{"x": {}, "y": 0, "w": 2, "h": 2}}, "duration": {}}})", name,
                       2 * cell, milliseconds);
  }
};

TEST_F(Sheets, AGridPlaysItsFrames) {
  EXPECT_EQ(cells_at(R"({"sheet": "sheet.png", "cell": 2})", {0, 5, 6, 18, 35, 36}),
            (std::vector{0, 0, 1, 3, 5, 0}));
  EXPECT_EQ(cells_at(R"({"sheet": "sheet.png", "cell": 2, "frames": "2-4", "fps": 30, "once": true})",
                     {0, 2, 4, 99}),
            (std::vector{2, 3, 4, 4}));
  EXPECT_THAT(error_in(R"("layers": [{"sprite": {"sheet": "sheet.png", "cell": 2, "frames": [6]}}])"),
              HasSubstr("there is no cell 6"));
}

TEST_F(Sheets, AsepriteTagsHaveDirectionsAndDurations) {
  folder_.write("a.json",
                fmt::format(R"({{"frames": {{{}, {}, {}}}, "meta": {{"image": "sheet.png", "frameTags": [
      {{"name": "bob", "from": 0, "to": 2, "direction": "pingpong"}}, {{"name": "back", "from": 1, "to": 2, "direction": "reverse"}}]}}}})",
                            frame_json("z", 0, 100), frame_json("b", 1, 200), frame_json("a", 2, 100)));
  EXPECT_EQ(cells_at(R"({"sheet": "a.json", "tag": "bob"})", {0, 6, 17, 18, 24, 35, 36}),
            (std::vector{0, 1, 1, 2, 1, 1, 0}));
  EXPECT_EQ(cells_at(R"({"sheet": "a.json", "tag": "back"})", {0, 6, 18}), (std::vector{2, 1, 2}));
  EXPECT_THAT(error_in(R"("layers": [{"sprite": {"sheet": "a.json", "tag": "bobb"}}])"),
              HasSubstr(R"(did you mean "bob"?)"));
}

TEST_F(Sheets, FramesWhoseKeysWereSortedPlayByNumber) {
  folder_.write("a.json", fmt::format(R"({{"frames": {{{}, {}, {}}}, "meta": {{"image": "sheet.png"}}}})",
                                      frame_json("hero 1.ase", 0, 100), frame_json("hero 10.ase", 2, 100),
                                      frame_json("hero 2.ase", 1, 100)));
  EXPECT_EQ(cells_at(R"({"sheet": "a.json"})", {0, 6, 12}), (std::vector{0, 1, 2}));
}

TEST_F(Sheets, OnlyTheLastNumberOfANameCountsItsFrame) {
  folder_.write("a.json",
                fmt::format(R"({{"frames": {{{}, {}, {}, {}}}, "meta": {{"image": "sheet.png"}}}})",
                            frame_json("v1.0/hit1-1", 0, 100), frame_json("v1.0/hit1-2", 1, 100),
                            frame_json("v1.0/hit2-1.PNG", 2, 100), frame_json("v1.0/hit2-2.PNG", 3, 100)));
  EXPECT_EQ(cells_at(R"({"sheet": "a.json"})", {0, 6, 12, 18}), (std::vector{0, 1, 2, 3}));
  EXPECT_EQ(cells_at(R"({"sheet": "a.json", "tag": "hit1"})", {0, 6, 12}), (std::vector{0, 1, 0}));
  EXPECT_EQ(cells_at(R"({"sheet": "a.json", "tag": "hit2"})", {0, 6, 12}), (std::vector{2, 3, 2}));
}

TEST_F(Sheets, AsepriteTagsThatCountFramesLeftOutAreNotTrusted) {
  const auto write = [&](const char* last_name, int from, int to) {
    folder_.write("a.json",
                  fmt::format(R"({{"frames": {{{}, {}, {}}}, "meta": {{"image": "sheet.png", "frameTags": [
        {{"name": "empty", "from": 0, "to": -1}}, {{"name": "run", "from": {}, "to": {}}}]}}}})",
                              frame_json("a 0.ase", 0, 100), frame_json("a 1.ase", 1, 100),
                              frame_json(last_name, 2, 100), from, to));
  };
  const std::string tagged = R"("layers": [{"sprite": {"sheet": "a.json", "tag": "run"}}])";
  write("a 2.ase", 4, 6);
  EXPECT_EQ(cells_at(R"({"sheet": "a.json"})", {0, 6, 12}), (std::vector{0, 1, 2}));
  EXPECT_THAT(error_in(tagged), HasSubstr("tags do not match its frames"));
  write("a 5.ase", 0, 1);
  EXPECT_THAT(error_in(tagged), HasSubstr("tags do not match its frames"));
  write("a 5.ase", 1, 2);
  EXPECT_EQ(cells_at(R"({"sheet": "a.json", "tag": "run"})", {0, 6}), (std::vector{1, 2}));
}

TEST_F(Sheets, AsepritesInnerPaddingIsNoPartOfAFrame) {
  art("padded.png", image_of({4, 4}, [](int x, int y) { return x == 1 && y == 1 ? kWhitePixel : Rgba{}; }));
  folder_.write("a.json",
                R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "sourceSize": {"w": 2, "h": 2},
      "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 2}}], "meta": {"image": "padded.png"}})");
  EXPECT_EQ(layer({2, 2}, R"("sprite": {"sheet": "a.json"})").row(0)[0], kWhitePixel);
}

TEST_F(Sheets, AnImageOnTheArtistsMachineIsFoundBesideItsJson) {
  for (const char* image : {R"(C:\\Users\\ann\\sheet.png)", "/Users/ann/sheet.png"}) {
    folder_.write("a.json", fmt::format(R"({{"frames": {{{}}}, "meta": {{"image": "{}"}}}})",
                                        frame_json("a", 3, 100), image));
    EXPECT_EQ(cells_at(R"({"sheet": "a.json"})", {0}), std::vector{3}) << image;
  }
}

TEST_F(Sheets, APolygonSheetIsNamed) {
  folder_.write(
      "a.json",
      R"({"meta": {"image": "sheet.png"}, "frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2},
      "vertices": [[0, 0], [2, 0], [0, 2]], "verticesUV": [[0, 0], [2, 0], [0, 2]], "triangles": [[0, 1, 2]]}}})");
  EXPECT_THAT(error_in(R"("layers": [{"sprite": {"sheet": "a.json"}}])"), HasSubstr("polygon packing"));
}

TEST_F(Sheets, APhaserAtlasIsNamed) {
  folder_.write("a.json", R"({"textures": [{"image": "sheet.png", "frames": []}], "meta": {}})");
  EXPECT_THAT(error_in(R"("layers": [{"sprite": {"sheet": "a.json"}}])"),
              HasSubstr("export it as JSON (Hash)"));
}

TEST_F(Sheets, TexturePackerFramesAreOrderedUntrimmedAndTurnedBack) {
  folder_.write(
      "t.json",
      fmt::format(
          R"({{"frames": {{{}, {}, {}, "odd.png": {{"frame": {{"x": 0, "y": 0, "w": 2, "h": 3}}, "rotated": true,
      "spriteSourceSize": {{"x": 1, "y": 1, "w": 2, "h": 3}}, "sourceSize": {{"w": 4, "h": 4}}}}}}, "meta": {{"image": "sheet.png"}}}})",
          frame_json("hero/run-10.png", 5, 100), frame_json("hero/run-2.png", 3, 100),
          frame_json("hero/idle-1.png", 0, 100)));
  EXPECT_EQ(cells_at(R"({"sheet": "t.json", "tag": "run"})", {0, 6, 12}), (std::vector{3, 5, 3}));
  // Stored a quarter turn clockwise, so the frame's top-left texel is the stored one's top-right.
  const RgbaImage odd = layer({4, 4}, R"("sprite": {"sheet": "t.json", "tag": "odd"})");
  EXPECT_EQ(odd.row(0)[1], kBlackPixel);
  EXPECT_EQ(odd.row(1)[1], (Rgba{20, 0, 0, 255}));
  EXPECT_EQ(odd.row(1)[2], (Rgba{20, 2, 0, 255}));
  EXPECT_EQ(odd.row(3)[1], (Rgba{10, 0, 0, 255}));
}

TEST_F(Sheets, TileMapsFlipAnimateAndReadEveryNotation) {
  const auto map = [&](const char* keys, int frame = 0) {
    return layer({10, 4}, fmt::format(R"("tilemap": {{"sheet": "sheet.png", "tile": 2, {}}})", keys), frame);
  };
  const RgbaImage rows = map(R"("rows": ["1 1h 1v 1d 1dh", [3, null, -1, 4]])");
  std::vector<int> corners(10);
  for (int x = 0; x < 10; ++x) corners[x] = rows.row(0)[x].g;
  EXPECT_EQ(corners, (std::vector{0, 1, 1, 0, 2, 3, 0, 2, 2, 0}));
  EXPECT_EQ(rows.row(2)[2], kBlackPixel);
  EXPECT_EQ(rows.row(2)[6].r, 50);
  EXPECT_EQ(max_difference(map(R"("columns": ["0 1", {"count": 3, "tiles": ". 2"}])"),
                           map(R"("legend": {"a": 0, "b": 1, "#": 2}, "rows": ["a", "b###"])")),
            0);
  EXPECT_EQ(map(R"("rows": ["0"], "animations": {"0": {"frames": [4, 5], "fps": 2}})", 30).row(0)[0].r, 60);
}

TEST_F(Sheets, RealSheetsPlay) {
  SKIP_WITHOUT_DATA();
  const std::pair<const char*, const char*> sheets[] = {
      {"sprite-aseprite-deliveryman/16x16Deliveryman.json", R"("tag": "walk")"},
      {"sprite-texturepacker-sunnyland/atlas.json", R"("tag": "player-skip")"},
      {"sprite-run-grafxkid/Mochi_Running (32 x 32).png", R"("cell": 32)"}};
  for (const auto& [file, keys] : sheets) {
    const std::string sprite =
        fmt::format(R"("sprite": {{"sheet": "{}", {}}})", (data_dir() / file).string(), keys);
    EXPECT_GT(max_difference(layer({40, 40}, sprite, 0), layer({40, 40}, sprite, 6)), 50) << file;
    EXPECT_EQ(max_difference(layer({40, 40}, sprite, 0), layer({40, 40}, sprite, 48)), 0) << file;
  }
}

}  // namespace
}  // namespace parallax::test
