// SRT and WebVTT are read as one format, since files that people save mix the two. A cue is a line of times
// and the lines after it, up to an empty one. What else a file holds (numbers, names, a header, notes,
// styles) is passed over.
#include "paint/text/cues.h"

#include <libxml/HTMLparser.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "paint/text/typeset.h"

namespace parallax {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// A byte-order mark names the encoding, and without one it is UTF-8. What is not text becomes U+FFFD.
std::string decoded(std::string_view bytes) {
  const auto size = static_cast<int32_t>(bytes.size());
  int32_t mark = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
  std::string text;
  return icu::UnicodeString(bytes.data() + mark, size - mark, encoding != nullptr ? encoding : "UTF-8")
      .toUTF8String(text);
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == kNowhere;
}

// "1:02:03,5", "02:03.500" or "1:02:03".
std::optional<double> parse_time(std::string_view text) {
  const size_t point = std::min(text.find_first_of(",."), text.size());
  const std::vector<std::string_view> fields = split(text.substr(0, point), ':');
  const std::string_view fraction = point < text.size() ? text.substr(point + 1) : "0";
  if (fields.size() < 2 || fields.size() > 3 || !is_digits(fraction)) return std::nullopt;
  int64_t seconds = 0;
  for (const std::string_view field : fields) {
    if (!is_digits(field) || field.size() > 6) return std::nullopt;
    seconds = seconds * 60 + *parse_integer(field);
  }
  return parse_number(fmt::format("{}.{}", seconds, fraction));
}

// Settings may follow the second time.
std::optional<Cue> parse_times(std::string_view line) {
  const size_t arrow = line.find("-->");
  if (arrow == kNowhere) return std::nullopt;
  const std::string_view rest = trim(line.substr(arrow + 3));
  const auto from = parse_time(trim(line.substr(0, arrow)));
  const auto until = parse_time(rest.substr(0, rest.find(' ')));
  if (!from || !until) return std::nullopt;
  return Cue{*from, *until};
}

// As in "00:00:01,000 -> 00:00:02,000".
bool looks_like_times(std::string_view line) {
  return is_digits(line.substr(0, 1)) && std::ranges::count(line, ':') >= 2 &&
         (line.find("->") != kNowhere || line.find_first_not_of("0123456789:,.-> ") == kNowhere) &&
         line.find('>') != kNowhere;
}

// The character that "amp", "#38" or "#x26" stands for, or 0.
UChar32 parse_entity(std::string_view name) {
  if (name.empty()) return 0;
  if (!name.starts_with('#')) {
    const htmlEntityDesc* entity =
        htmlEntityLookup(reinterpret_cast<const xmlChar*>(std::string(name).c_str()));
    return entity != nullptr ? static_cast<UChar32>(entity->value) : 0;
  }
  const bool hex = name.starts_with("#x") || name.starts_with("#X");
  name.remove_prefix(hex ? 2 : 1);
  UChar32 code = 0;
  const char* end = name.data() + name.size();
  return std::from_chars(name.data(), end, code, hex ? 16 : 10).ptr == end && code > 0 && code <= 0x10ffff
             ? code
             : 0;
}

// Tags such as <i>, <v Ann>, <00:01.000> and {\an8} go, and so does ruby text. "a < b" and "<3" are words.
std::string without_markup(std::string_view text) {
  std::string words;
  bool in_ruby = false;
  while (!text.empty()) {
    // What stands between the first character and this one, on the same line.
    const auto up_to = [&](char close) {
      const size_t end = text.find_first_of(std::string{close, text[0], '\n'}, 1);
      return end != kNowhere && text[end] == close ? text.substr(1, end - 1) : std::string_view();
    };
    const std::string tag = text[0] == '<' ? lower_case(up_to('>')) : "";
    const std::string_view code = text[0] == '{' ? up_to('}') : "";
    const std::string_view entity = text[0] == '&' ? up_to(';') : "";
    std::string shown;
    size_t length = 1;
    if (!tag.empty() &&
        ((tag[0] >= 'a' && tag[0] <= 'z') || tag[0] == '/' || tag[0] == '!' || parse_time(tag))) {
      const std::string name = tag.substr(0, tag.find_first_of(" ./", 1));
      if (name == "br") shown = "\n";
      if (name == "rt" || name == "/rt" || name == "/ruby") in_ruby = name == "rt";
      length = tag.size() + 2;
    } else if (code.starts_with('\\') || code.find(':') == 1 ||
               (!code.empty() && code.size() < 3 && code.find_first_not_of("/bius") == kNowhere)) {
      length = code.size() + 2;
    } else if (const UChar32 character = parse_entity(entity); character != 0) {
      icu::UnicodeString(character).toUTF8String(shown);
      length = entity.size() + 2;
    } else if (text.starts_with("\\N") || text.starts_with("\\h")) {
      shown = text[1] == 'N' ? "\n" : "\u00A0";
      length = 2;
    } else {
      shown = text[0];
    }
    if (!in_ruby) words += shown;
    text.remove_prefix(length);
  }
  std::vector<std::string> lines;
  for (const std::string_view line : split(words, '\n')) {
    if (!trim(line).empty()) lines.emplace_back(trim(line));
  }
  return join(lines, "\n");
}

}  // namespace

