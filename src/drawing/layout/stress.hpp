#pragma once

#include <vector>

#include "drawing/drawing.hpp"
#include "model/graph.hpp"
#include "support/limits.hpp"

namespace ringbound {

// Places whose distances are close to those in the graph, with few edges that cross.
std::vector<Point> least_stress(const Graph& graph, Limits& limits);

}  // namespace ringbound
