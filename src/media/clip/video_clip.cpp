// Clips that FFmpeg reads. Opening one decodes its first frame and reads the packets after its last keyframe,
// however long it is. There is no table of its frames: a reader learns when a frame ends by decoding the
// next.
#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/limits.h"
#include "media/clip/clip_frames.h"
#include "media/clip/clip_kinds.h"
#include "media/decoder.h"

namespace parallax {
namespace {

// Their frames build on each other from the first on.
bool is_animation(const Demuxer& file) { return file.is("gif") || file.is("apng"); }

// From a stream's timestamps to seconds after its first frame.
struct Clock {
  // Matroska keeps whole milliseconds, and so do files that were copied out of it. A time that is this close
  // to a frame of the stated rate is that frame's, so that equal rates map one to one.
  double time_of(int64_t timestamp) const {
    constexpr double kRounding = 1.001e-3;
    const double time = static_cast<double>(av_sat_sub64(timestamp, origin)) * tick;
    const double on_frame = rate.time_of(rate.count_in(std::clamp(time, 0.0, limits::kSeconds)));
    return std::abs(time - on_frame) <= kRounding ? on_frame : time;
  }
  double file_time_of(double time) const { return static_cast<double>(origin) * tick + time; }

  int64_t origin = 0;
  double tick = 1;
  FrameRate rate;
};

class VideoClip final : public ClipFile {
 public:
  VideoClip(const fs::path& path, const Digest& key) : path_(path) {
    Decoder decoder(path, AVMEDIA_TYPE_VIDEO);
    av::Frame first = decoder.next();
    if (!first) fail("{}: the video has no frames; export it again", path.string());
    const AVStream& stream = decoder.file().stream();
    clock_ = {first->best_effort_timestamp, av_q2d(stream.time_base),
              frame_rate_of(stream.r_frame_rate.num > 0 ? stream.r_frame_rate : stream.avg_frame_rate)};
    presentation_.emplace(decoder.file(), *first);
    // Colours that cannot be shown are refused now, not when the clip comes into view.
    presentation_->present(std::move(first));
    facts_ = {.key = key,
              .size = presentation_->size(),
              .opaque = presentation_->opaque(),
              .frame_seconds = clock_.rate.time_of(1),
              .origin = clock_.file_time_of(0),
              .has_sound = decoder.file().has_sound()};
    seekable_ = !is_animation(decoder.file());
    const bool states_length = stream.duration != AV_NOPTS_VALUE;
    find_end(states_length ? static_cast<double>(stream.duration) * clock_.tick - facts_.frame_seconds
                           : limits::kSeconds);
  }

  double keyframe_before(double time) const override {
    const auto after = std::ranges::upper_bound(keyframes_, time);
    return after == keyframes_.begin() ? 0 : std::max(after[-1], 0.0);
  }
  std::unique_ptr<ClipReader> open(int threads) const override;

 private:
  class Reader;

  // The file, at a keyframe that is not much after `time`.
  Demuxer demuxer_at(double time) const {
    if (seekable_ && time > 0) {
      Demuxer file(path_, AVMEDIA_TYPE_VIDEO);
      if (file.seek(clock_.file_time_of(time))) return file;
    }
    return {path_, AVMEDIA_TYPE_VIDEO};
  }

  // Reads on from a time near the end, because the length that a file states may be its sound's, or rounded.
  void find_end(double from) {
    while (true) {
      Demuxer file = demuxer_at(from);
      // If no frame after the last keyframe shows, the search goes on before it.
      double earliest = from;
      int64_t keyframe_delay = 0;
      while (const av::Packet packet = file.next()) {
        const int64_t timestamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
        const double start = clock_.time_of(timestamp);
        earliest = std::min(earliest, start);
        // An MP4 lists its keyframes by when they are decoded, which is before they show.
        if ((packet->flags & AV_PKT_FLAG_KEY) != 0 && file.is("mov"))
          keyframe_delay = av_sat_sub64(timestamp, packet->dts);
        // A video that was trimmed without encoding it again holds frames that it does not show.
        if ((packet->flags & AV_PKT_FLAG_DISCARD) != 0 || start < facts_.last_frame_start) continue;
        if (!seekable_) facts_.frame_starts.push_back(start);
        facts_.last_frame_start = start;
        facts_.duration = end_of(start, static_cast<double>(packet->duration) * clock_.tick);
      }
      if (facts_.duration > 0) return list_keyframes(file, keyframe_delay);
      if (from <= 0) file.fail_cut_off();
      from = earliest < from ? earliest - 1 : 0;
    }
  }

  double end_of(double start, double length) const {
    constexpr double kRounding = 1e-3;
    const bool usual = length <= 0 || std::abs(length - facts_.frame_seconds) < kRounding;
    return start + (usual ? facts_.frame_seconds : length);
  }

  void list_keyframes(const Demuxer& file, int64_t delay) {
    if (!seekable_) return;
    for (const int64_t timestamp : file.keyframes())
      keyframes_.push_back(clock_.time_of(av_sat_add64(timestamp, delay)));
  }

  fs::path path_;
  Clock clock_;
  std::optional<Presentation> presentation_;
  bool seekable_ = true;
  std::vector<double> keyframes_;
};

class VideoClip::Reader final : public ClipReader {
 public:
  Reader(const VideoClip& clip, int threads) : clip_(clip), threads_(threads) {}

  TimedFrame next(double time) override {
    if (!decoder_) seek(time);
    skip_until(time);
    while (true) {
      av::Frame frame = std::exchange(ahead_, decoder_->next());
      const double from = start_of(frame);
      const double until = start_of(ahead_);
      // FFmpeg 5 loses the frames after an open GOP's keyframe, if it starts there and the file ends at once.
      if (!ahead_ && from < clip_.facts_.last_frame_start && first_start_ > 0 &&
          !std::exchange(retried_, true)) {
        time = std::max(time, from);
        seek(std::max(first_start_ - clip_.facts_.frame_seconds, 0.0));
        continue;
      }
      if (until > std::max(time, from)) return {clip_.presentation_->present(std::move(frame)), from, until};
    }
  }

 private:
  double start_of(const av::Frame& frame) const {
    return frame ? clip_.clock_.time_of(frame->best_effort_timestamp) : INFINITY;
  }

  // Frames are stored out of order, so a seek may land on a keyframe that shows after the time. Then an
  // earlier one is tried.
  void seek(double time) {
    for (double back = 0;; back = 2 * back + 0.25) {
      decoder_.emplace(clip_.demuxer_at(time - back), threads_);
      skip_until(time);
      ahead_ = decoder_->next();
      first_start_ = start_of(ahead_);
      if (first_start_ <= time) return;
      if (time - back <= 0) decoder_->file().fail_cut_off();
    }
  }

  void skip_until(double time) {
    // Clock::time_of moves a time by less than this.
    constexpr double kMargin = 2e-3;
    decoder_->skip_until(clip_.clock_.file_time_of(time - kMargin));
  }

  const VideoClip& clip_;
  int threads_;
  std::optional<Decoder> decoder_;
  // Decoded, but not yet given. Null after the last frame.
  av::Frame ahead_;
  // Of the first frame that the decoder gave.
  double first_start_ = 0;
  bool retried_ = false;
};

std::unique_ptr<ClipReader> VideoClip::open(int threads) const {
  return std::make_unique<Reader>(*this, seekable_ ? threads : 1);
}

}  // namespace

std::shared_ptr<const ClipFile> open_video(const fs::path& path, const Digest& key) {
  return std::make_shared<VideoClip>(path, key);
}

}  // namespace parallax
