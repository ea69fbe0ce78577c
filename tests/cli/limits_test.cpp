// A tiny file must not buy unbounded memory, and real scenes must stay far from the limits.
#include "base/limits.h"

#include "base/text.h"
#include "media/image/png_writer.h"
#include "render/frame_list.h"
#include "support/scenes.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

const std::string dot = R"({"shapes": [{"circle": [0, 0], "radius": 9, "fill": "red"}]})";
const std::string changing = R"({"wave": ["red", "blue"], "period": 1})";

std::string repeated(const std::string& item, size_t count) { return join(std::vector(count, item), ", "); }
std::string with_layers(const std::string& layers, const std::string& keys = "") {
  return fmt::format(R"({{"duration": 1, {} "layers": [{}]}})", keys, layers);
}

std::string nested_groups(int depth) {
  return depth == 0 ? R"({"color": "red"})" : R"({"layers": [)" + nested_groups(depth - 1) + "]}";
}

// Each "@" becomes the number of its copy.
std::string numbered(const std::string& item, int count) {
  std::vector<std::string> items;
  items.reserve(count);
  for (int i = 0; i < count; ++i) {
    const auto pieces = split(item, '@');
    items.push_back(join({pieces.begin(), pieces.end()}, std::to_string(i)));
  }
  return join(items, ", ");
}

// Layers that all show the same content, which is written once.
std::string sharing(const std::string& key, const std::string& content, int layers) {
  return with_layers(repeated(R"({")" + key + R"(": "{v}"})", layers),
                     R"("variables": {"v": )" + content + "},");
}

Outcome render_capped(const Workspace& folder, const std::string& scene) {
  // Sanitizers reserve more address space than any cap allows.
  const std::string caps = std::string_view(PARALLAX_SANITIZE).empty() ? "ulimit -v 2000000 -t 10; " : "";
  folder.write("s.json", scene);
  return folder.run(caps + "parallax render s.json -o x.png --threads 1");
}

void expect_refusal(const Workspace& folder, const std::string& scene, const char* message) {
  const Outcome outcome = render_capped(folder, scene);
  EXPECT_EQ(outcome.status, 2) << scene.substr(0, 200);
  EXPECT_THAT(outcome.err, HasSubstr(message)) << scene.substr(0, 200);
}

