#include "media/output/output.h"

#include "base/error.h"
#include "base/text.h"
#include "media/output/writers.h"
#include "media/video/pieces.h"
#include "media/video/video_format.h"

namespace parallax {
namespace {

struct Format {
  std::string_view extension;
  void (*write)(const FrameSource&, const Output&);
  bool needs_even_size = false;
  bool can_shard = true;
};

constexpr Format kPngFrames{"", write_png_frames};
constexpr Format kFormats[] = {
    {".mp4", write_video, true}, {".webm", write_video, true},      {".mov", write_video, true},
    {".mkv", write_video},       {".gif", write_gif, false, false}, {".png", write_still, false, false},
    {".y4m", write_y4m, true},   {".hashes", write_hashes},
};

const Format& format_of(const fs::path& path) {
  if (names_png_frames(path)) return kPngFrames;
  const std::string extension = path == "-" ? ".y4m" : extension_of(path);
  std::vector<std::string> known;
  for (const Format& format : kFormats) {
    if (format.extension == extension) return format;
    known.emplace_back(format.extension);
  }
  if (extension.empty()) {
    fail("{0}: the name picks no format; use {0}.mp4 for a video or {0}/ for PNG frames", path.string());
  }
  fail("{}: unknown format \"{}\"; {}", path.string(), extension, suggest(extension, known));
}

void check_shard(const FrameSource& source, const Output& output) {
  if (!output.shard) return;
  const std::string name = output.path.string();
  const Shard& shard = *output.shard;
  if (!format_of(output.path).can_shard) {
    fail("{}: this format cannot be written in parts; leave out --shard", name);
  }
  if (shard.index < 1 || shard.index > shard.count) {
    fail("{}: there is no part {} of {}; parts are counted from 1", name, shard.index, shard.count);
  }
  if (shard.count > source.count()) {
    fail("{}: {} cannot be divided into {} parts; use fewer", name, count_of(source.count(), "frame"),
         shard.count);
  }
}

}  // namespace

void check_output_name(const fs::path& path) { format_of(path); }

bool is_still(const fs::path& path) { return format_of(path).write == write_still; }

bool holds_sound(const fs::path& path) { return format_of(path).write == write_video; }

std::vector<fs::path> existing_files(const fs::path& path) {
  if (names_png_frames(path)) return existing_png_frames(path);
  std::error_code ignored;
  if (path != "-" && fs::exists(path, ignored)) return {path};
  return {};
}

void check_output(const FrameSource& source, const Output& output) {
  const Format& format = format_of(output.path);
  const std::string name = output.path.string();
  if (source.count() == 0) fail("{}: there are no frames to write", name);
  const auto [width, height] = source.size();
  if (format.needs_even_size && (width % 2 != 0 || height % 2 != 0)) {
    fail("{}: this format needs an even width and height, and the size is {}x{}; use --size {}x{}", name,
         width, height, width + width % 2, height + height % 2);
  }
  check_shard(source, output);
  if (format.write != write_video) return;
  if (output.platform && format.extension != ".mp4") {
    fail("{}: the settings for {} are those of an MP4; name the output .mp4", name, output.platform->name);
  }
  if (output.platform && output.quality == Quality::kLossless) {
    fail("{}: lossless H.264 is not among the settings for {}; use --quality high", name,
         output.platform->name);
  }
  check_audio(output.audio);
}

FrameRange frames_to_write(const FrameSource& source, const Output& output) {
  check_shard(source, output);
  if (is_still(output.path)) return {0, 1};
  if (!output.shard) return {0, source.count()};
  if (format_of(output.path).write == write_video) return Pieces(source, output).frames();
  return share_of(source.count(), *output.shard);
}

void write_frames(const FrameSource& source, const Output& output) {
  check_output(source, output);
  format_of(output.path).write(source, output);
}

}  // namespace parallax
