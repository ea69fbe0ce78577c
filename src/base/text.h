#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace parallax {

// Changes ASCII letters only.
std::string lower_case(std::string_view text);
// Without the byte-order mark with which some editors begin UTF-8.
std::string_view without_bom(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

// With control characters other than line breaks and tabs spelt out, so that it cannot steer a terminal.
std::string printable(std::string_view text);

// Text with {names} in it. There is one more literal than there are names: a name lies between each two.
struct Template {
  std::vector<std::string> literals{""};
  std::vector<std::string> names;
  // What is wrong with the text and how to mend it, if anything is.
  std::optional<std::string> mistake;
};
// {{ and }} stand for single braces.
Template parse_template(std::string_view text);

// The whole text as a decimal number, in any locale. Infinities and NaN are not numbers.
std::optional<double> parse_number(std::string_view text);
std::optional<int64_t> parse_integer(std::string_view text);

// "1 frame", "2 frames".
std::string count_of(int64_t count, std::string_view noun);

}  // namespace parallax
