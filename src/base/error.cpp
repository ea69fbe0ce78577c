#include "base/error.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"

namespace parallax {
namespace {

// Letter case does not count.
size_t edit_distance(std::string_view word, std::string_view other) {
  constexpr size_t kLongestWord = 64;
  const std::string a = lower_case(word.substr(0, kLongestWord));
  const std::string b = lower_case(other.substr(0, kLongestWord));
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace

Error::Error(std::string_view message) : std::runtime_error(printable(message)) {}

std::optional<std::string> did_you_mean(std::string_view word, const std::vector<std::string>& choices) {
  const auto best = std::ranges::min_element(
      choices, {}, [&](const std::string& choice) { return edit_distance(word, choice); });
  if (best == choices.end() || edit_distance(word, *best) > (word.size() < 4 ? 1U : 2U)) return std::nullopt;
  return fmt::format("did you mean \"{}\"?", *best);
}

std::vector<std::string> nearest(std::string_view word, std::vector<std::string> choices, size_t count) {
  // By the letters that the two have in common, or else every short choice would be near every word.
  const auto unlikeness = [&](const std::string& choice) {
    const auto [shorter, longer] = std::minmax({word.size(), choice.size()});
    const double shared = static_cast<double>(longer) - static_cast<double>(edit_distance(word, choice));
    return -shared / static_cast<double>(shorter + longer);
  };
  std::ranges::stable_sort(choices, {}, unlikeness);
  choices.resize(std::min(count, choices.size()));
  return choices;
}

std::string suggest(std::string_view word, const std::vector<std::string>& choices) {
  constexpr size_t kMostListed = 60;
  if (const auto guess = did_you_mean(word, choices)) return *guess;
  if (choices.empty()) return "there are none to choose from";
  std::string list = "choose from";
  for (size_t i = 0; i < std::min(choices.size(), kMostListed); ++i) {
    list += fmt::format("{} \"{}\"", i == 0 ? "" : ",", choices[i]);
  }
  return choices.size() > kMostListed ? list + ", ..." : list;
}

}  // namespace parallax
