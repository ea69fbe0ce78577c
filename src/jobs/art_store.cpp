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
  try {
    auto art = decoded_.get(key, [&] { return decode(bytes, key, path); });
    note_use(key, art->bitmap ? art->bitmap->area() * sizeof(Rgba) : bytes.size());
    return art;
  } catch (...) {
    // The error names this file, and another may have the same bytes.
    decoded_.forget(key);
    throw;
  }
}

void ArtStore::note_use(const Digest& key, size_t bytes) {
  constexpr size_t kBudget = size_t{256} << 20;
  const std::lock_guard lock(mutex_);
  uses_.remove_if([&](const Use& use) { return use.key == key; });
  uses_.push_front({key, bytes});
  size_t kept = 0;
  uses_.remove_if([&](const Use& use) {
    kept += use.bytes;
    if (kept > kBudget) decoded_.forget(use.key);
    return kept > kBudget;
  });
}

}  // namespace parallax
