#include "support/scenes.h"

namespace parallax::test {

Scene scene_of(const std::string& json, const fs::path& folder, const Overrides& overrides) {
  return read_scene(std::make_shared<const SourceFile>(SourceFile{folder / "scene.json", json}), overrides);
}

TestScene::TestScene(const std::string& json, const fs::path& folder, const SceneOptions& options)
    : loaded_(scene_of(json, folder, options.overrides), options, context_) {}

RgbaImage TestScene::frame(int64_t number) const { return draw_frame(loaded_.frames({number}), 0); }

RgbaImage image_of(Size size, const std::function<Rgba(int x, int y)>& pixel) {
  RgbaImage image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image.row(y)[x] = pixel(x, y);
  }
  return image;
}

int max_difference(const RgbaImage& a, const RgbaImage& b) {
  if (a.size() != b.size()) return 256;
  const auto* first = reinterpret_cast<const uint8_t*>(a.row(0));
  const auto* second = reinterpret_cast<const uint8_t*>(b.row(0));
  int most = 0;
  for (size_t i = 0; i < a.area() * 4; ++i) most = std::max(most, std::abs(first[i] - second[i]));
  return most;
}

}  // namespace parallax::test
