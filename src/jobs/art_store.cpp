#include "jobs/art_store.h"

#include "base/limits.h"
#include "media/image/image_reader.h"
#include "media/image/svg.h"

namespace parallax {
namespace {

std::string read_asset(const fs::path& path) {
  check_exists(path);
  return read_file(path, limits::kAssetBytes);
}

std::shared_ptr<const Art> decode(const std::string& bytes, const Digest& key, const fs::path& path) {
  if (extension_of(path) == ".svg") {
    const auto svg = std::make_shared<const Svg>(bytes, path.string());
    return std::make_shared<const Art>(Art{key, svg->size(), nullptr, std::bind_front(&Svg::draw, svg)});
  }
  std::optional<RgbaImage> first = first_frame_if_animated(bytes, path);
  const bool animated = first.has_value();
  const auto bitmap =
      std::make_shared<const RgbaImage>(animated ? std::move(*first) : decode_image(bytes, path.string()));
  return std::make_shared<const Art>(
      Art{.key = key, .size = bitmap->size().vec(), .bitmap = bitmap, .animated = animated});
}

}  // namespace

std::shared_ptr<const std::string> ArtStore::bytes(const fs::path& path) {
  return std::make_shared<const std::string>(read_asset(path));
}

std::shared_ptr<const Clip> ArtStore::clip(const fs::path& path, std::optional<FrameRate> sequence_rate) {
  return clips_.play(open_clip(path, sequence_rate));
}

std::shared_ptr<const Art> ArtStore::art(const fs::path& path) {
  const std::string bytes = read_asset(path);
  const Digest key = digest_of(bytes);
  std::unique_lock lock(mutex_);
  const auto found =
      std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.key == key; });
  if (found != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, found);
    const auto pending = found->art;
    lock.unlock();
    return pending.get();
  }
  std::promise<std::shared_ptr<const Art>> promise;
  entries_.push_front({key, promise.get_future()});
  lock.unlock();
  try {
    auto art = decode(bytes, key, path);
    promise.set_value(art);
    keep(key, art->bitmap ? art->bitmap->area() * sizeof(Rgba) : bytes.size());
    return art;
  } catch (...) {
    promise.set_exception(std::current_exception());
    lock.lock();
    entries_.remove_if([&](const Entry& entry) { return entry.key == key; });
    throw;
  }
}

void ArtStore::keep(const Digest& key, size_t bytes) {
  constexpr size_t kBudget = size_t{256} << 20;
  const std::lock_guard lock(mutex_);
  size_t kept = 0;
  for (Entry& entry : entries_) {
    if (entry.key == key) entry.bytes = bytes;
  }
  entries_.remove_if([&](const Entry& entry) { return (kept += entry.bytes) > kBudget; });
}

}  // namespace parallax
