#include <csv.h>
#include <glib.h>

#include <algorithm>
#include <regex>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "jobs/batch/rows.h"

namespace parallax {
namespace {

// A header is looked for among this many rows that are not empty.
constexpr size_t kHeaderReach = 20;
// A separator or a quotation mark that no text holds.
constexpr char kNone = '\0';

// The rows that are not empty, as far as they could be read.
struct Records {
  std::vector<Row> rows;
  Row open{1};
  size_t column = 0;
  bool misquoted = false;

  static void add_cell(void* text, size_t size, void* records) {
    Records& self = *static_cast<Records*>(records);
    const std::string_view cell = trim({static_cast<const char*>(text), size});
    if (!cell.empty()) self.open.cells.try_emplace(std::min(self.column, limits::kColumns), cell);
    ++self.column;
  }

  static void end_row(int, void* records) {
    Records& self = *static_cast<Records*>(records);
    Row row = std::exchange(self.open, {self.open.number + 1});
    if (!row.cells.empty()) self.rows.push_back(std::move(row));
    self.column = 0;
  }
};

// Fails only at a quoted cell that does not end in its closing quote. A quote inside any other cell is text.
bool parse(csv_parser& parser, std::string_view text, Records& records) {
  const auto feed = [&](std::string_view part, unsigned char strictness) {
    csv_set_opts(&parser, CSV_STRICT_FINI | CSV_REPALL_NL | strictness);
    text.remove_prefix(
        csv_parse(&parser, part.data(), part.size(), Records::add_cell, Records::end_row, &records));
  };
  // Without strictness, a stray opening quote would silently swallow the rows after it.
  for (feed(text, CSV_STRICT); !text.empty(); feed(text, CSV_STRICT)) {
    if (parser.quoted != 0 || text.front() != '"') return false;
    feed(text.substr(0, 1), 0);
  }
  return true;
}

// Stops soon after it has more than `most` rows.
Records split_records(std::string_view text, char separator, char quote, size_t most) {
  constexpr size_t kStep = 4096;
  csv_parser parser{};
  csv_init(&parser, 0);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_quote(&parser, quote);
  csv_set_blk_size(&parser, size_t{1} << 20);
  Records records;
  for (size_t at = 0; at < text.size(); at += kStep) {
    records.misquoted = !parse(parser, text.substr(at, kStep), records);
    if (records.misquoted || records.rows.size() > most) return records;
  }
  records.misquoted = csv_fini(&parser, Records::add_cell, Records::end_row, &records) != 0;
  return records;
}

// Many programs write tab-separated text, or a plain list, without quoting, so a cell such as `"Fine" - A.
// Critic` may start with a quote. The file is read that way if it cannot be read as CSV, and no cell looks
// quoted by CSV's rules.
Records split_records(std::string_view text, char separator, size_t most) {
  Records quoted = split_records(text, separator, '"', most);
  if (!quoted.misquoted || (separator != '\t' && separator != kNone)) return quoted;
  Records plain = split_records(text, separator, kNone, most);
  for (const Row& row : plain.rows) {
    for (const auto& [column, cell] : row.cells) {
      const bool paired = std::ranges::count(cell, '"') % 2 == 0 && cell.find("\"\"") == std::string::npos;
      if (cell.starts_with('"') && !paired) return quoted;
    }
  }
  return plain;
}

// With "\n" between lines.
std::string plain_text(std::string_view bytes, const std::string& name) {
  const char* valid_end = nullptr;
  const bool valid = g_utf8_validate_len(bytes.data(), bytes.size(), &valid_end) != 0;
  std::string text;
  for (const char* c = bytes.data(); c != valid_end; ++c) {
    if (*c != '\r' || c + 1 == valid_end || c[1] != '\n') text += *c == '\r' ? '\n' : *c;
  }
  if (!valid) {
    fail("{}:{}: this is not UTF-8 text; save the sheet as \"CSV UTF-8\"", name,
         std::ranges::count(text, '\n') + 1);
  }
  return text;
}

struct Layout {
  char separator = ',';
  // Its place among the records.
  size_t header = 0;
};

// The header is the first row that names the most of the wanted columns, under whichever separator.
Layout find_layout(std::string_view text, std::string_view separators, const std::set<std::string>& wanted) {
  Layout best{separators.front()};
  std::pair<int64_t, size_t> best_score;
  for (const char separator : separators) {
    const std::vector<Row> rows = split_records(text, separator, kHeaderReach).rows;
    for (size_t i = 0; i < std::min(rows.size(), kHeaderReach); ++i) {
      std::set<std::string> named;
      for (const auto& [column, cell] : rows[i].cells) {
        if (const std::string key = column_key(cell); wanted.contains(key)) named.insert(key);
      }
      const std::pair score{std::ssize(named), rows[i].cells.size()};
      if (score > best_score && (i == 0 || !named.empty())) best_score = score, best = {separator, i};
    }
  }
  return best;
}

std::vector<std::string> columns_of(const Row& header, const std::string& name) {
  if (header.cells.contains(limits::kColumns))
    fail("{}: too many columns; the limit is {}", name, limits::kColumns);
  std::vector<std::string> columns(header.cells.rbegin()->first + 1);
  for (const auto& [column, cell] : header.cells) columns[column] = cell;
  return columns;
}

// Whether the row starts as a spreadsheet's line of sums does, in one of the commoner languages.
bool looks_like_total(const Row& row) {
  static const std::set<std::string> kWords{"total",  "totals", "grand_total",    "subtotal", "sum",
                                            "summe",  "gesamt", "gesamtergebnis", "totaal",   "totale",
                                            "totaux", "suma",   "razem",          "итого",    "всего",
                                            "合計",   "合计",   "总计",           "합계"};
  std::string word = column_key(row.cells.begin()->second);
  while (word.ends_with(':') || word.ends_with('_')) word.pop_back();
  return kWords.contains(word);
}

}  // namespace

Rows parse_csv(const std::string& bytes, const std::string& name, const std::set<std::string>& wanted) {
  std::string text = plain_text(without_bom(bytes), name);
  // In a sheet of one column, nothing separates.
  std::string separators{kNone, ',', ';', '\t', '|'};
  // Excel's way to name the separator. It does not show as a row.
  if (text.size() > 5 && lower_case(text.substr(0, 4)) == "sep=" && text[5] == '\n') {
    separators = text[4];
    text.erase(0, 6);
  }
  const Layout layout = find_layout(text, separators, wanted);
  Records records = split_records(text, layout.separator, limits::kRows + kHeaderReach);
  if (records.misquoted) {
    fail(
        R"({}: row {}: a quotation mark is out of place; put the whole cell in quotes, and write "" for each one inside it)",
        name, records.open.number);
  }
  if (records.rows.empty()) return {};
  if (records.rows.size() - layout.header - 1 > limits::kRows) {
    fail("{}: too many rows; the limit is {}", name, limits::kRows);
  }

  const Row& header = records.rows[layout.header];
  Rows table{.columns = columns_of(header, name), .separator = layout.separator};
  if (layout.header > 0) {
    table.notes.push_back(
        fmt::format("{}: row {} is the header; what is above it is not used", name, header.number));
  }
  for (size_t i = layout.header + 1; i < records.rows.size(); ++i) {
    // A table that was pasted from a chat or a page ends with its Markdown fence.
    if (records.rows[i].cells.begin()->second == "```") continue;
    // Sheets that were strung together repeat their header.
    if (header.cells.size() > 1 && records.rows[i].cells == header.cells) continue;
    Row& row = table.rows.emplace_back(std::move(records.rows[i]));
    if (row.cells.rbegin()->first < table.columns.size()) continue;
    row.problem = fmt::format(
        "it has more cells than the header's {}; put quotes around a cell that holds {}",
        table.columns.size(), layout.separator == '\t' ? "a tab" : fmt::format("\"{}\"", layout.separator));
  }
  if (table.rows.size() > 1 && looks_like_total(table.rows.back())) {
    Row& last = table.rows.back();
    last.problem = fmt::format(
        R"("{}" in the last row may be a line of sums and no job; delete the row, or move it up if it is a job)",
        last.cells.begin()->second);
  }
  return table;
}

std::string with_decimal_point(std::string cell, char separator, const std::string& name) {
  static const std::regex kAmbiguous(R"((-?[1-9]\d{0,2})([.,])(\d{3}))");
  static const std::regex kDecimal(R"(-?\d+,\d+([eE][-+]?\d+)?)");
  constexpr size_t kLongestNumber = 40;
  if (cell.size() > kLongestNumber) return cell;
  // Typeset numbers have a true minus sign, and East Asian keyboards give wide digits.
  if (constexpr std::string_view kMinus = "\u2212"; cell.starts_with(kMinus))
    cell.replace(0, kMinus.size(), "-");
  if (std::string folded = fold_case(cell);
      parse_number(folded) && cell.find_first_of("0123456789") == std::string::npos) {
    cell = std::move(folded);
  }
  if (separator == ',') return cell;
  if (std::smatch part; std::regex_match(cell, part, kAmbiguous) && (part[2] == "," || separator == ';')) {
    fail(R"("{0}" is {1}, which could mean two things; write {2}{3} or {1}0)", name, cell, part.str(1),
         part.str(3));
  }
  if (std::regex_match(cell, kDecimal)) cell[cell.find(',')] = '.';
  return cell;
}

void check_list_commas(const std::string& cell, char separator, const std::string& name) {
  if (separator == ',' || cell.starts_with('[')) return;
  for (std::string_view word : split(cell, ' ')) {
    if (word.ends_with(',')) word.remove_suffix(1);
    const std::vector<std::string_view> parts = split(word, ',');
    if (parts.size() != 2 || !parse_integer(parts[0]) || !parse_integer(parts[1])) continue;
    fail(
        R"("{0}" has {1},{2}, which is ambiguous: one number or two; write a list such as [{1}.{2}, {1}.{2}] or [{1}, {2}])",
        name, parts[0], parts[1]);
  }
}

}  // namespace parallax
