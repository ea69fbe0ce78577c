#include "media/clip/clip_file.h"

#include <fstream>

#include "base/error.h"
#include "base/file_cache.h"
#include "media/clip/clip_frames.h"
#include "media/clip/clip_kinds.h"
#include "media/image/image_reader.h"
#include "media/output/frame_pattern.h"

namespace parallax {
namespace {

bool is_webp(std::string_view bytes) {
  return bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP";
}

// The chunk that makes a PNG an APNG comes before its pixels.
bool is_apng(std::string_view bytes) {
  if (!bytes.starts_with("\x89PNG")) return false;
  for (size_t at = 8; at + 8 <= bytes.size() && bytes.substr(at + 4, 4) != "IDAT";) {
    if (bytes.substr(at + 4, 4) == "acTL") return true;
    size_t length = 0;
    for (const char byte : bytes.substr(at, 4)) length = length << 8 | static_cast<uint8_t>(byte);
    at += length + 12;
  }
  return false;
}

std::shared_ptr<const ClipFile> examine(const fs::path& path) {
  std::string start(32, '\0');
  std::error_code unreadable;
  if (fs::is_regular_file(path, unreadable))
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  refuse_lfs_pointer(start, path.string());
  return (is_webp(start) ? open_webp : open_video)(path, version_of(path));
}

}  // namespace

std::shared_ptr<const ClipFile> open_clip(const fs::path& path, std::optional<FrameRate> sequence_rate) {
  if (sequence_rate) return open_sequence(path, *sequence_rate);
  if (FramePattern::of(path)) {
    fail(R"({}: a sequence of images has no rate of its own; give it an "fps")", path.string());
  }
  check_exists(path);
  static FileCache<std::shared_ptr<const ClipFile>> examined;
  return examined.get(path, [&] { return examine(path); });
}

std::optional<RgbaImage> first_frame_if_animated(std::string_view bytes, const fs::path& path) {
  constexpr int kAnimationFlag = 2;
  const bool gif = bytes.starts_with("GIF8");
  const bool webp = is_webp(bytes) && bytes.size() > 20 && bytes.substr(12, 4) == "VP8X" &&
                    (bytes[20] & kAnimationFlag) != 0;
  if (!gif && !webp && !is_apng(bytes)) return std::nullopt;
  const auto clip = open_clip(path);
  if (gif && clip->facts().frame_starts.size() == 1) return std::nullopt;
  return image_of(*clip->open(1)->next(0).frame, clip->facts().size);
}

}  // namespace parallax
