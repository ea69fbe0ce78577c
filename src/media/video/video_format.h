#pragma once

#include "media/output/formats.h"
#include "media/output/frame_converter.h"

namespace parallax {

// How one piece of a video is to be encoded. Pieces may differ only in what the stream's header leaves out.
struct PiecePlan {
  av::Options options;
  // Tells the encoder how to treat a frame, whose `pts` is its index.
  std::function<void(AVFrame&)> instruct = [](AVFrame&) {};
};

// A plan may refer to its planner.
using Planner = std::function<PiecePlan(FrameRange piece)>;

// A container, and the codecs that we put in it.
struct VideoFormat {
  const char* muxer;
  const char* encoder;
  AVPixelFormat opaque_pixels;
  AVPixelFormat alpha_pixels;
  Planner (*plan)(const FrameConverter& converter, const Output& output);
  // Every frame is a keyframe.
  bool intra_only;
  // How many frames before it is shown a frame may have to be decoded.
  int decode_lead;
  const char* audio_encoder;
  AVSampleFormat samples;
};

extern const VideoFormat kH264InMp4, kVp9InWebm, kProResInMov, kFfv1InMkv;

}  // namespace parallax
