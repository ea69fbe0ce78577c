#pragma once

#include <span>

#include "base/parallel.h"
#include "jobs/diff/frame_rows.h"
#include "jobs/inputs.h"
#include "jobs/loaded_scene.h"

namespace parallax {

// Frame numbers in order, each once.
using Numbers = std::vector<int64_t>;

struct FrameHash {
  Size size;
  Digest hash;
};

// What is compared: a still, a folder of frames, a video, a .hashes file or a scene.
class Side {
 public:
  enum class Kind { kStill, kFolder, kVideo, kHashes, kScene };

  virtual ~Side() = default;

  Kind kind() const { return kind_; }
  const fs::path& path() const { return path_; }
  std::string name() const { return path_.string(); }
  std::optional<FrameRate> rate() const { return rate_; }
  // False only if both sides know their rates, and those differ by more than their files can round away.
  bool same_rate(const Side& other) const;
  // Of the drawing that made the frames, if that is known.
  std::optional<int> revision() const { return revision_; }
  const Numbers& numbers() const { return numbers_; }
  bool has(int64_t number) const { return std::ranges::binary_search(numbers_, number); }
  // Whether hashes() is much quicker than rows().
  bool hashes_quickly() const { return kind_ == Kind::kScene || kind_ == Kind::kHashes; }

  // A still or a video does not say which frames it holds: `render` would have put the selected ones in it.
  virtual void assume_selection(const Numbers& /*selected*/) {}
  // Names the frames that will be read next, each once and roughly in order.
  virtual void prepare(const Numbers& /*wanted*/) {}

  // Any thread may call these. A .hashes file has no rows.
  virtual FrameRows rows(int64_t number) = 0;
  virtual std::vector<FrameHash> hashes(std::span<const int64_t> numbers);

  // The file that holds a frame, or would.
  virtual fs::path file_of(int64_t /*number*/) const { return path_; }
  // Names every file that it reads.
  virtual void protect(InputGuard& guard) const { guard.protect({path_}, "diff"); }
  // Null unless it is a scene.
  virtual const LoadedScene* loaded() const { return nullptr; }

 protected:
  Side(Kind kind, fs::path path) : kind_(kind), path_(std::move(path)) {}
  void number_from_zero(int64_t count);

  Numbers numbers_;
  std::optional<FrameRate> rate_;
  // The fraction by which the true rate may differ from that.
  double rate_error_ = 0;
  std::optional<int> revision_;

 private:
  Kind kind_;
  fs::path path_;
};

// The name picks the kind. With `may_be_new`, what does not exist yet is a side without frames.
std::unique_ptr<Side> open_side(const fs::path& path, const SceneOptions& options, RunContext& context,
                                bool may_be_new);

// Like parallel_in_order, over runs of the numbers. Unless `together`, each run is one frame.
void parallel_in_runs(int threads, std::span<const int64_t> numbers, bool together,
                      const std::function<Delivery(std::span<const int64_t> run)>& work);

}  // namespace parallax
