#include "media/video/video_format.h"

#include "base/error.h"
#include "media/video/h264_plan.h"

namespace parallax {
namespace {

Planner every_piece(av::Options options) {
  return [plan = PiecePlan{std::move(options)}](FrameRange) { return plan; };
}

Planner plan_vp9(const FrameConverter&, const Output& output) {
  const av::Options qualities[] = {
      {{"crf", "36"}, {"deadline", "realtime"}, {"cpu-used", "8"}},
      {{"crf", "20"}, {"deadline", "realtime"}, {"cpu-used", "6"}},
      {{"crf", "10"}, {"deadline", "good"}, {"cpu-used", "4"}},
      {{"crf", "0"}, {"lossless", "1"}, {"deadline", "realtime"}, {"cpu-used", "6"}}};
  av::Options options = qualities[static_cast<int>(output.quality)];
  // Hidden reference frames would not pair up with those of the alpha stream.
  options.insert({{"b", "0"}, {"g", "1000"}, {"auto-alt-ref", "0"}, {"lag-in-frames", "0"}});
  return every_piece(options);
}

Planner plan_prores(const FrameConverter&, const Output& output) {
  // 4444, or 4444 XQ.
  return every_piece({{"profile", output.quality >= Quality::kHigh ? "5" : "4"}});
}

Planner plan_ffv1(const FrameConverter& converter, const Output&) {
  // Version 3 has checksums, but needs room for slices.
  const Size size = converter.source().size();
  const bool tiny = std::min(size.width, size.height) < 32;
  return every_piece({{"level", tiny ? "1" : "3"}, {"slices", tiny ? "1" : "16"}, {"g", "1"}});
}

constexpr VideoFormat kFormats[] = {
    {".mp4", "mp4", "libx264", AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUV420P, plan_h264, false, 1, "aac",
     AV_SAMPLE_FMT_FLTP},
    {".webm", "webm", "libvpx-vp9", AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVA420P, plan_vp9, false, 0, "libopus",
     AV_SAMPLE_FMT_FLT},
    {".mov", "mov", "prores_aw", AV_PIX_FMT_YUV444P10, AV_PIX_FMT_YUVA444P10, plan_prores, true, 0,
     "pcm_s16le", AV_SAMPLE_FMT_S16},
    {".mkv", "matroska", "ffv1", AV_PIX_FMT_0RGB32, AV_PIX_FMT_RGB32, plan_ffv1, true, 0, "flac",
     AV_SAMPLE_FMT_S16},
};

}  // namespace

const VideoFormat& video_format_of(const fs::path& path) {
  for (const VideoFormat& format : kFormats) {
    if (format.extension == extension_of(path)) return format;
  }
  fail("{}: not the name of a video; use .mp4, .webm, .mov or .mkv", path.string());
}

}  // namespace parallax
