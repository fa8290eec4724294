#include "adversary/proofs/parts/cycles.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/biconnected_components.hpp>

#include <algorithm>
#include <map>

namespace ringbound {

// A bridge is a biconnected component by itself. Boost is given no loops and no parallel edges,
// which are on cycles anyway.
std::vector<Edge> edges_on_cycles(const Graph& graph) {
  using SimpleGraph =
      boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                            boost::property<boost::edge_index_t, std::size_t>>;
  SimpleGraph simple(graph.size);
  std::vector<bool> is_on_cycle(graph.edges.size());
  std::map<std::pair<Position, Position>, std::size_t> firsts;
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    const auto [low, high] = std::minmax(graph.edges[edge][0], graph.edges[edge][1]);
    const auto [first, is_new] = firsts.try_emplace({low, high}, edge);
    if (is_new && low != high) {
      add_edge(number(low), number(high), edge, simple);
    } else {
      is_on_cycle[edge] = is_on_cycle[first->second] = true;
    }
  }

  std::vector<std::size_t> components(graph.edges.size(), graph.edges.size());
  biconnected_components(simple, boost::make_iterator_property_map(components.begin(),
                                                                   get(boost::edge_index, simple)));
  std::vector<std::size_t> sizes(graph.edges.size() + 1);
  for (const std::size_t component : components) {
    ++sizes[component];
  }

  std::vector<Edge> found;
  for (std::uint32_t edge = 0; edge < graph.edges.size(); ++edge) {
    if (is_on_cycle[edge] || sizes[components[edge]] > 1) {
      found.push_back(Edge{edge});
    }
  }
  return found;
}

Graph copies_of(const WiredGraph& graph, std::size_t count) {
  Graph copies{.size = count * graph.size};
  for (std::size_t first = 0; first < copies.size; first += graph.size) {
    for (const auto& [one, other] : graph.edges) {
      copies.edges.push_back(
          {position_at(first + number(one)), position_at(first + number(other))});
    }
    copies.ports.insert(copies.ports.end(), graph.ports.begin(), graph.ports.end());
  }
  return copies;
}

}  // namespace ringbound
