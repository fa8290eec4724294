#include "drawing/placed_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ringbound {

PlacedGraph::PlacedGraph(const WiredGraph& graph, double pitch, double radius, Limits& limits)
    : graph_(graph), radius_(radius), layout_(lay_out(graph, limits)), ports_(graph.size) {
  for (Point& place : layout_.places) {
    place = between({}, place, pitch);
  }
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    for (const std::size_t end : {0, 1}) {
      ports_[number(graph.edges[edge][end])].push_back(graph.ports[edge][end]);
    }
  }
}

bool PlacedGraph::is_first_end(Channel port) const {
  return graph_.edges[number(graph_.edge_at(port))][0] == port.receiver;
}

EdgeCurve PlacedGraph::curve_of(Edge edge) const {
  const auto [first, second] = graph_.edges[number(edge)];
  return {centre(first), centre(second), layout_.shapes[number(edge)].bend};
}

EdgeCurve PlacedGraph::curve_from(Channel port) const {
  const EdgeCurve curve = curve_of(graph_.edge_at(port));
  return is_first_end(port) ? curve : EdgeCurve{curve.to, curve.from, -curve.bend};
}

double PlacedGraph::middle_from(Channel port) const {
  const double middle = layout_.shapes[number(graph_.edge_at(port))].middle;
  return is_first_end(port) ? middle : 1 - middle;
}

std::vector<Point> PlacedGraph::points(const EdgeCurve& curve, double from, double to,
                                       double aside) {
  const int pieces = curve.bend == 0 ? 1 : 1 + static_cast<int>(16 * (to - from));
  std::vector<Point> line;
  for (int piece = 0; piece <= pieces; ++piece) {
    line.push_back(curve.at(from + (to - from) * piece / pieces, aside));
  }
  return line;
}

std::vector<Point> PlacedGraph::free_directions(Position position) const {
  constexpr int directions = 16;
  std::vector<std::pair<double, Point>> costs;
  for (int rank = 0; rank < directions; ++rank) {
    const double angle = 2 * std::numbers::pi * rank / directions;
    const Point away{std::sin(angle), -std::cos(angle)};
    double nearest = -1;
    for (const Port port : ports_[number(position)]) {
      const EdgeCurve curve = curve_from({position, port});
      const Point ahead = curve.at(0.1);
      const double along = away.x * (ahead.x - curve.from.x) + away.y * (ahead.y - curve.from.y);
      nearest = std::max(nearest, along / distance(curve.from, ahead));
    }
    costs.emplace_back(std::round(100 * nearest), away);
  }
  std::ranges::stable_sort(costs, {}, &std::pair<double, Point>::first);
  std::vector<Point> best;
  for (std::size_t rank = 0; rank < directions / 4; ++rank) {
    best.push_back(costs[rank].second);
  }
  return best;
}

void PlacedGraph::draw_edges(Drawing& drawing) const {
  const bool is_crowded = graph_.edges.size() > 3 * graph_.size;
  for (std::uint32_t edge = 0; edge < graph_.edges.size(); ++edge) {
    drawing.strokes.push_back(
        {points(curve_of(Edge{edge}), 0, 1), Colour::grey, is_crowded ? 0.8 : 2});
  }
}

std::string PlacedGraph::write_numbers(
    const std::function<bool(const Label&)>& write_if_free) const {
  constexpr std::size_t most_numbered_edges = 200;
  if (graph_.edges.empty() || graph_.edges.size() > most_numbered_edges) {
    return "";
  }
  for (std::uint32_t edge = 0; edge < graph_.weights.size(); ++edge) {
    const Point at = curve_of(Edge{edge}).at(layout_.shapes[edge].middle);
    write_if_free(
        {at, std::to_string(graph_.weights[edge]), Anchor::middle, Colour::ink, 14, true, true});
  }
  for (std::size_t index = 0; index < graph_.size; ++index) {
    for (const Port port : ports_[index]) {
      const EdgeCurve curve = curve_from({position_at(index), port});
      const double length = distance(curve.from, curve.to) * std::hypot(1, 3 * curve.bend);
      for (const double out : {11, 17, 23, 31, 41}) {
        if (write_if_free({curve.at((radius_ + out) / length), std::to_string(number(port)),
                           Anchor::middle, Colour::grey, 11, false, true})) {
          break;
        }
      }
    }
  }
  return graph_.weights.empty()
             ? " A small number is a port."
             : " A small number is a port, and a bold one in the middle of an edge is its weight.";
}

}  // namespace ringbound
