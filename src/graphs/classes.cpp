#include "graphs/classes.hpp"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <set>

#include "graphs/canonical_form.hpp"
#include "graphs/listing.hpp"
#include "support/error.hpp"
#include "support/random.hpp"

namespace ringbound {
namespace {

constexpr std::size_t largest_of_all_connected = 8;  // There are 11,117 of them.
constexpr std::size_t largest_of_all_trees = 16;     // There are 19,320.

using CanonicalForms = std::set<AdjacencyRows, std::greater<>>;

AdjacencyRows with_new_node(AdjacencyRows rows, std::size_t node, std::uint16_t neighbours) {
  rows[node] = neighbours;
  for (std::size_t other = 0; other < node; ++other) {
    if ((neighbours & bit_of_node(other)) != 0) {
      rows[other] |= bit_of_node(node);
    }
  }
  return rows;
}

// A connected graph stays connected without a leaf of its spanning tree. So each one is a smaller
// one with a new node.
CanonicalForms one_node_larger(GraphClass graph_class, const CanonicalForms& smaller,
                               std::size_t size) {
  CanonicalForms larger;
  for (const AdjacencyRows& rows : smaller) {
    for (unsigned chosen = 1; chosen < 1U << size;
         chosen = graph_class == GraphClass::trees ? 2 * chosen : chosen + 1) {
      const auto neighbours = static_cast<std::uint16_t>(chosen * bit_of_node(size - 1));
      larger.insert(canonical_form(with_new_node(rows, size, neighbours), size + 1));
    }
  }
  return larger;
}

Graph graph_with_rows(const AdjacencyRows& rows, std::size_t size) {
  Graph graph{.size = size};
  for (std::size_t first = 0; first < size; ++first) {
    for (std::size_t second = first + 1; second < size; ++second) {
      if ((rows[first] & bit_of_node(second)) != 0) {
        graph.edges.push_back({position_at(first), position_at(second)});
      }
    }
  }
  return graph;
}

// Aldous and Broder: the edges by which a random walk on the complete graph first reaches each
// node.
Graph random_tree(std::size_t size, Random& random) {
  Graph tree{.size = size};
  std::vector<bool> is_reached(size);
  is_reached[0] = true;
  for (std::size_t at = 0; tree.edges.size() + 1 < size;) {
    const std::size_t next = random.below(size);
    if (!is_reached[next]) {
      is_reached[next] = true;
      tree.edges.push_back({position_at(std::min(at, next)), position_at(std::max(at, next))});
    }
    at = next;
  }
  return tree;
}

void add_random_edges(Graph& tree, Random& random) {
  const std::uint64_t size = tree.size;
  const std::uint64_t absent = std::uint64_t{size} * (size - 1) / 2 - tree.edges.size();
  const std::uint64_t wanted = tree.edges.size() + random.below(std::min(absent, 2 * size) + 1);
  check_edge_count(wanted);
  absl::flat_hash_set<Graph::Ends> present(tree.edges.begin(), tree.edges.end());
  while (tree.edges.size() < wanted) {
    const Graph::Ends ends{position_at(random.below(size)), position_at(random.below(size))};
    if (ends[0] < ends[1] && present.insert(ends).second) {
      tree.edges.push_back(ends);
    }
  }
}

}  // namespace

std::vector<SharedGraph> every_graph_of(GraphClass graph_class, std::size_t size) {
  const bool are_trees = graph_class == GraphClass::trees;
  const std::size_t largest = are_trees ? largest_of_all_trees : largest_of_all_connected;
  refuse_if(size == 0 || size > largest,
            fmt::format("all {} are listed for 1 to {} processes, not for {}; put larger ones "
                        "into a graph6 file",
                        are_trees ? "trees" : "connected graphs", largest, size));
  CanonicalForms forms{AdjacencyRows{}};
  for (std::size_t reached = 1; reached < size; ++reached) {
    forms = one_node_larger(graph_class, forms, reached);
  }
  std::vector<SharedGraph> graphs;
  for (const AdjacencyRows& rows : forms) {
    graphs.push_back(std::make_shared<const Graph>(graph_with_rows(rows, size)));
  }
  std::ranges::stable_sort(graphs, {}, [](const auto& graph) { return graph->edges.size(); });
  return graphs;
}

Graph draw_graph_of(GraphClass graph_class, std::size_t size, std::uint64_t seed) {
  constexpr std::uint64_t apart_from_ids = 0x6772617068;
  refuse_if(size == 0, "a graph has at least one process");
  check_edge_count(size - 1);
  Random random = Random(seed).fork(apart_from_ids);
  Graph graph = random_tree(size, random);
  if (graph_class == GraphClass::connected) {
    add_random_edges(graph, random);
  }
  return in_listed_order(std::move(graph));
}

}  // namespace ringbound
