#pragma once

#include <future>
#include <map>
#include <mutex>

namespace parallax {

// Loads the value of each key once, even if that fails. Threads that ask for the same key wait for one
// another, while other keys load beside them.
template <typename Key, typename T>
class LoadOnce {
 public:
  template <typename Load>
  T get(const Key& key, const Load& load) {
    std::unique_lock lock(mutex_);
    const auto [entry, is_new] = values_.try_emplace(key);
    if (is_new) entry->second = std::async(std::launch::deferred, load);
    const std::shared_future<T> value = entry->second;
    lock.unlock();
    return value.get();
  }

  // The next `get` loads it again.
  void forget(const Key& key) {
    const std::lock_guard lock(mutex_);
    values_.erase(key);
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::shared_future<T>> values_;
};

}  // namespace parallax
