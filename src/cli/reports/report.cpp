#include "cli/reports/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include <vector>

#include "cli/reports/text.hpp"

namespace ringbound {
namespace {

std::string checked_kinds_text(const Json& report) {
  std::vector<std::string> kinds;
  for (const Json& kind : report["rules"]["only"]) {
    kinds.push_back(kind);
  }
  return fmt::format("{}", fmt::join(kinds, ", "));
}

}  // namespace

std::string braced_text(const RecordedFields& fields) {
  constexpr std::size_t longest = 100;
  return printable("{" + shortened(fields_text(dump(fields_json(fields))), longest) + "}");
}

std::string value_text(const RecordedFields& value) {
  const std::string braced = braced_text(value);
  return fields_json(value).is_object() ? braced : braced.substr(1, braced.size() - 2);
}

std::string ring_details_text(const Ring& ring) {
  constexpr std::size_t longest = 100;
  const Json json = ring_json({.swapped = ring.swapped});
  return (json.contains("swapped")
              ? ", with ports swapped at " + shortened(dump(json["swapped"]), longest)
              : "") +
         (ring.inputs.empty()
              ? ""
              : ", with the inputs " +
                    shortened(fmt::to_string(fmt::join(ring.inputs, ",")), longest));
}

void Report::describe_growth(const std::optional<std::string>& what) {
  if (what) {
    json["grows"] = *what;
    line("keeps growing: {}", *what == "channel" ? "the number of messages in a channel"
                                                 : fmt::format("the field `{}`", printable(*what)));
  }
}

void Report::describe(const Setup& setup) {
  json["algorithm"] = algorithm_json(setup);
  json["rules"] = rules_json(setup.rules);
  json.update(model_json(setup));
}

void Report::describe(Features observed) {
  json["observed"] = observed_json(observed);
  std::vector<std::string> deeds;
  // Of an algorithm that sends left, it is not known whether it also sends right.
  if (!observed.has(Feature::left)) {
    deeds.emplace_back("sends only to the right");
  }
  deeds.emplace_back(observed.has(Feature::value) ? "reads the values of ids"
                                                  : "never reads an id's value");
  for (const auto& [feature, deed] : {std::pair{Feature::size, "reads the ring's size"},
                                      {Feature::coin, "draws coins"},
                                      {Feature::round, "reads the round number"},
                                      {Feature::id, "reads its id"}}) {
    if (observed.has(feature)) {
      deeds.emplace_back(deed);
    }
  }
  line("observed: the algorithm {}", listed(deeds));
}

void Report::describe_loop(std::optional<std::uint64_t> loop) {
  if (loop) {
    json["loop"] = *loop;
    line("the execution never ends: from event {} on, the same steps repeat for ever", *loop);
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

void Report::describe_chosen_rules() {
  const std::string kinds = "only " + checked_kinds_text(json);
  json["covers"] = json.contains("covers")
                       ? fmt::format("{}; {}", json["covers"].get<std::string>(), kinds)
                       : kinds;
  line("rules checked: {}", kinds);
}

void Report::conclude(const std::optional<Violation>& violation, Stop stopped_by,
                      std::string_view holds) {
  if (!checks_all_rules() && !violation) {
    describe_chosen_rules();
  }
  if (violation) {
    verdict = Verdict::violated;
    json["violation"] = violation_json(*violation);
    if (violation->loop) {
      json["loop"] = *violation->loop;
    }
    for (std::size_t position = 0; position < violation->last_fields.size(); ++position) {
      const auto& [id, fields, task, crashed] = violation->last_fields[position];
      json["last_fields"].push_back(fields_json(fields));
      line("  process {} (id {}) {}{}", position, number(id),
           crashed ? "has crashed" : "ends with the fields " + braced_text(fields),
           task && task->output ? " and the output " + value_text(*task->output) : "");
    }
    line("violated ({}): {}", name_of(violation->kind), printable(violation->message));
  } else if (stopped_by != Stop::none) {
    verdict = Verdict::inconclusive;
    json["stopped_by"] = name_of(stopped_by);
    line("inconclusive: {}", explain(stopped_by));
  } else {
    verdict = Verdict::holds;
    line("holds: {}", holds);
  }
}

std::string explain(const Error& error) {
  if (!error.step) {
    return error.what();
  }
  const std::optional<HandledMessage>& handling = error.step->handling;
  return fmt::format("process {} (id {}), event {} ({}): {}{}", error.step->position,
                     error.step->id, error.step->event, error.step->handler, error.what(),
                     handling ? fmt::format(" (it was handling {} from the {})",
                                            braced_text(handling->body), handling->port)
                              : "");
}

Json error_json(const Error& error) {
  Json json{{"kind", name_of(error.kind)}, {"message", explain(error)}};
  if (error.step) {
    json["process"] = error.step->position;
    json["event"] = error.step->event;
    if (const std::optional<HandledMessage>& handling = error.step->handling) {
      json["handling"] = handling_json(*handling);
    }
  }
  return json;
}

}  // namespace ringbound
