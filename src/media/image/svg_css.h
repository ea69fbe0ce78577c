#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// Just enough CSS to find what an SVG's styles refer to.
namespace parallax {

// Whether an attribute of this name holds styles, a colour or a reference in the form url(...).
bool is_css_attribute(std::string_view name);

std::string without_css_comments(std::string_view css);

// The last value that a list of declarations gives a property.
std::optional<std::string_view> css_value(std::string_view declarations, std::string_view property);

// The address in each url(...), without its quotes.
std::vector<std::string_view> css_urls(std::string_view css);

// Custom properties, such as `--sky: blue`. Selectors are not followed, so a variable can be used only if it
// has one value in the whole file.
class CssVariables {
 public:
  void learn(std::string_view css);
  // Puts its value, or else its fallback, in place of each var(...). Fails if it has neither, or several.
  std::string substitute(std::string css) const;

 private:
  std::map<std::string, std::set<std::string>, std::less<>> values_;
};

}  // namespace parallax
