#include "media/output/formats.h"

#include "base/error.h"
#include "base/text.h"
#include "media/output/frame_pattern.h"
#include "media/output/png_frames.h"
#include "media/video/video_format.h"

namespace parallax {
namespace {

using enum Format::Trait;

constexpr Format kPngFrames{"", write_png_frames, kCanShard, nullptr, check_png_frames};

constexpr Format kFormats[] = {
    {".mp4", write_video, kHasSound | kCanShard | kNeedsEvenSize, &kH264InMp4},
    {".webm", write_video, kHasSound | kCanShard | kNeedsEvenSize, &kVp9InWebm},
    {".mov", write_video, kHasSound | kCanShard | kNeedsEvenSize, &kProResInMov},
    {".mkv", write_video, kHasSound | kCanShard, &kFfv1InMkv},
    {".gif", write_gif},
    {".png", write_png_still, kStill},
    {".jpg", write_jpeg_still, kStill},
    {".jpeg", write_jpeg_still, kStill},
    {".y4m", write_y4m, kCanShard | kNeedsEvenSize},
    {".wav", write_wav, kHasSound | kNoPicture},
    {".hashes", write_hashes, kCanShard},
};

}  // namespace

std::vector<std::string> output_extensions() {
  std::vector<std::string> extensions;
  for (const Format& format : kFormats) extensions.emplace_back(format.extension);
  return extensions;
}

const Format& format_of(const fs::path& path) {
  if (FramePattern::of(path)) return kPngFrames;
  const std::string extension = path == "-" ? ".y4m" : extension_of(path);
  for (const Format& format : kFormats) {
    if (format.extension == extension) return format;
  }
  if (extension.empty()) {
    fail("{0}: the name picks no format; use {0}.mp4 for a video or {0}/ for PNG frames", path.string());
  }
  fail("{}: unknown format \"{}\"; {}", path.string(), extension, suggest(extension, output_extensions()));
}

const VideoFormat& video_format_of(const fs::path& path) {
  std::vector<std::string> extensions;
  for (const Format& format : kFormats) {
    if (format.video == nullptr) continue;
    if (format.extension == extension_of(path)) return *format.video;
    extensions.emplace_back(format.extension);
  }
  fail("{}: not the name of a video; use one of {}", path.string(), join(extensions, ", "));
}

}  // namespace parallax
