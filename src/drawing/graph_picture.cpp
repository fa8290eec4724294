#include <algorithm>
#include <cmath>
#include <numbers>

#include "drawing/figures.hpp"
#include "drawing/network_parts.hpp"
#include "drawing/output_tree.hpp"
#include "drawing/placed_graph.hpp"
#include "support/number_text.hpp"

namespace ringbound {
namespace {

constexpr Colour tree_colour{0x6cc7a1};

// As a stroke, since a disc would hide the edges.
std::vector<Point> circle_round(Point centre, double radius) {
  constexpr int corners = 24;
  std::vector<Point> points;
  for (int corner = 0; corner <= corners + 1; ++corner) {
    const double angle = 2 * std::numbers::pi * corner / corners;
    points.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
  }
  return points;
}

class GraphPicture {
 public:
  GraphPicture(const Trace& trace, const Snapshot& snapshot, Limits& limits)
      : size_(trace.ring.size()),
        wiring_(trace.ring.graph->wiring()),
        parts_(trace, snapshot),
        placed_(*trace.ring.graph, 2 * parts_.radius + (parts_.is_detailed ? 170 : 80),
                parts_.radius, limits),
        tree_(tree_ends(trace, snapshot, limits)) {}

  Drawing draw(std::span<const Shading> shadings) {
    std::ranges::for_each(shadings, [&](const Shading& shading) { shade(shading); });
    std::ranges::for_each(tree_, [&](const TreeEnd& end) { draw_tree_end(end); });
    placed_.draw_edges(parts_.drawing);
    for (std::size_t index = 0; index < size_; ++index) {
      parts_.draw_process(position_at(index), placed_.centre(position_at(index)));
    }
    const std::string key =
        placed_.write_numbers([&](const Label& label) { return parts_.write_if_free(label); });
    for (std::size_t index = 0; index < size_; ++index) {
      describe(position_at(index));
    }
    for (const auto& [channel, flights] : parts_.channels()) {
      draw_channel(channel, flights);
    }
    return parts_.finish(key + (tree_.empty() ? "" : " Green marks the ports that are output."));
  }

 private:
  void shade(const Shading& shading) {
    for (const auto [from, to] : shading.mark.processes) {
      for (std::uint64_t index = from; index < to; ++index) {
        parts_.drawing.strokes.push_back(
            {circle_round(placed_.centre(static_cast<Position>(index)), parts_.radius + 3),
             shading.colour, 14});
      }
    }
    for (const Edge edge : shading.mark.edges) {
      parts_.drawing.strokes.push_back(
          {PlacedGraph::points(placed_.curve_of(edge), 0, 1), shading.colour, 14});
    }
  }

  // Each process draws its own half of an edge that it lists, so that a disagreement shows.
  void draw_tree_end(const TreeEnd& end) {
    const EdgeCurve curve = placed_.curve_from(end.port);
    const double reach = end.leads_to_parent ? 1 : placed_.middle_from(end.port);
    parts_.drawing.strokes.push_back({PlacedGraph::points(curve, 0, reach), tree_colour, 8});
    if (end.leads_to_parent) {
      parts_.drawing.strokes.push_back(
          {PlacedGraph::points(curve, 0.3, 0.46), tree_colour, 7, false, true});
    }
  }

  void describe(Position position) {
    const Point centre = placed_.centre(position);
    const double reach = parts_.radius + 8;
    std::vector<NetworkParts::Spot> spots;
    for (const Point away : placed_.free_directions(position)) {
      spots.push_back({{centre.x + reach * away.x, centre.y + reach * away.y}, away});
    }
    parts_.write(parts_.process_lines(position), spots);
  }

  // Messages keep to the left of their edge, and wait near its end.
  void draw_channel(Channel channel, const std::vector<const Flight*>& flights) {
    constexpr double waiting = 0.66;
    const EdgeCurve curve = placed_.curve_from(wiring_.far_end(channel));
    const double reach = (parts_.is_detailed ? 18 : 10) / distance(curve.from, curve.to);
    parts_.drawing.strokes.push_back(
        {PlacedGraph::points(curve, waiting - reach, waiting + reach, 12),
         parts_.colours.of(*flights.front()), 2, false, true});
    const Point foot = curve.at(waiting, 19);
    const Point ahead = curve.at(waiting, 20);
    parts_.write(parts_.channel_lines(flights), {{foot, {ahead.x - foot.x, ahead.y - foot.y}}});
  }

  std::size_t size_;
  const Wiring& wiring_;
  NetworkParts parts_;
  PlacedGraph placed_;
  std::vector<TreeEnd> tree_;
};

}  // namespace

Drawing draw_graph(const Trace& trace, const Snapshot& snapshot, Limits& limits,
                   std::span<const Shading> shadings) {
  return GraphPicture(trace, snapshot, limits).draw(shadings);
}

Drawing draw_bare_graph(const WiredGraph& graph, Limits& limits) {
  constexpr std::size_t longest_name = 12;
  refuse_if(graph.size > most_processes_in_a_figure || graph.edges.size() > most_edges_in_a_figure,
            fmt::format("a picture of a graph holds at most {} processes and {} edges",
                        grouped(most_processes_in_a_figure), grouped(most_edges_in_a_figure)));
  Drawing drawing;
  double radius = 16;
  for (std::size_t index = 0; index < graph.size; ++index) {
    const std::string name = shortened(graph.name(position_at(index)), longest_name);
    drawing.labels.push_back({{}, name, Anchor::middle, Colour::ink, 14, true});
    radius = std::max(radius, drawing.labels.back().box().width() / 2 + 3);
  }
  const PlacedGraph placed(graph, 2 * radius + 90, radius, limits);
  placed.draw_edges(drawing);
  for (std::size_t index = 0; index < graph.size; ++index) {
    drawing.labels[index].at = placed.centre(position_at(index));
    drawing.discs.push_back({drawing.labels[index].at, radius, Colour::white});
  }
  const std::string key = placed.write_numbers([&](const Label& label) {
    const bool is_free = std::ranges::none_of(
        drawing.labels, [&](const Label& other) { return other.box().overlaps(label.box()); });
    if (is_free) {
      drawing.labels.push_back(label);
    }
    return is_free;
  });
  drawing.add_note(key);
  return drawing;
}

}  // namespace ringbound
