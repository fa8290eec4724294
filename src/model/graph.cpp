#include "model/graph.hpp"

namespace ringbound {

std::vector<std::uint32_t> degrees_of(const Graph& graph) {
  std::vector<std::uint32_t> degrees(graph.size);
  for (const auto& [first, second] : graph.edges) {
    ++degrees[number(first)];
    ++degrees[number(second)];
  }
  return degrees;
}

WiredGraph::WiredGraph(Graph graph)
    : Graph(std::move(graph)),
      wiring_(is_partly_listed ? Wiring::sparse(size - 1) : Wiring(degrees_of(*this))),
      edges_at_(2 * edges.size()) {
  std::vector<std::uint32_t> used(ports.empty() ? size : 0);
  for (std::size_t edge = ports.size(); edge < edges.size(); ++edge) {
    const auto [first, second] = edges[edge];
    ports.push_back({port_at(used[number(first)]++), port_at(used[number(second)]++)});
  }
  for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
    const Channel first = channel_into(edges[edge][0], ports[edge][0]);
    const Channel second = channel_into(edges[edge][1], ports[edge][1]);
    wiring_.join(first, second);
    edges_at_[wiring_.index_of(first)] = edges_at_[wiring_.index_of(second)] = Edge{edge};
  }
}

}  // namespace ringbound
