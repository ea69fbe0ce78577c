#include "jobs/markup.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace parallax {
namespace {

// Bytes that are not UTF-8 become U+FFFD.
std::string dump(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::string escape_markup(std::string_view text) {
  const std::string valid = nlohmann::ordered_json::parse(dump(text));
  std::string escaped;
  for (std::string_view rest = valid; !rest.empty(); rest.remove_prefix(1)) {
    const auto byte = static_cast<unsigned char>(rest.front());
    if (std::string_view("&<>\"'\t\n\r").find(rest.front()) != std::string_view::npos) {
      escaped += fmt::format("&#{};", byte);
    } else if (byte < ' ' || rest.starts_with("\uFFFE") || rest.starts_with("\uFFFF")) {
      escaped += "\uFFFD";
      if (byte >= ' ') rest.remove_prefix(2);
    } else {
      escaped += rest.front();
    }
  }
  return escaped;
}

std::string json_for_script(const nlohmann::ordered_json& value) {
  std::string escaped;
  for (const char c : dump(value)) {
    escaped += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  }
  return escaped;
}

std::string fill_template(std::string_view page, const std::map<std::string_view, std::string_view>& values) {
  std::string filled;
  for (size_t open = page.find("{{"); open != page.npos; open = page.find("{{")) {
    const size_t close = page.find("}}", open);
    const auto value =
        close == page.npos ? values.end() : values.find(page.substr(open + 2, close - open - 2));
    const bool known = value != values.end();
    filled += page.substr(0, known ? open : open + 1);
    if (known) filled += value->second;
    page.remove_prefix(known ? close + 2 : open + 1);
  }
  return filled += page;
}

}  // namespace parallax
