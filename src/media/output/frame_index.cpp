#include "media/output/frame_index.h"

namespace parallax {
namespace {

// Any of a name's numbers may be the frame's.
void add_name(auto& listing, const std::string& name) {
  for (size_t start = name.find_first_of(kDigits); start != std::string::npos;) {
    const size_t end = name.find_first_not_of(kDigits, start);
    listing[{name.substr(0, start), name.substr(end)}].push_back(name.substr(start, end - start));
    start = name.find_first_of(kDigits, end);
  }
}

}  // namespace

std::set<int64_t> FrameIndex::existing(const FramePattern& pattern) {
  const std::string before = pattern.prefix.substr(0, pattern.prefix.find_last_not_of(kDigits) + 1);
  const std::string after = pattern.suffix.substr(pattern.suffix.find_first_not_of(kDigits));
  std::unique_lock lock(mutex_);
  const std::vector<std::string> candidates = listing_of(pattern.folder)[{before, after}];
  lock.unlock();
  std::set<int64_t> numbers;
  for (const std::string& digits : candidates) {
    const auto number = pattern.number_of(std::string(before).append(digits).append(after));
    std::error_code ignored;
    if (number && fs::exists(fs::symlink_status(pattern.file(*number), ignored))) numbers.insert(*number);
  }
  return numbers;
}

void FrameIndex::add(const FramePattern& pattern, int64_t number) {
  const std::lock_guard lock(mutex_);
  add_name(listing_of(pattern.folder), pattern.name(number));
}

void FrameIndex::forget() {
  const std::lock_guard lock(mutex_);
  listings_.clear();
}

FrameIndex::Listing& FrameIndex::listing_of(const fs::path& folder) {
  const auto [listing, is_new] = listings_.try_emplace(folder);
  if (!is_new) return listing->second;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (extension_of(entry) == ".png") add_name(listing->second, entry.path().filename());
  }
  return listing->second;
}

}  // namespace parallax
