#include "jobs/diff/side.h"

#include <numeric>

#include "base/limits.h"
#include "media/output/frame_pattern.h"
#include "media/output/frame_runs.h"
#include "media/output/hashes_file.h"
#include "media/video/video_reader.h"

namespace parallax {
namespace {

class StillSide final : public Side {
 public:
  StillSide(const fs::path& path, bool exists) : Side(Kind::kStill, path) {
    number_from_zero(exists ? 1 : 0);
  }

  void assume_selection(const Numbers& selected) override {
    if (!numbers_.empty()) numbers_ = {selected.front()};
  }
  FrameRows rows(int64_t) override { return FrameRows(path()); }
};

class FolderSide final : public Side {
 public:
  FolderSide(const fs::path& path, FramePattern pattern)
      : Side(Kind::kFolder, path), pattern_(std::move(pattern)) {
    for (const int64_t number : pattern_.existing()) {
      if (number >= limits::kFrames) {
        fail("{}: the limit is {} frames; number the files from 0", file_of(number).string(),
             limits::kFrames);
      }
      numbers_.push_back(number);
    }
  }

  FrameRows rows(int64_t number) override { return FrameRows(file_of(number)); }
  fs::path file_of(int64_t number) const override { return pattern_.folder / pattern_.name(number); }

  void protect(InputGuard& guard) const override {
    for (const int64_t number : numbers_) guard.protect({file_of(number)}, "diff");
  }

 private:
  FramePattern pattern_;
};

class VideoSide final : public Side {
 public:
  VideoSide(const fs::path& path, bool exists) : Side(Kind::kVideo, path) {
    if (!exists) return;
    number_from_zero(count_video_frames(path));
    rate_ = VideoReader(path).rate();
    // A GIF states no rate. It is estimated from delays in hundredths of a second, and a video's may be from
    // rounded times too; 29.97 and 30 are a thousandth apart.
    const double seconds = rate_->time_of(std::max<int64_t>(std::ssize(numbers_) - 1, 1));
    rate_error_ = extension_of(path) == ".gif" ? 0.02 + 0.01 / seconds : 0.0004;
  }

  void assume_selection(const Numbers& selected) override {
    if (selected.size() == numbers_.size()) numbers_ = selected;
  }

  void prepare(const Numbers& wanted) override {
    wanted_ = wanted;
    reader_.reset();
    passed_.clear();
    decoded_ = 0;
  }

  FrameRows rows(int64_t number) override { return FrameRows(take(number)()); }

 private:
  // Threads ask a little out of order, so a frame that is passed on the way waits for its own.
  std::function<RgbaImage()> take(int64_t number) {
    const std::lock_guard lock(mutex_);
    if (!reader_) reader_.emplace(path());
    while (!passed_.contains(number)) {
      auto frame = reader_->next_unconverted();
      if (!frame) {
        fail("{}: only {} of its {} frames can be decoded; encode it again", name(), decoded_,
             numbers_.size());
      }
      const int64_t its_number = numbers_.at(decoded_++);
      if (std::ranges::binary_search(wanted_, its_number)) passed_[its_number] = std::move(frame);
    }
    return std::move(passed_.extract(number).mapped());
  }

  std::mutex mutex_;
  std::optional<VideoReader> reader_;
  size_t decoded_ = 0;
  Numbers wanted_;
  std::map<int64_t, std::function<RgbaImage()>> passed_;
};

class HashesSide final : public Side {
 public:
  HashesSide(const fs::path& path, bool exists) : Side(Kind::kHashes, path) {
    if (!exists) return;
    file_ = read_hashes(path);
    rate_ = file_.rate;
    revision_ = file_.revision;
    for (const HashesFile::Line& line : file_.lines) numbers_.push_back(line.frame);
  }

  FrameRows rows(int64_t) override { fail("{}: a .hashes file holds no pixels", name()); }

  std::vector<FrameHash> hashes(std::span<const int64_t> numbers) override {
    std::vector<FrameHash> found;
    for (const int64_t number : numbers) {
      found.push_back(
          {file_.size, std::ranges::lower_bound(file_.lines, number, {}, &HashesFile::Line::frame)->hash});
    }
    return found;
  }

