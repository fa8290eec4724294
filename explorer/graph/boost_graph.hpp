#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/iterator/function_input_iterator.hpp>

#include "explorer/graph/state_graph.hpp"

namespace ringbound {

// An edge's index is its transition's.
using BoostStateGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, Vertex, std::size_t>;

// It also asks for the memory that one of Boost's searches needs.
inline BoostStateGraph for_boost(const StateGraph& graph) {
  graph.limits().reserve(std::uint64_t{64} * graph.size() + 4 * graph.transitions().size());
  graph.limits().throw_if_stopped();
  const Transitions all = graph.transitions();
  // A list of the edges would take twice the memory of the result.
  auto next_edge = [&, from = vertex::initial, next = all.data()]() mutable {
    while (next == std::to_address(graph.leaving(from).end())) {
      ++from;
    }
    return std::pair(from, next++->to);
  };
  return {boost::edges_are_sorted, boost::make_function_input_iterator(next_edge, std::size_t{0}),
          boost::make_function_input_iterator(next_edge, all.size()), graph.size(), all.size()};
}

}  // namespace ringbound
