// All connected graphs, and all trees.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/graph.hpp"

namespace ringbound {

enum class GraphClass { connected, trees };

constexpr auto enum_names(GraphClass) {
  return std::array{"connected", "trees"};
}

// One of each up to isomorphism, with the fewest edges first. Each is numbered so that its list of
// edges is the earliest. Throws a usage error if there are too many of that size.
std::vector<SharedGraph> every_graph_of(GraphClass graph_class, std::size_t size);

// Every tree on the positions is as likely as any other. A connected graph is such a tree, with
// from 0 to 2n further edges.
Graph draw_graph_of(GraphClass graph_class, std::size_t size, std::uint64_t seed);

}  // namespace ringbound
