#pragma once

#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace parallax {

// A failure that the user can mend. Its message is complete: it names the file, the place and the mend.
class Error : public std::runtime_error {
 public:
  // Control characters, which would cut the message short or steer a terminal, are spelt out.
  explicit Error(std::string_view message);
};

// The input as a whole is past a limit, so there is no use in looking for other mistakes in it.
class LimitError : public Error {
 public:
  using Error::Error;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

// `did you mean "x"?`, if the word is a slip away from one of the choices.
std::optional<std::string> did_you_mean(std::string_view word, const std::vector<std::string>& choices);
// The mend for a word that is not among the choices: did_you_mean, or else the list of them.
std::string suggest(std::string_view word, const std::vector<std::string>& choices);
// The `count` choices that are most like the word, the likest first.
std::vector<std::string> nearest(std::string_view word, std::vector<std::string> choices, size_t count);

// The keys of a map, as choices.
template <typename Map>
std::vector<std::string> names_of(const Map& map) {
  std::vector<std::string> names;
  names.reserve(map.size());
  for (const auto& entry : map) names.push_back(entry.first);
  return names;
}

}  // namespace parallax
