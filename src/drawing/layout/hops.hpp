#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/range/iterator_range_core.hpp>
#include <cstddef>
#include <vector>

#include "model/graph.hpp"

namespace ringbound {

// Distances in a graph, counted in edges.
class Hops {
 public:
  explicit Hops(const Graph& graph);

  std::size_t degree(std::size_t node) const { return out_degree(node, arcs_); }
  auto neighbours(std::size_t node) const {
    return boost::make_iterator_range(adjacent_vertices(node, arcs_));
  }
  // By position. One that cannot be reached counts as just beyond the furthest that can.
  std::vector<float> from(std::size_t source) const;

 private:
  boost::compressed_sparse_row_graph<> arcs_;
};

}  // namespace ringbound
