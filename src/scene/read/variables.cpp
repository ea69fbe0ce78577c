#include "base/text.h"
#include "scene/read/readers.h"

namespace parallax {
namespace {

std::optional<Json> typed_like(const Json& example, const std::string& text) {
  if (example.as<double>() != nullptr) {
    const std::optional<double> number = parse_number(text);
    return number ? std::optional(Json{*number}) : std::nullopt;
  }
  if (example.as<bool>() != nullptr) {
    const std::string word = lower_case(trim(text));
    if (word == "true" || word == "yes" || word == "on" || word == "1") return Json{true};
    if (word == "false" || word == "no" || word == "off" || word == "0") return Json{false};
    return std::nullopt;
  }
  const bool list = example.as<Json::Array>() != nullptr;
  // A list may stand for a colour, so it may be given as one.
  if ((!list && example.as<Json::Object>() == nullptr) || (list && parse_color(text))) return Json{text};
  try {
    const bool bare = list && !trim(text).starts_with('[');
    Json json = parse_json(std::make_shared<const SourceFile>("", bare ? "[" + text + "]" : text));
    if (json.value.index() == example.value.index()) return json;
  } catch (const Error&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

Variables read_variables(const Node& scene) {
  Variables variables;
  Fields::read_some(scene.with_variables(nullptr), [&](Fields& fields) {
    fields.optional("variables", [&](const Node& members) {
      members.each_member([&](const std::string& name, const Node& value) {
        if (name.empty() || name.find_first_of("{}=") != std::string::npos) {
          value.location().fail("\"{}\" cannot name a variable; use a name without braces or \"=\"", name);
        }
        Variable variable = value.to_variable();
        variable.located = true;
        variables[name] = std::move(variable);
      });
    });
  });
  return variables;
}

Variable with_typed_value(const std::string& name, const Variable& variable, const std::string& text) {
  const Json& example = *variable.value;
  std::optional<Json> value = typed_like(example, text);
  if (!value) {
    const char* type = example.as<double>() != nullptr        ? "a number such as 12.5"
                       : example.as<bool>() != nullptr        ? "true or false"
                       : example.as<Json::Array>() != nullptr ? "a JSON list"
                                                              : "a JSON object";
    fail("{}: the variable \"{}\" must be {}, like its default, not \"{}\"", variable.file.string(), name,
         type, text);
  }
  return {std::make_shared<const Json>(std::move(*value)), variable.file};
}

}  // namespace parallax
