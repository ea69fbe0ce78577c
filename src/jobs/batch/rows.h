#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/files.h"

// A batch's rows, from CSV or JSON.
namespace parallax {

struct Row {
  // As a spreadsheet shows it, or a JSON row's place in its list, from 1.
  int64_t number = 0;
  // By column. An empty cell is left out.
  std::map<size_t, std::string> cells;
  // Why the row cannot be used, if it cannot.
  std::string problem;
};

struct Rows {
  std::vector<std::string> columns;
  std::vector<Row> rows;
  // Between the cells of a CSV file, where it hints at how numbers are written. 0 if it has one column.
  char separator = ',';
  // What was passed over.
  std::vector<std::string> notes;
};

// The same for texts that differ only in letter case, in any script.
std::string fold_case(std::string_view text);
// The same for names that differ only in letter case, padding, or a space or "-" for "_".
std::string column_key(std::string_view name);

// `wanted` has the keys of the columns that would be of use, by which a CSV file's header is recognised.
Rows read_rows(const fs::path& path, const std::set<std::string>& wanted);
Rows parse_csv(const std::string& bytes, const std::string& name, const std::set<std::string>& wanted);

// A cell of the column `name`, which holds numbers. Spreadsheets separate cells by something other than
// commas where a number is written 12,5, and there a point may mark thousands: what could be either is
// refused.
std::string with_decimal_point(std::string cell, char separator, const std::string& name);
// For a column of lists, whose brackets may be left out: fails where such a sheet's 1,5 may be 1.5 or [1, 5].
void check_list_commas(const std::string& cell, char separator, const std::string& name);

}  // namespace parallax
