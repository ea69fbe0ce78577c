#include "base/source_location.h"

#include <algorithm>

#include "base/text.h"

namespace parallax {

SourceFile::SourceFile(fs::path file, std::string contents)
    : path(std::move(file)), text(std::move(contents)) {
  for (size_t offset = kMarkStep; offset < text.size(); offset += kMarkStep) {
    marks_.push_back(position_of(offset));
  }
}

SourceFile::Position SourceFile::position_of(size_t offset) const {
  std::string_view before = std::string_view(text).substr(0, offset);
  const size_t mark = std::min(offset / kMarkStep, marks_.size() - 1);
  if (mark == 0) before = without_bom(before);
  Position position = marks_[mark];
  for (const char& c : before.substr(mark * kMarkStep)) {
    if (c == '\n' || (c == '\r' && (&c)[1] != '\n')) {
      position = {position.line + 1, 1};
    } else if ((c & 0xc0) != 0x80) {  // Count characters, not their continuation bytes.
      ++position.column;
    }
  }
  return position;
}

std::string SourceLocation::text() const {
  if (!file) return "scene";
  const auto [line, column] = file->position_of(offset);
  return fmt::format("{}:{}:{}", file->path.string(), line, column);
}

}  // namespace parallax
