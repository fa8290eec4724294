#include "graphs/files/named_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <tuple>

#include "graphs/listing.hpp"
#include "model/ring.hpp"
#include "support/error.hpp"
#include "support/whole_number.hpp"

namespace ringbound {
namespace {

constexpr std::size_t longest_node_name = 200;

[[noreturn]] void refuse_two_spellings(std::string_view one, std::string_view other) {
  throw Error(ErrorKind::usage,
              fmt::format("{} and {} could be one node or two; spell each name in one way",
                          cited(one), cited(other)));
}

// People do mean two nodes by a and A, and nobody types a very large graph.
void check_spelling(const std::vector<std::string>& names) {
  constexpr std::size_t shortest_word = 3;
  constexpr std::size_t most_typed = 10'000;
  if (names.size() > most_typed) {
    return;
  }
  absl::flat_hash_map<std::string, std::string_view> spellings;
  for (const std::string& name : names) {
    std::string plain = name.substr(0, name.find_last_not_of('.') + 1);
    for (char& letter : plain) {
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    const auto [entry, is_new] = spellings.try_emplace(plain, name);
    if (!is_new && plain.size() >= shortest_word) {
      refuse_two_spellings(entry->second, name);
    }
  }
}

void check_node_name(std::string_view name, const GraphLine& line) {
  if (name.empty()) {
    line.refuse("a node's name is missing");
  }
  if (name.size() > longest_node_name) {
    line.refuse(fmt::format("{} is too long for a name, which has at most {} bytes", cited(name),
                            longest_node_name));
  }
  if (std::ranges::any_of(name, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; })) {
    line.refuse("a node's name has a control character");
  }
  if (std::ranges::any_of(name, [](unsigned char byte) { return byte > 0x7f; })) {
    try {
      std::ignore = nlohmann::json(name).dump();
    } catch (const nlohmann::json::type_error&) {
      line.refuse("a node's name is not in UTF-8; save the file as UTF-8");
    }
  }
}

}  // namespace

std::optional<std::int64_t> integer_in(std::string_view text) {
  std::int64_t value = 0;
  if (read_whole(text, value) || read_whole(without_point(text), value)) {
    return value;
  }
  return std::nullopt;
}

bool is_a_number(std::string_view text) {
  double value = 0;
  return read_whole(text, value) && std::isfinite(value);
}

NamedGraph::Node NamedGraph::node(std::string_view name, const GraphLine& line) {
  const auto [entry, is_new] = nodes_.try_emplace(absl::string_view(name.data(), name.size()),
                                                  static_cast<Node>(names_.size()));
  if (is_new) {
    check_node_name(name, line);
    check_edge_count(names_.size());
    names_.emplace_back(name);
  }
  return entry->second;
}

NamedGraph::Node NamedGraph::node_in(std::string_view cell, const GraphLine& line) {
  const std::string_view name = unquoted(cell);
  const std::size_t known = size();
  const Node found = node(name, line);
  const bool is_numbers = size() > known && name.find_first_not_of("0123456789 ,;") == name.npos &&
                          name.find_first_of(" ,;") != name.npos;
  if (is_numbers || (size() > known && cell.starts_with('#'))) {
    line.refuse(
        fmt::format("{} is no name of a node; write one edge on each line, and part its "
                    "cells in one way",
                    cited(name)));
  }
  return found;
}

std::optional<std::int64_t> NamedGraph::weight_in(std::string_view text, const GraphLine& line) {
  constexpr auto heaviest = static_cast<std::int64_t>(largest_id);
  text = unquoted(text);
  if (text.empty()) {
    return std::nullopt;
  }
  const std::optional<std::int64_t> weight = integer_in(text.substr(text.starts_with('+') ? 1 : 0));
  if (!weight || *weight > heaviest || *weight < -heaviest) {
    line.refuse(fmt::format(
        "{} is no weight. A weight is a whole number of at most 15 digits, with no separators{}",
        cited(text), is_a_number(text) ? "; multiply all weights to make them whole" : ""));
  }
  return weight;
}

void NamedGraph::add(const Link& link, const GraphLine& line) {
  if (link.from == link.to) {
    line.refuse(fmt::format("an edge joins {} to itself, and a process has no link to itself",
                            cited(name(link.from))));
  }
  if (!links_.empty() && link.weight.has_value() != links_.front().weight.has_value()) {
    line.refuse(fmt::format("the edge from {} to {} has {} weight, but the first edge has {}",
                            cited(name(link.from)), cited(name(link.to)), link.weight ? "a" : "no",
                            link.weight ? "none" : "one"));
  }
  check_edge_count(links_.size() / 2);  // They may still be paired.
  links_.push_back(link);
}

std::optional<NamedGraph::Link> NamedGraph::unmatched_link() const {
  using Key = std::tuple<Node, Node, std::int64_t>;
  const auto key_of = [](const Link& link) {
    return Key{std::min(link.from, link.to), std::max(link.from, link.to), link.weight.value_or(0)};
  };
  absl::flat_hash_map<Key, std::int64_t> surplus;
  for (const Link& link : links_) {
    surplus[key_of(link)] += link.from < link.to ? 1 : -1;
  }
  for (const Link& link : links_) {
    if (surplus.at(key_of(link)) * (link.from < link.to ? 1 : -1) > 0) {
      return link;
    }
  }
  return std::nullopt;
}

void NamedGraph::pair_links() {
  if (const std::optional<Link> link = unmatched_link()) {
    throw Error(ErrorKind::usage,
                fmt::format("the edge from {0} to {1} is one-way: there is none{2} from {1} to "
                            "{0}. Links are two-way, so give both directions, or list plain edges",
                            cited(name(link->from)), cited(name(link->to)),
                            link->weight ? " of the same weight" : ""));
  }
  std::erase_if(links_, [](const Link& link) { return link.from > link.to; });
}

std::optional<std::vector<std::int64_t>> NamedGraph::numbers() const {
  std::vector<std::int64_t> values;
  for (const std::string& name : names_) {
    const std::optional<std::int64_t> value = integer_in(name);
    if (!value) {
      return std::nullopt;
    }
    values.push_back(*value);
  }
  return values;
}

Graph NamedGraph::finish(std::string_view hint) const {
  refuse_if(names_.empty(), "there is no edge in it");
  check_edge_count(links_.size());
  check_spelling(names_);
  const std::optional<std::vector<std::int64_t>> values = numbers();
  std::vector<std::pair<std::int64_t, std::size_t>> order;
  for (std::size_t node = 0; node < size(); ++node) {
    order.emplace_back(values ? (*values)[node] : static_cast<std::int64_t>(node), node);
  }
  std::sort(order.begin(), order.end());

  Graph graph{.size = size()};
  const bool are_positions =
      values && order.front().first == 0 && std::cmp_equal(order.back().first, size() - 1);
  std::vector<Position> positions(size());
  for (std::size_t index = 0; index < size(); ++index) {
    const auto [value, node] = order[index];
    if (index > 0 && order[index - 1].first == value) {
      refuse_two_spellings(names_[order[index - 1].second], names_[node]);
    }
    positions[node] = position_at(index);
    if (!are_positions) {
      graph.names.push_back(values ? without_point(names_[node]) : names_[node]);
    }
  }
  for (const auto& [from, to, weight] : links_) {
    graph.edges.push_back({positions[number(from)], positions[number(to)]});
    if (weight) {
      graph.weights.push_back(*weight);
    }
  }
  if (const std::optional<Position> apart = first_unreachable(graph)) {
    throw Error(ErrorKind::usage,
                fmt::format("the graph is not connected: no path leads from {} to {}{}",
                            cited(graph.name(Position{})), cited(graph.name(*apart)), hint));
  }
  return in_listed_order(std::move(graph));
}

}  // namespace ringbound
