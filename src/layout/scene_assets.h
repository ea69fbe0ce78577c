#pragma once

#include <atomic>

#include "base/load_once.h"
#include "paint/painter.h"

namespace parallax {

// What a scene and its shots share while they are prepared. It loads each file once, even one
// that fails, and holds them all to the limits on a scene. Any thread may use it.
class SceneAssets final : public Assets {
 public:
  SceneAssets(Assets& source, SourceLocation scene) : source_(source), scene_(std::move(scene)) {}

  std::shared_ptr<const Art> art(const fs::path& path) override;
  std::shared_ptr<const std::string> bytes(const fs::path& path) override;
  std::shared_ptr<const Clip> clip(const fs::path& path, std::optional<FrameRate> sequence_rate) override;
  // Counts the outlines that a layer has made.
  void add_points(int64_t points) { points_ += points; }
  // Fails if a limit has been passed. It blames the scene, since which layer came last depends on the
  // threads.
  void check_limits() const;

 private:
  Assets& source_;
  SourceLocation scene_;
  std::atomic<int64_t> points_ = 0;
  LoadOnce<fs::path, std::shared_ptr<const Art>> art_;
  LoadOnce<fs::path, std::shared_ptr<const std::string>> bytes_;
};

}  // namespace parallax
