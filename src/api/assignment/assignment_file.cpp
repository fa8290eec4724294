#include "api/assignment/assignment_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "api/assignment/rehearsal.hpp"
#include "api/assignment/toml_file.hpp"
#include "api/options/graph_option.hpp"
#include "api/request.hpp"
#include "api/resources.hpp"
#include "plugin/faults.hpp"

namespace ringbound {
namespace {

constexpr std::array commands_of_checks{"verify", "worst",    "prove", "expect", "adversary",
                                        "run",    "symmetry", "order", "sweep"};
// What is the grader's to choose, or would leave a part of the question out.
constexpr std::array keys_of_no_check{"algorithm", "trace",   "trace_limit",  "plot", "csv",
                                      "shard",     "threads", "memory_limit", "json"};
constexpr std::array keys_of_assignments{"title", "description", "starter", "check"};

bool is_among(const auto& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

class AssignmentReader {
 public:
  AssignmentReader(const std::string& path, const Limits& limits)
      : path_(path), file_(read_toml(path)), limits_(limits) {}

  Assignment read() {
    const Json& top = file_.content;
    for (const auto& item : top.items()) {
      if (!is_among(keys_of_assignments, item.key())) {
        refuse(Place() / item.key(),
               fmt::format("an assignment has no key `{}`. It has `title`, `description`, "
                           "`starter` and a [[check]] for each check",
                           item.key()));
      }
    }
    assignment_.title = text_at(Place("/title")).value_or(std::filesystem::path(path_).stem());
    assignment_.description = text_at(Place("/description")).value_or("");
    if (const std::optional<std::string> starter = text_at(Place("/starter"))) {
      assignment_.starter = named_file(Place("/starter"), *starter);
    }
    if (!top.contains("check") || !top["check"].is_array() || top["check"].empty()) {
      refuse(Place("/check"), "begin each check with the line [[check]]; there must be one");
    }
    for (std::size_t index = 0; index < top["check"].size(); ++index) {
      assignment_.checks.push_back(read_check(Place("/check") / index));
    }
    return std::move(assignment_);
  }

 private:
  using Place = Json::json_pointer;

  // A key that is missing has the line of its table.
  [[noreturn]] void refuse(Place place, const std::string& why) const {
    while (!file_.lines.contains(place.to_string())) {
      place = place.parent_pointer();
    }
    throw fault_at(ErrorKind::usage, path_, file_.lines.at(place.to_string()), why);
  }

  std::optional<std::string> text_at(const Place& place) const {
    if (!file_.content.contains(place)) {
      return std::nullopt;
    }
    if (!file_.content[place].is_string()) {
      refuse(place, fmt::format("`{}` is a text in quotes", place.back()));
    }
    return file_.content[place].get<std::string>();
  }

  std::string beside_assignment(const std::string& name) const {
    return std::filesystem::path(path_).parent_path() / name;
  }

  std::string named_file(const Place& place, const std::string& name) {
    std::string path = beside_assignment(name);
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) {
      refuse(place, fmt::format("there is no file '{}'", path));
    }
    if (!is_among(assignment_.files, path)) {
      assignment_.files.push_back(path);
    }
    return path;
  }

  AssignedCheck read_check(const Place& place) {
    if (!file_.content[place].is_object()) {
      refuse(place, "begin each check with the line [[check]]");
    }
    AssignedCheck check{text_at(place / "name").value_or(""), 0, file_.content[place]};
    Json& request = check.request;
    if (check.name.empty()) {
      refuse(place / "name", "this check needs a `name`");
    }
    if (std::ranges::count(assignment_.checks, check.name, &AssignedCheck::name) > 0) {
      refuse(place / "name", fmt::format("another check is named '{}' too", check.name));
    }
    constexpr double most_points = 1e6;
    const Json points = request.value("points", Json());
    check.points = points.is_number() ? points.get<double>() : -1;
    if (!(check.points >= 0 && check.points <= most_points)) {
      refuse(place / "points", "this check needs `points`, a number from 0 to 1,000,000");
    }
    if (!is_among(commands_of_checks, text_at(place / "command").value_or(""))) {
      refuse(place / "command", fmt::format("this check needs a `command`, which is one of: {}",
                                            fmt::join(commands_of_checks, ", ")));
    }
    request.erase("name");
    request.erase("points");
    for (const auto& [key, value] : request.items()) {
      if (is_among(keys_of_no_check, key) || value.is_null()) {
        refuse(place / key, fmt::format("a check cannot have {} `{}`",
                                        value.is_null() ? "a date or a time for" : "the key", key));
      }
      if (value.is_string()) {
        value = with_path_resolved(place / key, value);
      }
    }
    if (const std::optional<Error> mistake = mistake_in(request, limits_)) {
      refuse(place / key_to_blame(request, *mistake), mistake->what());
    }
    leave_clock_out(check);
    return check;
  }

  std::string with_path_resolved(const Place& place, const std::string& value) {
    if (place.back() == "ids" && value.starts_with('@')) {
      return '@' + named_file(place, value.substr(1));
    }
    // Other tasks and graphs are built in, or written out.
    std::error_code absent;
    const bool is_file = (place.back() == "task" && names_a_file(value)) ||
                         (place.back() == "graph" &&
                          (names_graph_file(value) ||
                           std::filesystem::is_regular_file(beside_assignment(value), absent)));
    return is_file ? named_file(place, value) : value;
  }

  // The key without which that mistake is gone, and by preference one that it names. Else none.
  std::string key_to_blame(const Json& request, const Error& mistake) const {
    const std::string message = mistake.what();
    std::string blamed;
    std::size_t named_at = std::string::npos;
    for (const auto& item : request.items()) {
      if (item.key() == "command") {
        continue;
      }
      Json rest = request;
      rest.erase(item.key());
      const std::optional<Error> other = mistake_in(std::move(rest), limits_);
      std::string flag = '-' + item.key();
      std::ranges::replace(flag, '_', '-');
      const std::size_t place = std::min(message.find(flag), message.find('`' + item.key() + '`'));
      const bool is_cause = !other || other->what() != message;
      if (is_cause && (place < named_at || (named_at == std::string::npos && !other))) {
        blamed = item.key();
        named_at = place;
      }
    }
    return blamed;
  }

  // A busy machine must change no grade, and a search that the clock has ended must earn nothing.
  static void leave_clock_out(AssignedCheck& check) {
    Json& request = check.request;
    if (const std::optional<Seconds> limit = Resources::of(request).time_limit) {
      check.seconds = limit->count();
      request.erase("time_limit");
    }
    if (request["command"] == "worst" && !request.contains("iterations")) {
      Json named = request;
      named["algorithm"] = "submission.py";
      const Instances instances = with_size(std::get<WorstRequest>(read_request(named)).instances);
      request["iterations"] = graded_iterations(instances, instances.size);
    }
  }

  std::string path_;
  const TomlFile file_;
  const Limits& limits_;
  Assignment assignment_;
};

}  // namespace

Assignment read_assignment(const std::string& path, Limits& limits) {
  return AssignmentReader(path, limits).read();
}

}  // namespace ringbound
