#pragma once

#include <random>

#include "media/image/png_writer.h"
#include "support/scenes.h"

namespace parallax::test {

constexpr Rgba kBlackPixel{0, 0, 0, 255};
constexpr Rgba kWhitePixel{255, 255, 255, 255};

inline RgbaImage solid_image(Size size, Rgba color) {
  return image_of(size, [color](int, int) { return color; });
}

inline RgbaImage noise_image(Size size, unsigned seed = 1) {
  std::mt19937 engine(seed);
  return image_of(
      size, [&](int, int) { return std::bit_cast<Rgba>(static_cast<uint32_t>(engine()) | 0xff000000); });
}

inline bool is_all(const RgbaImage& image, Rgba color) {
  return std::all_of(image.row(0), image.row(0) + image.area(), [color](Rgba p) { return p == color; });
}

// The red channel as a distribution: its total in white pixels, and its centre of mass.
struct Light {
  double total = 0;
  Vec2 centre;
};

inline Light light_of(const RgbaImage& image) {
  Light light;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      light.total += image.row(y)[x].r / 255.0;
      light.centre = light.centre + Vec2{x + 0.5, y + 0.5} * (image.row(y)[x].r / 255.0);
    }
  }
  light.centre = light.centre / light.total;
  return light;
}

// A folder of art, and scenes that use it.
class SceneTest : public testing::Test {
 protected:
  void art(const std::string& name, const RgbaImage& image) { write_png(folder_ / name, image); }
  // A two-second scene with these other keys.
  TestScene scene(Size size, const std::string& keys, const SceneOptions& options = {}) const {
    return TestScene(fmt::format(R"({{"size": [{}, {}], "duration": 2, {}}})", size.width, size.height, keys),
                     folder_ / "", options);
  }
  std::string error_in(const std::string& keys) const {
    return error_of([&] { scene({64, 48}, keys).frame(); });
  }

  Workspace folder_;
};

}  // namespace parallax::test
