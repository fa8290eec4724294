// Partition refinement on the ring as a port-labelled graph. A walk that leaves each process by the
// port that it did not come in on sees the whole ring, so two processes are equivalent exactly if
// their walks see the same ids and ports. Each pass doubles the length of the walks compared.
#include "model/lemmas/equivalence.hpp"

#include <absl/container/flat_hash_map.h>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/range/iterator_range.hpp>
#include <utility>
#include <vector>

#include "model/lemmas/refinement.hpp"

namespace ringbound {
namespace {

struct PortLabels {
  Port departure;
  Port arrival;
};

using PortGraph = boost::compressed_sparse_row_graph<boost::directedS, RawId, PortLabels>;
using PortEdge = PortGraph::edge_descriptor;

PortGraph port_graph(const Ring& ring) {
  std::vector<std::pair<std::size_t, std::size_t>> ends;
  std::vector<PortLabels> labels;
  for (std::size_t sender = 0; sender < ring.size(); ++sender) {
    for (const Port port : {Port::left, Port::right}) {
      const Channel channel = ring.channel_from(position_at(sender), port);
      ends.emplace_back(sender, number(receiver_of(channel)));
      labels.push_back({port, port_of(channel)});
    }
  }
  PortGraph graph(boost::edges_are_sorted, ends.begin(), ends.end(), labels.begin(), ring.size());
  for (const auto vertex : boost::make_iterator_range(vertices(graph))) {
    graph[vertex] = ring.ids[vertex];
  }
  return graph;
}

std::size_t edge_from(const PortGraph& graph, std::size_t vertex, Port port) {
  const auto [first, last] = out_edges(vertex, graph);
  const PortEdge edge =
      *std::find_if(first, last, [&](PortEdge out) { return graph[out].departure == port; });
  return get(boost::edge_index, graph, edge);
}

// Gives equal marks the same number, counting from 0, and returns how many there are.
std::size_t number_marks(std::vector<std::uint64_t>& marks) {
  absl::flat_hash_map<std::uint64_t, std::uint32_t> numbers;
  for (std::uint64_t& mark : marks) {
    mark = numbers.try_emplace(mark, numbers.size()).first->second;
  }
  return numbers.size();
}

// The class of the walk that begins with each edge.
std::vector<std::uint64_t> walk_classes(const PortGraph& graph, const Limits& limits) {
  std::vector<std::uint64_t> classes;
  std::vector<std::size_t> onward;  // The edge that comes after the part compared so far.
  for (const PortEdge edge : boost::make_iterator_range(edges(graph))) {
    classes.push_back(2 * number(graph[source(edge, graph)]) + number(graph[edge].departure));
    onward.push_back(edge_from(graph, target(edge, graph), opposite(graph[edge].arrival)));
  }
  for (std::size_t before = 0; true;) {
    limits.throw_if_stopped();
    const std::size_t count = number_marks(classes);
    if (std::exchange(before, count) == count) {
      return classes;
    }
    const std::vector<std::uint64_t> half_classes = classes;
    const std::vector<std::size_t> halfway = onward;
    for (std::size_t edge = 0; edge < classes.size(); ++edge) {
      classes[edge] = half_classes[edge] << 32 | half_classes[halfway[edge]];
      onward[edge] = halfway[halfway[edge]];
    }
  }
}

std::vector<std::uint64_t> marks_on_ring(const Ring& ring, const Limits& limits) {
  const PortGraph graph = port_graph(ring);
  const std::vector<std::uint64_t> walks = walk_classes(graph, limits);
  std::vector<std::uint64_t> marks;
  for (const auto vertex : boost::make_iterator_range(vertices(graph))) {
    marks.push_back(walks[edge_from(graph, vertex, Port::right)]);
  }
  return marks;
}

}  // namespace

Classes equivalence_classes(const Ring& ring, const Limits& limits) {
  std::vector<std::uint64_t> marks =
      ring.graph ? stable_colours(ring, limits) : marks_on_ring(ring, limits);
  number_marks(marks);
  return {marks.begin(), marks.end()};
}

}  // namespace ringbound
