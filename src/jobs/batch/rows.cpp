#include "jobs/batch/rows.h"

#include <glib.h>

#include <nlohmann/json.hpp>

#include "base/limits.h"
#include "base/text.h"
#include "scene/read/json.h"

namespace parallax {
namespace {

std::string json_text(const Json& json) {
  if (const auto* flag = json.as<bool>()) return fmt::format("{}", *flag);
  if (const auto* number = json.as<double>()) return fmt::format("{}", *number);
  if (const auto* text = json.as<std::string>()) return nlohmann::json(*text).dump();
  std::vector<std::string> parts;
  if (const auto* items = json.as<Json::Array>()) {
    for (const Json& item : *items) parts.push_back(json_text(item));
    return fmt::format("[{}]", join(parts, ","));
  }
  if (json.as<Json::Object>() == nullptr) return "null";
  for (const Json::Member& member : *json.as<Json::Object>()) {
    parts.push_back(json_text({member.key}) + ":" + json_text(member.value));
  }
  return fmt::format("{{{}}}", join(parts, ","));
}

// Values become text, as cells are, so that both kinds of file are read as their variables' types.
Rows parse_json_rows(const std::shared_ptr<const SourceFile>& file) {
  const Json json = parse_json(file);
  if (json.as<Json::Array>() == nullptr) {
    SourceLocation{file, json.offset}.fail(
        "{}", R"(the rows must be a list of objects, such as [{"title": "Dawn"}])");
  }
  if (json.as<Json::Array>()->size() > limits::kRows) {
    SourceLocation{file, json.offset}.fail("too many rows; the limit is {}", limits::kRows);
  }
  Rows table;
  std::map<std::string, size_t> columns;
  for (const Json& item : *json.as<Json::Array>()) {
    Row& row = table.rows.emplace_back(Row{std::ssize(table.rows) + 1});
    if (item.as<Json::Object>() == nullptr) {
      row.problem = R"(a row must be an object, such as {"title": "Dawn"})";
      continue;
    }
    for (const auto& [key, offset, value] : *item.as<Json::Object>()) {
      const auto [column, is_new] = columns.try_emplace(column_key(key), columns.size());
      if (is_new) table.columns.push_back(key);
      if (columns.size() > limits::kColumns) {
        SourceLocation{file, offset}.fail("too many columns; the limit is {}", limits::kColumns);
      }
      if (value.as<std::monostate>() != nullptr) continue;
      const auto* text = value.as<std::string>();
      if (!row.cells.try_emplace(column->second, text != nullptr ? *text : json_text(value)).second) {
        row.problem = fmt::format("\"{}\" is given twice; keep only one", key);
      }
    }
  }
  return table;
}

}  // namespace

std::string fold_case(std::string_view text) {
  using GlibString = std::unique_ptr<char, decltype(&g_free)>;
  const GlibString valid(g_utf8_make_valid(std::string(text).c_str(), -1), g_free);
  const GlibString folded(g_utf8_casefold(valid.get(), -1), g_free);
  // This also makes a no-break space a plain one.
  const GlibString normal(g_utf8_normalize(folded.get(), -1, G_NORMALIZE_NFKC), g_free);
  return normal.get();
}

std::string column_key(std::string_view name) {
  std::string key(trim(fold_case(name)));
  std::ranges::replace_if(
      key, [](char c) { return c == ' ' || c == '-'; }, '_');
  return key;
}

Rows read_rows(const fs::path& path, const std::set<std::string>& wanted) {
  const auto file = std::make_shared<const SourceFile>(SourceFile{path, read_file(path, limits::kRowsBytes)});
  const bool is_json = extension_of(path) == ".json" && !trim(file->text).empty();
  Rows table = is_json ? parse_json_rows(file) : parse_csv(file->text, path.string(), wanted);
  if (table.rows.empty()) fail("{}: there are no rows; add one for each output", path.string());
  return table;
}

}  // namespace parallax
