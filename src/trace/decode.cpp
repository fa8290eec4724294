#include "trace/decode.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "model/agreement.hpp"
#include "model/lemmas/lemma_rules.hpp"
#include "support/number_text.hpp"
#include "support/platform.hpp"
#include "trace/decode_graph.hpp"
#include "trace/writer.hpp"

namespace ringbound {
namespace {

// A position or an edge.
template <class Place>
Place decode_place(const Field& field, const Ring& ring) {
  return static_cast<Place>(field.count(ring.size() - 1));
}

// The stream has turned those of the trace's own events into text already.
void decode_value(const Field& field, std::string& text) {
  if (field.json().is_string()) {
    text = field.text();
  } else {
    text = field.json().dump();
  }
}

Decision decode_decision(const Field& event) {
  const std::optional<Field> decision = event.find("decision");
  if (!decision) {
    return {.loses = event.is_set("lost")};
  }
  if (event.is_set("lost")) {
    decision->reject("cannot stand beside `lost`");
  }
  if (decision->text() == "leader") {
    return {.elects = true};
  }
  if (decision->text() != "follower") {
    decision->reject("must be leader or follower");
  }
  return {.follows = RawId{event["leader"].count(largest_id)}};
}

Ring decode_ring(const Field& field) {
  Ring ring;
  const Field ids = field["ids"];
  if (ids.length() == 0 || ids.length() > largest_ring) {
    ids.reject(fmt::format("must have from 1 to {} ids", largest_ring));
  }
  field.each("ids", [&](const Field& id) { ring.ids.push_back(RawId{id.count(largest_id)}); });
  ring.channels = field["channels"].named<Channels>();
  field.each("swapped", [&](const Field& position) {
    ring.swapped.resize(ring.size());
    ring.swapped[to_size(position.count(ring.size() - 1))] = true;
  });
  field.each("inputs", [&](const Field& input) { ring.inputs.push_back(input.integer()); });
  if (!ring.inputs.empty() && ring.inputs.size() != ring.size()) {
    field["inputs"].reject("must have one input for each process");
  }
  field.each("initiators", [&](const Field& position) {
    ring.passive.resize(ring.size(), true);
    ring.passive[to_size(position.count(ring.size() - 1))] = false;
  });
  return ring;
}

void decode_setup(const Field& root, Setup& setup) {
  const Field algorithm = root["algorithm"];
  setup.name = algorithm["name"].text();
  setup.learn_min = algorithm.is_set("learn_min");
  if (const auto parameters = algorithm.find("parameters")) {
    for (const std::string_view name : parameters->keys()) {
      setup.parameters[std::string(name)].value = (*parameters)[name].integer();
    }
  }
  if (const auto faults = root.find("faults")) {
    for (const Fault fault : enumerators<Fault>()) {
      if (const auto count = faults->find(name_of(fault))) {
        setup.faults.of_each_kind[fault] = count->count(FaultCounts::most_of_a_kind);
      }
    }
  }
  setup.capacity = root.count_of("capacity").value_or(unlimited);
  setup.task_name = root.text_of("task").value_or("");
  if (const auto rules = root.find("rules")) {
    setup.rules.max_messages = rules->count_of("max_messages").value_or(unlimited);
    setup.rules.deadline = rules->count_of("deadline");
    if (setup.rules.deadline && !built_in_task_named(setup.task_name)) {
      (*rules)["deadline"].reject("needs a built-in task");
    }
    if (const auto winner = rules->find("winner")) {
      setup.rules.winner = winner->named<Winner>();
    }
    if (const auto everyone = rules->find("everyone")) {
      setup.rules.everyone = everyone->named<Everyone>();
    }
    if (const auto only = rules->find("only")) {
      if (only->length() == 0 || root["version"].count() < 2) {
        only->reject("must name a kind of violation, in a trace of version 2 or later");
      }
      setup.rules.is_partial = true;
      setup.rules.checked = {};
      rules->each("only",
                  [&](const Field& kind) { setup.rules.checked.add(kind.named<ViolationKind>()); });
    }
    rules->each("forbid",
                [&](const Field& feature) { setup.rules.forbidden.add(feature.named<Feature>()); });
  }
}

ClaimedCounts decode_counts(const Field& field) {
  return {field.count_of("events"), field.count_of("sent"), field.count_of("delivered")};
}

Violation decode_violation(const Field& field, const Ring& ring) {
  Violation violation{.kind = field["kind"].named<ViolationKind>(),
                      .message = field.text_of("message").value_or(""),
                      .event = field.count_of("event")};
  field.each("processes", [&](const Field& position) {
    violation.processes.push_back(decode_place<Position>(position, ring));
  });
  return violation;
}

void decode_ending(const Field& root, Trace& trace) {
  if (const auto counts = root.find("counts")) {
    trace.counts = decode_counts(*counts);
  }
  trace.verdict = root.text_of("verdict");
  const std::array verdicts{"holds", "violated", "error", "inconclusive"};
  if (trace.verdict && std::ranges::count(verdicts, *trace.verdict) == 0) {
    root["verdict"].reject("must be one of holds, violated, error, inconclusive");
  }
  if (const auto violation = root.find("violation")) {
    trace.violation = decode_violation(*violation, trace.ring);
    trace.cause = violation->text_of("cause");
    violation->each("stretches", [&](const Field& stretch) {
      std::vector<RawId>& ids = trace.stretches.emplace_back();
      for (std::size_t place = 0; place < stretch.length(); ++place) {
        ids.push_back(RawId{stretch.item(place).count(largest_id)});
      }
    });
  }
  trace.loop = root.count_of("loop");
  trace.stopped_by = root.text_of("stopped_by");
  trace.truncated = root.is_set("truncated");
  if (const auto error = root.find("error")) {
    trace.failure = {(*error)["kind"].text(), error->text_of("message").value_or("")};
    trace.failure->event = error->count_of("event");
    if (const auto handling = error->find("handling")) {
      trace.failure->handling = MessageNumber{(*handling)["message"].count()};
    }
    if (const auto process = error->find("process")) {
      trace.failure->process = decode_place<Position>(*process, trace.ring);
    }
  }
}

TracePaste decode_paste(const Field& field, const Ring& ring) {
  TracePaste paste{.first = decode_place<Position>(field["first"], ring),
                   .edge = decode_place<Edge>(field["edge"], ring),
                   .quota = field["quota"].count()};
  paste.length = field["length"].count(ring.size() - number(paste.first));
  const Field stages = field["stages"];
  if (stages.length() != paste.stages.size()) {
    stages.reject("must have five event indices");
  }
  for (std::size_t stage = 0; stage < paste.stages.size(); ++stage) {
    paste.stages.at(stage) = stages.item(stage).count();
  }
  if (const auto rejected = field.find("rejected")) {
    TraceEvent event;
    rejected->each("events", [&](const Field& item) {
      decode_event(item, event);
      decode_place<Position>(item["process"], ring);
    });
  }
  return paste;
}

TraceClasses decode_classes(const Field& field, const Ring& ring) {
  TraceClasses classes{field["from_round"].count()};
  if (field["of"].length() != ring.size()) {
    field["of"].reject("must have one class for each process");
  }
  field.each("of", [&](const Field& item) {
    classes.of.push_back(static_cast<std::uint32_t>(item.count(ring.size() - 1)));
  });
  return classes;
}

void decode_proof(const Field& root, Trace& trace) {
  if (const auto open = root.find("open")) {
    trace.open = {decode_place<Edge>((*open)["edge"], trace.ring), (*open)["events"].count(),
                  decode_counts(*open)};
  }
  trace.bound = root.count_of("bound");
  root.each("pastes",
            [&](const Field& paste) { trace.pastes.push_back(decode_paste(paste, trace.ring)); });
  trace.lemma = root.text_of("lemma");
  if (trace.lemma && trace.lemma != "symmetry" && trace.lemma != "order") {
    root["lemma"].reject("must be symmetry or order");
  }
  root.each("classes", [&](const Field& classes) {
    trace.classes.push_back(decode_classes(classes, trace.ring));
  });
  if (!std::ranges::is_sorted(trace.classes, {}, &TraceClasses::from_round)) {
    root["classes"].reject("must be in the order of their rounds");
  }
  root.each("active_rounds", [&](const Field& active) {
    trace.active_rounds.push_back({active["round"].count(), active["sent"].count()});
  });
  // Only a symmetry check runs rounds on repeated ids, and one that failed need not say so.
  if (!trace.lemma && trace.failure && (trace.in_rounds || trace.events.size() == 0) &&
      repeats_an_id(trace.ring)) {
    trace.lemma = "symmetry";
  }
}

// For a trace without `argument`: one of an earlier release, or one that a failed step has ended.
std::string claim_implied_by(const Trace& trace) {
  const std::string bound = trace.bound
                                ? fmt::format(" That gives a lower bound: at least {} here.",
                                              counted(*trace.bound, "message"))
                                : "";
  if (trace.lemma == "symmetry") {
    return "The symmetry lemma says that processes from which the ring looks the same stay in "
           "equal "
           "states, unless they draw coins. So if one is elected, its whole class is.";
  }
  if (trace.lemma || !trace.active_rounds.empty()) {
    return "The order lemma says that an algorithm that only compares ids cannot tell two "
           "processes "
           "apart while the ids near them are in the same order." +
           bound;
  }
  return trace.pastes.empty()
             ? ""
             : "The adversary runs short lines of processes apart, and then pastes "
               "them together in pairs." +
                   bound;
}

}  // namespace

void require_known_format(const Field& root) {
  const std::optional<Field> format = root.find("format");
  if (!format || !format->json().is_string() || format->text() != trace_format) {
    throw Malformed(fmt::format(R"(it is not a ringbound trace: it lacks "format": "{}"{})",
                                trace_format,
                                root.find("command") ? "; it looks like a report, and a trace is "
                                                       "written with --trace FILE"
                                                     : ""));
  }
  const std::uint64_t version = root["version"].count();
  if (version > trace_version) {
    throw Malformed(
        fmt::format("it has version {}, and this ringbound reads up to version {}; use "
                    "a newer ringbound",
                    version, trace_version));
  }
  if (version == 0) {
    root["version"].reject("must be 1 or more");
  }
}

void decode_event(const Field& field, TraceEvent& event) {
  event.kind = field["kind"].named<ActionKind>();
  event.process = position_at(field["process"].count(largest_ring - 1));
  event.round = field.count_of("round");
  event.message = MessageNumber{event.has_message() ? field["message"].count() : 0};
  event.woken = field.is_set("woken");
  event.timer = field.is_set("timer");
  event.coins.clear();
  field.each("coins", [&](const Field& coin) { event.coins.push_back(coin.count()); });
  event.alarms.clear();
  field.each("alarms", [&](const Field& alarm) { event.alarms.push_back(alarm.count()); });
  const Field sends = field["sends"];
  event.sends.resize(sends.length());
  for (std::size_t index = 0; index < event.sends.size(); ++index) {
    const Field send = sends.item(index);
    event.sends[index].message = MessageNumber{send["message"].count()};
    const Field port = send["port"];
    event.sends[index].has_numbered_port = port.json().is_number();
    event.sends[index].port = port.json().is_number()
                                  ? port_at(to_size(port.count(~std::uint32_t{0})))
                                  : port.named<Port>();
    decode_value(send["body"], event.sends[index].body);
  }
  event.state.clear();
  if (event.runs_handler() || field.find("state")) {
    decode_value(field["state"], event.state);
  }
  event.output.reset();
  if (const std::optional<Field> output = field.find("output")) {
    decode_value(*output, event.output.emplace());
  }
  event.output_is_final = field.is_set("final");
  if (event.output_is_final && !event.output) {
    field["final"].reject("needs an `output`");
  }
  event.decision = decode_decision(field);
}

void decode_header(const Field& root, Trace& trace) {
  decode_setup(root, trace.setup);
  trace.ring = decode_ring(root["ring"]);
  if (const auto graph = root.find("graph")) {
    if (root["version"].count() < 3 || !trace.ring.swapped.empty() || root.find("pastes") ||
        root.find("open") || root.find("active_rounds")) {
      graph->reject("needs a trace of version 3, and none of the keys that are about rings");
    }
    trace.ring.graph = decode_graph(*graph, trace.ring.size(), root.is_set("reads_weights"));
  }
  root["events"].length();
  trace.bits = root.count_of("bits");
  trace.has_wake = root.is_set("wake");
  decode_ending(root, trace);
  decode_proof(root, trace);
  trace.argument.claim = claim_implied_by(trace);
}

}  // namespace ringbound
