#include "drawing/layout/hops.hpp"

#include <algorithm>
#include <boost/graph/breadth_first_search.hpp>

namespace ringbound {

Hops::Hops(const Graph& graph) {
  std::vector<std::pair<std::size_t, std::size_t>> arcs;
  for (const auto& [first, second] : graph.edges) {
    arcs.emplace_back(number(first), number(second));
    arcs.emplace_back(number(second), number(first));
  }
  std::sort(arcs.begin(), arcs.end());
  arcs_ = {boost::edges_are_sorted, arcs.begin(), arcs.end(), graph.size};
}

std::vector<float> Hops::from(std::size_t source) const {
  std::vector<float> hops(num_vertices(arcs_), -1);
  std::vector<boost::default_color_type> colours(hops.size());
  boost::queue<std::size_t> waiting;
  hops[source] = 0;
  boost::breadth_first_visit(
      arcs_, source, waiting,
      boost::make_bfs_visitor(boost::record_distances(hops.data(), boost::on_tree_edge())),
      colours.data());
  std::ranges::replace(hops, -1.0F, std::ranges::max(hops) + 1);
  return hops;
}

}  // namespace ringbound
