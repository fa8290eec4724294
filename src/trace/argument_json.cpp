#include "trace/argument_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/recording.hpp"
#include "trace/event_json.hpp"

namespace ringbound {
namespace {

Json mark_json(const Mark& mark) {
  Json json{{"name", mark.name}, {"processes", Json::array()}};
  for (const Interval processes : mark.processes) {
    json["processes"].push_back({processes.from, processes.to});
  }
  for (const Edge edge : mark.edges) {
    json["edges"].push_back(number(edge));
  }
  if (mark.events) {
    json["events"] = {mark.events->from, mark.events->to};
  }
  return json;
}

Json view_json(const ArgumentView& view) {
  Json json{{"step", view.step}};
  if (view.execution) {
    json["execution"] = *view.execution;
  }
  if (!view.name.empty()) {
    json["name"] = view.name;
  }
  for (const Mark& mark : view.marks) {
    json["marks"].push_back(mark_json(mark));
  }
  return json;
}

// Null if one of them is missing or too long.
Json executions_json(std::span<const OtherExecution> others, const Algorithm& algorithm) {
  Json executions;
  for (const auto& [recording, open] : others) {
    if (!recording || recording->size() > most_events_of_another_execution) {
      return {};
    }
    Json& json = executions.emplace_back(Json{{"ring", ring_json(recording->ring())}});
    if (const auto& graph = recording->ring().graph) {
      json["graph"] = graph_json(*graph);
    }
    json["events"] = Json::array();
    EventCollector collector(algorithm, json["events"]);
    recording->play_to(collector);
    if (open) {
      json["open"] = {{"edge", number(*open)}, {"events", recording->size()}};
    }
  }
  return executions;
}

Interval decode_interval(const Field& field, std::uint64_t most) {
  if (field.length() != 2) {
    field.reject("must be a range [from, to]");
  }
  const std::uint64_t to = field.item(1).count(most);
  return {field.item(0).count(to), to};
}

Mark decode_mark(const Field& field, const Ring& ring) {
  Mark mark{field["name"].text()};
  field.each("processes", [&](const Field& processes) {
    mark.processes.push_back(decode_interval(processes, ring.size()));
  });
  field.each("edges", [&](const Field& edge) {
    const std::size_t edges = ring.graph ? ring.graph->edges.size() : ring.size();
    if (edges == 0) {
      edge.reject("must be an edge, but there is none");
    }
    mark.edges.push_back(static_cast<Edge>(edge.count(edges - 1)));
  });
  if (const auto events = field.find("events")) {
    mark.events = decode_interval(*events, unlimited);
  }
  return mark;
}

// A step past the last event, as in a cut trace, stands for the end.
ArgumentView decode_view(const Field& field, const Trace& trace) {
  ArgumentView view{.name = field.text_of("name").value_or(""),
                    .execution = field.count_of("execution")};
  if (view.execution >= trace.others.size()) {
    field["execution"].reject("must be an index into argument.executions");
  }
  const Trace& shown = trace.shown_by(view);
  view.step = std::min(field["step"].count(), shown.events.size());
  field.each("marks",
             [&](const Field& mark) { view.marks.push_back(decode_mark(mark, shown.ring)); });
  return view;
}

}  // namespace

Json argument_json(const Argument& argument) {
  Json json{{"claim", argument.claim}, {"steps", Json::array()}};
  for (const auto& [text, views] : argument.steps) {
    Json& step = json["steps"].emplace_back(Json{{"text", text}, {"views", Json::array()}});
    std::ranges::transform(views, std::back_inserter(step["views"]), view_json);
  }
  return json;
}

Json traced_argument_json(Argument argument, const Algorithm& algorithm, std::uint64_t room) {
  Json executions = executions_json(argument.others, algorithm);
  if (executions.is_null() || dump(executions).size() > room) {
    for (ArgumentStep& step : argument.steps) {
      std::erase_if(step.views, [](const ArgumentView& view) { return view.execution; });
    }
    return argument_json(argument);
  }
  Json json = argument_json(argument);
  json["executions"] = std::move(executions);
  return json;
}

Argument decode_argument(const Field& field, const Trace& trace) {
  Argument argument{field["claim"].text()};
  field.each("steps", [&](const Field& item) {
    ArgumentStep& step = argument.steps.emplace_back(ArgumentStep{item["text"].text()});
    item.each("views", [&](const Field& view) { step.views.push_back(decode_view(view, trace)); });
    if (step.views.size() > 2) {
      item["views"].reject("must have at most two views");
    }
  });
  return argument;
}

}  // namespace ringbound
