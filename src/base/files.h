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

// A file that takes its name only when it is complete; until then any old file stays as it was, and
// afterwards its permissions do. The name "-" means standard output. Missing folders are made.
class OutputFile {
 public:
  explicit OutputFile(fs::path target);

  void write(std::string_view bytes);
  // Where the unfinished file is, for a library that must open it by name.
  const fs::path& unfinished_path() const { return unfinished_; }
  // Where the finished one will be.
  fs::path folder() const { return fs::absolute(target_).parent_path(); }
  void commit();

 private:
  fs::path target_;
  // Empty for standard output.
  fs::path unfinished_;
  std::optional<Scratch> scratch_;
  Descriptor file_;
};

// Renames a finished file out of a scratch folder. It takes the permissions of a file that it replaces.
void move_into_place(const fs::path& finished, const fs::path& target);

void write_file(const fs::path& path, std::string_view bytes);

}  // namespace parallax
