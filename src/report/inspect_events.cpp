#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/inspect_report.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

// A long list is written page by page, each with column widths of its own.
constexpr std::uint64_t events_on_a_page = 1000;

const char* message_key(const TraceEvent& event) {
  if (event.delivers()) {
    return "delivered";
  }
  return event.kind == ActionKind::lose ? "lost" : "passed";
}

// The event as the trace has it, with its index and its message.
Json listed_event_json(const Ring& ring, const TraceEvent& event,
                       const std::optional<Flight>& message) {
  Json json{
      {"index", event.index}, {"kind", name_of(event.kind)}, {"process", number(event.process)}};
  if (event.round) {
    json["round"] = count_json(*event.round);
  }
  if (message) {
    json["message"] = number(event.message);
    json[message_key(event)] = flight_json(ring, *message);
  }
  if (event.woken) {
    json["woken"] = true;
  }
  for (const auto& [key, counts] : {std::pair{"coins", &event.coins}, {"alarms", &event.alarms}}) {
    for (const std::uint64_t count : *counts) {
      json[key].push_back(count_json(count));
    }
  }
  json["sends"] = Json::array();
  for (const TraceSend& send : event.sends) {
    json["sends"].push_back({{"message", number(send.message)},
                             {"port", port_json(send.port, ring.is_graph())},
                             {"body", Json::parse(send.body)}});
  }
  if (event.runs_handler()) {
    json["state"] = Json::parse(event.state);
  }
  if (event.timer) {
    json["timer"] = true;
  }
  if (event.output) {
    json["output"] = Json::parse(*event.output);
  }
  add_decision(json, event.decision);
  return json;
}

std::string message_text(MessageNumber message, std::string_view way, std::string_view body) {
  const std::string fields = fields_text(body);
  return fmt::format("#{} {}{}{}", number(message), way, fields.empty() ? "" : ": ", fields);
}

std::string cause_text(const Ring& ring, const TraceEvent& event,
                       const std::optional<Flight>& message) {
  if (!message) {
    return std::string(event.kind == ActionKind::early ? "early timeout" : name_of(event.kind));
  }
  const std::string way =
      fmt::format("from {}", port_text(port_of(message->channel), ring.is_graph()));
  return fmt::format(
      "{}{}{}", event.woken ? "woken by " : "",
      event.kind == ActionKind::deliver ? "" : fmt::format("{} ", name_of(event.kind)),
      message_text(event.message, way, message->body));
}

std::string outcome_text(const Trace& trace, const TraceEvent& event) {
  std::vector<std::string> notes;
  if (!event.coins.empty()) {
    notes.push_back(fmt::format("coins {}", fmt::join(event.coins, ",")));
  }
  if (!event.alarms.empty()) {
    notes.push_back(fmt::format("alarm {}", fmt::join(event.alarms, ",")));
  }
  if (event.timer) {
    notes.emplace_back("timer set");
  }
  if (event.output) {
    notes.push_back("output " + value_text(*event.output));
  }
  if (event.decision.is_made()) {
    notes.push_back(decision_text(event.decision));
  }
  if (trace.loop == event.index) {
    notes.emplace_back("loop begins");
  }
  if (trace.violation && trace.violation->event == event.index) {
    notes.push_back(fmt::format("violation: {}", name_of(trace.violation->kind)));
  }
  if (notes.empty()) {
    return event.runs_handler() ? fields_text(event.state) : "";
  }
  return fmt::format("{}[{}]", event.runs_handler() ? fields_text(event.state) + "  " : "",
                     fmt::join(notes, "; "));
}

class EventPages {
 public:
  EventPages(const Trace& trace, bool as_json) : trace_(trace), as_json_(as_json) {}

  void add(const TraceEvent& event, const std::optional<Flight>& message) {
    if (as_json_) {
      json_ += (events_ == 0 ? "" : ",") + dump(listed_event_json(trace_.ring, event, message));
    } else {
      add_rows(event, message);
    }
    ++events_;
  }

  bool page_is_full() const { return events_ % events_on_a_page == 0; }

  std::string take_page() {
    const std::optional<Table> table = std::exchange(table_, std::nullopt);
    return table ? '\n' + table->text() : std::exchange(json_, "");
  }

 private:
  // Each further send has a row of its own.
  void add_rows(const TraceEvent& event, const std::optional<Flight>& message) {
    if (!table_) {
      table_.emplace(
          ">>><<<", std::vector<std::string>{trace_.in_rounds ? "round  event" : "event", "process",
                                             "id", "step", "sends", "state after"});
    }
    const auto send_text = [&](std::size_t index) {
      const TraceSend& send = event.sends[index];
      return message_text(send.message, port_text(send.port, trace_.ring.is_graph()), send.body);
    };
    table_->add_row({event.round ? fmt::format("{}  {:5}", *event.round, event.index)
                                 : std::to_string(event.index),
                     std::to_string(number(event.process)),
                     std::to_string(number(trace_.ring.ids[number(event.process)])),
                     cause_text(trace_.ring, event, message),
                     event.sends.empty() ? "" : send_text(0), outcome_text(trace_, event)});
    for (std::size_t index = 1; index < event.sends.size(); ++index) {
      table_->add_row({"", "", "", "", send_text(index)});
    }
  }

  const Trace& trace_;
  bool as_json_;
  std::uint64_t events_ = 0;
  std::optional<Table> table_;
  std::string json_;
};

}  // namespace

Listing list_events(std::shared_ptr<const Trace> trace, EventRange range,
                    std::optional<Position> process) {
  return {"events", [trace = std::move(trace), range, process](bool as_json, const auto& write) {
            Limits none;
            EventPages pages(*trace, as_json);
            visit_range(*trace, range, none, [&](const TraceEvent& event, const auto& message) {
              if (process.value_or(event.process) != event.process) {
                return true;
              }
              pages.add(event, message);
              return !pages.page_is_full() || write(pages.take_page());
            });
            write(pages.take_page());
          }};
}

}  // namespace ringbound
