// Edges that are written with a dash or an arrow between their ends, and perhaps a weight after.
#include <fmt/format.h>

#include <algorithm>

#include "graphs/files/formats.hpp"
#include "graphs/files/named_graph.hpp"

namespace ringbound {
namespace {

struct DrawnEdge {
  std::string_view from;
  std::string_view to;
  std::string_view weight;
  bool is_arrow = false;
  bool is_plain = false;  // Whether its dash could be a hyphen in a name.
};

// The text has one edge, such as "a-b", "a -- b 7", "a-b:7" or "a -> b".
std::optional<DrawnEdge> drawn_edge(std::string_view text) {
  for (const std::string_view dash : {"<->", "-->", "->", "--", "\u2013", " - ", "-"}) {
    const std::size_t at = text.find(dash, 1);
    if (at == text.npos || find_unquoted(text, dash.substr(0, 1)) > at) {
      continue;
    }
    DrawnEdge edge{trimmed(text.substr(0, at)), trimmed(text.substr(at + dash.size())), "",
                   dash.ends_with('>') && !dash.starts_with('<'), dash == "-"};
    const std::size_t gap = edge.to.find_last_of(": \t=");
    if (gap != text.npos && is_a_number(edge.to.substr(gap + 1))) {
      edge.weight = edge.to.substr(gap + 1);
      edge.to = trimmed(edge.to.substr(0, edge.to.find_last_not_of(": \t=", gap) + 1));
    }
    const bool has_more = find_unquoted(edge.from, edge.is_plain ? " \t:-" : "\t:") != text.npos ||
                          find_unquoted(edge.to, edge.is_plain ? " \t:-" : "\t:") != text.npos ||
                          edge.to.find(dash) != text.npos;
    return edge.to.empty() || has_more ? std::nullopt : std::optional(edge);
  }
  return std::nullopt;
}

// Empty if the line is anything else. A number after an edge's comma is its weight.
std::vector<DrawnEdge> drawn_edges(std::string_view line) {
  std::vector<DrawnEdge> edges;
  GraphCells items;
  line = line.substr(0, line.find_last_not_of(",; \t") + 1);
  const bool has_commas = find_unquoted(line, ",;") != line.npos;
  if (const std::optional<DrawnEdge> edge = has_commas ? std::nullopt : drawn_edge(line)) {
    return {*edge};
  }
  split_cells(line, items);
  for (const std::string_view item : items) {
    if (!edges.empty() && edges.back().weight.empty() && is_a_number(item)) {
      edges.back().weight = item;
    } else if (const std::optional<DrawnEdge> edge = drawn_edge(item)) {
      edges.push_back(*edge);
    } else {
      return {};
    }
  }
  return edges;
}

}  // namespace

bool is_drawn_edges(GraphLines lines) {
  const std::string_view first = lines.next().value_or(GraphLine{}).text;
  const std::vector<DrawnEdge> edges = drawn_edges(first);
  if (edges.empty()) {
    // A slip in typed edges should get their message.
    const std::string_view item = first.substr(0, first.find(','));
    return !lines.next() && item.find('-', 1) != item.npos && first.find(' ') == first.npos;
  }
  const auto& [from, to, weight, is_arrow, is_plain] = edges.front();
  if (!is_plain || (is_a_number(from) && is_a_number(to))) {
    return true;
  }
  // The rows "host-1,host-2" and "host-1,7" each join two nodes.
  if (edges.size() == 2) {
    return !lines.next() && is_a_number(from) == is_a_number(to);
  }
  return weight.empty() || is_a_number(from) == is_a_number(to);
}

Graph read_drawn_edges(GraphLines lines) {
  NamedGraph graph;
  std::optional<bool> has_arrows;
  while (const std::optional<GraphLine> line = lines.next()) {
    const std::vector<DrawnEdge> edges = drawn_edges(line->text);
    if (edges.empty()) {
      line->refuse(
          fmt::format("{} is no list of edges such as 0-1,0-2, or 0-1:7,0-2:3 with weights",
                      cited(line->text)));
    }
    for (const DrawnEdge& edge : edges) {
      if (has_arrows.value_or(edge.is_arrow) != edge.is_arrow) {
        line->refuse("some edges are one-way arrows. Links are two-way, so write each as a-b");
      }
      has_arrows = edge.is_arrow;
      graph.add({graph.node_in(edge.from, *line), graph.node_in(edge.to, *line),
                 NamedGraph::weight_in(edge.weight, *line)},
                *line);
    }
  }
  if (has_arrows.value_or(false)) {
    graph.pair_links();
  }
  return graph.finish();
}

}  // namespace ringbound
