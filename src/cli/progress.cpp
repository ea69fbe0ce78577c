#include "cli/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "cli/console.h"

namespace parallax {
namespace {

std::string clock_time(double seconds) {
  const auto whole = static_cast<int64_t>(std::ceil(seconds));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

// At most so many bytes, without the middle.
std::string shortened(const std::string& text, int most) {
  if (std::ssize(text) <= most) return text;
  if (most < 8) return "";
  const auto inside_character = [&](size_t at) { return (text[at] & 0xc0) == 0x80; };
  size_t head = (most - 3) / 2;
  size_t tail = text.size() - head;
  while (head > 0 && inside_character(head)) --head;
  while (inside_character(tail)) ++tail;
  return text.substr(0, head) + "..." + text.substr(tail);
}

}  // namespace

Progress::Progress(bool quiet) : quiet_(quiet), terminal_(stderr_is_terminal()) {}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - made_).count();
}

void Progress::begin(const std::string& task, int64_t frames) {
  const std::lock_guard lock(mutex_);
  task_ = printable(task);
  total_ = frames;
  done_ = shown_done_ = 0;
  begun_ = shown_at_ = seconds();
}

void Progress::advance(int64_t frames) {
  const std::lock_guard lock(mutex_);
  done_ += frames;
  const double now = seconds();
  // A log gets at most ten lines, however long the job.
  const bool due = terminal_ ? now - shown_at_ >= 0.1
                             : now - shown_at_ >= 2 && (done_ - shown_done_) * 10 >= total_ && done_ < total_;
  if (quiet_ || !due || total_ == 0) return;
  shown_at_ = now;
  shown_done_ = done_;
  show(now - begun_);
}

void Progress::show(double elapsed) {
  const int64_t done = std::min(done_, total_);
  const double speed = static_cast<double>(done) / elapsed;
  const std::string figures =
      fmt::format("{:3}%  {}/{} frames  {:.0f} fps  {} left", done * 100 / total_, done, total_, speed,
                  clock_time(static_cast<double>(total_ - done) / speed));
  if (!terminal_) return print_message(fmt::format("{}: {}", task_, figures));
  // The line must not wrap, or the next one would not replace it.
  const int room = terminal_columns() - static_cast<int>(figures.size()) - 3;
  constexpr int kShortestBar = 10;
  const std::string name = shortened(task_ + " ", room - kShortestBar);
  const int width = std::clamp(room - static_cast<int>(name.size()), 0, 30);
  std::string bar;
  for (int i = 0; i < width; ++i) bar += i < width * done / total_ ? "█" : "░";
  write_stderr(fmt::format("\r{}{} {}\x1b[K", name, bar, figures));
  bar_showing_ = true;
}

void Progress::clear_bar() {
  if (std::exchange(bar_showing_, false)) write_stderr("\r\x1b[K");
}

void Progress::rename(const std::string& task) {
  const std::lock_guard lock(mutex_);
  task_ = printable(task);
}

void Progress::milestone(const std::string& message) {
  if (!quiet_) note(message);
}

void Progress::end() {
  const std::lock_guard lock(mutex_);
  clear_bar();
}

void Progress::note(const std::string& message) {
  const std::lock_guard lock(mutex_);
  clear_bar();
  print_message(message);
}

}  // namespace parallax
