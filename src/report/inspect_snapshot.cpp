#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/inspect_report.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

Json process_json(const Ring& ring, std::size_t index, const ProcessSnapshot& process) {
  Json json{{"process", index},
            {"id", number(ring.ids[index])},
            {"started", process.state.has_value()},
            {"state", process.state ? Json::parse(*process.state) : Json()}};
  add_decision(json, process.decision);
  if (!ring.inputs.empty()) {
    json["input"] = inputs_json(std::span(ring.inputs).subspan(index, 1)).front();
  }
  if (process.output) {
    json["output"] = Json::parse(*process.output);
  }
  if (process.timer) {
    json["timer"] = true;
  }
  if (process.crashed) {
    json["crashed"] = true;
  }
  for (const Round alarm : process.alarms) {
    json["alarms"].push_back(count_json(alarm));
  }
  if (process.class_number) {
    json["class"] = *process.class_number;
  }
  return json;
}

// A task need not ask for any decision.
std::string status_text(const Trace& trace, const ProcessSnapshot& process) {
  if (process.crashed) {
    return "crashed";
  }
  if (!process.state) {
    return "not started";
  }
  return process.decision.is_made() || trace.setup.task_name.empty()
             ? decision_text(process.decision)
             : "started";
}

std::string process_notes(const Trace& trace, std::size_t index, const ProcessSnapshot& process) {
  const Ring& ring = trace.ring;
  std::string notes = status_text(trace, process);
  if (!ring.inputs.empty()) {
    notes += fmt::format(", input {}", ring.inputs[index]);
  }
  if (process.output) {
    notes += ", output " + value_text(*process.output);
  }
  if (process.timer) {
    notes += ", timer set";
  }
  if (process.class_number) {
    notes += fmt::format(", class {}", *process.class_number);
  }
  if (!process.alarms.empty()) {
    notes += fmt::format(", alarm in round {}", fmt::join(process.alarms, " and "));
  }
  return notes + (ring.is_swapped(position_at(index)) ? ", ports swapped" : "");
}

void describe_processes(Report& report, const Trace& trace, const Snapshot& snapshot) {
  const Ring& ring = trace.ring;
  Json& list = report.json["processes"] = Json::array();
  Table table(">><<", {"process", "id", "status", "state"});
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const ProcessSnapshot& process = snapshot.processes[index];
    list.push_back(process_json(ring, index, process));
    table.add_row({std::to_string(index), std::to_string(number(ring.ids[index])),
                   process_notes(trace, index, process),
                   process.state ? fields_text(*process.state) : ""});
  }
  report.text += '\n' + table.text();
}

void describe_flights(Report& report, const Ring& ring, const Snapshot& snapshot) {
  Json& list = report.json["in_flight"] = Json::array();
  Table table(">>><><", {"message", "from", "to", "edge", "sent at", "body"});
  for (const Flight& flight : snapshot.in_flight) {
    const Edge edge = ring.edge_of(flight.channel);
    list.push_back(flight_json(ring, flight));
    table.add_row(
        {fmt::format("#{}", number(flight.number)), std::to_string(number(flight.sender)),
         std::to_string(number(receiver_of(flight.channel))),
         fmt::format("{}{}", number(edge), snapshot.open_edges.contains(edge) ? " (open)" : ""),
         std::to_string(flight.sent_at), fields_text(flight.body)});
  }
  report.line("\n{} in flight", counted(snapshot.in_flight.size(), "message"));
  report.text += snapshot.in_flight.empty() ? "" : table.text();
}

}  // namespace

Json flight_json(const Ring& ring, const Flight& flight) {
  return {{"message", number(flight.number)},
          {"from", number(flight.sender)},
          {"to", number(receiver_of(flight.channel))},
          {"port", port_json(port_of(flight.channel), ring.is_graph())},
          {"edge", number(ring.edge_of(flight.channel))},
          {"sent_at", flight.sent_at},
          {"body", Json::parse(flight.body)}};
}

void add_decision(Json& json, const Decision& decision) {
  if (decision.loses) {
    json["lost"] = true;
  } else if (decision.is_made()) {
    json["decision"] = decision.elects ? "leader" : "follower";
  }
  if (decision.follows) {
    json["leader"] = number(*decision.follows);
  }
}

void describe_snapshot(Report& report, const Trace& trace, const Snapshot& snapshot) {
  report.json["step"] = snapshot.step;
  report.line("after {} of {}", grouped(snapshot.step), counted(trace.events.size(), "event"));
  if (snapshot.round) {
    report.json["round"] = count_json(*snapshot.round);
    report.line("round: {}", grouped(*snapshot.round));
  }
  std::vector<std::uint32_t> open_edges;
  for (const Edge edge : snapshot.open_edges) {
    open_edges.push_back(number(edge));
  }
  report.json["open_edges"] = open_edges;
  if (!open_edges.empty()) {
    report.line("open edges: {}", fmt::join(open_edges, ", "));
  }
  describe_processes(report, trace, snapshot);
  describe_flights(report, trace.ring, snapshot);
}

}  // namespace ringbound
