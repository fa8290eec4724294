// Where a graph's nodes and edges lie. The figures and the page both draw from it.
#pragma once

#include <vector>

#include "drawing/drawing.hpp"
#include "model/graph.hpp"
#include "support/limits.hpp"

namespace ringbound {

// Both are shares of the distance between the edge's ends.
struct EdgeShape {
  double bend = 0;      // How far its middle lies to the left, as seen from its first end.
  double middle = 0.5;  // Where along it a label is clear of the other edges.

  bool operator==(const EdgeShape&) const = default;
};

// The nearest two nodes are about 1 apart.
struct GraphLayout {
  std::vector<Point> places;  // By position.
  std::vector<EdgeShape> shapes;
};

GraphLayout lay_out(const Graph& graph, Limits& limits);

// An edge as it is drawn: a parabola.
struct EdgeCurve {
  Point from;
  Point to;
  double bend = 0;

  // `aside` is in the unit of the points, and to the left.
  Point at(double share, double aside = 0) const;
};

double distance(Point from, Point to);

}  // namespace ringbound
