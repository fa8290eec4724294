#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graphs/files/lines.hpp"
#include "model/graph.hpp"

namespace ringbound {

// Reads 12, and also 12.0, as spreadsheets and NumPy save it.
std::optional<std::int64_t> integer_in(std::string_view text);
bool is_a_number(std::string_view text);

// A graph while it is read: its nodes have names, and no positions yet. Every member throws a usage
// error for what no network can be.
class NamedGraph {
 public:
  // Nodes are counted in the order of their first appearance.
  enum class Node : std::uint32_t {};
  struct Link {
    Node from;
    Node to;
    std::optional<std::int64_t> weight = {};
  };

  Node node(std::string_view name, const GraphLine& line);
  // The same for a cell, which may be in quotes.
  Node node_in(std::string_view cell, const GraphLine& line);
  bool has(std::string_view name) const {
    return nodes_.contains(absl::string_view(name.data(), name.size()));
  }
  std::size_t size() const { return names_.size(); }
  const std::string& name(Node node) const { return names_[number(node)]; }

  // No weight if the text is empty.
  static std::optional<std::int64_t> weight_in(std::string_view text, const GraphLine& line);
  void add(const Link& link, const GraphLine& line);
  const std::vector<Link>& links() const { return links_; }

  // Taking the links as one-way, one that has none to match it in the other direction.
  std::optional<Link> unmatched_link() const;
  // Makes one edge of each pair of one-way links.
  void pair_links();

  // `hint` ends the message for a graph that is not connected.
  Graph finish(std::string_view hint = "") const;

 private:
  // By node, if all names are integers.
  std::optional<std::vector<std::int64_t>> numbers() const;

  absl::flat_hash_map<std::string, Node> nodes_;
  std::vector<std::string> names_;
  std::vector<Link> links_;
};

}  // namespace ringbound
