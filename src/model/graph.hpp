// A network of any shape. Its nodes are the positions from 0, and every link is two-way.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "model/wiring.hpp"

namespace ringbound {

struct Graph {
  using Ends = std::array<Position, 2>;
  using Ports = std::array<Port, 2>;

  std::size_t size = 0;
  // A user's graph has the smaller end first, and its edges in lexicographic order. Parallel edges
  // stay separate.
  std::vector<Ends> edges = {};
  // By edge, the port at each end. If it is empty, a process numbers its edges in their order.
  std::vector<Ports> ports = {};
  std::vector<std::int64_t> weights = {};  // By edge. If it is empty, edge k weighs k + 1.
  std::vector<std::string> names = {};     // By position. Empty if the positions are the names.
  std::string family = {};                 // Such as "star" or "grid:2x3", if it is of one.
  // Whether it is the complete graph, of which `edges` has only those that an execution uses. They
  // must have `ports`.
  bool is_partly_listed = false;

  bool operator==(const Graph&) const = default;

  std::int64_t weight(std::size_t edge) const {
    return weights.empty() ? static_cast<std::int64_t>(edge) + 1 : weights[edge];
  }
  std::string name(Position position) const {
    return names.empty() ? std::to_string(number(position)) : names[number(position)];
  }
};

using SharedGraph = std::shared_ptr<const Graph>;

// Edges are numbered from 0. On a ring, edge i joins the positions i and i + 1 (mod n).
enum class Edge : std::uint32_t {};

// A graph with its tables. Its `ports` are filled in.
class WiredGraph : public Graph {
 public:
  // The ports at each process must be the numbers from 0, each once.
  explicit WiredGraph(Graph graph);

  const Wiring& wiring() const { return wiring_; }
  // The port must have a link.
  Edge edge_at(Channel port) const { return edges_at_[wiring_.index_of(port)]; }
  std::size_t edge_count() const { return is_partly_listed ? size * (size - 1) / 2 : edges.size(); }

 private:
  Wiring wiring_;
  std::vector<Edge> edges_at_;
};

inline std::shared_ptr<const WiredGraph> wired(Graph graph) {
  return std::make_shared<const WiredGraph>(std::move(graph));
}

// By position.
std::vector<std::uint32_t> degrees_of(const Graph& graph);

// 0, 1, and so on.
inline std::vector<Port> listed_ports(std::size_t degree) {
  std::vector<Port> ports;
  while (ports.size() < degree) {
    ports.push_back(port_at(ports.size()));
  }
  return ports;
}

// The graphs that --graph names.
struct GraphSource {
  std::string text;
  // The sizes that it has, in rising order. Empty if -n gives them.
  std::vector<std::size_t> sizes = {};
  bool is_class = false;  // Whether it may have more than one graph.
  // Those of a size, with the fewest edges first, and one of them by a seed. Both throw a usage
  // error if it has none of that size, or too many.
  std::function<std::vector<SharedGraph>(std::size_t size)> every = {};
  std::function<SharedGraph(std::size_t size, std::uint64_t seed)> draw = {};
};

}  // namespace ringbound
