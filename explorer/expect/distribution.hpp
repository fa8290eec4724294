#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "explorer/graph/state_graph.hpp"

namespace ringbound {

// From a cost to its probability. What is missing from 1 belongs to higher costs, or to executions
// that never end.
using Distribution = std::map<std::uint64_t, double>;

namespace expectation {

// Of a chain with no end component, up to the cost past which less than 10^-12 is left. Gives
// nothing if that takes more steps along transitions than `most_steps`.
std::optional<Distribution> distribution_of(const StateGraph& chain, std::uint64_t most_steps);

}  // namespace expectation
}  // namespace ringbound
