#pragma once

#include <optional>
#include <vector>

#include "drawing/drawing.hpp"
#include "model/graph.hpp"

namespace ringbound {

// Whether so many pairs are joined that a circle shows it best.
bool is_dense(const Graph& graph);

// As books draw it, if it is of a family, a path, a cycle, a star, a small tree or dense.
std::optional<std::vector<Point>> usual_shape(const Graph& graph);

}  // namespace ringbound
