// Automorphisms: of the networks that differ only by a symmetry of their graph, one is searched.
//
// Sound because no process knows its position. If the ports, the root, the inputs and the
// initiators are all tried in every way, then moving the ids and the weights by a symmetry gives a
// network with the same executions. Only the identity keeps an order of distinct ids, so each order
// has one image for each symmetry, and the conditions below keep exactly one of them. Where the
// weights are tried in every order, the same is done with the edges in place of the processes.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "model/graph.hpp"

namespace ringbound {

struct SymmetryBreaking {
  // In each pair, the first must have the smaller id or weight.
  std::vector<std::pair<unsigned, unsigned>> smaller_first = {};
  std::uint64_t copies = 1;  // The orders for which each that is kept stands.
};

// They break nothing on a graph that has parallel edges, or is too large to try all permutations.
SymmetryBreaking break_symmetry_of_processes(const Graph& graph);
SymmetryBreaking break_symmetry_of_edges(const Graph& graph);

}  // namespace ringbound
