// The graphs that have a name.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "model/graph.hpp"

namespace ringbound {

struct GraphFamily {
  enum class Shape { path, ring, star, complete, hypercube, grid, torus };

  Shape shape;
  // Only a grid and a torus have these.
  std::size_t rows = 0;
  std::size_t columns = 0;
};

constexpr auto enum_names(GraphFamily::Shape) {
  return std::array{"path", "ring", "star", "complete", "hypercube", "grid", "torus"};
}

// Reads a name such as "star" or "grid:2x3".
std::optional<GraphFamily> family_named(std::string_view name);

// Throws a usage error if the family has no graph of that size, or if that one is past the limit.
Graph member_of(const GraphFamily& family, std::size_t size);

}  // namespace ringbound
