#include "jobs/batch/name_pattern.h"

#include <climits>
#include <regex>

#include "base/error.h"
#include "base/text.h"

namespace parallax {
namespace {

// Appends a value so that it stays text: it makes no folder, leaves none, hides no file and numbers no
// frames.
void append_safely(std::string& name, std::string_view value, bool png) {
  for (size_t i = 0; i < value.size(); ++i) {
    const char c = value[i];
    const bool only_dots_before = name.find_first_not_of('.', name.rfind('/') + 1) == std::string::npos;
    const size_t after_digits = value.find_first_not_of("0123456789", i + 1);
    const bool numbers_frames = png && c == '%' && after_digits < value.size() && value[after_digits] == 'd';
    const bool unsafe = c == '/' || c == '\\' || static_cast<unsigned char>(c) < ' ' || c == 0x7f ||
                        (c == '.' && only_dots_before) || numbers_frames;
    name += unsafe ? '_' : c;
  }
}

}  // namespace

NamePattern::NamePattern(const std::string& text) {
  Template parsed = parse_template(text);
  if (parsed.mistake) fail("{}: {}", text, *parsed.mistake);
  literals_ = std::move(parsed.literals);
  names_ = std::move(parsed.names);
  // Frame 1005 of "shot1" would be frame 5 of "shot11", and each job would remove the other's frames.
  static const std::regex kRunTogether(R"(\}\d{0,9}%0?\d?d[^/]{0,255}$|%0?\d?d\d{0,9}\{[^/]{0,255}$)");
  if (extension_of(text) == ".png" && std::regex_search(text, kRunTogether)) {
    fail("{}: a value runs into the frame number; put \"_\" or \"/\" between them", text);
  }
}

fs::path NamePattern::fill(const std::function<std::string(const std::string&)>& value_of) const {
  const bool png = lower_case(literals_.back()).ends_with(".png");
  std::string name = literals_.front();
  for (size_t i = 0; i < names_.size(); ++i) {
    const std::string value(trim(value_of(names_[i])));
    if (value.empty()) fail("\"{}\" is empty, and the output's name needs it; fill it in", names_[i]);
    append_safely(name, std::string_view(value).substr(0, NAME_MAX + 1), png);
    name += literals_[i + 1];
  }
  for (const std::string_view step : split(name, '/')) {
    if (step.size() > NAME_MAX) {
      fail("the output's name is longer than the {} bytes that a file's may be; shorten it", NAME_MAX);
    }
  }
  if (name == "-") fail("a batch cannot write to standard output; give the outputs file names");
  return name;
}

}  // namespace parallax
