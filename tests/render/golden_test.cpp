// Each scene in tests/golden makes one point, and its frame at half a second must equal the PNG beside it.
// scripts/update-goldens rewrites the PNGs.
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "media/image/image_reader.h"
#include "support/measure.h"

namespace parallax::test {
namespace {

std::vector<std::string> golden_names() {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(source_dir() / "tests/golden")) {
    if (entry.path().extension() == ".json") names.push_back(entry.path().stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

// Expected, the pixels that differ in red, and actual, side by side.
RgbaImage strip_of(const RgbaImage& expected, const RgbaImage& actual) {
  const auto at = [](const RgbaImage& image, int x, int y) {
    return x < image.width() && y < image.height() ? image.row(y)[x] : Rgba{};
  };
  const int width = std::max(expected.width(), actual.width());
  return image_of({3 * width, std::max(expected.height(), actual.height())}, [&](int x, int y) {
    const Rgba before = at(expected, x % width, y);
    const Rgba after = at(actual, x % width, y);
    return x < width ? before : x >= 2 * width ? after : before == after ? kBlackPixel : Rgba{255, 0, 0, 255};
  });
}

class Golden : public testing::TestWithParam<std::string> {};

TEST_P(Golden, IsExact) {
  const fs::path base = source_dir() / "tests/golden" / GetParam();
  RunContext context(1);
  const LoadedScene loaded(fs::path(base.string() + ".json"), {}, context);
  const RgbaImage actual = draw_frame(loaded.frames({30}), 0);
  const fs::path golden = base.string() + ".png";
  const RgbaImage expected = fs::exists(golden) ? read_image(golden) : RgbaImage({1, 1});
  if (max_difference(expected, actual) == 0) return;
  const fs::path strip = source_dir() / "build/golden-failures" / (GetParam() + ".png");
  write_png(strip, strip_of(expected, actual));
  const bool updating = std::getenv("PARALLAX_UPDATE_GOLDENS") != nullptr;
  if (updating) write_png(golden, actual);
  FAIL() << (updating ? "rewrote the golden" : "the frame differs from its golden") << "; look at " << strip;
}

// tests/golden/linear holds what release 0.2.0 drew of some of the scenes. They are never rewritten.
TEST(LinearFilter, DrawsTheBitsThatWereOnceTheDefault) {
  const fs::path folder = source_dir() / "tests/golden";
  int count = 0;
  for (const auto& entry : fs::directory_iterator(folder / "linear")) {
    const fs::path file = folder / entry.path().filename().replace_extension(".json");
    auto scene = nlohmann::json::parse(read_file(file, 1 << 20), nullptr, true, true);
    for (auto& layer : scene["layers"]) layer.emplace("filter", "linear");
    EXPECT_EQ(max_difference(TestScene(scene.dump(), folder / "").frame(30), read_image(entry.path())), 0)
        << file;
    ++count;
  }
  EXPECT_GE(count, 10);
}

INSTANTIATE_TEST_SUITE_P(Scenes, Golden, testing::ValuesIn(golden_names()),
                         [](const auto& golden) { return golden.param; });

}  // namespace
}  // namespace parallax::test
