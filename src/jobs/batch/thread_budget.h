#pragma once

#include <condition_variable>
#include <mutex>
#include <set>

#include "jobs/reporter.h"

namespace parallax {

// Shares a batch's threads among jobs that run side by side, and sums up their progress.
// A job gets threads in proportion to its part of the frames still to draw. Many small jobs thus get one
// each, so that no core idles while a job starts or ends, and a long job or the last one gets them all.
class ThreadBudget {
 public:
  ThreadBudget(int threads, int64_t jobs, int64_t frames, Reporter& reporter)
      : threads_(threads), idle_(threads), jobs_(jobs), frames_left_(frames), reporter_(reporter) {}

  // One job's time on the budget's threads. Making it waits until they are free.
  class Lease final : public Reporter {
   public:
    Lease(ThreadBudget& budget, std::string name, int64_t frames);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() override;

    int threads() const { return threads_; }
    void advance(int64_t frames) override;
    void note(const std::string& message) override;
    // Reports how the job ended: "wrote".
    void finish(const std::string& outcome);

   private:
    ThreadBudget& budget_;
    std::string name_;
    int64_t frames_;
    int64_t drawn_ = 0;
    int threads_ = 1;
  };

 private:
  int threads_;
  int idle_;
  int64_t jobs_;
  int64_t finished_ = 0;
  int64_t frames_left_;
  Reporter& reporter_;
  // Held by the job whose turn it is, so that one that needs many threads is not overtaken for ever.
  std::mutex turn_;
  std::mutex mutex_;
  std::condition_variable freed_;
  // The job whose own progress is shown.
  const Lease* shown_ = nullptr;
  // A scene's note is the same for every row, and is passed on once.
  std::set<std::string> noted_;
};

}  // namespace parallax
