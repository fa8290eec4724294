#include "viewer/page_layout.hpp"

#include <fmt/format.h>

#include <cmath>

#include "drawing/layout/layout.hpp"
#include "support/number_text.hpp"
#include "trace/gaps.hpp"

namespace ringbound {
namespace {

nlohmann::json ring_links_json(const Ring& ring) {
  nlohmann::json edges = nlohmann::json::array();
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const Port port = ring.side_of(position_at(index), Port::right);
    const Channel far = ring.channel_from(position_at(index), port);
    edges.push_back({index, name_of(port), number(receiver_of(far)), name_of(port_of(far))});
  }
  return edges;
}

nlohmann::json graph_links_json(const Graph& graph) {
  nlohmann::json edges = nlohmann::json::array();
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    const auto [first, second] = graph.edges[edge];
    const auto [first_port, second_port] = graph.ports[edge];
    edges.push_back({number(first), number(first_port), number(second), number(second_port)});
  }
  return edges;
}

nlohmann::json rounded_pair(double first, double second) {
  return {std::round(1000 * first) / 1000, std::round(1000 * second) / 1000};
}

std::string graph_title(const Trace& trace, const Graph& graph) {
  const std::string kind = graph.family.empty()         ? "graph"
                           : graph.family == "complete" ? "complete graph"
                                                        : graph.family;
  return fmt::format("{}{} of {} with {}{}", trace.setup.is_anonymous() ? "anonymous " : "", kind,
                     grouped(graph.size), counted(graph.edges.size(), "edge"),
                     graph.is_partly_listed ? " in use" : "");
}

nlohmann::json graph_layout_json(const Trace& trace, const Graph& graph, Limits& limits) {
  const GraphLayout layout = lay_out(graph, limits);
  nlohmann::json json{{"title", graph_title(trace, graph)}, {"shapes", nlohmann::json::array()}};
  for (const auto [x, y] : layout.places) {
    json["places"].push_back(rounded_pair(x, y));
  }
  if (std::ranges::any_of(layout.shapes, [](EdgeShape shape) { return shape != EdgeShape{}; })) {
    for (const auto [bend, middle] : layout.shapes) {
      json["shapes"].push_back(rounded_pair(bend, middle));
    }
  }
  // As text, since a browser's numbers end at 2^53.
  for (const std::int64_t weight : graph.weights) {
    json["weights"].push_back(std::to_string(weight));
  }
  if (!graph.names.empty()) {
    json["names"] = graph.names;
  }
  return json;
}

}  // namespace

nlohmann::json layout_json(const Trace& trace, Limits& limits) {
  const auto& graph = trace.ring.graph;
  nlohmann::json json{{"gaps", nlohmann::json::array()}};
  json["edges"] = graph ? graph_links_json(*graph) : ring_links_json(trace.ring);
  for (const Gap& gap : gaps_of(trace, limits)) {
    json["gaps"].push_back({{"edge", number(gap.edge)},
                            {"event", gap.until},
                            {"first", number(gap.first)},
                            {"length", gap.length},
                            {"label", gap.name}});
  }
  if (graph) {
    json["graph"] = graph_layout_json(trace, *graph, limits);
  }
  return json;
}

}  // namespace ringbound
