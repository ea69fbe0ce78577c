#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/files.h"

namespace parallax {

// The names of a batch's outputs, such as "out/{scene}-{title}.mp4".
class NamePattern {
 public:
  // Fails if a brace stands alone, or a value touches a frame number.
  explicit NamePattern(const std::string& text);

  // What stands between the braces.
  const std::vector<std::string>& names() const { return names_; }
  // The folder before the first brace. Every output is inside it, whatever the values.
  fs::path folder() const { return fs::path(literals_.front()).parent_path(); }
  // Whether outputs that differ may be in one folder.
  bool shares_folders() const { return literals_.back().find('/') == std::string::npos && !names_.empty(); }
  // Fails if no file could have the name.
  fs::path fill(const std::function<std::string(const std::string& name)>& value_of) const;

 private:
  // One before each name, and one after the last.
  std::vector<std::string> literals_{""};
  std::vector<std::string> names_;
};

}  // namespace parallax
