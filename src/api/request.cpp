#include "api/request.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "api/resources.hpp"

namespace ringbound {

Result answer_request(const Request& request, Limits& limits) {
  return std::visit([&](const auto& command) { return Result(answer(command, limits)); }, request);
}

std::vector<Request> blank_requests() {
  return []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::vector{Request(std::in_place_index<Index>)...};
  }
  (std::make_index_sequence<std::variant_size_v<Request>>());
}

Request blank_request(std::string_view command) {
  for (Request& request : blank_requests()) {
    if (info_of(request).name == command) {
      return std::move(request);
    }
  }
  throw Error(ErrorKind::usage,
              fmt::format("unknown command '{}'; see `ringbound --help`", command));
}

CommandInfo info_of(const Request& request) {
  return std::visit([](const auto& command) { return command.info; }, request);
}

Options options_of(Request& request) {
  Options options;
  std::visit([&](auto& command) { command.declare(options); }, request);
  return options;
}

Json commands_json() {
  constexpr std::array shapes{"toggle", "value", "list", "set", "argument", "arguments"};
  Json commands = Json::array();
  for (Request& request : blank_requests()) {
    Options options = options_of(request);
    Resources resources;
    resources.declare(options);
    Json command{{"name", info_of(request).name}, {"summary", info_of(request).summary}};
    for (const Options::Entry& entry : options.entries()) {
      command["options"].push_back({{"key", entry.key},
                                    {"flag", entry.flag},
                                    {"shape", shapes.at(static_cast<std::size_t>(entry.shape))},
                                    {"value", entry.value_name},
                                    {"help", entry.help}});
    }
    commands.push_back(std::move(command));
  }
  return {{"commands", std::move(commands)}};
}

Json parse_request(std::string_view text) {
  constexpr int deepest = 4;
  constexpr int most_keys = 10'000;
  int keys = 0;
  const auto check_size = [&](int depth, Json::parse_event_t event, const Json& /*parsed*/) {
    keys += event == Json::parse_event_t::key ? 1 : 0;
    if (depth > deepest || keys > most_keys) {
      throw Error(ErrorKind::usage, "the request is nested too deeply, or has too many keys");
    }
    return true;
  };
  try {
    Json json = Json::parse(text, check_size);
    refuse_if(!json.contains("command") || !json["command"].is_string(),
              R"(a request is a JSON object with a `command`, such as {"command": "list"})");
    return json;
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw Error(ErrorKind::usage,
                fmt::format("the request is not JSON: {}", what.substr(what.find(' ') + 1, 300)));
  }
}

Request read_request(const Json& json) {
  Request request = blank_request(json.value("command", ""));
  Options options = options_of(request);
  Resources resources;
  resources.declare(options);
  for (const auto& item : json.items()) {
    refuse_if(item.key() != "command" &&
                  std::ranges::count(options.entries(), item.key(), &Options::Entry::key) == 0,
              fmt::format("`{0}` does not take the key `{1}`; see `ringbound {0} --help`",
                          info_of(request).name, item.key()));
  }
  options.read(json);
  return request;
}

}  // namespace ringbound
