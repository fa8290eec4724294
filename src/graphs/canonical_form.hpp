#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace ringbound {

// A small graph with no parallel edges. Row i is the set of the neighbours of node i, and node 0 is
// its highest bit. So of two graphs with as many edges, the greater has the earlier list of edges.
using AdjacencyRows = std::array<std::uint16_t, 16>;

constexpr std::uint16_t bit_of_node(std::size_t node) {
  return static_cast<std::uint16_t>(0x8000U >> node);
}

// The greatest of all the renumberings. Two graphs are isomorphic just if theirs are equal.
AdjacencyRows canonical_form(const AdjacencyRows& rows, std::size_t size);

}  // namespace ringbound
