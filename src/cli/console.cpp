#include "cli/console.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/text.h"

namespace parallax {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb"; }

// A failure to report is not worth failing for.
void write_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void print_message(std::string_view message) { write_stderr(printable(message) + "\n"); }

void print_error(std::string_view lines) {
  const char* mark =
      stderr_is_terminal() && environment("NO_COLOR").empty() ? "\x1b[1;31merror:\x1b[0m" : "error:";
  for (const std::string_view line : split(lines, '\n')) {
    write_stderr(fmt::format("{} {}\n", mark, printable(line)));
  }
}

void print_text(std::string_view lines) { write_file("-", printable(lines)); }

void print_json(const nlohmann::ordered_json& result) {
  write_file("-", result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace parallax
