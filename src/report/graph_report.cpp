#include <fmt/ranges.h>

#include "api/commands/graph.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

constexpr std::size_t most_shown_nodes = 40;
constexpr std::uint32_t most_shown_ports = 12;

std::string neighbours_by_port(const WiredGraph& graph, Position position) {
  const std::uint32_t degree = graph.wiring().degree(position);
  std::vector<std::string> names;
  for (std::uint32_t port = 0; port < std::min(degree, most_shown_ports); ++port) {
    names.push_back(graph.name(graph.wiring().neighbour(position, port_at(port))));
    if (!graph.weights.empty()) {
      names.back() +=
          fmt::format(" ({})", graph.weight(number(graph.edge_at({position, port_at(port)}))));
    }
  }
  if (degree > most_shown_ports) {
    names.push_back(fmt::format("and {} more", grouped(degree - most_shown_ports)));
  }
  return printable(fmt::to_string(fmt::join(names, ", ")));
}

}  // namespace

Report report_of(const ShownGraph& shown) {
  const WiredGraph& graph = *shown.graph;
  Report report = shown.figure ? report_of(*shown.figure) : Report{};
  report.json["n"] = graph.size;
  report.json["m"] = graph.edges.size();
  report.json["graph"] = graph_json(graph);
  if (shown.figure) {
    return report;
  }
  report.line("{} and {}{}", counted(graph.size, "process"), counted(graph.edges.size(), "edge"),
              shown.is_drawn_by_seed ? "; --seed draws another" : "");
  Table table("><<", {"position", "name",
                      graph.weights.empty() ? "neighbours, from port 0 on"
                                            : "neighbours (weights), from port 0 on"});
  for (std::size_t index = 0; index < std::min(graph.size, most_shown_nodes); ++index) {
    table.add_row({std::to_string(index), printable(graph.name(position_at(index))),
                   neighbours_by_port(graph, position_at(index))});
  }
  report.text += table.text();
  if (graph.size > most_shown_nodes) {
    report.line("and {} more, which --json lists", grouped(graph.size - most_shown_nodes));
  }
  return report;
}

}  // namespace ringbound
