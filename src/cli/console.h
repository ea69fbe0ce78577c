#pragma once

#include <fmt/format.h>

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

// Data goes to standard output; progress and messages go to standard error.
namespace parallax {

bool stderr_is_terminal();

void write_stderr(std::string_view text);
void print_message(std::string_view message);
// Each line is marked as an error, in colour on a terminal unless NO_COLOR is set.
void print_error(std::string_view lines);

// These fail if standard output cannot be written.
void print_text(std::string_view lines);
void print_json(const nlohmann::ordered_json& result);

}  // namespace parallax
