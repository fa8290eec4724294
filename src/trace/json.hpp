// The JSON of the things that both traces and reports hold.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "model/setup.hpp"
#include "model/specification.hpp"
#include "support/random.hpp"

namespace ringbound {

struct Divergence;
struct TrialCounts;

using Json = nlohmann::ordered_json;

// A number, or a decimal string past 2^53 - 1.
Json count_json(Uint128 count);

Json ids_json(std::span<const RawId> ids);
Json positions_json(std::span<const Position> positions);
Json ring_json(const Ring& ring);
// Weights that were not given are left out, unless they `are_read`.
Json graph_json(const Graph& graph, bool are_weights_read = false);
// A name on a ring, and a number on a graph.
Json port_json(Port port, bool is_on_graph);
// The name, with the parameters and --learn-min where they were given.
Json inputs_json(std::span<const std::int64_t> inputs);
// `faults`, `capacity` and `task`, each only if it is used.
Json model_json(const Setup& setup);
Json algorithm_json(const Setup& setup);
// Only the extra rules that are in force.
Json rules_json(const Specification& rules);
Json violation_json(const Violation& violation);
// The keys that it adds to its violation.
Json divergence_json(const Divergence& divergence);
Json trial_json(const TrialCounts& trial);
Json fields_json(const RecordedFields& fields);
Json handling_json(const HandledMessage& handling);
Json observed_json(Features observed);

// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string dump(const Json& json);
std::string quoted_json(std::string_view text);

}  // namespace ringbound
