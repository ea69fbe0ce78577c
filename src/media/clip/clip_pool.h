#pragma once

#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>

#include "media/clip/clip_file.h"

namespace parallax {

// The open readers and the latest frames of every clip, shared by all threads and jobs. Its memory depends on
// how many clips show at once, not on how many there are or how long they last. It changes no pixel.
class ClipPool {
 public:
  // So many threads draw frames at once.
  explicit ClipPool(int threads);

  // The pool must outlive the clip.
  std::shared_ptr<const Clip> play(std::shared_ptr<const ClipFile> file);

 private:
  class PooledClip;

  // A place in a clip.
  struct Position {
    Digest clip;
    double time = 0;
    bool operator==(const Position&) const = default;
  };
  struct OpenReader {
    std::shared_ptr<const ClipFile> file;
    std::unique_ptr<ClipReader> reader;
    // It can still give the frames from here on.
    Position position;
    bool busy = false;
    int64_t last_request = 0;
  };
  struct KeptFrame {
    Digest clip;
    TimedFrame timed;
    size_t bytes = 0;
    // In requests.
    int64_t decoded_at = 0;
    bool shown = false;
  };
  using Readers = std::list<OpenReader>;

  std::shared_ptr<const ClipFrame> frame_at(const std::shared_ptr<const ClipFile>& file, double time);
  Readers::iterator nearest_reader(const ClipFile& file, double time);
  Readers::iterator add_reader(const std::shared_ptr<const ClipFile>& file, double time);
  void advance(Readers::iterator reader, double time, std::unique_lock<std::mutex>& lock);
  void drop_old_frames();
  Readers take_old_readers();

  int threads_;
  std::mutex mutex_;
  std::condition_variable advanced_;
  int64_t requests_ = 0;
  // Both most recently used first.
  Readers readers_;
  std::list<KeptFrame> frames_;
  size_t most_readers_;
  // Where the latest readers to be closed had got to.
  std::deque<Position> closed_;
};

}  // namespace parallax
