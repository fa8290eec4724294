#include "explorer/symbolic/diagram.hpp"

#include <algorithm>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace ringbound {
namespace {

constexpr std::size_t edges_in_a_block = 1 << 13;

}  // namespace

std::size_t Diagram::ByEdges::hash(std::span<const Edge> edges) {
  return static_cast<std::size_t>(XXH3_64bits(edges.data(), edges.size_bytes()));
}

Diagram::Diagram(std::function<void(std::size_t)> on_growth)
    : on_growth_(std::move(on_growth)), unique_(0, ByEdges{this}, ByEdges{this}) {}

Diagram::Node Diagram::make(std::span<const Edge> edges) {
  if (edges.empty()) {
    return Node::none;
  }
  if (blocks_.empty() || blocks_.back().size() + edges.size() > blocks_.back().capacity()) {
    on_growth_(blocks_.size() * edges_in_a_block * sizeof(Edge) +
               nodes_.capacity() * sizeof(decltype(nodes_)::value_type) +
               unions_.capacity() * 2 * sizeof(std::uint64_t));
    blocks_.emplace_back().reserve(std::max(edges_in_a_block, edges.size()));
  }
  return *unique_.lazy_emplace(edges, [&](const auto& construct) {
    std::vector<Edge>& block = blocks_.back();
    nodes_.emplace_back(block.insert(block.end(), edges.begin(), edges.end()), edges.size());
    construct(static_cast<Node>(nodes_.size() - 1));
  });
}

Diagram::Node Diagram::unite_different(Node first, Node second) {
  const std::uint64_t key = static_cast<std::uint64_t>(std::min(first, second)) << 32 |
                            static_cast<std::uint64_t>(std::max(first, second));
  if (const auto known = unions_.find(key); known != unions_.end()) {
    return known->second;
  }
  std::span<const Edge> rest = edges(second);
  Edges both;
  both.reserve(edges(first).size() + rest.size());
  for (Edge edge : edges(first)) {
    for (; !rest.empty() && rest.front().value < edge.value; rest = rest.subspan(1)) {
      both.push_back(rest.front());
    }
    if (!rest.empty() && rest.front().value == edge.value) {
      edge.child = unite(edge.child, rest.front().child);
      rest = rest.subspan(1);
    }
    both.push_back(edge);
  }
  both.insert(both.end(), rest.begin(), rest.end());
  const Node united = make(both);
  unions_.emplace(key, united);
  return united;
}

bool Diagram::add(Edges& edges, Edge edge) {
  if (edges.empty() || edges.back().value < edge.value) {
    edges.push_back(edge);
    return true;
  }
  auto* const place = std::ranges::lower_bound(edges, edge.value, {}, &Edge::value);
  if (place->value != edge.value) {
    insert_at(edges, place - edges.begin(), edge);
    return true;
  }
  const Node before = place->child;
  place->child = unite(before, edge.child);
  return place->child != before;
}

bool Diagram::contains(Node set, std::span<const Value> tuple) const {
  for (const Value value : tuple) {
    const auto edge = std::ranges::lower_bound(edges(set), value, {}, &Edge::value);
    if (edge == edges(set).end() || edge->value != value) {
      return false;
    }
    set = edge->child;
  }
  return true;
}

Diagram::Node Diagram::rename(Node set, const std::function<Value(Value)>& new_name) {
  std::vector<Node> renamed(size());
  renamed[static_cast<std::size_t>(Node::end)] = Node::end;
  return rename(set, new_name, renamed);
}

Diagram::Node Diagram::rename(Node set, const std::function<Value(Value)>& new_name,
                              std::vector<Node>& renamed) {
  Node& image = renamed[static_cast<std::size_t>(set)];
  if (image == Node::none) {
    Edges new_edges;
    for (const Edge& edge : edges(set)) {
      add(new_edges, {new_name(edge.value), rename(edge.child, new_name, renamed)});
    }
    image = make(new_edges);
  }
  return image;
}

}  // namespace ringbound
