#pragma once

#include <filesystem>

#include "base/os/descriptor.h"

namespace parallax {

namespace fs = std::filesystem;

// A hidden, private folder beside `target`, in which output is assembled. It is removed on destruction, with
// any parent folders that it made and that are still empty. A process's first one in a folder also removes
// those that killed runs left there.
class Scratch {
 public:
  explicit Scratch(const fs::path& target);
  ~Scratch();

  // Absolute.
  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
  fs::path existing_ancestor_;
  Descriptor lock_;
};

bool is_scratch(const fs::path& path);

}  // namespace parallax
