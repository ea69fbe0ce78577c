#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "base/os/interrupt.h"

namespace parallax {

void parallel_for(int threads, int64_t count, const std::function<void(int64_t)>& work) {
  std::atomic<int64_t> next = 0;
  std::mutex mutex;
  std::map<int64_t, std::exception_ptr> failures;
  const auto run = [&] {
    for (int64_t i = next++; i < count; i = next++) {
      try {
        work(i);
        stop_if_interrupted();
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        failures[i] = std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> others;
    try {
      for (int64_t i = 1; i < std::min<int64_t>(threads, count); ++i) others.emplace_back(run);
    } catch (const std::system_error&) {
      // The system allows no more threads, and fewer give the same result.
    }
    run();
  }
  if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

void parallel_in_order(int threads, int64_t count, const std::function<Delivery(int64_t)>& work) {
  std::mutex mutex;
  std::condition_variable progressed;
  std::map<int64_t, Delivery> ready;
  int64_t delivered = 0;
  bool failed = false;
  parallel_for(threads, count, [&](int64_t i) {
    try {
      std::unique_lock lock(mutex);
      progressed.wait(lock, [&] { return failed || i < delivered + 2 * int64_t{threads}; });
      if (failed) return;
      lock.unlock();
      Delivery delivery = work(i);
      lock.lock();
      ready.emplace(i, std::move(delivery));
      // Whoever takes the next step out of `ready` is the only one delivering until `delivered` moves.
      while (auto step = ready.extract(delivered)) {
        lock.unlock();
        step.mapped()();
        lock.lock();
        ++delivered;
        progressed.notify_all();
      }
    } catch (...) {
      const std::lock_guard lock(mutex);
      failed = true;
      progressed.notify_all();
      throw;
    }
  });
}

}  // namespace parallax
