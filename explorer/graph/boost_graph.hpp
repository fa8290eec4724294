#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>

#include "explorer/graph/state_graph.hpp"

namespace ringbound {

// An edge's index is its transition's.
using BoostStateGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, Vertex, std::size_t>;

// It also asks for the memory that one of Boost's searches needs.
inline BoostStateGraph for_boost(const StateGraph& graph) {
  graph.limits().reserve(std::uint64_t{64} * graph.size() + 12 * graph.transitions().size());
  std::vector<std::pair<Vertex, Vertex>> ends;
  ends.reserve(graph.transitions().size());
  for (Vertex from = vertex::initial; from < graph.size(); ++from) {
    for (const Transition& transition : graph.leaving(from)) {
      ends.emplace_back(from, transition.to);
    }
  }
  graph.limits().throw_if_stopped();
  return {boost::edges_are_sorted, ends.begin(), ends.end(), graph.size(), ends.size()};
}

}  // namespace ringbound
