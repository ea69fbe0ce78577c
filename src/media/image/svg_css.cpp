#include "media/image/svg_css.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace parallax {
namespace {

// Each `name: value` of a style attribute, or of all the rules in a style sheet.
std::vector<std::pair<std::string_view, std::string_view>> declarations_in(std::string_view css) {
  std::vector<std::pair<std::string_view, std::string_view>> found;
  for (size_t start = 0; start < css.size();) {
    const size_t end = std::min(css.find_first_of(";{}", start), css.size());
    const std::string_view text = css.substr(start, end - start);
    const size_t colon = text.find(':');
    if (colon != text.npos) found.emplace_back(trim(text.substr(0, colon)), trim(text.substr(colon + 1)));
    start = end + 1;
  }
  return found;
}

// The text up to the bracket that closes one that is already open.
std::string_view up_to_closing_bracket(std::string_view text) {
  int depth = 1;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(') ++depth;
    if (text[i] == ')' && --depth == 0) return text.substr(0, i);
  }
  return text;
}

}  // namespace

bool is_css_attribute(std::string_view name) {
  constexpr std::string_view kStarts[] = {"style", "fill", "stroke", "color",  "opacity", "stop-",
                                          "flood", "mask", "clip",   "filter", "marker",  "font"};
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return name.starts_with(start); });
}

std::string without_css_comments(std::string_view css) {
  std::string kept;
  for (size_t start = css.find("/*"); start != css.npos; start = css.find("/*")) {
    kept += css.substr(0, start);
    const size_t end = css.find("*/", start + 2);
    css.remove_prefix(end == css.npos ? css.size() : end + 2);
  }
  return kept.append(css);
}

std::optional<std::string_view> css_value(std::string_view declarations, std::string_view property) {
  std::optional<std::string_view> last;
  for (const auto& [name, value] : declarations_in(declarations)) {
    if (name == property) last = value;
  }
  return last;
}

std::vector<std::string_view> css_urls(std::string_view css) {
  std::vector<std::string_view> urls;
  for (size_t at = css.find("url("); at != css.npos; at = css.find("url(")) {
    css.remove_prefix(at + 4);
    std::string_view url = trim(up_to_closing_bracket(css));
    css.remove_prefix(url.size());
    if (url.size() >= 2 && (url[0] == '"' || url[0] == '\'')) url = url.substr(1, url.size() - 2);
    urls.push_back(url);
  }
  return urls;
}

void CssVariables::learn(std::string_view css) {
  if (css.find("--") == css.npos) return;
  const std::string plain = without_css_comments(css);
  for (const auto& [name, value] : declarations_in(plain)) {
    if (name.starts_with("--")) values_[std::string(name)].emplace(value);
  }
}

std::string CssVariables::substitute(std::string css) const {
  // A value may use other variables, which the next pass replaces.
  constexpr int kMostPasses = 8;
  const size_t longest = 16 * css.size() + 1024;
  for (int pass = 0; css.find("var(") != css.npos; ++pass) {
    std::string next;
    std::string_view rest = css;
    for (size_t at = rest.find("var("); at != rest.npos; at = rest.find("var(")) {
      const std::string_view arguments = up_to_closing_bracket(rest.substr(at + 4));
      const size_t comma = arguments.find(',');
      const std::string_view name = trim(arguments.substr(0, comma));
      const auto found = values_.find(name);
      const bool is_known = found != values_.end();
      if (is_known ? found->second.size() > 1 : comma == arguments.npos) {
        fail("var({}) has {} in the SVG; write the value in its place", name,
             is_known ? "several values" : "no value");
      }
      next += rest.substr(0, at);
      next += is_known ? std::string_view(*found->second.begin()) : trim(arguments.substr(comma + 1));
      if (pass == kMostPasses || next.size() > longest) {
        fail("var({}) refers to itself or grows too long; write the value in its place", name);
      }
      rest.remove_prefix(std::min(at + 4 + arguments.size() + 1, rest.size()));
    }
    css = std::move(next.append(rest));
  }
  return css;
}

}  // namespace parallax
