#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "media/output/frame_pattern.h"

namespace parallax {

// Finds a sequence's frames in a folder that holds many sequences. Each folder is listed once, since listing
// it for every job would make a batch's time grow with the square of its rows. Any thread may use it.
class FrameIndex {
 public:
  std::set<int64_t> existing(const FramePattern& pattern);
  // Tells it of a frame that has been written.
  void add(const FramePattern& pattern, int64_t number);
  // Has the folders listed again, because another process has written to them.
  void forget();

 private:
  // Runs of digits in files' names, under the text that stands before and after them.
  using Listing = std::map<std::pair<std::string, std::string>, std::vector<std::string>>;

  Listing& listing_of(const fs::path& folder);

  std::mutex mutex_;
  std::map<fs::path, Listing> listings_;
};

}  // namespace parallax
