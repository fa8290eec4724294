#include "trace/event_json.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "trace/json_text.hpp"

namespace ringbound {
namespace {

void write_sends(JsonText& json, const Algorithm& algorithm, const Event& event) {
  json.key("sends");
  json.begin_list();
  std::uint64_t message = number(event.first_send);
  for (const Send& send : event.sends) {
    json.begin_record();
    json.count("message", message++);
    event.is_on_graph ? json.count("port", number(send.port))
                      : json.word("port", name_of(send.port));
    json.key("body");
    algorithm.write_message(send.body, json);
    json.end_record();
  }
  json.end_list();
}

void write_decision(JsonText& json, const Process& process) {
  json.word("decision", process.is_leader() ? "leader" : "follower");
  if (!process.is_leader()) {
    json.count("leader", number(process.decision));
  }
}

}  // namespace

void append_state(std::string& out, const Algorithm& algorithm, const Object& state) {
  JsonText json(out);
  algorithm.write_state(state, json);
}

void append_message(std::string& out, const Algorithm& algorithm, const Object& message) {
  JsonText json(out);
  algorithm.write_message(message, json);
}

void append_event(std::string& out, const Algorithm& algorithm, const Event& event) {
  JsonText json(out);
  json.numbers_ports = event.is_on_graph;
  json.begin_record();
  json.word("kind", name_of(event.kind));
  json.count("process", number(event.process));
  if (event.round) {
    json.count("round", *event.round);
  }
  if (event.delivered != nullptr) {
    json.count("message", number(event.delivered->number));
  }
  if (event.effects.woken) {
    json.key("woken");
    json.boolean(true);
  }
  json.counts_if_any("coins", event.effects.coins);
  json.counts_if_any("alarms", event.effects.alarms);
  write_sends(json, algorithm, event);
  if (runs_a_handler(event.kind)) {
    json.key("state");
    algorithm.write_state(event.after.state, json);
  }
  if (runs_a_handler(event.kind) && event.after.has_timer) {
    json.key("timer");
    json.boolean(true);
  }
  if (event.effects.has_output) {
    json.key("output");
    event.after.task->write_output(json);
  }
  for (const auto& [key, is_set] :
       {std::pair{"final", event.effects.output_is_final}, {"lost", event.effects.lost}}) {
    if (is_set) {
      json.key(key);
      json.boolean(true);
    }
  }
  if (event.effects.decided) {
    write_decision(json, event.after);
  }
  json.end_record();
}

void EventCollector::record(const Event& event) {
  std::string text;
  append_event(text, algorithm_, event);
  events_.push_back(nlohmann::ordered_json::parse(text));
}

}  // namespace ringbound
