// The equations have one solution only if no scheduler can go on for ever at no cost.
#pragma once

#include <optional>

#include "explorer/graph/state_graph.hpp"

namespace ringbound::expectation {

// Each end component becomes one vertex, with all the actions that leave it and one that leads to
// `endless`. That keeps every probability, but not the costs. Returns nothing if there is none.
std::optional<StateGraph> without_end_components(const StateGraph& graph);

// The graph for the schedulers under which an execution stops with probability 1, if there are any.
// It keeps their costs, and every end component that is left costs something.
std::optional<StateGraph> for_schedulers_that_stop(const StateGraph& graph);

}  // namespace ringbound::expectation
