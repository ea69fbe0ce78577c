#include "scene/read/clock.h"

#include <algorithm>

#include "base/text.h"

namespace parallax {

void Clock::declare_shot(const std::string& name, const SourceLocation& location) {
  if (name == "end" || name.ends_with(".end") || name != trim(name) || parse_number(name)) {
    location.fail("\"{}\" would be read as another time; give the shot a name such as \"intro\"", name);
  }
  if (!marks_.emplace(name, std::nullopt).second) {
    location.fail("several shots are named \"{}\"; rename all but one", name);
  }
  marks_.emplace(name + ".end", std::nullopt);
}

// A name may have a sign in it, as "boss-fight" does, so the longest that fits is meant.
Clock::Marks::const_iterator Clock::find_mark(std::string_view text) const {
  for (size_t end = text.size(); end > 0 && end != std::string_view::npos;
       end = text.find_last_of("+-", end - 1)) {
    if (const auto mark = marks_.find(trim(text.substr(0, end))); mark != marks_.end()) return mark;
  }
  return marks_.end();
}

// A number and its unit, or nothing if the text does not start with a number.
std::optional<double> Clock::parse_length(std::string_view text, const SourceLocation& location) const {
  const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> count = parse_number(text.substr(0, digits));
  if (!count) return std::nullopt;
  const std::string unit = lower_case(trim(text.substr(digits)));
  if (unit.empty() || unit == "s" || unit == "second" || unit == "seconds") return *count;
  const bool bars = unit == "bar" || unit == "bars";
  if (!bars && unit != "beat" && unit != "beats") {
    location.fail(R"("{}" is no length of time; write it as "1.5 s", "6 beats" or "2 bars")", text);
  }
  if (!tempo) location.fail(R"("{}" needs a tempo; add "tempo": {{"bpm": 120}} to the scene)", text);
  return *count * (bars ? tempo->beats_per_bar : 1) * 60 / tempo->bpm;
}

Clock::Time Clock::parse(std::string_view text, const SourceLocation& location) const {
  Time time;
  std::string_view rest = trim(text);
  if (const auto mark = find_mark(rest); mark != marks_.end()) {
    if (!mark->second) {
      location.fail(
          "\"{}\" depends on this time, which makes a cycle; count from an earlier shot, or give a length",
          mark->first);
    }
    time = {*mark->second, true};
    rest = trim(rest.substr(mark->first.size()));
    if (rest.empty()) return time;
  }
  do {
    const bool has_sign = rest.starts_with('+') || rest.starts_with('-');
    const size_t end = std::min(rest.find_first_of("+-", 1), rest.size());
    const std::string_view term = trim(rest.substr(0, end).substr(has_sign ? 1 : 0));
    const std::optional<double> length = parse_length(term, location);
    if (!length && (has_sign || term.empty())) {
      location.fail(R"("{}" is no time; write it as 1.5, "6 beats", "city+0.5" or "end - 2 bars")", text);
    }
    if (!length) location.fail("no shot is named \"{}\"; {}", term, suggest(term, names_of(marks_)));
    time.seconds += rest.starts_with('-') ? -*length : *length;
    rest.remove_prefix(end);
  } while (!rest.empty());
  return time;
}

}  // namespace parallax
