#include "cli/help.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "base/version.h"
#include "embedded/kCompletion.h"
#include "embedded/kManPage.h"
#include "jobs/markup.h"

namespace parallax {
namespace {

using Option = Command::Option;

// Something to type, and what it does.
struct Entry {
  std::string term;
  std::string meaning;
};

struct Section {
  std::string heading;
  std::vector<Entry> entries;
};

constexpr const char* kOwnOptions = "Options";

// "SCENE...", "-o, --output OUT".
std::string term_of(const Option& option) {
  if (option.positional()) return option.names + ((option.use & Command::kRepeatable) != 0 ? "..." : "");
  const size_t comma = option.names.find(',');
  return (comma == std::string::npos ? "" : option.names.substr(0, comma) + ", ") + option.long_name() +
         (option.value_name.empty() ? "" : " " + option.value_name);
}

std::string usage_of(const Command& command) {
  std::string usage = "parallax " + command.name();
  for (const Option& option : command.options()) {
    const bool required = (option.use & Command::kRequired) != 0;
    if (option.positional()) {
      usage += required ? " " + term_of(option) : " [" + term_of(option) + "]";
    } else if (required) {
      usage += fmt::format(" {} {}", split(option.names, ',').front(), option.value_name);
    }
  }
  return usage + " [OPTION]...";
}

// The command's own options first, then each group that it shares with others.
std::vector<Section> sections_of(const Command& command) {
  std::vector<Section> sections{{kOwnOptions}};
  for (const Option& option : command.options()) {
    if (!option.group.empty() && option.group != sections.back().heading) sections.push_back({option.group});
    (option.group.empty() ? sections.front() : sections.back())
        .entries.push_back({term_of(option), option.help});
  }
  return sections;
}

Section queries() {
  Section section{kOwnOptions};
  for (const Query& query : kQueries) section.entries.push_back({query.name, query.help});
  return section;
}

// Adds words to a line, and goes on in new lines that are indented as far.
std::string wrapped(const std::string& start, std::string_view words) {
  constexpr size_t kColumns = 80;
  std::string lines;
  std::string line = start;
  for (const std::string_view word : split(words, ' ')) {
    if (line.size() > start.size() && line.size() + 1 + word.size() > kColumns) {
      lines += line + "\n";
      line.assign(start.size(), ' ');
    }
    line += (line.size() > start.size() ? " " : "") + std::string(word);
  }
  return lines + line + "\n";
}

std::string as_text(const std::vector<Section>& sections) {
  size_t width = 0;
  for (const Section& section : sections) {
    for (const Entry& entry : section.entries) width = std::max(width, entry.term.size());
  }
  std::string text;
  for (const Section& section : sections) {
    text += "\n" + section.heading + ":\n";
    for (const Entry& entry : section.entries) {
      text += wrapped(fmt::format("  {:{}}  ", entry.term, width), entry.meaning);
    }
  }
  return text;
}

// A line of plain text that roff leaves as it is.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char c : text) {
    line += c == '\\'   ? "\\e"
            : c == '-'  ? "\\-"
            : c == '\'' ? "\\(aq"
            : c == '"'  ? "\\(dq"
                        : std::string(1, c);
  }
  return line + "\n";
}

std::string as_roff(const Section& section) {
  std::string text;
  for (const Entry& entry : section.entries) text += ".TP\n.B " + roff(entry.term) + roff(entry.meaning);
  return text;
}

}  // namespace

std::string program_help(const Commands& commands) {
  Section list{"Commands"};
  for (const Command& command : commands) list.entries.push_back({command.name(), command.summary()});
  return "Renders parallax scenes to video and frames, the same on every machine.\n\n"
         "Usage: parallax COMMAND [OPTION]...\n" +
         as_text({list}) + as_text({queries()}) +
         "\nTo start:\n"
         "  parallax init -o scene.json\n"
         "  parallax preview scene.json -o sheet.png\n"
         "  parallax render scene.json -o scene.mp4\n"
         "\nExit status: 0 done, 1 diff or check found something, 2 something went wrong.\n";
}

std::string command_help(const Command& command) {
  return fmt::format("{}\nUsage: {}\n{}\nExamples:\n  {}\n", wrapped("", command.summary() + "."),
                     usage_of(command), as_text(sections_of(command)), join(command.examples(), "\n  "));
}

std::string version_line(const Commands&) { return fmt::format("parallax {}\n", version()); }

std::string man_page(const Commands& commands) {
  std::string synopsis;
  std::string own;
  std::map<std::string, std::string> shared;
  for (const Command& command : commands) {
    synopsis += roff(usage_of(command));
    const std::vector<Section> sections = sections_of(command);
    own += ".SS " + command.name() + "\n" + roff(command.summary() + ".") + as_roff(sections.front());
    std::vector<std::string> groups;
    for (auto section = sections.begin() + 1; section != sections.end(); ++section) {
      groups.push_back(section->heading);
      shared[section->heading] = ".SS " + section->heading + "\n" + as_roff(*section);
    }
    if (!groups.empty()) {
      own += ".PP\n" + roff("It also takes these shared options: " + join(groups, "; ") + ".");
    }
    own += ".PP\nExamples:\n.RS\n.EX\n";
    for (const std::string& example : command.examples()) own += roff(example);
    own += ".EE\n.RE\n";
  }
  std::string groups;
  for (const auto& group : shared) groups += group.second;
  return fill_template(kManPage, {{"version", version()},
                                  {"synopsis", trim(synopsis)},
                                  {"queries", trim(as_roff(queries()))},
                                  {"commands", trim(own)},
                                  {"groups", trim(groups)}});
}

std::string bash_completion(const Commands& commands) {
  std::vector<std::string> first_words;
  std::string options;
  std::string choices;
  for (const Command& command : commands) {
    first_words.push_back(command.name());
    std::string names;
    for (const Option& option : command.options()) {
      if (!option.positional()) names += option.long_name() + " ";
      if (option.choices.empty()) continue;
      choices += fmt::format("    '{} {}') words='{}' ;;\n", command.name(), option.long_name(),
                             join(option.choices, " "));
    }
    options += fmt::format("    {}' '*) [[ $typed == -* ]] && words='{}--help' ;;\n", command.name(), names);
  }
  for (const Query& query : kQueries) first_words.emplace_back(query.name);
  return fill_template(kCompletion,
                       {{"commands", join(first_words, " ")}, {"cases", trim(choices + options)}});
}

}  // namespace parallax