TEST(Limits, RefusalIsQuickAndSmall) {
  const Workspace folder;
  // Each file plays the next ten times: ten million shots.
  for (int i = 0; i < 7; ++i) {
    folder.write(fmt::format("{}.json", i),
                 R"({"shots": [)" + repeated(fmt::format(R"({{"scene": "{}.json"}})", i + 1), 10) + "]}");
  }
  folder.write("7.json", R"({"duration": 0.001})");
  // A header that claims 60000 × 60000 pixels, and a file that is all hole.
  folder.write(
      "vast.png",
      std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xea\x60\0\0\xea\x60\x08\x06\0\0\0\x80\xd2\x75\x42", 33));
  ASSERT_EQ(folder.run("truncate -s 20G hole.png").status, 0);

  const std::pair<std::string, const char*> cases[] = {
      {std::string(1'000'000, '['), "nested too deeply"},
      {R"({"duration": 1, "size": [16384, 16384]})", "too large"},
      {R"({"duration": 1e7, "fps": 1000})", "the limit is 10000000"},
      {R"({"shots": [{"scene": "0.json"}]})", "too many shots"},
      {with_layers(R"({"image": "vast.png"})"), "limit"},
      {with_layers(R"({"image": "hole.png"})"), "the limit is 512 MB"},
      {with_layers(R"({"image": "/dev/zero"})"), "not a regular file"},
      {with_layers(repeated(R"({"color": "red"})", 20'001)), "at most 20000"},
      {with_layers(nested_groups(18)), "nested too deeply"},
      {with_layers(R"({"color": [)" + repeated(R"({"t": 0, "value": "red"})", 100'001) + "]}"),
       "at most 100000"},
      {with_layers(R"({"color": "red", "blur": 1e6})"), "from 0 to 256"},
      {with_layers(R"({"text": ")" + std::string(20'001, 'a') + "\"}"), "the limit is 20000"},
      {with_layers(repeated(R"({"scatter": {"count": 2000000, "items": [)" + dot + "]}}", 9)),
       "too many items"},
      {with_layers(
           R"({"shapes": [{"rect": [0, 0, 1, 1], "fill": "red", "grid": {"count": [9999, 9999], "step": [1, 1]}}]})"),
       "the limit is 1000000"},
      {with_layers(R"({"repeat": "x", "period": 96, "scatter": {"count": 10000, "items": [)" + dot +
                   R"(, {"weight": 1e-9, "shapes": [{"rect": [0, 0, 1e8, 1], "fill": "red"}]}]}})"),
       "million points"},
      {with_layers(R"({"scatter": {"count": 1000000, "scale": 900, "items": [)" + dot + "]}}"),
       "billion pixels"},
      {with_layers(repeated(
           R"({"ridge": {"fill": "red"}, "position": [0, -900], "bands": [{"from": 0, "to": 2000, "factor": [0, 1]}]})",
           300)),
       "draws"},
      // None of these rows is in view.
      {with_layers(
           repeated(R"({"shapes": [{"rect": [0, 0, 9, 9], "fill": "red"}], "repeat": "y", "period": [10, 10],
                                "bands": [{"from": 100, "to": 190000, "factor": [0, 1]}]})",
                    5000)),
       "draws"},
      {with_layers(repeated(R"({"color": "#f001"})", 6000)), "10 billion pixels"},
      {sharing("tilemap",
               R"({"sheet": "a.png", "tile": 1, "rows": [{"count": 9000, "tiles": [)" + repeated("0", 5000) +
                   "]}]}",
               900),
       "too many tiles"}};
  for (const auto& [scene, message] : cases) expect_refusal(folder, scene, message);
}

TEST(Limits, ReadingCountsWhatValuesGrowInto) {
  const Workspace folder;
  const std::string gradient =
      R"({"rect": [0, 0, 1, 1], "fill": {"stops": [)" + repeated(R"("aqua")", 256) + "]}}";
  const std::pair<std::string, const char*> cases[] = {
      {sharing("shapes", "[" + repeated(gradient, 30) + "]", 2000), "too many gradient stops"},
      {sharing("shapes", R"([{"fill": "red", "path": "M0 0)" + std::string(50'000, 'Z') + "\"}]", 4000),
       "too many points"},
      {with_layers(
           R"({"ridge": {"peaks": 256, "detail": 10, "roughness": 1, "height": 1e6, "style": "smooth", "fill": "red"}})"),
       "too many points"},
      {with_layers(R"({"name": "r", "ridge": {"peaks": 256, "detail": 10, "fill": "red"}}, )" +
                   repeated(R"({"scatter": {"on": "r", "count": 1, "items": [{"shapes": []}]}})", 1000)),
       "too many points"},
      {sharing("image", '"' + join(std::vector<std::string>(2000, "."), "/") + "/none.png\"", 20'000),
       "too many folders"},
      {R"({"variables": {)" + numbered(R"("v@": 0)", 20'000) + R"(}, "shots": [)" +
           repeated(R"({"scene": {"duration": 1}})", 1000) + "]}",
       "too many variables"},
      {sharing("scatter", R"({"count": 1, "items": [)" + repeated(dot, 256) + "]}", 5000), "too many layers"},
      {sharing("text", '"' + std::string(20'000, 'a') + '"', 5000), "too much text"},
      {R"({"shots": [{"set": {"v": [)" + repeated("5", 10'000) + R"(]}, "scene": )" +
           sharing("shapes", "[]", 1000) + "}]}",
       "too many mistakes"}};
  for (const auto& [scene, message] : cases) expect_refusal(folder, scene, message);
}

TEST(Limits, PreparingASceneIsBounded) {
  const Workspace folder;
  const std::string grid = R"("grid": {"count": [200, 200], "step": [0, 0]})";
  folder.write("strokes.json",
               with_layers(R"({"shapes": [{"circle": [0, 0], "radius": 1e7, "width": 2, "fill": "red", )" +
                           grid + "}]}"));
  const auto outlined = [](int size) {
    return fmt::format(R"({{"content": "{}", "size": {}, "outline": {{"width": {}}}, "shadow": {{}}}})",
                       repeated("@&", 5000), size, size / 4);
  };
  for (const std::string& scene :
       {sharing("text", outlined(2000), 50), folder.read("strokes.json"),
        R"({"shots": [)" + repeated(R"({"scene": "strokes.json"})", 3) + "]}",
        with_layers(R"({"shapes": [{"circle": [0, 0], "radius": 9, "fill": {"stops": [)" +
                    repeated(changing, 256) + "]}, " + grid + "}]}")}) {
    expect_refusal(folder, scene, "too many points");
  }
}

class CountedArt final : public Assets {
 public:
  std::shared_ptr<const Art> art(const fs::path& path) override {
    ++loads;
    if (path.filename() == "damaged.png") fail("it is damaged");
    return std::make_shared<const Art>(Art{{}, {1, 1}, std::make_shared<const RgbaImage>(Size{1, 1})});
  }
  std::shared_ptr<const std::string> bytes(const fs::path&) override { return nullptr; }

  std::atomic<int> loads = 0;
};

TEST(Limits, ArtIsLoadedOnce) {
  const Workspace folder;
  folder.write("a.png", "");
  for (int i = 0; i < 100; ++i) fs::create_directory(folder / std::to_string(i));
  for (const int threads : {1, 4}) {
    const auto prepare = [&](const std::string& json, const char* message) {
      CountedArt art;
      const auto scene = std::make_shared<const Scene>(scene_of(json, folder / ""));
      EXPECT_THAT(error_of([&] {
                    PreparedScene(scene, {.size = {8, 8}, .threads = threads}, art);
                  }),
                  HasSubstr(message));
      return art.loads.load();
    };
    EXPECT_EQ(prepare(with_layers(numbered(R"({"image": "@/../a.png"})", 100)), "no error"), 1);
    EXPECT_EQ(prepare(with_layers(repeated(R"({"image": "damaged.png"})", 100)), "it is damaged"), 1);
  }
}

// The files are only headers, so decoding any of them would give another error.
TEST(Limits, ImagesAreAddedUpFromTheirHeadersAcrossShots) {
  using namespace std::string_literals;
  const Workspace folder;
  const std::string headers[] = {
      "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\0\0\0\x40\0\x01\0\0\0\0\0\0\0\0\0\0\0\0IDAT"s,
      "\xff\xd8\xff\xc0\0\x0b\x08\x40\0\x40\0\x01\x01\x11\0"s,
      "RIFF\0\x10\0\0WEBPVP8L\0\x01\0\0\x2f\xff\xff\xff\x0f"s};
  const auto shots = [&](int count) {
    return R"({"shots": [)" + numbered(R"({"scene": {"duration": 1, "layers": [{"image": "@"}]}})", count) +
           "]}";
  };
  for (const std::string& header : headers) {
    for (int i = 0; i < 20; ++i) folder.write(std::to_string(i), header);
    EXPECT_THAT(error_of([&] { TestScene(shots(20), folder / ""); }),
                HasSubstr("images need 20480 MB of memory, and the limit is 16384 MB"));
  }
  EXPECT_THAT(error_of([&] { TestScene(shots(16), folder / ""); }), testing::Not(HasSubstr("images need")));
  if (std::string_view(PARALLAX_SANITIZE).empty())
    expect_refusal(folder, shots(2), "under this \"ulimit -v\"");
}

// A layer that covers 1.5 billion pixels, though it is quick to paint: a shape counts for its whole box.
const std::string costly_shapes =
    "[" + repeated(R"({"polygon": [[0, 0], [1000, 0], [0, 0], [0, 250]], "fill": "red"})", 6000) + "]";
const std::string costly_layers = R"("size": [64, 64], "variables": {"v": )" + costly_shapes + "},";

TEST(Limits, PaintingAFrameIsBounded) {
  const Workspace folder;
  expect_refusal(folder,
                 with_layers(numbered(R"({"shapes": "{v}", "alpha_cutoff": 0.@1})", 10), costly_layers),
                 "billion pixels");
  // Few points, but each edge is long, and crosses many others.
  const std::string zigzag = numbered("[0, 0.@], [1000, 200.@]", 15'000);
  expect_refusal(folder, with_layers(R"({"shapes": [{"fill": "red", "polygon": [)" + zigzag + "]}]}"),
                 "too tangled");
  // The curves are few until they are enlarged.
  expect_refusal(folder,
                 with_layers(R"({"scale": 4000, "shapes": [{"fill": "red", "circle": [0, 0], "radius": 99,
                                         "grid": {"count": [200, 200], "step": [0, 0]}}]})"),
                 "an outline has too many points");
  folder.write("long.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><!--)" +
                               std::string(1'000'000, ' ') + "--></svg>");
  expect_refusal(folder, with_layers(R"({"scatter": {"count": 5000, "items": [{"image": "long.svg"}]}})"),
                 "million points");
}

TEST(Limits, APictureCannotBeShrunkWithoutEnd) {
  const Workspace folder;
  write_png(folder / "a.png", image_of({8, 8}, [](int, int) { return Rgba{9, 9, 9, 9}; }));
  expect_refusal(folder, with_layers(R"({"scale": 1e-5, "tilemap": {"sheet": "a.png", "tile": 8,
                                         "columns": [{"count": 12000000, "tiles": "0"}]}})"),
                 "shrunk too far");
}

TEST(Limits, MotionBlurIsBounded) {
  const std::string spinning = R"({"shapes": [{"rect": [0, 0, 1900, 1000], "fill": "red"}],
                                   "rotation": [{"t": -1, "value": 0}, {"t": 1, "value": 600}]})";
  expect_refusal(Workspace(), with_layers(repeated(spinning, 5000), R"("motion_blur": 360,)"),
                 "different streaks");
}

TEST(Limits, TheLayersInViewHaveHalfOfACapOnMemory) {
  if (!std::string_view(PARALLAX_SANITIZE).empty()) GTEST_SKIP() << "sanitizers do not run under a cap";
  const Workspace folder;
  folder.write(
      "s.json",
      with_layers(numbered(R"({"shapes": [{"circle": [900, 500], "radius": 499.@, "fill": "red"}]})", 400)));
  EXPECT_THAT(folder.run("ulimit -v 1000000; parallax render s.json -o x.png --threads 1").err,
              HasSubstr("need over 488 MB of memory, which is the limit"));
}

TEST(Limits, AMessageSpellsOutControlCharacters) {
  EXPECT_THAT(error_of([] { scene_of(R"({"duration": 1, "a\u0000\u001b[2J": 0})"); }),
              HasSubstr(R"(unknown key "a\u0000\u001b[2J"; )"));
}

TEST(Limits, AFrameIsRefusedWhateverIsCached) {
  // Frames 0 and 1 show half of the layers each, and frame 2 shows them all.
  const auto half = [](int first, int second) {
    return fmt::format(
        R"({{"opacity": [{{"t": 0, "value": {}}}, {{"t": 1, "value": {}}}, {{"t": 2, "value": 1}}], "layers": [{}]}})",
        first, second, numbered(fmt::format(R"({{"shapes": "{{v}}", "alpha_cutoff": 0.{}@}})", first), 4));
  };
  const TestScene scene(with_layers(half(1, 0) + ", " + half(0, 1), costly_layers));
  for (const int threads : {1, 4}) {
    PageCache cache(threads);
    const auto paint = [&](double time) {
      return error_of(
          [&] { cache.paint(frame_draw_list(scene.loaded().prepared(), time, cache).pages, threads); });
    };
    EXPECT_THAT(paint(2), HasSubstr("billion pixels"));
    EXPECT_EQ(paint(0), "no error");
    EXPECT_EQ(paint(1), "no error");
    EXPECT_THAT(paint(2), HasSubstr("billion pixels"));
  }
}

TEST(Limits, ProductsThatNeedNoLimitAreQuick) {
  const Workspace folder;
  std::string followed = R"({"name": "hero", "shapes": []})";
  for (int i = 1; i < limits::kGroupDepth; ++i) {
    followed = fmt::format(
        R"({{"layers": [{}], "drift": [{{"t": 0, "value": [0, 0]}}, {{"t": {}e-6, "value": [1, 1], "repeat": true}}]}})",
        followed, i);
  }
  const std::string small = R"("size": [64, 64], )";
  for (
      const std::string& scene :
      {with_layers(followed,
                   small + R"("loop": true, "camera": {"follow": {"layer": "hero", "smoothing": 0.01}},)"),
       // The tile repeats a hundred billion times down a page that the shape does not reach.
       with_layers(
           R"({"shapes": [{"rect": [0, 0, 1, 1e8], "fill": "red"}], "repeat": "xy", "period": [1e5, 0.001], "position": [-5000, 0]})",
           small),
       with_layers(R"({"position": [-9999, 0], "scatter": {"count": 9, "items": [)" +
                       repeated(R"({"shapes": "{v}"})", 256) + "]}}",
                   small + R"("variables": {"v": [)" +
                       repeated(R"({"rect": [0, 0, 9, 9], "fill": )" + changing + "}", 500) + "]},")}) {
    const Outcome outcome = render_capped(folder, scene);
    EXPECT_EQ(outcome.status, 0) << scene.substr(0, 200) << outcome.err;
  }
}

TEST(Limits, FortyLayersAt8KCanZoom) {
  const TestScene scene(with_layers(
      numbered(R"({"ridge": {"seed": @, "height": 4300, "fill": "red"}})", 40),
      R"("size": [7680, 4320], "camera": {"zoom": [{"t": 0, "value": 1.01}, {"t": 1, "value": 1}]},)"));
  PageCache cache(1);
  const size_t page_bytes = sizeof(Pixel) * Page::kLargest.width * Page::kLargest.height;
  EXPECT_GT(frame_draw_list(scene.loaded().prepared(), 0, cache).pages.size() * page_bytes,
            limits::kPageBytesPerFrame);
}

}  // namespace
}  // namespace parallax::test
