#pragma once

#include <string>
#include <string_view>
#include <vector>

// Where Unicode's rules, as ICU has them, divide text. The machine's locale plays no part.
namespace parallax {

enum class Boundary { kGrapheme, kWord, kLine };

std::u16string to_utf16(std::string_view text);
std::string to_utf8(std::u16string_view text);
// The character that the text starts with.
int32_t first_character(std::u16string_view text);

// In increasing order, from 0 to the text's length. A line boundary is a place where a line may break.
std::vector<size_t> boundaries(std::u16string_view text, Boundary kind, const std::string& language = "");

}  // namespace parallax
