#pragma once

#include <map>
#include <mutex>

#include "base/files.h"
#include "base/hash.h"

namespace parallax {

// Tells files apart by name, and the versions of one by size and time, without reading them.
inline Digest version_of(const fs::path& path) {
  std::error_code unreadable;
  return key_of(fs::absolute(path).native(), fs::file_size(path, unreadable),
                fs::last_write_time(path, unreadable).time_since_epoch().count());
}

// Remembers what was found out about files, for as long as they are unchanged. Any thread may use it.
template <typename T>
class FileCache {
 public:
  // Calls `find_out` if the answer is not known. A failure is not remembered.
  template <typename FindOut>
  T get(const fs::path& path, const FindOut& find_out) {
    const Digest version = version_of(path);
    std::unique_lock lock(mutex_);
    if (const auto found = known_.find(path); found != known_.end() && found->second.first == version) {
      return found->second.second;
    }
    lock.unlock();
    T answer = find_out();
    lock.lock();
    known_.insert_or_assign(path, std::pair(version, answer));
    return answer;
  }

 private:
  std::mutex mutex_;
  std::map<fs::path, std::pair<Digest, T>> known_;
};

}  // namespace parallax
