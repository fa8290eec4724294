// A graph's layout at the size of a figure.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "drawing/layout/layout.hpp"

namespace ringbound {

class PlacedGraph {
 public:
  // `pitch` is the least distance between two nodes, and `radius` that of a node.
  PlacedGraph(const WiredGraph& graph, double pitch, double radius, Limits& limits);

  Point centre(Position position) const { return layout_.places[number(position)]; }
  // From the process that has the port, to the far end.
  EdgeCurve curve_from(Channel port) const;
  EdgeCurve curve_of(Edge edge) const;
  double middle_from(Channel port) const;
  // The stretch between two shares of the curve.
  static std::vector<Point> points(const EdgeCurve& curve, double from, double to,
                                   double aside = 0);
  // As unit vectors, those furthest from the process's edges first.
  std::vector<Point> free_directions(Position position) const;

  void draw_edges(Drawing& drawing) const;
  // Writes the ports and the weights where they have room, through a function that says whether a
  // label was free. Returns the sentences that explain them.
  std::string write_numbers(const std::function<bool(const Label&)>& write_if_free) const;

 private:
  bool is_first_end(Channel port) const;

  const WiredGraph& graph_;
  double radius_;
  GraphLayout layout_;
  std::vector<std::vector<Port>> ports_;  // By position, those that have an edge.
};

}  // namespace ringbound
