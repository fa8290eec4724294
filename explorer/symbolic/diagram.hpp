#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace ringbound {

// Far quicker than the row's own insert(), which allows for any range.
template <class Row>
void insert_at(Row& row, std::size_t index, typename Row::value_type value) {
  row.push_back(value);
  std::copy_backward(row.begin() + index, row.end() - 1, row.end());
  row[index] = value;
}

// A multi-valued decision diagram: sets of tuples of one length, which share their equal parts.
// It is quasi-reduced, so every path has a node at every level, and sparse, so a level's values
// need not be known beforehand. Equal sets are the same node. Nodes are never freed.
class Diagram {
 public:
  enum class Node : std::uint32_t {
    none,  // The empty set.
    end,   // The set of the empty tuple.
  };
  using Value = std::uint32_t;
  struct Edge {
    Value value;
    Node child;
    bool operator==(const Edge&) const = default;
  };
  using Edges = absl::InlinedVector<Edge, 16>;

  // `on_growth` is called with the bytes in use each time some thousands of edges have been added,
  // and may throw.
  explicit Diagram(std::function<void(std::size_t)> on_growth);
  Diagram(const Diagram&) = delete;
  Diagram& operator=(const Diagram&) = delete;

  // The edges must rise in value, and none may lead to Node::none.
  Node make(std::span<const Edge> edges);
  // The span lasts as long as the diagram.
  std::span<const Edge> edges(Node node) const { return nodes_[static_cast<std::size_t>(node)]; }
  std::size_t size() const { return nodes_.size(); }

  Node unite(Node first, Node second) {
    if (first == second || second == Node::none) {
      return first;
    }
    return first == Node::none ? second : unite_different(first, second);
  }

  // Adds the tuples that begin with the edge, keeping the edges in order. Returns whether any is
  // new.
  bool add(Edges& edges, Edge edge);

  bool contains(Node set, std::span<const Value> tuple) const;

  // The image of the set under a function that is applied to every value.
  Node rename(Node set, const std::function<Value(Value)>& new_name);

  template <class Count>
  Count count(Node set) const {
    std::vector<Count> counted(size());
    counted[static_cast<std::size_t>(Node::end)] = 1;
    return count_from(set, counted);
  }

 private:
  // Lets the set of nodes be searched by edges.
  struct ByEdges {
    using is_transparent = void;
    const Diagram* diagram;

    std::span<const Edge> view(Node node) const { return diagram->edges(node); }
    static std::span<const Edge> view(std::span<const Edge> edges) { return edges; }
    static std::size_t hash(std::span<const Edge> edges);
    std::size_t operator()(const auto& node) const { return hash(view(node)); }
    bool operator()(const auto& first, const auto& second) const {
      return std::ranges::equal(view(first), view(second));
    }
  };

  Node unite_different(Node first, Node second);
  Node rename(Node set, const std::function<Value(Value)>& new_name, std::vector<Node>& renamed);

  template <class Count>
  const Count& count_from(Node node, std::vector<Count>& counted) const {
    Count& total = counted[static_cast<std::size_t>(node)];
    if (total == 0) {
      for (const Edge& edge : edges(node)) {
        total += count_from(edge.child, counted);
      }
    }
    return total;
  }

  std::function<void(std::size_t)> on_growth_;
  std::vector<std::vector<Edge>> blocks_;
  std::vector<std::span<const Edge>> nodes_{2};
  absl::flat_hash_set<Node, ByEdges, ByEdges> unique_;
  absl::flat_hash_map<std::uint64_t, Node> unions_;
};

}  // namespace ringbound
