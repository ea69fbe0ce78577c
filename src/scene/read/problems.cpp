#include "scene/read/problems.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"

namespace parallax {

void Problems::add(std::string message) {
  // A mistake in a variable is made again wherever that is used.
  constexpr size_t kMostRepeats = 10 * kMost;
  if (std::find(messages_.begin(), messages_.end(), message) == messages_.end()) {
    messages_.push_back(std::move(message));
  } else {
    ++repeats_;
  }
  if (messages_.size() < kMost && repeats_ < kMostRepeats) return;
  messages_.emplace_back("too many mistakes; stopped looking for more");
  hopeless_ = true;
  raise();
}

fs::path Problems::note_file(const fs::path& path, const SourceLocation& location) {
  std::error_code error;
  if (!fs::exists(path, error)) {
    if (missing_files_.size() < kMost) missing_files_.emplace(path, location);
    return path;
  }
  // A link to the file is not followed: its own folder and extension matter.
  const fs::path folder = fs::canonical(path.parent_path() / ".", error);
  return error ? path : first_names_.try_emplace(folder / path.filename(), path).first->second;
}

bool Problems::attempt(const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const Error& error) {
    if (hopeless_) throw;
    add(error.what());
    return false;
  }
}

void Problems::raise() const {
  if (!any()) return;
  std::vector<std::string> lines = messages_;
  for (const auto& [path, location] : missing_files_) {
    const std::string line = fmt::format("{}: there is no file {}", location.text(), path.string());
    if (!hopeless_ && std::ranges::find(lines, line) == lines.end()) lines.push_back(line);
  }
  throw Error(join(lines, "\n"));
}

void Problems::spend(int64_t visits, const SourceLocation& location) {
  visits_ += visits;
  if (visits_ <= limits::kJsonVisits) return;
  hopeless_ = true;
  location.fail("the scene is too large: with its variables and shots it has over {} values",
                limits::kJsonVisits);
}

}  // namespace parallax
