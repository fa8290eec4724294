// What every graph that a user names has in common: its limit, and the order of its edges.
#pragma once

#include <cstdint>
#include <optional>

#include "model/graph.hpp"

namespace ringbound {

inline constexpr std::uint64_t most_graph_edges = 5'000'000;

// Throws a usage error if that is past the limit.
void check_edge_count(std::uint64_t edges);

// With the smaller end of each edge first, and the edges in lexicographic order. Their ports and
// weights move with them, and parallel edges keep their order.
Graph in_listed_order(Graph graph);

// The first position that no path joins to position 0.
std::optional<Position> first_unreachable(const Graph& graph);

}  // namespace ringbound
