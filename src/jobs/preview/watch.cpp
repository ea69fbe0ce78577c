// Files are polled, not subscribed to: that also sees editors that save by renaming, symbolic links and
// network folders.
#include "jobs/preview/watch.h"

#include <chrono>
#include <map>
#include <stdexcept>
#include <thread>

#include "base/os/interrupt.h"
#include "base/os/system.h"

namespace parallax {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

using Stamps = std::map<fs::path, FileStamp>;

Stamps restamped(Stamps stamps) {
  for (auto& [file, stamp] : stamps) stamp = stamp_of(file);
  return stamps;
}

// Each file's stamp from before the job, so that a save during the job counts as a change.
Stamps stamps_before(const std::vector<fs::path>& files, const Stamps& known,
                     std::chrono::system_clock::time_point start) {
  // The kernel dates files by a clock that lags a little.
  constexpr auto kLag = 20ms;
  Stamps stamps;
  for (const fs::path& file : files) {
    const FileStamp now = stamp_of(file);
    const bool recent =
        std::chrono::seconds(now[0]) + std::chrono::nanoseconds(now[1]) > (start - kLag).time_since_epoch();
    stamps[file] = known.contains(file) ? known.at(file) : recent ? FileStamp() : now;
  }
  return stamps;
}

// Returns at the deadline, or once the files have changed and come to rest.
void wait_for_save(const Stamps& before, SteadyClock::time_point deadline) {
  for (Stamps last = before; SteadyClock::now() < deadline;) {
    std::this_thread::sleep_for(50ms);
    stop_if_interrupted();
    Stamps now = restamped(before);
    if (now != before && now == last) return;
    last = std::move(now);
  }
}

}  // namespace

void watch(const std::function<std::vector<fs::path>()>& job, const std::function<void()>& on_success,
           const std::function<void(const std::string&)>& on_error) {
  Stamps stamps;
  std::string last_error;
  while (true) {
    stamps = restamped(std::move(stamps));
    const auto start = SteadyClock::now();
    const auto date = std::chrono::system_clock::now();
    auto retry = SteadyClock::time_point::max();
    try {
      stamps = stamps_before(job(), stamps, date);
      last_error.clear();
    } catch (const std::runtime_error& error) {
      if (last_error != error.what()) on_error(last_error = error.what());
      // A failed job does not say which files it wanted, so it is tried now and then, at little cost.
      retry = SteadyClock::now() + 300ms + 5 * (SteadyClock::now() - start);
    }
    if (last_error.empty()) on_success();
    wait_for_save(stamps, retry);
  }
}

}  // namespace parallax
