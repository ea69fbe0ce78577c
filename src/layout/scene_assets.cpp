#include "layout/scene_assets.h"

#include "base/limits.h"
#include "base/os/interrupt.h"

namespace parallax {

template <typename T, typename Load>
std::shared_ptr<const T> SceneAssets::once(const fs::path& path, Files<T>& files, const Load& load) {
  check_limits();
  std::unique_lock lock(mutex_);
  const auto [entry, is_new] = files.try_emplace(path);
  if (is_new) entry->second = std::async(std::launch::deferred, load, path);
  const auto file = entry->second;
  lock.unlock();
  return file.get();
}

std::shared_ptr<const Art> SceneAssets::art(const fs::path& path) {
  return once(path, art_, [this](const fs::path& file) {
    auto art = source_.art(file);
    if (art->bitmap) art_bytes_ += std::llround(art->size.x * art->size.y * sizeof(Rgba));
    return art;
  });
}

std::shared_ptr<const std::string> SceneAssets::bytes(const fs::path& path) {
  return once(path, bytes_, [this](const fs::path& file) {
    auto bytes = source_.bytes(file);
    art_bytes_ += std::ssize(*bytes);
    return bytes;
  });
}

std::shared_ptr<const Clip> SceneAssets::clip(const fs::path& path, std::optional<FrameRate> sequence_rate) {
  return source_.clip(path, sequence_rate);
}

void SceneAssets::check_limits() const {
  stop_if_interrupted();
  if (art_bytes_ > limits::kSceneArtBytes) {
    scene_.fail("the scene's images and fonts need over {} GB, which is the limit; use fewer or smaller ones",
                limits::kSceneArtBytes >> 30);
  }
}

}  // namespace parallax
