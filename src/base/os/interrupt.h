#pragma once

#include <exception>

namespace parallax {

// Not an Error: code that carries on after a failed job must not carry on after this.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

// Makes SIGINT, SIGTERM and SIGHUP ask for a stop, so that unfinished output is removed on the way out.
// A closed pipe or a file size limit becomes an ordinary write error.
void catch_signals();

// A signal ends the system call of only one thread, which the kernel picks. This passes it on to the thread
// that called here last.
void wake_this_thread_on_interrupt();

// Throws Interrupted once a stop was asked for. Long loops call it.
void stop_if_interrupted();

}  // namespace parallax
