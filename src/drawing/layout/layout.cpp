#include "drawing/layout/layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "drawing/layout/stress.hpp"
#include "drawing/layout/usual_shapes.hpp"

namespace ringbound {
namespace {

// Larger graphs are seen only as a whole, and their edges stay straight.
constexpr std::size_t most_edges_to_shape = 400;

EdgeCurve curve_of(const Graph& graph, const GraphLayout& layout, std::size_t edge) {
  const auto [first, second] = graph.edges[edge];
  return {layout.places[number(first)], layout.places[number(second)], layout.shapes[edge].bend};
}

// How near it comes to a node that is not one of its ends.
double clearance(const EdgeCurve& curve, const Graph::Ends& ends,
                 const std::vector<Point>& places) {
  const int samples = 4 + static_cast<int>(std::min(8 * distance(curve.from, curve.to), 200.0));
  double least = HUGE_VAL;
  for (int sample = 1; sample < samples; ++sample) {
    const Point point = curve.at(static_cast<double>(sample) / samples);
    for (std::size_t node = 0; node < places.size(); ++node) {
      if (position_at(node) != ends[0] && position_at(node) != ends[1]) {
        least = std::min(least, distance(point, places[node]));
      }
    }
  }
  return least;
}

// An edge that would run through a node goes round it, as those that close a torus do.
double bend_round_nodes(EdgeCurve curve, const Graph::Ends& ends,
                        const std::vector<Point>& places) {
  constexpr double wanted = 0.27;
  const double length = distance(curve.from, curve.to);
  double best_bend = 0;
  double best = 0;
  for (const double aside : {0.0, 0.2, -0.2, 0.4, -0.4, 0.55, -0.55}) {
    curve.bend = aside / length;
    if (const double room = std::min(clearance(curve, ends, places), wanted); room > best) {
      best = room;
      best_bend = curve.bend;
    }
    if (best == wanted) {
      break;
    }
  }
  return best_bend;
}

void fan_out_parallel_edges(const Graph& graph, GraphLayout& layout) {
  std::map<Graph::Ends, std::vector<std::size_t>> bundles;
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    const auto [low, high] = std::minmax(graph.edges[edge][0], graph.edges[edge][1]);
    bundles[{low, high}].push_back(edge);
  }
  for (const auto& [ends, bundle] : bundles) {
    const auto others = static_cast<double>(bundle.size() - 1);
    for (std::size_t rank = 0; others > 0 && rank < bundle.size(); ++rank) {
      const double bend = std::min(0.4, 0.5 / others) * (static_cast<double>(rank) - others / 2);
      layout.shapes[bundle[rank]].bend = graph.edges[bundle[rank]] == ends ? bend : -bend;
    }
  }
}

// Each label goes as near the middle as it can without lying on another edge.
void choose_middles(const Graph& graph, GraphLayout& layout) {
  constexpr int samples = 24;
  constexpr double wanted = 0.12;
  std::vector<std::pair<Point, std::size_t>> points;
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    for (int sample = 1; sample < samples; ++sample) {
      points.emplace_back(curve_of(graph, layout, edge).at(1.0 * sample / samples), edge);
    }
  }
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    double best = -1;
    for (const double share : {0.5, 0.42, 0.58, 0.35, 0.65}) {
      const Point label = curve_of(graph, layout, edge).at(share);
      double room = wanted;
      for (const auto& [point, other] : points) {
        room = other == edge ? room : std::min(room, distance(label, point));
      }
      if (room > best + 0.01) {
        best = room;
        layout.shapes[edge].middle = share;
      }
    }
  }
}

}  // namespace

double distance(Point from, Point to) {
  return std::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

Point EdgeCurve::at(double share, double aside) const {
  const Point straight = between(from, to, share);
  const double left =
      4 * share * (1 - share) * bend + (aside == 0 ? 0 : aside / distance(from, to));
  return {straight.x + left * (to.y - from.y), straight.y - left * (to.x - from.x)};
}

GraphLayout lay_out(const Graph& graph, Limits& limits) {
  std::optional<std::vector<Point>> usual = usual_shape(graph);
  GraphLayout layout{usual ? std::move(*usual) : least_stress(graph, limits),
                     std::vector<EdgeShape>(graph.edges.size())};
  if (graph.edges.size() <= most_edges_to_shape && graph.size <= most_edges_to_shape) {
    // The chords of a circle miss its nodes, if only just.
    const bool are_chords = graph.family == "complete" || is_dense(graph);
    for (std::size_t edge = 0; !are_chords && edge < graph.edges.size(); ++edge) {
      layout.shapes[edge].bend =
          bend_round_nodes(curve_of(graph, layout, edge), graph.edges[edge], layout.places);
    }
    fan_out_parallel_edges(graph, layout);
    choose_middles(graph, layout);
  }
  return layout;
}

}  // namespace ringbound
