#include "graphs/listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <utility>

#include "support/error.hpp"
#include "support/number_text.hpp"

namespace ringbound {

void check_edge_count(std::uint64_t edges) {
  if (edges > most_graph_edges) {
    throw Error(ErrorKind::usage,
                fmt::format("a graph may have at most {} edges", grouped(most_graph_edges)));
  }
}

Graph in_listed_order(Graph graph) {
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  order.reserve(graph.edges.size());
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    auto& [first, second] = graph.edges[edge];
    if (first > second) {
      std::swap(first, second);
      if (!graph.ports.empty()) {
        std::swap(graph.ports[edge][0], graph.ports[edge][1]);
      }
    }
    order.emplace_back(std::uint64_t{number(first)} << 32U | number(second), edge);
  }
  std::sort(order.begin(), order.end());
  const auto reorder = [&](auto& by_edge) {
    const auto before = by_edge;
    for (std::size_t edge = 0; edge < before.size(); ++edge) {
      by_edge[edge] = before[order[edge].second];
    }
  };
  reorder(graph.edges);
  reorder(graph.ports);
  reorder(graph.weights);
  return graph;
}

std::optional<Position> first_unreachable(const Graph& graph) {
  boost::disjoint_sets_with_storage<> parts(graph.size);
  for (const auto& [first, second] : graph.edges) {
    parts.union_set(std::size_t{number(first)}, std::size_t{number(second)});
  }
  for (std::size_t index = 1; index < graph.size; ++index) {
    if (parts.find_set(index) != parts.find_set(std::size_t{0})) {
      return position_at(index);
    }
  }
  return std::nullopt;
}

}  // namespace ringbound
