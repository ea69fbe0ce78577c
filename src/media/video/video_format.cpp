#include "media/video/video_format.h"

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

}  // namespace

const VideoFormat kH264InMp4{.muxer = "mp4",
                             .encoder = "libx264",
                             .opaque_pixels = AV_PIX_FMT_YUV420P,
                             .alpha_pixels = AV_PIX_FMT_YUV420P,
                             .plan = plan_h264,
                             .intra_only = false,
                             .decode_lead = 1,
                             .audio_encoder = "aac",
                             .samples = AV_SAMPLE_FMT_FLTP};

const VideoFormat kVp9InWebm{.muxer = "webm",
                             .encoder = "libvpx-vp9",
                             .opaque_pixels = AV_PIX_FMT_YUV420P,
                             .alpha_pixels = AV_PIX_FMT_YUVA420P,
                             .plan = plan_vp9,
                             .intra_only = false,
                             .decode_lead = 0,
                             .audio_encoder = "libopus",
                             .samples = AV_SAMPLE_FMT_FLT};

const VideoFormat kProResInMov{.muxer = "mov",
                               .encoder = "prores_aw",
                               .opaque_pixels = AV_PIX_FMT_YUV444P10,
                               .alpha_pixels = AV_PIX_FMT_YUVA444P10,
                               .plan = plan_prores,
                               .intra_only = true,
                               .decode_lead = 0,
                               .audio_encoder = "pcm_s16le",
                               .samples = AV_SAMPLE_FMT_S16};

const VideoFormat kFfv1InMkv{.muxer = "matroska",
                             .encoder = "ffv1",
                             .opaque_pixels = AV_PIX_FMT_0RGB32,
                             .alpha_pixels = AV_PIX_FMT_RGB32,
                             .plan = plan_ffv1,
                             .intra_only = true,
                             .decode_lead = 0,
                             .audio_encoder = "flac",
                             .samples = AV_SAMPLE_FMT_S16};

}  // namespace parallax
