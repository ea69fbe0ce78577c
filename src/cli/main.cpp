#include <fcntl.h>

#include <CLI/CLI.hpp>

#include "base/error.h"
#include "base/os/interrupt.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/help.h"

namespace parallax {
namespace {

constexpr std::pair<const char*, Action (*)(Command&)> kCommands[] = {
    {"render", declare_render},   {"batch", declare_batch}, {"join", declare_join},
    {"diff", declare_diff},       {"check", declare_check}, {"init", declare_init},
    {"preview", declare_preview},
};

// Says which command or option was probably meant.
[[noreturn]] void fail_usage(CLI::App& app, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const CLI::App& command = chosen.empty() ? app : *chosen.front();
  const std::string help =
      fmt::format("see parallax {}--help", chosen.empty() ? "" : command.get_name() + " ");
  const std::vector<std::string> extra = command.remaining();
  if (extra.empty()) fail("{}; {}", error.what(), help);
  const std::string word = extra.front().substr(0, extra.front().find('='));
  std::vector<std::string> choices;
  if (chosen.empty() && !word.starts_with('-')) {
    for (const auto& entry : kCommands) choices.emplace_back(entry.first);
    fail("unknown command \"{}\"; {}", word, suggest(word, choices));
  }
  if (!word.starts_with('-')) fail("unexpected argument \"{}\"; {}", extra.front(), help);
  for (const CLI::Option* option : command.get_options()) choices.push_back(option->get_name());
  for (const Query& query : kQueries) {
    if (chosen.empty()) choices.emplace_back(query.name);
  }
  fail("unknown option \"{}\"; {}", word, did_you_mean(word, choices).value_or(help));
}

void add_to_parser(const Command::Option& declared, CLI::App& parser) {
  if (declared.flag != nullptr) {
    parser.add_flag(declared.names, *declared.flag);
    return;
  }
  const auto take_all = [declared](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) {
        if (value.empty()) fail("the value is empty; if it comes from a shell variable, is that set?");
        declared.take(value);
      }
    } catch (const Error& error) {
      fail("{}: {}", declared.long_name(), error.what());
    }
    return true;
  };
  CLI::Option* option =
      parser.add_option(declared.names, take_all)->required((declared.use & Command::kRequired) != 0);
  if ((declared.use & Command::kRepeatable) != 0) {
    option->expected(1, -1)->allow_extra_args(declared.positional())->take_all();
  }
}

Exit run(std::vector<std::string> words) {
  std::vector<Command> commands;
  std::vector<Action> actions;
  CLI::App app;
  app.require_subcommand(1);
  for (const auto& [name, declare] : kCommands) {
    actions.push_back(declare(commands.emplace_back(name)));
    CLI::App* parser = app.add_subcommand(name);
    for (const Command::Option& option : commands.back().options()) add_to_parser(option, *parser);
  }
  if (words.empty()) {
    write_stderr(program_help(commands));
    return Exit::kFailed;
  }
  for (const Query& query : kQueries) {
    if (words.front() != query.name) continue;
    print_text(query.answer(commands));
    return Exit::kDone;
  }
  if (words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const auto chosen = [&] {
    size_t index = 0;
    while (index < commands.size() && !app.got_subcommand(commands[index].name())) ++index;
    return index;
  };
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp& request) {
    if (chosen() == commands.size() && !app.remaining().empty()) fail_usage(app, request);
    print_text(chosen() < commands.size() ? command_help(commands[chosen()]) : program_help(commands));
    return Exit::kDone;
  } catch (const CLI::ParseError& error) {
    fail_usage(app, error);
  }
  return actions.at(chosen())();
}

// An output would otherwise get the number of a stream that the caller closed, and with it the messages.
// Writing to the stand-in fails, as it should.
void fill_closed_streams() {
  for (int stream = 0; stream <= 2; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

}  // namespace
}  // namespace parallax

int main(int argc, char** argv) {
  parallax::fill_closed_streams();
  parallax::catch_signals();
  try {
    return static_cast<int>(parallax::run({argv + 1, argv + argc}));
  } catch (const std::bad_alloc&) {
    parallax::print_error("out of memory; try fewer --threads or a smaller --size");
  } catch (const std::exception& error) {
    parallax::print_error(error.what());
  }
  return static_cast<int>(parallax::Exit::kFailed);
}
