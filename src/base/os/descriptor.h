#pragma once

#include <fcntl.h>
#include <unistd.h>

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

 private:
  int number_ = -1;
};

}  // namespace parallax