std::vector<Cue> read_cues(std::string_view bytes, const std::string& name) {
  if (bytes.size() > limits::kSubtitleBytes) {
    fail("{}: the file has {} bytes; the limit is {}", name, bytes.size(), limits::kSubtitleBytes);
  }
  const std::vector<std::string> lines = paragraphs_of(decoded(bytes));
  const auto line_at = [&](size_t i) { return i < lines.size() ? trim(without_bom(lines[i])) : ""; };
  const bool web_vtt =
      std::ranges::any_of(lines, [](const std::string& l) { return l.starts_with("WEBVTT"); });
  std::vector<Cue> cues;
  bool in_cue = false;
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = line_at(i);
    if (line.find("\uFFFD") != kNowhere || line.find('\0') != kNowhere) {
      fail("{}:{}: this is not UTF-8 text; save the subtitles as UTF-8", name, i + 1);
    }
    if (const std::optional<Cue> cue = parse_times(line)) {
      if (cue->until < cue->from) fail("{}:{}: this cue ends before it starts; mend its times", name, i + 1);
      cues.push_back(*cue);
      cues.back().line = i + 1;
      in_cue = true;
    } else if (looks_like_times(line)) {
      fail(R"({}:{}: these times cannot be read; write them as "00:01:02,500 --> 00:01:04,000")", name,
           i + 1);
    } else if (lines[i].empty()) {
      // SRT has nothing but cues, so words after an empty line still belong to the last one.
      in_cue = in_cue && !web_vtt;
    } else if (in_cue) {
      // A cue's number, or after a line of spaces its name, stands above its times.
      size_t next = i + 1;
      while (is_digits(line) && next < lines.size() && line_at(next).empty()) ++next;
      const bool apart = line_at(i - 1).empty();
      if (parse_times(line_at(next)) &&
          (next == i + 1 ? apart || is_digits(line) : apart && !cues.back().words.empty())) {
        continue;
      }
      cues.back().words.append(line).append("\n");
      if (cues.back().words.size() > limits::kTextBytes) {
        fail("{}:{}: this cue is too long; the limit is {} bytes", name, cues.back().line,
             limits::kTextBytes);
      }
    }
  }
  if (cues.empty() && !web_vtt) {
    fail(R"({}: no cue was found; SRT and WebVTT files have lines such as "00:01:02,500 --> 00:01:04,000")",
         name);
  }
  for (Cue& cue : cues) cue.words = without_markup(cue.words);
  std::erase_if(cues, [](const Cue& cue) { return cue.words.empty() || cue.until == cue.from; });
  std::ranges::stable_sort(cues, {}, &Cue::from);
  return cues;
}

}  // namespace parallax
