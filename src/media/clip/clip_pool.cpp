// A video decodes cheaply only forwards, and writers ask for frames in two ways.
//
// Some give each thread the next few frames in turn. Those threads share one reader: whichever needs a frame
// moves it on, and the frames that it passes are kept for the others. The reader's own threads keep the cores
// busy.
//
// Others give each thread seconds of video. Those threads are too far apart to share, so each gets a reader.
//
// A reader that has not been used for a while is closed. If it turns out to have been needed, more clips show
// at once than the pool allowed for, and it keeps one more from then on.
#include "media/clip/clip_pool.h"

#include <algorithm>
#include <cmath>

#include "pixel/frame_source.h"

namespace parallax {
namespace {

// How much of a clip so many threads' runs of frames span, with a frame to spare.
double seconds_of_runs(const ClipFile& file, int threads) {
  return file.random_access() ? 0 : (FrameSource::kFramesTogether * threads + 1) * file.facts().frame_seconds;
}

}  // namespace

class ClipPool::PooledClip final : public Clip {
 public:
  PooledClip(ClipPool& pool, std::shared_ptr<const ClipFile> file) : pool_(pool), file_(std::move(file)) {}

  const ClipFacts& facts() const override { return file_->facts(); }
  std::shared_ptr<const ClipFrame> frame_at(double time) const override {
    return pool_.frame_at(file_, time);
  }

