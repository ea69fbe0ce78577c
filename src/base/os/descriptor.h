#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

namespace parallax {

// Owns an open file, and with it any lock on that file. A call that gives false has set errno.
class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  bool open(const std::filesystem::path& path, int flags) {
    close();
    number_ = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
    return number_ >= 0;
  }
  bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }
  int number() const { return number_; }

  // These lock the whole file. The first waits for it.
  bool lock() const { return ::flock(number_, LOCK_EX) == 0; }
  bool try_lock() const { return ::flock(number_, LOCK_EX | LOCK_NB) == 0; }

  // Locks one byte, and gives false only if someone else holds it.
  bool try_lock_byte(off_t offset) const {
    struct flock byte {};
    byte.l_type = F_WRLCK;
    byte.l_start = offset;
    byte.l_len = 1;
#ifdef F_OFD_SETLK
    constexpr int kCommand = F_OFD_SETLK;
#else
    // This kind belongs to the process, and ends when any of its descriptors of the file is closed.
    constexpr int kCommand = F_SETLK;
#endif
    return ::fcntl(number_, kCommand, &byte) == 0 || errno != EAGAIN;
  }

 private:
  int number_ = -1;
};

}  // namespace parallax
