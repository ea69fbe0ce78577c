#pragma once

#include "base/os/descriptor.h"

namespace parallax {

// Makes runs that finish together change a folder one after the other. A file system without locks goes
// without.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder) {
    if (folder_.open(folder, O_RDONLY)) folder_.lock();
  }

 private:
  Descriptor folder_;
};

}  // namespace parallax
