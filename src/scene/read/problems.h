#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "scene/read/json.h"

namespace parallax {

// Gathers mistakes, so that one run reports them all.
class Problems {
 public:
  // After so many, looking for more is only a waste of time.
  static constexpr size_t kMost = 50;

  void add(std::string message);
  // Gives the first name by which the file was reached, so that it is loaded once however it is spelt. A
  // missing file is left for whatever opens it to report, unless other mistakes stop the run before then.
  fs::path note_file(const fs::path& path, const SourceLocation& location);
  // Runs `step` and records its Error. Gives whether there was none.
  bool attempt(const std::function<void()>& step);
  bool any() const { return !messages_.empty(); }
  // Throws one Error with a line for each problem, if there are any.
  void raise() const;
  // Counts work done, and stops the reading once a small file has bought too much of it. A visit is one
  // value, or about 16 bytes of what is made from it.
  void spend(int64_t visits, const SourceLocation& location);

 private:
  std::vector<std::string> messages_;
  size_t repeats_ = 0;
  std::map<fs::path, SourceLocation> missing_files_;
  std::map<std::string, fs::path> first_names_;
  int64_t visits_ = 0;
  bool hopeless_ = false;
};

}  // namespace parallax
