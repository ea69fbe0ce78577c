#include "paint/painters.h"

namespace parallax {

std::shared_ptr<const Clip> Assets::clip(const fs::path& path, std::optional<FrameRate>) {
  fail("{}: a video cannot be shown here", path.string());
}

Painter make_painter(const Content& content, const PaintContext& context) {
  return std::visit(
      [&]<typename Kind>(const Kind& kind) -> Painter {
        if constexpr (std::is_same_v<Kind, LayerGroup>) {
          throw std::logic_error("a group has no pictures of its own");
        } else {
          return painter_for(kind, context);
        }
      },
      content);
}

}  // namespace parallax
