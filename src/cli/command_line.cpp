// The only file that includes CLI11, so it also holds the members of Flags.
#include "cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "cli/flags/parse.hpp"
#include "support/error.hpp"

namespace ringbound {
namespace {

constexpr unsigned most_threads = 1024;

std::map<int, CommandEntry>& registry() {
  static std::map<int, CommandEntry> entries;
  return entries;
}

void declare(GlobalFlags& globals, Flags& flags) {
  flags.group("Output and limits");
  flags.toggle("--json", globals.json, "Print the report as one JSON object");
  flags.integer("--threads", globals.threads, 1, most_threads, "Threads to use (default: all)");
  flags.option(
      "--time-limit", "SECONDS",
      [&](const std::string& text) { globals.time_limit = parse_seconds(text); },
      "Stop after this long");
  flags.option(
      "--memory-limit", "SIZE",
      [&](const std::string& text) { globals.memory_limit = parse_bytes(text); },
      "Stop at this much memory, such as 512M (default: most of what is free)");
}

const CommandEntry* find_entry(std::string_view name) {
  const auto found = std::find_if(registry().begin(), registry().end(),
                                  [&](const auto& entry) { return entry.second.name == name; });
  return found == registry().end() ? nullptr : &found->second;
}

std::string overview() {
  std::string text =
      "ringbound: attack, verify and show leader elections on rings\n\n"
      "Usage: ringbound COMMAND [OPTIONS]\n\nCommands:\n";
  for (const auto& [rank, entry] : registry()) {
    text += fmt::format("  {:<10} {}\n", entry.name, entry.summary);
  }
  return text +
         "\n`ringbound COMMAND --help` gives a command's options and an example.\n"
         "A report ends with its verdict, which is also the exit code:\n"
         "    0 holds         no rule is broken, in all that the report says it covers\n"
         "    1 violated      an execution breaks a rule\n"
         "    2 error         the command or the algorithm's file has a mistake\n"
         "    3 inconclusive  the answer is not known, as when time ran out\n";
}

// `--ids 3 7 1` needs no quotes. An option of many values would also swallow `lcr` in `--ids 3
// lcr`.
std::vector<std::string> with_ids_joined(const std::vector<std::string>& arguments) {
  std::vector<std::string> joined;
  for (const std::string& argument : arguments) {
    if (joined.size() >= 2 && joined[joined.size() - 2] == "--ids" &&
        argument.find_first_not_of("0123456789,") == std::string::npos) {
      joined.back() += ' ' + argument;
    } else {
      joined.push_back(argument);
    }
  }
  return joined;
}

void read_value(const std::string& flag, const Flags::Reader& read, const std::string& value) {
  try {
    read(value);
  } catch (const Error& error) {
    throw Error(error.kind, fmt::format("{}: {}", flag, error.what()));
  }
}

Invocation parse_command(const CommandEntry& entry, std::vector<std::string> arguments) {
  Invocation invocation{entry.name, entry.make(), {}, {}};
  CLI::App app(std::string(entry.summary), fmt::format("ringbound {}", entry.name));
  app.footer(fmt::format("Example:\n  ringbound {} {}", entry.name, entry.example));
  Flags flags(app, invocation.input_readers);
  invocation.command->declare(flags);
  declare(invocation.globals, flags);
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return {.help = app.help()};
  } catch (const CLI::ExtrasError&) {
    throw Error(ErrorKind::usage,
                fmt::format("`{0}` does not take '{1}'; see `ringbound {0} --help`", entry.name,
                            fmt::join(app.remaining(), " ")));
  } catch (const CLI::ParseError& error) {
    throw Error(ErrorKind::usage,
                fmt::format("{}; see `ringbound {} --help`", error.what(), entry.name));
  }
  return invocation;
}

}  // namespace

bool register_command(int rank, const CommandEntry& entry) {
  return registry().emplace(rank, entry).second;
}

Invocation parse_command_line(const std::vector<std::string>& arguments) {
  if (arguments.empty()) {
    throw Error(ErrorKind::usage, "no command given; see `ringbound --help`");
  }
  if (arguments[0] == "--help" || arguments[0] == "-h" || arguments[0] == "help") {
    const CommandEntry* topic = arguments.size() > 1 ? find_entry(arguments[1]) : nullptr;
    return topic != nullptr ? parse_command(*topic, {"--help"}) : Invocation{.help = overview()};
  }
  if (arguments[0] == "--version") {
    return {.help = "ringbound " RINGBOUND_VERSION "\n"};
  }
  const CommandEntry* entry = find_entry(arguments[0]);
  if (entry == nullptr) {
    throw Error(ErrorKind::usage,
                fmt::format("unknown command '{}'; see `ringbound --help`", arguments[0]));
  }
  return parse_command(*entry, with_ids_joined({arguments.begin() + 1, arguments.end()}));
}

void Invocation::read_inputs() const {
  for (const auto& read : input_readers) {
    read();
  }
}

void Flags::positional(const std::string& name, std::string& target, const std::string& help) {
  app_.add_option(name, target, help)->required()->type_name("");
}

void Flags::positionals(const std::string& name, std::vector<std::string>& target,
                        const std::string& help) {
  app_.add_option(name, target, help)->required()->type_name("");
}

void Flags::toggle(const std::string& name, bool& target, const std::string& help) {
  CLI::Option* flag = app_.add_flag(name, target, help)->group(group_);
  if (copies_ != nullptr) {
    flag->each([name, copies = copies_](const std::string& value) {
      copies->push_back(name + '=' + value);
    });
  }
}

void Flags::option(const std::string& name, const std::string& value_name, Reader read,
                   const std::string& help) {
  const auto read_each = [name, read = std::move(read),
                          copies = copies_](const CLI::results_t& values) {
    for (const std::string& value : values) {
      read_value(name, read, value);
      if (copies != nullptr) {
        copies->insert(copies->end(), {name, value});
      }
    }
    return true;
  };
  app_.add_option(name, CLI::callback_t(read_each), help)
      ->type_name(value_name)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->group(group_);
}

void Flags::input_option(const std::string& name, const std::string& value_name, const Reader& read,
                         const std::string& help) {
  const auto read_later = [name, read, &readers = input_readers_](const std::string& value) {
    readers.emplace_back([=] { read_value(name, read, value); });
  };
  option(name, value_name, read_later, help);
}

void Flags::integer_option(const std::string& name, const std::function<void(std::uint64_t)>& store,
                           std::uint64_t least, std::uint64_t most, const std::string& help) {
  option(
      name, "N", [=](const std::string& text) { store(parse_integer(text, least, most)); }, help);
}

void Flags::choice_option(const std::string& name, const std::function<void(std::size_t)>& store,
                          const std::vector<std::string_view>& words, const std::string& help) {
  option(
      name, fmt::format("{}", fmt::join(words, "|")),
      [=](const std::string& text) { store(parse_choice(text, words)); }, help);
}

}  // namespace ringbound
