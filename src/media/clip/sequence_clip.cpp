#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/file_cache.h"
#include "media/clip/clip_frames.h"
#include "media/clip/clip_kinds.h"
#include "media/image/image_reader.h"
#include "media/output/frame_pattern.h"

namespace parallax {
namespace {

class SequenceClip final : public ClipFile {
 public:
  SequenceClip(const fs::path& path, FrameRate rate) {
    const std::optional<FramePattern> pattern = FramePattern::of(path);
    if (!pattern) {
      fail(R"({}: "fps" is for a sequence of images, such as frames/%04d.png; a video has a rate of its own)",
           path.string());
    }
    pattern_ = *pattern;
    const std::set<int64_t> numbers = pattern_.existing();
    if (numbers.empty()) {
      fail("{}: there are no such files, such as {}; check the folder and the number of digits",
           path.string(), pattern_.name(1));
    }
    first_ = *numbers.begin();
    facts_.key = key_of(rate.frames, rate.seconds);
    for (int64_t i = 0; i < std::ssize(numbers); ++i) {
      if (!numbers.contains(first_ + i)) {
        fail("{} is missing from the sequence; export it again, or number the frames without a gap",
             file_of(i).string());
      }
      facts_.key = key_of(facts_.key, version_of(file_of(i)));
      facts_.frame_starts.push_back(rate.time_of(i));
    }
    facts_.size = read_image(file_of(0)).size();
    facts_.duration = rate.time_of(std::ssize(numbers));
    facts_.frame_seconds = rate.time_of(1);
    facts_.last_frame_start = facts_.frame_starts.back();
  }

  double keyframe_before(double time) const override { return facts_.frame_starts[index_at(time)]; }
  bool random_access() const override { return true; }
  std::unique_ptr<ClipReader> open(int) const override { return std::make_unique<Reader>(*this); }

 private:
  class Reader final : public ClipReader {
   public:
    explicit Reader(const SequenceClip& clip) : clip_(clip) {}
    TimedFrame next(double time) override {
      index_ = std::max(index_ + 1, clip_.index_at(time));
      return clip_.read(index_);
    }

   private:
    const SequenceClip& clip_;
    int64_t index_ = -1;
  };

  fs::path file_of(int64_t index) const { return pattern_.folder / pattern_.name(first_ + index); }
  int64_t index_at(double time) const {
    return std::ranges::upper_bound(facts_.frame_starts, time) - facts_.frame_starts.begin() - 1;
  }

  TimedFrame read(int64_t index) const {
    RgbaImage image = read_image(file_of(index));
    if (image.size() != facts_.size) {
      fail("{} is {}x{}, but the sequence starts at {}x{}; give all its frames one size",
           file_of(index).string(), image.width(), image.height(), facts_.size.width, facts_.size.height);
    }
    const std::vector<double>& starts = facts_.frame_starts;
    return {frame_of(std::move(image)), starts[index],
            index + 1 < std::ssize(starts) ? starts[index + 1] : INFINITY};
  }

  FramePattern pattern_;
  int64_t first_ = 0;
};

}  // namespace

std::shared_ptr<const ClipFile> open_sequence(const fs::path& pattern, FrameRate rate) {
  return std::make_shared<SequenceClip>(pattern, rate);
}

std::vector<fs::path> sequence_files(const fs::path& pattern) {
  std::vector<fs::path> files;
  if (const std::optional<FramePattern> names = FramePattern::of(pattern)) {
    for (const int64_t number : names->existing()) files.push_back(names->folder / names->name(number));
  }
  return files;
}

}  // namespace parallax
