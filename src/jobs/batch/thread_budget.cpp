#include "jobs/batch/thread_budget.h"

#include <fmt/format.h>

#include <algorithm>

namespace parallax {

ThreadBudget::Lease::Lease(ThreadBudget& budget, std::string name, int64_t frames)
    : budget_(budget), name_(std::move(name)), frames_(frames) {
  const std::lock_guard turn(budget.turn_);
  std::unique_lock lock(budget.mutex_);
  budget.freed_.wait(lock, [&] {
    const int64_t share = (budget.threads_ * frames + budget.frames_left_ / 2) / budget.frames_left_;
    threads_ = static_cast<int>(std::max<int64_t>(share, 1));
    return threads_ <= budget.idle_;
  });
  budget.idle_ -= threads_;
}

ThreadBudget::Lease::~Lease() {
  const std::lock_guard lock(budget_.mutex_);
  budget_.frames_left_ -= frames_ - drawn_;
  budget_.idle_ += threads_;
  if (budget_.shown_ == this) budget_.shown_ = nullptr;
  budget_.freed_.notify_all();
}

void ThreadBudget::Lease::advance(int64_t frames) {
  const std::lock_guard lock(budget_.mutex_);
  frames = std::min(frames, frames_ - drawn_);
  drawn_ += frames;
  budget_.frames_left_ -= frames;
  if (budget_.shown_ == nullptr) budget_.shown_ = this;
  if (budget_.shown_ == this) {
    budget_.reporter_.rename(fmt::format("[{}/{}] {} {:3}%", std::min(budget_.finished_ + 1, budget_.jobs_),
                                         budget_.jobs_, name_, drawn_ * 100 / frames_));
  }
  budget_.reporter_.advance(frames);
}

void ThreadBudget::Lease::note(const std::string& message) {
  const std::lock_guard lock(budget_.mutex_);
  if (budget_.noted_.insert(message).second) budget_.reporter_.note(message);
}

void ThreadBudget::Lease::finish(const std::string& outcome) {
  advance(frames_);
  const std::lock_guard lock(budget_.mutex_);
  budget_.reporter_.milestone(
      fmt::format("[{}/{}] {} {}", ++budget_.finished_, budget_.jobs_, outcome, name_));
}

}  // namespace parallax
