#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/files.h"

namespace parallax {

class SourceFile {
 public:
  struct Position {
    size_t line = 1;
    size_t column = 1;
  };

  SourceFile(fs::path file, std::string contents);
  Position position_of(size_t offset) const;

  fs::path path;
  std::string text;

 private:
  // The position of every so many bytes, so that finding one costs the same anywhere in a long file.
  static constexpr size_t kMarkStep = 1024;
  std::vector<Position> marks_{Position()};
};

// A spot in a file, kept so that a later failure can point at it.
struct SourceLocation {
  std::shared_ptr<const SourceFile> file;
  size_t offset = 0;

  // "file:line:column".
  std::string text() const;

  template <typename... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    parallax::fail("{}: {}", text(), fmt::format(format, std::forward<Args>(args)...));
  }
};

}  // namespace parallax
