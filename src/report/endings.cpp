#include "report/endings.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <string>

#include "report/text.hpp"
#include "trace/wording.hpp"

namespace ringbound {
namespace {

Json waiting_json(const WaitingProcess& process) {
  const Waiting& waiting = process.waiting;
  Json json{{"process", number(process.position)},
            {"line", std::strtoull(waiting.line.c_str(), nullptr, 10)},
            {"for", waiting.wanted},
            {"where", waiting.has_condition},
            {"held", Json::array()}};
  if (!waiting.file.empty()) {
    json["file"] = waiting.file;
  }
  for (const HeldMessage& message : waiting.held) {
    json["held"].push_back({{"port", message.port}, {"body", fields_json(message.body)}});
  }
  return json;
}

std::string place_and_fields_text(const Waiting& waiting) {
  const std::string fields = braced_text(waiting.other_fields);
  return printable(waiting_text(waiting)) + (fields == "{}" ? "" : "; it has the fields " + fields);
}

}  // namespace

void describe_endings(Report& report, const Violation& violation) {
  constexpr std::size_t most_lines = 32;
  struct Line {
    RawId id = RawId::unset;
    std::string text;
  };
  std::map<std::size_t, Line> lines;
  std::map<std::string, std::size_t> others;
  for (const WaitingProcess& process : violation.waiting) {
    if (!process.waiting.has_halted) {
      report.json["waiting"].push_back(waiting_json(process));
    }
    if (lines.size() < most_lines) {
      lines[number(process.position)] = {process.id, place_and_fields_text(process.waiting)};
    } else {
      ++others[waiting_text(process.waiting)];
    }
  }
  for (std::size_t position = 0; position < violation.last_fields.size(); ++position) {
    const LastFields& last = violation.last_fields[position];
    report.json["last_fields"].push_back(fields_json(last.fields));
    const auto [entry, has_no_place] = lines.try_emplace(
        position, Line{last.id, last.crashed ? (last.has_stopped ? "has stopped" : "has crashed")
                                             : "ends with the fields " + braced_text(last.fields)});
    if (last.task && last.task->output) {
      entry->second.text +=
          (has_no_place ? " and the output " : "; its output is ") + value_text(*last.task->output);
    }
  }
  for (const auto& [position, line] : lines) {
    report.line("  process {} (id {}) {}", position, number(line.id), line.text);
  }
  for (const auto& [text, count] : others) {
    report.line("  {} {}", count == 1 ? "one more" : fmt::format("each of {} more", grouped(count)),
                printable(text));
  }
}

}  // namespace ringbound
