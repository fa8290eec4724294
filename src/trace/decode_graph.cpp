#include "trace/decode_graph.hpp"

#include <algorithm>

namespace ringbound {
namespace {

template <class Number>
std::array<Number, 2> decode_pair(const Field& pair, std::uint64_t most) {
  if (pair.length() != 2) {
    pair.reject("must have two numbers");
  }
  return {static_cast<Number>(pair.item(0).count(most)),
          static_cast<Number>(pair.item(1).count(most))};
}

void check_ports(const Graph& graph, const Field& field) {
  const std::vector<std::uint32_t> degrees = degrees_of(graph);
  std::vector<Channel> ends;
  for (std::size_t edge = 0; edge < graph.ports.size(); ++edge) {
    for (const std::size_t end : {0, 1}) {
      const Channel port =
          ends.emplace_back(channel_into(graph.edges[edge].at(end), graph.ports[edge].at(end)));
      if (number(port_of(port)) >=
          (graph.is_partly_listed ? graph.size - 1 : degrees[number(receiver_of(port))])) {
        field["ports"].reject("must number the ports of each process from 0, with none left out");
      }
    }
  }
  std::ranges::sort(ends);
  if (std::ranges::adjacent_find(ends) != ends.end()) {
    field["ports"].reject("has two edges at one port");
  }
}

void check_is_part_of_complete_graph(const Graph& graph, const Field& field) {
  std::vector<Graph::Ends> edges;
  for (const auto& [first, second] : graph.edges) {
    edges.push_back({std::min(first, second), std::max(first, second)});
  }
  std::ranges::sort(edges);
  if (graph.ports.size() != edges.size() || std::ranges::adjacent_find(edges) != edges.end() ||
      std::ranges::any_of(edges, [](Graph::Ends ends) { return ends[0] == ends[1]; })) {
    field["edges"].reject("must be edges of the complete graph, each once and with its ports");
  }
}

}  // namespace

Graph with_weights(Graph graph) {
  while (graph.weights.size() < graph.edges.size()) {
    graph.weights.push_back(Graph().weight(graph.weights.size()));
  }
  return graph;
}

std::shared_ptr<const WiredGraph> decode_graph(const Field& field, std::size_t size,
                                               bool reads_weights) {
  Graph graph{.size = size,
              .family = field.text_of("family").value_or(""),
              .is_partly_listed = field.is_set("partly_listed")};
  graph.edges.reserve(field["edges"].length());
  field.each("edges", [&](const Field& ends) {
    graph.edges.push_back(decode_pair<Position>(ends, size - 1));
  });
  field.each("ports", [&](const Field& ports) {
    graph.ports.push_back(decode_pair<Port>(ports, ~std::uint32_t{0}));
  });
  field.each("weights", [&](const Field& weight) { graph.weights.push_back(weight.integer()); });
  field.each("names", [&](const Field& name) { graph.names.push_back(name.text()); });

  for (const auto& [key, length] :
       {std::pair{"ports", graph.ports.size()}, {"weights", graph.weights.size()}}) {
    if (length != 0 && length != graph.edges.size()) {
      field[key].reject("must have one item for each edge");
    }
  }
  if (!graph.names.empty() && graph.names.size() != size) {
    field["names"].reject("must have one name for each process");
  }
  check_ports(graph, field);
  if (graph.is_partly_listed) {
    check_is_part_of_complete_graph(graph, field);
  }
  return wired(reads_weights ? with_weights(std::move(graph)) : std::move(graph));
}

}  // namespace ringbound
