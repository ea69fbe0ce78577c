#include "base/problems.h"

#include <algorithm>

#include "base/text.h"

namespace parallax {
namespace {

bool add_once(std::vector<std::string>& lines, std::string line) {
  if (std::ranges::find(lines, line) != lines.end()) return false;
  lines.push_back(std::move(line));
  return true;
}

}  // namespace

void Problems::add(std::string message) {
  // A mistake in a variable is made again wherever that is used.
  constexpr size_t kMostRepeats = 10 * kMost;
  if (!add_once(messages_, std::move(message))) ++repeats_;
  if (messages_.size() < kMost && repeats_ < kMostRepeats) return;
  throw LimitError(join(messages_, "\n") + "\ntoo many mistakes; stopped looking for more");
}

void Problems::add_early(std::string message) {
  if (early_.size() < kMost) add_once(early_, std::move(message));
}

bool Problems::attempt(const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const LimitError&) {
    throw;
  } catch (const Error& error) {
    add(error.what());
    return false;
  }
}

void Problems::raise() const {
  if (!any()) return;
  std::vector<std::string> lines = messages_;
  for (const std::string& line : early_) {
    const auto explains = [&](const std::string& message) { return message.starts_with(line + ";"); };
    if (std::ranges::none_of(messages_, explains)) add_once(lines, line);
  }
  throw Error(join(lines, "\n"));
}

}  // namespace parallax
