#pragma once

#include <vector>

#include "model/graph.hpp"

namespace ringbound {

// The edges that are no bridges, in rising order.
std::vector<Edge> edges_on_cycles(const Graph& graph);

// So many copies that are not joined: copy c has the positions from c n on, and the edges from c m
// on. Weights and names are left out.
Graph copies_of(const WiredGraph& graph, std::size_t count);

}  // namespace ringbound
