#include "base/os/interrupt.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <initializer_list>

namespace parallax {
namespace {

std::atomic<bool> stop_asked = false;
std::atomic<pid_t> thread_to_wake = 0;

#ifdef __linux__
pid_t this_thread() { return gettid(); }
void pass_on(int signal, pid_t thread) { tgkill(getpid(), thread, signal); }
#else
// POSIX cannot safely signal a thread that may have ended, so a stalled write may need a second signal.
pid_t this_thread() { return 0; }
void pass_on(int, pid_t) {}
#endif

void ask_to_stop(int signal) {
  stop_asked = true;
  const int error = errno;
  if (const pid_t thread = thread_to_wake; thread != 0 && thread != this_thread()) pass_on(signal, thread);
  errno = error;
}

}  // namespace

void catch_signals() {
  struct sigaction action {};
  action.sa_handler = ask_to_stop;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  // Under nohup a hang-up stays ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void wake_this_thread_on_interrupt() { thread_to_wake = this_thread(); }

void stop_if_interrupted() {
  if (stop_asked) throw Interrupted();
}

}  // namespace parallax
