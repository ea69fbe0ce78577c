#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/scratch.h"

namespace parallax {

// The whole of a regular file. Fails if it is missing, or larger than `limit` bytes.
std::string read_file(const fs::path& path, size_t limit);

// Fails if a file that a scene names is missing, and names the one that was probably meant: a slip of the
// keyboard, or a name whose letter case only Windows and macOS forgive.
void check_exists(const fs::path& path);

// In lower case, with the dot.
std::string extension_of(const fs::path& path);

// A file that takes its name only when it is complete; until then any old file stays as it was.
// The name "-" means standard output. Missing folders are made.
class OutputFile {
 public:
  explicit OutputFile(fs::path target);

  void write(std::string_view bytes);
  // Where the unfinished file is, for a library that must open it by name.
  const fs::path& unfinished_path() const { return scratch_->path(); }
  void commit();

 private:
  fs::path target_;
  // None for standard output.
  std::optional<Scratch> scratch_;
  Descriptor file_;
};

void write_file(const fs::path& path, std::string_view bytes);

}  // namespace parallax
