#include "trace/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "trace/json_text.hpp"

#include "model/lemmas/divergence.hpp"
#include "model/pasting_bound.hpp"

namespace ringbound {
namespace {

template <class Enum>
Json numbers_json(std::span<const Enum> values) {
  Json json = Json::array();
  for (const Enum value : values) {
    json.push_back(number(value));
  }
  return json;
}

}  // namespace

Json count_json(Uint128 count) {
  if (count > largest_id) {
    return fmt::format("{}", count);
  }
  return static_cast<std::uint64_t>(count);
}

Json ids_json(std::span<const RawId> ids) {
  return numbers_json(ids);
}

Json positions_json(std::span<const Position> positions) {
  return numbers_json(positions);
}

Json ring_json(const Ring& ring) {
  Json json{{"ids", ids_json(ring.ids)}, {"channels", name_of(ring.channels)}};
  for (std::size_t index = 0; index < ring.swapped.size(); ++index) {
    if (ring.swapped[index]) {
      json["swapped"].push_back(index);
    }
  }
  if (!ring.inputs.empty()) {
    json["inputs"] = inputs_json(ring.inputs);
  }
  for (std::size_t index = 0; index < ring.passive.size(); ++index) {
    if (!ring.passive[index]) {
      json["initiators"].push_back(index);
    }
  }
  return json;
}

Json graph_json(const Graph& graph, bool are_weights_read) {
  const auto pairs_json = [](const auto& pairs) {
    Json json = Json::array();
    for (const auto& [first, second] : pairs) {
      json.push_back(Json::array_t{number(first), number(second)});
    }
    return json;
  };
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(6);  // Growing would copy the lists.
  json["edges"] = pairs_json(graph.edges);
  if (graph.ports.size() == graph.edges.size()) {
    json["ports"] = pairs_json(graph.ports);
  }
  std::vector<std::int64_t> weights = graph.weights;
  while (are_weights_read && weights.size() < graph.edges.size()) {
    weights.push_back(graph.weight(weights.size()));
  }
  if (!weights.empty()) {
    json["weights"] = inputs_json(weights);
  }
  if (!graph.names.empty()) {
    json["names"] = graph.names;
  }
  if (!graph.family.empty()) {
    json["family"] = graph.family;
  }
  if (graph.is_partly_listed) {
    json["partly_listed"] = true;
  }
  return json;
}

Json port_json(Port port, bool is_on_graph) {
  return is_on_graph ? Json(number(port)) : Json(name_of(port));
}

Json inputs_json(std::span<const std::int64_t> inputs) {
  Json json = Json::array();
  for (const std::int64_t input : inputs) {
    const bool is_exact = input <= std::int64_t{largest_id} && input >= -std::int64_t{largest_id};
    json.push_back(is_exact ? Json(input) : Json(std::to_string(input)));
  }
  return json;
}

Json model_json(const Setup& setup) {
  Json json = Json::object();
  for (const Fault fault : enumerators<Fault>()) {
    if (setup.faults.of_each_kind[fault] > 0) {
      json["faults"][std::string(name_of(fault))] = setup.faults.of_each_kind[fault];
    }
  }
  if (setup.capacity != unlimited) {
    json["capacity"] = setup.capacity;
  }
  if (!setup.task_name.empty()) {
    json["task"] = setup.task_name;
  }
  return json;
}

Json algorithm_json(const Setup& setup) {
  Json json{{"name", setup.name}};
  for (const auto& [name, parameter] : setup.parameters) {
    json["parameters"][name] = parameter.value;
  }
  if (setup.learn_min) {
    json["learn_min"] = true;
  }
  return json;
}

Json rules_json(const Specification& rules) {
  Json json = Json::object();
  for (const ViolationKind kind : enumerators<ViolationKind>()) {
    if (rules.is_partial && rules.checks(kind)) {
      json["only"].push_back(name_of(kind));
    }
  }
  if (rules.message_formula) {
    json["max_messages_formula"] = rules.message_formula->text();
  }
  if (rules.max_messages != unlimited && (!rules.message_formula || rules.ring_size != 0)) {
    json["max_messages"] = count_json(rules.max_messages);
  }
  if (rules.winner != Winner::any) {
    json["winner"] = name_of(rules.winner);
  }
  if (rules.deadline) {
    json["deadline"] = count_json(*rules.deadline);
  }
  if (rules.asks_of_everyone()) {
    json["everyone"] = name_of(rules.everyone);
  }
  for (const Feature feature : enumerators<Feature>()) {
    if (rules.forbidden.has(feature)) {
      json["forbid"].push_back(name_of(feature));
    }
  }
  return json;
}

Json violation_json(const Violation& violation) {
  Json json{{"kind", name_of(violation.kind)},
            {"message", violation.message},
            {"processes", positions_json(violation.processes)}};
  if (violation.event) {
    json["event"] = *violation.event;
  }
  return json;
}

Json divergence_json(const Divergence& divergence) {
  Json json{{"round", count_json(divergence.round)}};
  for (const std::vector<RawId>& stretch : divergence.stretches) {
    json["stretches"].push_back(ids_json(stretch));
  }
  if (divergence.radius) {
    json["radius"] = *divergence.radius;
  }
  if (const std::optional<Difference>& difference = divergence.difference) {
    json["field"] = difference->field;
    json["values"] = Json::array({difference->first, difference->second});
  }
  json["cause"] = name_of(divergence.cause);
  return json;
}

Json trial_json(const TrialCounts& trial) {
  return {{"delivered", trial.delivered}, {"sent", trial.sent}, {"arc", trial.arc}};
}

Json fields_json(const RecordedFields& fields) {
  std::string text;
  JsonText writer(text);
  fields.write(writer);
  return Json::parse(text);
}

Json handling_json(const HandledMessage& handling) {
  return {{"message", handling.message},
          {"port", port_json(handling.port, handling.is_on_graph())},
          {"body", fields_json(handling.body)}};
}

Json observed_json(Features observed) {
  Json json;
  for (const Feature feature : enumerators<Feature>()) {
    if (feature < Feature::id || (feature > Feature::id && observed.has(feature))) {
      json[std::string(name_of(feature))] = observed.has(feature);
    }
  }
  return json;
}

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string quoted_json(std::string_view text) {
  return dump(text);
}

}  // namespace ringbound
