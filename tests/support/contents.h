#pragma once

#include "support/measure.h"

namespace parallax::test {

class Contents : public SceneTest {
 protected:
  Rgba pixel_of(const std::string& keys, int64_t frame = 0) const {
    return scene({4, 4}, keys).frame(frame).row(1)[1];
  }
  RgbaImage layer(Size size, const std::string& keys, int64_t frame = 0) const {
    return scene(size, R"("layers": [{)" + keys + "}]").frame(frame);
  }
};

}  // namespace parallax::test
