#pragma once

#include <ostream>

#include "jobs/loaded_scene.h"
#include "support/workspace.h"

namespace parallax {

inline void PrintTo(const Rgba& p, std::ostream* out) {
  *out << fmt::format("({}, {}, {}, {})", p.r, p.g, p.b, p.a);
}

}  // namespace parallax

namespace parallax::test {

// A scene from JSON text, whose paths are relative to `folder`. Messages call it scene.json.
Scene scene_of(const std::string& json, const fs::path& folder = {}, const Overrides& overrides = {});

// A scene from JSON text, ready to draw.
class TestScene {
 public:
  explicit TestScene(const std::string& json, const fs::path& folder = {}, const SceneOptions& options = {});

  RgbaImage frame(int64_t number = 0) const;
  const LoadedScene& loaded() const { return loaded_; }

 private:
  RunContext context_{1};
  LoadedScene loaded_;
};

RgbaImage image_of(Size size, const std::function<Rgba(int x, int y)>& pixel);

// The most levels by which any channel differs; 256 if the sizes do.
int max_difference(const RgbaImage& a, const RgbaImage& b);

}  // namespace parallax::test