 private:
  ClipPool& pool_;
  std::shared_ptr<const ClipFile> file_;
};

// Each thread may be in a transition between two clips.
ClipPool::ClipPool(int threads) : threads_(threads), most_readers_(2 * static_cast<size_t>(threads)) {}

std::shared_ptr<const Clip> ClipPool::play(std::shared_ptr<const ClipFile> file) {
  return std::make_shared<PooledClip>(*this, std::move(file));
}

std::shared_ptr<const ClipFrame> ClipPool::frame_at(const std::shared_ptr<const ClipFile>& file,
                                                    double time) {
  // Closing a reader waits for its threads, so these go after the lock does.
  Readers closing;
  std::unique_lock lock(mutex_);
  ++requests_;
  while (true) {
    const auto kept = std::ranges::find_if(frames_, [&](const KeptFrame& frame) {
      return frame.clip == file->facts().key && frame.timed.from <= time && time < frame.timed.until;
    });
    if (kept != frames_.end()) {
      kept->shown = true;
      frames_.splice(frames_.begin(), frames_, kept);
      // A reader is still in use while its clip rests on the frame before it.
      for (OpenReader& reader : readers_) {
        if (reader.position == Position{kept->clip, kept->timed.until}) reader.last_request = requests_;
      }
      drop_old_frames();
      closing = take_old_readers();
      return kept->timed.frame;
    }
    auto reader = nearest_reader(*file, time);
    if (reader == readers_.end()) reader = add_reader(file, time);
    if (reader->busy) {
      advanced_.wait(lock);
    } else {
      // The frames that lead up to a distant one are kept only as far back as the other threads' runs go.
      const bool near = reader->reader && reader->position.time >= time - seconds_of_runs(*file, threads_);
      advance(reader, near ? 0 : time - seconds_of_runs(*file, threads_ - 1), lock);
    }
  }
}

// The reader that has the least to decode, unless a new one would have less.
ClipPool::Readers::iterator ClipPool::nearest_reader(const ClipFile& file, double time) {
  const double reach = seconds_of_runs(file, threads_);
  const double keyframe = file.keyframe_before(time);
  auto nearest = readers_.end();
  for (auto each = readers_.begin(); each != readers_.end(); ++each) {
    const double at = each->position.time;
    // One that is busy far behind is working for another thread.
    const double earliest = (each->busy && !file.random_access() ? time : keyframe) - reach;
    if (each->position.clip != file.facts().key || at < earliest || at > time) continue;
    if (nearest == readers_.end() || at > nearest->position.time) nearest = each;
  }
  return nearest;
}

ClipPool::Readers::iterator ClipPool::add_reader(const std::shared_ptr<const ClipFile>& file, double time) {
  const Digest& clip = file->facts().key;
  const auto needed = std::ranges::find_if(closed_, [&](const Position& closed) {
    return closed.clip == clip && closed.time <= time &&
           time <= closed.time + seconds_of_runs(*file, threads_);
  });
  if (needed != closed_.end()) {
    closed_.erase(needed);
    ++most_readers_;
  }
  return readers_.insert(readers_.begin(), {file, nullptr, {clip, file->keyframe_before(time)}});
}

// Decodes one more frame, which is not over before `time`, and keeps it.
void ClipPool::advance(Readers::iterator reader, double time, std::unique_lock<std::mutex>& lock) {
  constexpr int kMostDecodingThreads = 8;
  readers_.splice(readers_.begin(), readers_, reader);
  reader->last_request = requests_;
  reader->position.time = time = std::max(reader->position.time, time);
  reader->busy = true;
  // One more than there are cores, since frames wait for each other, unless other readers are using the
  // cores.
  const int spare = std::ssize(readers_) <= threads_ ? 1 : 0;
  const int threads = threads_ == 1 ? 1 : std::min(threads_ + spare, kMostDecodingThreads);
  // Before this one may open, so that their memory does not add up.
  Readers closing = take_old_readers();
  lock.unlock();
  closing.clear();
  TimedFrame timed;
  try {
    if (!reader->reader) reader->reader = reader->file->open(threads);
    timed = reader->reader->next(time);
  } catch (...) {
    lock.lock();
    readers_.erase(reader);
    advanced_.notify_all();
    throw;
  }
  lock.lock();
  reader->busy = false;
  reader->position.time = timed.until;
  const Size size = reader->file->facts().size;
  frames_.push_front({reader->position.clip, timed, sizeof(Rgba) * size.width * size.height, requests_});
  drop_old_frames();
  advanced_.notify_all();
}

// A frame that was passed over waits for a thread that is behind. One that was shown is seldom needed again,
// except that of a slower clip, or a short loop's.
void ClipPool::drop_old_frames() {
  constexpr size_t kBytesAlwaysKept = size_t{32} << 20;
  constexpr size_t kLeastBytes = 64 << 10;
  int waiting = 2 * FrameSource::kFramesTogether * threads_;
  int shown = static_cast<int>(most_readers_) + FrameSource::kFramesTogether / 2 * (threads_ - 1);
  const int64_t oldest = requests_ - 2 * FrameSource::kFramesTogether * static_cast<int64_t>(most_readers_);
  size_t bytes = 0;
  std::erase_if(frames_, [&](const KeptFrame& frame) {
    bytes += std::max(frame.bytes, kLeastBytes);
    const bool unclaimed = !frame.shown && frame.decoded_at < oldest;
    return unclaimed || (--(frame.shown ? shown : waiting) < 0 && bytes > kBytesAlwaysKept);
  });
}

ClipPool::Readers ClipPool::take_old_readers() {
  constexpr int64_t kRequestsPerReader = 32;
  constexpr size_t kMostClosed = 1024;
  const int64_t oldest = requests_ - kRequestsPerReader * static_cast<int64_t>(most_readers_);
  Readers old;
  size_t count = 0;
  for (auto next = readers_.begin(); next != readers_.end();) {
    const auto reader = next++;
    const bool ended = std::isinf(reader->position.time);
    if (!ended) ++count;
    if (reader->busy || (!ended && count <= most_readers_ && reader->last_request >= oldest)) continue;
    if (!ended) closed_.push_front(reader->position);
    old.splice(old.end(), readers_, reader);
  }
  closed_.resize(std::min(closed_.size(), kMostClosed));
  return old;
}

}  // namespace parallax
