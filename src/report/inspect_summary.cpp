#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "report/inspect_report.hpp"
#include "report/run_report.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

void describe_claims(Report& report, const Trace& trace) {
  Json& recorded = report.json["recorded"] = Json::object();
  recorded["truncated"] = trace.truncated;
  if (trace.open) {
    recorded["open"] = {{"edge", number(trace.open->edge)}, {"events", trace.open->events}};
    report.line("open edge: no message crosses edge {} in the first {}", number(trace.open->edge),
                counted(trace.open->events, "event"));
  }
  if (trace.bound) {
    recorded["bound"] = count_json(*trace.bound);
    report.line("bound: the proof promises at least {}", counted(*trace.bound, "message"));
  }
  if (trace.verdict) {
    recorded["verdict"] = *trace.verdict;
    report.line("recorded verdict: {}", *trace.verdict);
  }
  if (const auto& violation = trace.violation) {
    recorded["violation"] = violation_json(*violation);
    report.line("  {}{}: {}", name_of(violation->kind),
                violation->event ? fmt::format(" at step {}", *violation->event + 1) : "",
                printable(violation->message));
  }
  if (trace.loop) {
    recorded["loop"] = *trace.loop;
  }
  if (trace.stopped_by) {
    recorded["stopped_by"] = *trace.stopped_by;
    report.line("  stopped by: {}", printable(*trace.stopped_by));
  }
  if (trace.failure) {
    recorded["error"] = {{"kind", trace.failure->kind}, {"message", trace.failure->message}};
    report.line("  {}", printable(trace.failure->message));
  }
  if (trace.truncated) {
    report.line("the trace was cut at --trace-limit, so its counts are those of its beginning");
  }
}

// Lists by position, which cost far less than an object for each of a million processes.
void add_traffic_json(Json& json, const Summary& summary) {
  for (const ProcessTraffic& process : summary.by_process) {
    json["by_process"]["sent"].push_back(process.sent);
    json["by_process"]["received"].push_back(process.received);
  }
  for (const EdgeTraffic& edge : summary.by_edge) {
    json["by_edge"]["rightward"].push_back(edge.rightward);
    json["by_edge"]["leftward"].push_back(edge.leftward);
  }
}

void describe_faults(Report& report, const Trace& trace, const Summary& summary) {
  std::vector<std::string> spent;
  for (const auto& [kind, count] : summary.events_of) {
    if (kind == ActionKind::timeout) {
      report.json["timeouts"] = count;
      report.line("timeouts with nothing in flight: {}", grouped(count));
    } else if (fault_spent_by(kind)) {
      report.json["faults_spent"][std::string(name_of(kind))] = count;
      spent.push_back(fmt::format("{}={}", name_of(kind), count));
    }
  }
  if (!spent.empty()) {
    report.line("faults that happened: {}", fmt::join(spent, ", "));
  }
  for (const auto& [process, event] : trace.crashes) {
    const bool stops = trace.stops.contains(process);
    report.json[stops ? "stopped" : "crashed"].push_back(number(process));
    report.line("  process {} (id {}) {} at step {}", number(process),
                number(trace.ring.ids[number(process)]), stops ? "stops" : "crashes", event + 1);
  }
}

// By position, with a dash for a process that has none.
void describe_values(Report& report, const Ring& ring, const Summary& summary) {
  constexpr std::size_t longest_list = 200;
  if (!ring.inputs.empty()) {
    report.line("inputs: {}",
                shortened(fmt::to_string(fmt::join(ring.inputs, ", ")), longest_list));
  }
  if (summary.outputs.empty()) {
    return;
  }
  std::vector<std::string> texts(ring.size(), "-");
  Json& outputs = report.json["outputs"] = Json(ring.size(), nullptr);
  for (const auto& [process, output] : summary.outputs) {
    outputs[number(process)] = Json::parse(output);
    texts[number(process)] = value_text(output);
  }
  report.line("outputs: {}",
              printable(shortened(fmt::to_string(fmt::join(texts, ", ")), longest_list)));
}

void describe_traffic(Report& report, const Ring& ring, const Summary& summary) {
  constexpr std::size_t most_rows = 32;
  std::vector<std::size_t> shown(ring.size());
  std::iota(shown.begin(), shown.end(), 0);
  report.line("");
  if (shown.size() > most_rows) {
    std::ranges::stable_sort(shown, std::greater(),
                             [&](std::size_t index) { return summary.by_process[index].sent; });
    shown.resize(most_rows / 2);
    report.line("the {} processes that send most (--json has all):", shown.size());
  }
  std::vector<std::string> heads{"process", "id", "sent", "received"};
  if (!ring.graph) {
    heads.insert(heads.end(), {"edge", "rightward", "leftward"});
  }
  Table table(std::string(heads.size(), '>'), heads);
  for (const std::size_t index : shown) {
    std::vector<std::string> row{std::to_string(index), std::to_string(number(ring.ids[index])),
                                 grouped(summary.by_process[index].sent),
                                 grouped(summary.by_process[index].received)};
    if (!ring.graph) {
      row.insert(row.end(), {fmt::format("{}-{}", index, (index + 1) % ring.size()),
                             grouped(summary.by_edge[index].rightward),
                             grouped(summary.by_edge[index].leftward)});
    }
    table.add_row(row);
  }
  report.text += table.text();
}

}  // namespace

void describe_summary(Report& report, const Trace& trace, const Summary& summary) {
  report.json["counts"] = {
      {"events", trace.events.size()}, {"sent", summary.sent}, {"delivered", summary.delivered}};
  report.json["time"] = summary.longest_chain;
  report.json["leaders"] = positions_json(summary.leaders);
  report.describe_graph(trace.ring, {});
  report.line("{}: {} ({} channels)", trace.ring.graph ? "ids" : "ring", ids_text(trace.ring.ids),
              channels_text(trace.ring.channels));
  if (const std::vector<std::string> conditions = conditions_of(trace); !conditions.empty()) {
    report.line("with {}", printable(fmt::to_string(fmt::join(conditions, "; "))));
  }
  report.line("events: {}", grouped(trace.events.size()));
  report.line("messages: {} sent, {} delivered", grouped(summary.sent), grouped(summary.delivered));
  describe_costs(report, summary.sent, summary.time, trace.bits);
  report.line("longest causal chain: {}", counted(summary.longest_chain, "message"));
  if (summary.rounds) {
    report.json["rounds"] = count_json(*summary.rounds);
    report.line("last round with a delivery or a decision: {}", grouped(*summary.rounds));
  }
  if (summary.leaders.size() == 1) {
    const auto leader = number(summary.leaders.front());
    report.line("leader: process {} (id {})", leader, number(trace.ring.ids[leader]));
  } else if (!summary.leaders.empty() || trace.setup.task_name.empty()) {
    report.line("leaders: {}", grouped(summary.leaders.size()));
  }
  describe_values(report, trace.ring, summary);
  describe_faults(report, trace, summary);
  describe_claims(report, trace);
  report.describe(trace.argument);
  add_traffic_json(report.json, summary);
  describe_traffic(report, trace.ring, summary);
}

}  // namespace ringbound
