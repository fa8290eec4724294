#include "cli/flags/model_flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/flags/parse.hpp"
#include "support/error.hpp"

namespace ringbound {
namespace {

void add_faults(FaultCounts& budget, std::string_view list) {
  const auto spellings = enum_names(Fault{});
  const std::vector<std::string_view> names(spellings.begin(), spellings.end());
  const std::vector<std::string_view> items = split_list(list);
  if (items.empty()) {
    throw Error(ErrorKind::usage, "name a fault and how often it may happen, as in lose=1");
  }
  for (const std::string_view item : items) {
    const std::size_t equals = item.find('=');
    const auto fault = static_cast<Fault>(parse_choice(item.substr(0, equals), names));
    if (equals == std::string_view::npos) {
      throw Error(ErrorKind::usage,
                  fmt::format("say how often '{0}' may happen, as in {0}=1", item));
    }
    if (budget[fault] != 0) {
      throw Error(ErrorKind::usage, fmt::format("'{}' is given twice", name_of(fault)));
    }
    budget[fault] = parse_integer(item.substr(equals + 1), 0, FaultCounts::most_of_a_kind);
  }
}

std::vector<RawId> parse_id_set(std::string_view text) {
  const std::size_t dots = text.find("..");
  std::vector<RawId> ids = dots == std::string_view::npos ? parse_ids(text) : std::vector<RawId>();
  if (dots != std::string_view::npos) {
    const std::uint64_t first = parse_integer(text.substr(0, dots), 0, largest_id);
    const std::uint64_t last =
        parse_integer(text.substr(dots + 2), first, std::min(largest_id, first + largest_ring - 1));
    for (std::uint64_t id = first; id <= last; ++id) {
      ids.push_back(RawId{id});
    }
  }
  require_distinct(ids);
  std::ranges::sort(ids);
  return ids;
}

}  // namespace

void declare_model(Flags& flags, Setup& settings) {
  flags.option(
      "--task", "FILE.py",
      [&settings](const std::string& file) {
        if (file.empty()) {
          throw Error(ErrorKind::usage, "name the task's .py file");
        }
        settings.task_name = file;
      },
      "Check another problem than election: a file with `inputs`, `at_end` or `invariant`");
  flags.option(
      "--faults", "KIND=N,...",
      [&settings](const std::string& list) { add_faults(settings.faults.of_each_kind, list); },
      "Allow up to N faults of each kind: lose, duplicate, crash, early (timer)");
  flags.integer("--capacity", settings.capacity, 1, largest_id,
                "The messages that one channel holds (default: any number)");
}

void declare_inputs(Flags& flags, std::vector<std::int64_t>& inputs) {
  flags.option(
      "--inputs", "LIST",
      [&inputs](const std::string& list) {
        inputs.clear();
        for (const std::string_view item : split_list(list)) {
          inputs.push_back(parse_signed(item));
        }
        if (inputs.empty()) {
          throw Error(ErrorKind::usage, "give one integer for each process, as in 0,1,1");
        }
      },
      "Each process's input, by position");
}

void declare_id_set(Flags& flags, std::vector<RawId>& ids) {
  flags.option(
      "--id-set", "A..B|LIST", [&ids](const std::string& text) { ids = parse_id_set(text); },
      "Arrange exactly these ids, in place of -n");
}

}  // namespace ringbound
