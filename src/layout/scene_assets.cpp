#include "layout/scene_assets.h"

#include "base/os/interrupt.h"

namespace parallax {

template <typename T, typename Load>
std::shared_ptr<const T> SceneAssets::once(const fs::path& path, Files<T>& files, const Load& load) {
  std::unique_lock lock(mutex_);
  const auto [entry, is_new] = files.try_emplace(path);
  if (is_new) entry->second = std::async(std::launch::deferred, load, path);
  const auto file = entry->second;
  lock.unlock();
  return file.get();
}

std::shared_ptr<const Art> SceneAssets::art(const fs::path& path) {
  return once(path, art_, [this](const fs::path& file) { return source_.art(file); });
}

std::shared_ptr<const std::string> SceneAssets::bytes(const fs::path& path) {
  return once(path, bytes_, [this](const fs::path& file) { return source_.bytes(file); });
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
