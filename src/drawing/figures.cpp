#include "drawing/figures.hpp"

#include "support/number_text.hpp"

namespace ringbound {

Drawing draw_network(const Trace& trace, std::uint64_t step, Limits& limits,
                     std::span<const Shading> shadings) {
  const Network& network = trace.ring;
  refuse_if(network.size() > most_processes_in_a_figure,
            fmt::format("a picture of the {} holds at most {} processes; use `inspect --at`",
                        network.noun(), grouped(most_processes_in_a_figure)));
  refuse_if(network.graph && network.graph->edges.size() > most_edges_in_a_figure,
            fmt::format("a picture of the graph holds at most {} edges; use `inspect --at`",
                        grouped(most_edges_in_a_figure)));
  const Snapshot snapshot = snapshot_at(trace, step, limits);
  return network.graph ? draw_graph(trace, snapshot, limits, shadings)
                       : draw_ring(trace, snapshot, shadings);
}

std::string short_name(const Network& network, Position position) {
  constexpr std::size_t longest = 24;
  const std::string name =
      network.graph ? network.graph->name(position) : std::to_string(number(position));
  const bool is_number = name.find_first_not_of("0123456789") == std::string::npos;
  return shortened(is_number ? "p" + name : name, longest);
}

}  // namespace ringbound
