#include "paint/video.h"

#include <mutex>

#include "paint/raster.h"
#include "paint/sheet.h"

namespace parallax {
namespace {

// The frame that is on screen at some time of a clip. It is not decoded unless it is painted.
class FramePicture final : public RasterPicture {
 public:
  FramePicture(std::shared_ptr<const Clip> clip, double time, Box crop, const std::optional<Color>& color_key)
      : RasterPicture(key_of(clip->facts().key, time, crop), crop.size(), true, color_key),
        clip_(std::move(clip)),
        time_(time),
        crop_(crop),
        keyed_(color_key.has_value()) {}

  std::optional<FramePart> frame_part() const {
    if (keyed_) return std::nullopt;
    return FramePart{frame(), crop_, clip_->facts().opaque};
  }

 private:
  void read_row(int y, Span x, Rgba* to) const override {
    frame()->read_row(crop_.y.begin + y, {crop_.x.begin + x.begin, crop_.x.begin + x.end}, to);
  }

  const std::shared_ptr<const ClipFrame>& frame() const {
    const std::lock_guard lock(mutex_);
    if (!frame_) frame_ = clip_->frame_at(time_);
    return frame_;
  }

  std::shared_ptr<const Clip> clip_;
  double time_;
  Box crop_;
  bool keyed_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const ClipFrame> frame_;
};

// A time at which the same frame is on screen: its start, where that is known, so that it is painted only
// once.
double frame_time(const ClipFacts& clip, double time, bool loop) {
  // A frame that is due exactly now must not be late by a rounding error, and a loop must end on the time at
  // which it starts.
  constexpr double kStep = 1e-6;
  time += kStep;
  if (loop) time -= std::floor(time / clip.duration) * clip.duration;
  time = std::clamp(std::round(time / kStep) * kStep, 0.0, clip.last_frame_start);
  const auto next = std::ranges::upper_bound(clip.frame_starts, time);
  return next == clip.frame_starts.begin() ? time : next[-1];
}

// The pages of a short animation are worth keeping for its next cycle.
bool is_short(const ClipFacts& clip) {
  constexpr size_t kMostPixels = 8 << 20;
  return !clip.frame_starts.empty() &&
         clip.frame_starts.size() * clip.size.width * clip.size.height <= kMostPixels;
}

// `time_at` gives the time in the clip.
Painter clip_painter(const std::shared_ptr<const Clip>& clip, const ImageFile& source, bool loop,
                     const std::function<double(const Moment&)>& time_at) {
  const Box crop = cropped_pixels(source, clip->facts().size);
  return [=, color_key = source.file.color_key](const Moment& moment) -> Appearance {
    const ClipFacts& facts = clip->facts();
    const double time = frame_time(facts, time_at(moment), loop);
    const bool holds = !loop && time == facts.last_frame_start;
    Part part{.picture = std::make_shared<FramePicture>(clip, time, crop, color_key),
              .footage = !holds && !is_short(facts)};
    return {part.picture->traits().bounds, {part}};
  };
}

}  // namespace

std::optional<FramePart> frame_part_of(const Picture& picture) {
  const auto* frame = dynamic_cast<const FramePicture*>(&picture);
  return frame != nullptr ? frame->frame_part() : std::nullopt;
}

Painter painter_for(const Video& video, const PaintContext& context) {
  auto clip =
      load_named(video.file, [&](const fs::path& path) { return context.assets.clip(path, video.rate); });
  return clip_painter(clip, {video.file, video.crop}, video.loop,
                      [video](const Moment& moment) { return clip_time(video, moment.time); });
}

Painter animation_painter(const ImageFile& image, const PaintContext& context) {
  auto clip = load_named(image.file, [&](const fs::path& path) { return context.assets.clip(path, {}); });
  const double cycle = clip->facts().duration;
  return clip_painter(clip, image, true,
                      [cycle](const Moment& moment) { return time_in_whole_cycles(moment, cycle); });
}

}  // namespace parallax
