#pragma once

#include <map>
#include <set>
#include <string>

#include "base/problems.h"
#include "base/source_location.h"

namespace parallax {

// Gives each file one name, the first by which it was reached, so that it is loaded once however it is spelt.
class PathResolver {
 public:
  // A missing file is left for whatever opens it to report, unless it `must_exist` or other problems stop the
  // run before then.
  fs::path resolve(const fs::path& path, const SourceLocation& location, Problems& problems, bool must_exist);

 private:
  std::map<std::string, fs::path> first_names_;
  std::set<std::string> missing_;
};

}  // namespace parallax
