// Awkward scenes, against the answer that arithmetic gives.
#include "layout/pose.h"
#include "support/scenes.h"

namespace parallax::test {
namespace {

RgbaImage wide_frame(const std::string& layer) {
  return TestScene(R"({"duration": 1, "size": [2000, 8], "layers": [{)" + layer + "}]}").frame();
}

TEST(Figures, AGentleSlopeCoversEachPixelOfALongRowInPart) {
  const RgbaImage frame =
      wide_frame(R"("shapes": [{"polygon": [[0, 3], [2000, 4], [2000, 8], [0, 8]], "fill": "white"}])");
  // The rasteriser places the ends of each page's part of the edge to 1/64 px.
  for (int x = 0; x < frame.width(); ++x) {
    ASSERT_NEAR(frame.row(3)[x].r, 255 * (1 - (x + 0.5) / 2000), 4) << x;
    ASSERT_EQ(frame.row(4)[x].r, 255) << x;
  }
}

TEST(Figures, StripesThinnerThanAPixelAreAnEvenGrey) {
  const RgbaImage frame = wide_frame(
      R"("shapes": [{"rect": [0.25, 0, 0.5, 8], "fill": "white", "grid": {"count": [2000, 1], "step": [1, 0]}}])");
  for (int x = 1; x + 1 < frame.width(); ++x) ASSERT_NEAR(frame.row(3)[x].r, 127.5, 1) << x;
}

// Motion blur looks there.
TEST(Following, JustBeforeALoopStartsIsJustBeforeItEnds) {
  const TestScene scene(
      R"({"duration": 2, "loop": true, "camera": {"follow": {"layer": "hero", "smoothing": 500}}, "layers": [
      {"name": "hero", "shapes": [{"circle": [0, 0], "radius": 9, "fill": "red"}],
       "position": [{"t": 0, "value": [0, 0]}, {"t": 1, "value": [900, 0]}, {"t": 2, "value": [0, 0]}]}]})");
  const PreparedScene& prepared = scene.loaded().prepared();
  EXPECT_NEAR(camera_at(prepared, -0.008).position.x, camera_at(prepared, 1.992).position.x, 1e-6);
}

}  // namespace
}  // namespace parallax::test
