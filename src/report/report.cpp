#include "report/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <ringbound/node.hpp>
#include <utility>
#include <vector>

#include "report/endings.hpp"
#include "report/text.hpp"
#include "trace/argument_json.hpp"

namespace ringbound {
namespace {

constexpr std::string_view never_left = "sends only to the right";
constexpr std::string_view never_values = "never reads an id's value";

// Work that has ended early cannot say what an algorithm never does.
void limit_to_what_was_run(std::string& text) {
  const std::size_t start = text.find("\nobserved: ");
  if (start == std::string::npos) {
    return;
  }
  std::string line = text.substr(start, text.find('\n', start + 1) - start);
  const std::size_t length = line.size();
  boost::replace_first(line, "observed", "observed so far");
  boost::replace_first(line, never_left, "has not sent to the left");
  boost::replace_first(line, never_values, "has not read an id's value");
  text.replace(start, length, line);
}

}  // namespace
namespace {

std::string checked_kinds_text(const Json& report) {
  std::vector<std::string> kinds;
  for (const Json& kind : report["rules"]["only"]) {
    kinds.push_back(kind);
  }
  return fmt::format("{}", fmt::join(kinds, ", "));
}

// JSON counts events from 0, and sentences count steps from 1. These note a `sentence` that
// differs.
std::string in_steps(Json& report, const Error& error) {
  if (!error.step) {
    return explain(error);
  }
  return report["sentence"] = explain(error, fmt::format("step {}", error.step->event + 1));
}

std::string in_steps(Json& report, const Violation& violation) {
  if (!violation.loop || !violation.event) {
    return violation.message;
  }
  return report["sentence"] = boost::replace_first_copy(
             violation.message, fmt::format("events {} to {}", *violation.loop, *violation.event),
             fmt::format("steps {} to {}", *violation.loop + 1, *violation.event + 1));
}

}  // namespace

std::string value_text(const RecordedFields& value) {
  const std::string braced = braced_text(value);
  return fields_json(value).is_object() ? braced : braced.substr(1, braced.size() - 2);
}

std::string ring_details_text(const Ring& ring) {
  constexpr std::size_t longest = 100;
  const Json json = ring_json({.swapped = ring.swapped, .passive = ring.passive});
  return (json.contains("swapped")
              ? ", with ports swapped at " + shortened(dump(json["swapped"]), longest)
              : "") +
         (json.contains("initiators")
              ? ", with the initiators " + shortened(dump(json["initiators"]), longest)
              : "") +
         (ring.inputs.empty()
              ? ""
              : ", with the inputs " +
                    shortened(fmt::to_string(fmt::join(ring.inputs, ",")), longest));
}

std::string edges_text(const Graph& graph) {
  constexpr std::size_t most_told = 40;
  std::vector<std::string> told;
  for (const auto& [first, second] :
       std::span(graph.edges).first(std::min(most_told, graph.edges.size()))) {
    told.push_back(graph.name(first) + '-' + graph.name(second));
  }
  return printable(fmt::format("{}{}{}", told.empty() ? "one process" : "", fmt::join(told, ","),
                               told.size() < graph.edges.size() ? ",..." : ""));
}

Network as_observed(Network network, const Setup& setup, Features observed) {
  if (network.graph && !setup.task && !observed.has(Feature::input)) {
    network.inputs.clear();
  }
  return network;
}

void Report::describe_graph(const Network& network, Features observed) {
  if (!network.graph) {
    return;
  }
  constexpr std::size_t longest = 200;
  constexpr std::size_t most_told = 100;
  const WiredGraph& graph = *network.graph;
  json["graph"] = graph_json(graph, observed.has(Feature::weight));
  line("graph: {}", edges_text(graph));
  if (json["graph"].contains("weights")) {
    std::vector<std::int64_t> weights;
    while (weights.size() < std::min(most_told, graph.edges.size())) {
      weights.push_back(graph.weight(weights.size()));
    }
    line("weights: {}", shortened(fmt::to_string(fmt::join(weights, ",")), longest));
  }
  if (!graph.names.empty()) {
    line("names, by position: {}",
         printable(shortened(fmt::to_string(fmt::join(graph.names, ",")), longest)));
  }
  if (!graph.is_partly_listed && graph.size <= most_told &&
      graph.ports != WiredGraph({graph.size, graph.edges}).ports) {
    std::vector<std::string> processes;
    for (std::size_t index = 0; index < graph.size; ++index) {
      std::vector<std::string> behind;
      for (const Port port : Ports(network.degree(position_at(index)))) {
        behind.push_back(graph.name(graph.wiring().neighbour(position_at(index), port)));
      }
      processes.push_back(
          fmt::format("{}: {}", graph.name(position_at(index)), fmt::join(behind, ",")));
    }
    line("neighbours, by port: {}",
         printable(shortened(fmt::to_string(fmt::join(processes, "; ")), 2 * longest)));
  }
}

void Report::describe_growth(const std::optional<std::string>& what) {
  if (what) {
    json["grows"] = *what;
    line("keeps growing: {}", *what == "channel" ? "the number of messages in a channel"
                              : *what == "round number"
                                  ? "the round number, which the algorithm reads"
                                  : fmt::format("the field `{}`", printable(*what)));
  }
}

void Report::describe(const Setup& setup) {
  json["algorithm"] = algorithm_json(setup);
  json["rules"] = rules_json(setup.rules);
  json.update(model_json(setup));
  if (setup.max_id) {
    json["max_id"] = *setup.max_id;
  }
  if (setup.algorithm && setup.has_timers()) {
    json["timers"]["early"] = setup.faults.of_each_kind[Fault::early];
  }
}

void Report::describe(Features observed) {
  json["observed"] = observed_json(observed);
  std::vector<std::string> deeds;
  const bool is_on_graph = json.contains("graph") || json.contains("graphs");
  if (is_on_graph) {
    json["observed"].erase("left");
    for (const Feature feature : {Feature::weight, Feature::neighbour}) {
      json["observed"][std::string(name_of(feature))] = observed.has(feature);
    }
  }
  // Of an algorithm that sends left, it is not known whether it also sends right.
  if (!observed.has(Feature::left) && !is_on_graph) {
    deeds.emplace_back(never_left);
  }
  deeds.emplace_back(observed.has(Feature::value) ? "reads the values of ids" : never_values);
  for (const auto& [feature, deed] :
       {std::pair{Feature::size, is_on_graph ? "reads the graph's size" : "reads the ring's size"},
        {Feature::weight, "reads the weights of edges"},
        {Feature::neighbour, "reads the ids of neighbours"},
        {Feature::coin, "draws coins"},
        {Feature::round, "reads the round number"},
        {Feature::timer, "sets a timer"},
        {Feature::id, "reads its id"}}) {
    if (observed.has(feature)) {
      deeds.emplace_back(deed);
    }
  }
  line("observed: the algorithm {}", listed(deeds));
}

void Report::describe(const Argument& argument) {
  if (argument.claim.empty()) {
    return;
  }
  json["argument"] = argument_json(argument);
  line("claim: {}", printable(argument.claim));
  for (std::size_t index = 0; index < argument.steps.size(); ++index) {
    line("  {}. {}", index + 1, printable(argument.steps[index].text));
  }
}

void Report::describe_loop(std::optional<std::uint64_t> loop) {
  if (loop) {
    json["loop"] = *loop;
    line("the execution never ends: from step {} on, the same steps repeat for ever", *loop + 1);
  }
}

bool Report::checks_all_rules() const {
  return !json.contains("/rules/only"_json_pointer);
}

std::string Report::correctness() const {
  if (checks_all_rules() && json.contains("task")) {
    return "correct for the task " +
           printable(json["task"].is_string() ? json["task"].get<std::string>() : "");
  }
  return checks_all_rules() ? "a correct election"
                            : "free of " + checked_kinds_text(json) + " violations";
}

void Report::add_to_covers(const std::string& clause) {
  json["covers"] = json.contains("covers")
                       ? fmt::format("{}; {}", json["covers"].get<std::string>(), clause)
                       : clause;
}

void Report::describe_timers() {
  if (!json.contains("timers")) {
    return;
  }
  const std::uint64_t early = json["timers"]["early"];
  const std::string assumed =
      early == 0
          ? "no timer fires early"
          : fmt::format("up to {} fire{} early", counted(early, "timer"), early == 1 ? "s" : "");
  const bool is_default = early > 0 && !json.contains("/faults/early"_json_pointer);
  add_to_covers(assumed + (is_default ? ", but not for the costs or a livelock" : ""));
  line("assumed: {}{}", assumed,
       is_default ? ", but not for the costs or a livelock; --faults early=0 assumes that none does"
                  : "");
}

void Report::describe_chosen_rules() {
  const std::string kinds = "only " + checked_kinds_text(json);
  add_to_covers(kinds);
  line("rules checked: {}", kinds);
}

void Report::describe_file(const std::string& key, const std::optional<std::string>& file) {
  if (file) {
    json[key] = *file;
    line("{}: {}", key, printable(*file));
  }
}

void Report::conclude(const Conclusion& conclusion, std::string_view holds) {
  const std::optional<Violation>& violation = conclusion.violation;
  verdict = conclusion.verdict();
  describe_timers();
  if (!checks_all_rules() && !violation && !conclusion.error) {
    describe_chosen_rules();
  }
  describe(conclusion.argument);
  json.update(conclusion.keys());
  if (verdict != Verdict::holds) {
    limit_to_what_was_run(text);
  }
  if (!conclusion.hint.empty()) {
    json["hint"] = conclusion.hint;
    line("hint: {}", conclusion.hint);
  }
  if (conclusion.error) {
    line("ringbound: {}", in_steps(json, *conclusion.error));
  } else if (violation) {
    describe_endings(*this, *violation);
    line("violated ({}): {}", name_of(violation->kind), printable(in_steps(json, *violation)));
  } else if (verdict == Verdict::inconclusive) {
    line("inconclusive: {}", conclusion.reason.empty() ? std::string(explain(conclusion.stopped_by))
                                                       : conclusion.reason);
  } else {
    line("holds: {}", holds);
  }
}

}  // namespace ringbound
