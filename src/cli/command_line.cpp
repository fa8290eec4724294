// Turns flags into a request.
#include "cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>
#include <algorithm>

#include "api/resources.hpp"
#include "support/input_file.hpp"

namespace ringbound {
namespace {

constexpr CommandInfo request_info{"request", "Answer a command that is written as JSON, in JSON",
                                   "question.json"};

std::string overview() {
  std::string text =
      "ringbound: attack, verify and show leader elections on rings\n\n"
      "Usage: ringbound COMMAND [OPTIONS]\n\nCommands:\n";
  const auto add = [&](const CommandInfo& info) {
    text += fmt::format("  {:<10} {}\n", info.name, info.summary);
  };
  std::ranges::for_each(blank_requests(), add, info_of);
  add(request_info);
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

// Makes the flag set its key of the request.
void add_flag(CLI::App& app, const Options::Entry& entry, Json& request) {
  using Shape = Options::Shape;
  if (entry.shape == Shape::toggle) {
    app.add_flag_function(
           entry.flag, [&](std::int64_t count) { request[entry.key] = count > 0; }, entry.help)
        ->group(entry.group);
    return;
  }
  const auto store = [&](const CLI::results_t& values) {
    const bool keeps_all = entry.shape == Shape::set || entry.shape == Shape::arguments;
    request[entry.key] = keeps_all ? Json(values) : Json(values.back());
    return true;
  };
  CLI::Option* option = app.add_option(entry.flag, CLI::callback_t(store), entry.help);
  option->type_name(entry.value_name);
  if (entry.shape == Shape::arguments) {
    option->expected(1, -1)->allow_extra_args();
  }
  if (entry.shape >= Shape::argument) {
    option->required();
  } else {
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->group(entry.group);
  }
}

Invocation parse_flags(const CommandInfo& info, Options options,
                       std::vector<std::string> arguments) {
  Resources resources;
  resources.declare(options);
  Json request{{"command", info.name}};
  CLI::App app(std::string(info.summary), fmt::format("ringbound {}", info.name));
  app.footer(fmt::format("Example:\n  ringbound {} {}", info.name, info.example));
  for (const Options::Entry& entry : options.entries()) {
    add_flag(app, entry, request);
  }
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return {.help = app.help()};
  } catch (const CLI::ExtrasError&) {
    throw Error(ErrorKind::usage,
                fmt::format("`{0}` does not take '{1}'; see `ringbound {0} --help`", info.name,
                            fmt::join(app.remaining(), " ")));
  } catch (const CLI::ParseError& error) {
    throw Error(ErrorKind::usage,
                fmt::format("{}; see `ringbound {} --help`", error.what(), info.name));
  }
  return {std::move(request)};
}

// Its own flags, such as --time-limit, go before the keys of the file.
Invocation parse_request_command(const std::vector<std::string>& arguments) {
  constexpr std::size_t largest_request = 256 << 20;
  std::string file;
  Options options;
  options.argument("FILE", "file", file,
                   "A JSON object with `command` and its options, or - for standard input");
  bool is_given = false;
  options.toggle("--text", is_given, "Add the key `text`, with what the terminal would show");
  options.toggle("--progress", is_given, "Show progress even if standard error is no terminal");
  Invocation flags = parse_flags(request_info, options, arguments);
  if (flags.request.is_null()) {
    return flags;
  }
  options.read(flags.request);
  Json request = parse_request(file == "-" ? read_standard_input(largest_request)
                                           : read_file(file, largest_request));
  for (const char* own : {"command", "file", "text", "progress"}) {
    flags.request.erase(own);
  }
  request.update(flags.request);
  return {std::move(request)};
}

}  // namespace

Invocation parse_command_line(const std::vector<std::string>& arguments) {
  refuse_if(arguments.empty(), "no command given; see `ringbound --help`");
  if (arguments[0] == "--help" || arguments[0] == "-h" || arguments[0] == "help") {
    const bool has_topic =
        arguments.size() > 1 && !arguments[1].starts_with('-') && arguments[1] != "help";
    if (!has_topic && std::ranges::count(arguments, "--json") > 0) {
      return {.help = dump(commands_json()) + '\n'};
    }
    return has_topic ? parse_command_line({arguments[1], "--help"})
                     : Invocation{.help = overview()};
  }
  if (arguments[0] == "--version") {
    return {.help = "ringbound " RINGBOUND_VERSION "\n"};
  }
  const std::vector<std::string> flags = with_ids_joined({arguments.begin() + 1, arguments.end()});
  if (arguments[0] == request_info.name) {
    return parse_request_command(flags);
  }
  Request blank = blank_request(arguments[0]);
  return parse_flags(info_of(blank), options_of(blank), flags);
}

}  // namespace ringbound
