#include "media/output/output.h"

#include "base/error.h"
#include "base/text.h"
#include "media/output/formats.h"
#include "media/output/frame_pattern.h"
#include "media/video/pieces.h"

namespace parallax {
namespace {

void check_shard(const FrameSource& source, const Output& output) {
  if (!output.shard) return;
  const std::string name = output.path.string();
  const Shard& shard = *output.shard;
  if (!format_of(output.path).has(Format::kCanShard)) {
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

void check_platform(const Format& format, const Output& output) {
  const std::string name = output.path.string();
  if (format.extension != ".mp4") {
    fail("{}: the settings for {} are those of an MP4; name the output .mp4", name, output.platform->name);
  }
  if (output.quality == Quality::kLossless) {
    fail("{}: lossless H.264 is not among the settings for {}; use --quality high", name,
         output.platform->name);
  }
}

void check_sound_only(const FrameSource& source, const Output& output) {
  const std::string name = output.path.string();
  if (!output.audio) fail("{}: the scene has no sound; add \"audio\" to it", name);
  if (!is_consecutive(source)) fail("{}: sound needs consecutive frames; choose one range of them", name);
}

}  // namespace

void check_output_name(const fs::path& path) { format_of(path); }

bool is_still(const fs::path& path) { return format_of(path).has(Format::kStill); }

bool holds_sound(const fs::path& path) { return format_of(path).has(Format::kHasSound); }

bool is_sound_only(const fs::path& path) { return format_of(path).has(Format::kNoPicture); }

bool takes_poster(const fs::path& path) {
  const Format& format = format_of(path);
  return format.video != nullptr || format.extension == ".gif";
}

std::vector<fs::path> existing_files(const fs::path& path, FrameIndex* index) {
  if (const auto pattern = FramePattern::of(path)) return pattern->existing_files(index);
  std::error_code ignored;
  if (path != "-" && fs::exists(path, ignored)) return {path};
  return {};
}

void check_output(const FrameSource& source, const Output& output) {
  const Format& format = format_of(output.path);
  const std::string name = output.path.string();
  if (source.count() == 0) fail("{}: there are no frames to write", name);
  const auto [width, height] = source.size();
  if (format.has(Format::kNeedsEvenSize) && (width % 2 != 0 || height % 2 != 0)) {
    fail("{}: this format needs an even width and height, and the size is {}x{}; use --size {}x{}", name,
         width, height, width + width % 2, height + height % 2);
  }
  check_shard(source, output);
  if (format.video != nullptr && output.platform != nullptr) check_platform(format, output);
  if (format.has(Format::kNoPicture)) check_sound_only(source, output);
  if (format.check != nullptr) format.check(source, output);
}

FrameRange frames_to_write(const FrameSource& source, const Output& output) {
  check_shard(source, output);
  if (is_still(output.path)) return {0, 1};
  if (!output.shard) return {0, source.count()};
  if (format_of(output.path).video != nullptr) return Pieces(source, output).frames();
  return share_of(source.count(), *output.shard);
}

void write_frames(const FrameSource& source, const Output& output) {
  check_output(source, output);
  format_of(output.path).write(source, output);
}

}  // namespace parallax