 private:
  HashesFile file_;
};

class SceneSide final : public Side {
 public:
  SceneSide(const fs::path& path, const SceneOptions& options, RunContext& context)
      : Side(Kind::kScene, path), loaded_(path, options, context) {
    number_from_zero(loaded_.spec().frame_count());
    rate_ = loaded_.spec().rate;
    revision_ = kDrawingRevision;
  }

  FrameRows rows(int64_t number) override { return FrameRows(draw_frame(source({number}), 0)); }

  std::vector<FrameHash> hashes(std::span<const int64_t> numbers) override {
    const SceneFrames frames = source({numbers.begin(), numbers.end()});
    std::vector<FrameHash> drawn;
    for (const Digest hash : hash_frames(frames, 0, static_cast<int>(numbers.size()))) {
      drawn.push_back({frames.size(), hash});
    }
    return drawn;
  }

  void protect(InputGuard& guard) const override { guard.protect(loaded_.inputs(), "the scene"); }
  const LoadedScene* loaded() const override { return &loaded_; }

 private:
  // Every thread is already busy with frames of its own, so a frame source gets no painters to help it.
  SceneFrames source(Numbers numbers) const {
    return {loaded_.prepared(), loaded_.pages(), {std::move(numbers)}};
  }

  LoadedScene loaded_;
};

bool is_one_of(const std::string& extension, std::initializer_list<std::string_view> extensions) {
  return std::ranges::find(extensions, extension) != extensions.end();
}

std::unique_ptr<Side> side_of(const fs::path& path, const SceneOptions& options, RunContext& context,
                              bool may_be_new) {
  std::error_code error;
  const bool exists = fs::exists(path, error);
  const std::string extension = extension_of(path);
  if (exists && fs::is_directory(path)) {
    return std::make_unique<FolderSide>(path, FramePattern::found_in(path));
  }
  if (const auto pattern = FramePattern::of(path); pattern && !exists) {
    return std::make_unique<FolderSide>(path, *pattern);
  }
  if (is_one_of(extension, {".json", ".jsonc"})) return std::make_unique<SceneSide>(path, options, context);
  if (!exists && !may_be_new) {
    fail("{}: cannot read: {}", path.string(), error ? error.message() : "there is no such file or folder");
  }
  if (!exists && extension.empty()) return std::make_unique<FolderSide>(path, FramePattern{path});
  if (extension == ".hashes") return std::make_unique<HashesSide>(path, exists);
  if (extension == ".png") return std::make_unique<StillSide>(path, exists);
  if (is_one_of(extension, {".mp4", ".m4v", ".webm", ".mov", ".mkv", ".gif", ".y4m"})) {
    return std::make_unique<VideoSide>(path, exists);
  }
  fail("{}: cannot compare this; name a .png, a folder of frames, a video, a .hashes file or a .json scene",
       path.string());
}

}  // namespace

std::vector<FrameHash> Side::hashes(std::span<const int64_t> numbers) {
  std::vector<FrameHash> hashed;
  for (const int64_t number : numbers) {
    FrameRows frame = rows(number);
    hashed.push_back({frame.size(), frame.hash()});
  }
  return hashed;
}

bool Side::same_rate(const Side& other) const {
  if (!rate_ || !other.rate_) return true;
  return std::abs(rate_->per_second() / other.rate_->per_second() - 1) <= rate_error_ + other.rate_error_;
}

void Side::number_from_zero(int64_t count) {
  numbers_.resize(count);
  std::iota(numbers_.begin(), numbers_.end(), 0);
}

std::unique_ptr<Side> open_side(const fs::path& path, const SceneOptions& options, RunContext& context,
                                bool may_be_new) {
  std::unique_ptr<Side> side = side_of(path, options, context, may_be_new);
  if (side->numbers().empty() && !may_be_new) {
    fail("{}: there are no frames to compare{}", path.string(),
         side->kind() == Side::Kind::kFolder ? "; frames are PNG files with numbers in their names" : "");
  }
  return side;
}

void parallel_in_runs(int threads, std::span<const int64_t> numbers, bool together,
                      const std::function<Delivery(std::span<const int64_t> run)>& work) {
  const FrameRuns runs({0, std::ssize(numbers)}, threads, together ? FrameSource::kFramesTogether : 1);
  parallel_in_order(threads, runs.count(),
                    [&](int64_t i) { return work(numbers.subspan(runs[i].first, runs[i].count)); });
}

}  // namespace parallax
