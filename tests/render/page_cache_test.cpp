#include "render/frame_list.h"
#include "support/measure.h"

namespace parallax::test {
namespace {

TEST_F(SceneTest, AFrameIsTheSameAfterItsPagesWereEvicted) {
  // Each frame is a page further along, and no two rows of a page are alike.
  art("noise.png", noise_image({300, 250}));
  const TestScene pan =
      scene({1000, 250}, R"("fps": 40, "camera": {"position": [0.3, 0], "velocity": [40960, 0]},
    "layers": [{"image": "noise.png", "repeat": "x", "period": 100000, "filter": "pixel"},
               {"space": "world", "gradient": {"stops": ["#f008", "#00f8"]}}])");
  const auto unpainted_pages = [&] {
    const DrawList list = frame_draw_list(pan.loaded().prepared(), 0, pan.loaded().pages());
    return std::ranges::count_if(list.pages, [](const auto& slot) { return !slot->page(); });
  };
  const RgbaImage first = pan.frame(0);
  ASSERT_EQ(unpainted_pages(), 0);
  for (int n = 1; n < 80; ++n) pan.frame(n);
  ASSERT_GT(unpainted_pages(), 0) << "the cache should have dropped frame 0's pages";
  EXPECT_EQ(max_difference(pan.frame(0), first), 0);
}

}  // namespace
}  // namespace parallax::test
