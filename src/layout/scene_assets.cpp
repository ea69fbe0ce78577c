#include "layout/scene_assets.h"

#include "base/os/interrupt.h"

namespace parallax {

std::shared_ptr<const Art> SceneAssets::art(const fs::path& path) {
  return art_.get(path, [&] { return source_.art(path); });
}

std::shared_ptr<const std::string> SceneAssets::bytes(const fs::path& path) {
  return bytes_.get(path, [&] { return source_.bytes(path); });
}

std::shared_ptr<const Clip> SceneAssets::clip(const fs::path& path, std::optional<FrameRate> sequence_rate) {
  return source_.clip(path, sequence_rate);
}

void SceneAssets::check_limits() const {
  stop_if_interrupted();
  try {
    check_points(points_);
  } catch (const LimitError& error) {
    throw LimitError(fmt::format("{}: {}", scene_.text(), error.what()));
  }
}

}  // namespace parallax
