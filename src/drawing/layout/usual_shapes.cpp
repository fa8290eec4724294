#include "drawing/layout/usual_shapes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "drawing/layout/hops.hpp"
#include "graphs/families.hpp"
#include "graphs/listing.hpp"

namespace ringbound {
namespace {

using Places = std::vector<Point>;
using NodeOrder = std::vector<std::size_t>;

NodeOrder by_position(std::size_t size) {
  NodeOrder order(size);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// Clockwise from the top, as a ring is drawn. Nodes that are left out lie in the centre.
Places on_circle(const NodeOrder& order, std::size_t size) {
  const double step = 2 * std::numbers::pi / static_cast<double>(order.size());
  const double radius =
      std::max(order.size() < size ? 1 : 0.5, 0.5 / std::sin(std::min(step, 3.0) / 2));
  const double turn = order.size() % 2 == 0 ? -0.5 : 0;
  Places places(size);
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const double angle = step * (static_cast<double>(rank) + turn);
    places[order[rank]] = {radius * std::sin(angle), -radius * std::cos(angle)};
  }
  return places;
}

Places in_rows(std::size_t size, std::size_t columns) {
  Places places;
  for (std::size_t node = 0; node < size; ++node) {
    const std::size_t row = node / columns;
    places.push_back({static_cast<double>(node % columns), static_cast<double>(row)});
  }
  return places;
}

// A long path turns at the end of each row.
Places winding(const NodeOrder& order) {
  constexpr std::size_t longest_straight = 5;
  const auto columns =
      std::max(longest_straight,
               static_cast<std::size_t>(1.2 * std::sqrt(static_cast<double>(order.size()))));
  const Places rows = in_rows(order.size(), columns);
  Places places(order.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const auto [x, y] = rows[rank];
    places[order[rank]] = {rank / columns % 2 == 0 ? x : static_cast<double>(columns - 1) - x, y};
  }
  return places;
}

// Each bit of a position is a step in a direction of its own.
Places projected_cube(std::size_t size) {
  const std::vector<Point> cube{{1.9, 0}, {0, 1.9}, {0.85, -0.7}};
  const std::vector<Point> tesseract{{1.85, 0}, {0, 1.85}, {1.31, -1.31}, {1.31, 1.31}};
  std::vector<Point> steps = size <= 8 ? cube : tesseract;
  for (double length = 5.5; std::size_t{1} << steps.size() < size; length *= 2.1) {
    steps.push_back({length, -0.08 * length});
    steps.push_back({0.08 * length, length});
  }
  Places places(size);
  for (std::size_t node = 1; node < size; ++node) {
    const Point before = places[node & (node - 1)];
    const Point step = steps[std::countr_zero(node)];
    places[node] = {before.x + step.x, before.y + step.y};
  }
  return places;
}

// Along a path or a cycle.
NodeOrder walk_from(const Hops& hops, std::size_t start, std::size_t size) {
  NodeOrder order{start};
  while (order.size() < size) {
    const auto neighbours = hops.neighbours(order.back());
    const bool is_back = order.size() > 1 && neighbours.front() == order[order.size() - 2];
    order.push_back(is_back ? neighbours.back() : neighbours.front());
  }
  return order;
}

// The leaves stand side by side, and a parent over the middle of its children.
struct HangingTree {
  const Hops& hops;
  Places places;
  double leaves = 0;

  void hang(std::size_t node, std::size_t parent, double depth) {
    std::vector<double> children;
    for (const std::size_t child : hops.neighbours(node)) {
      if (child != parent) {
        hang(child, node, depth + 1);
        children.push_back(places[child].x);
      }
    }
    places[node] = {children.empty() ? leaves++ : (children.front() + children.back()) / 2, depth};
  }
};

std::optional<Places> shape_of_tree(const Hops& hops, std::size_t size) {
  constexpr std::size_t most_leaves_in_a_row = 8;
  constexpr float deepest = 6;
  NodeOrder leaves = by_position(size);
  std::erase_if(leaves, [&](std::size_t node) { return hops.degree(node) > 1; });
  if (leaves.size() <= 2) {
    return winding(walk_from(hops, leaves.front(), size));
  }
  if (leaves.size() + 1 == size) {
    return on_circle(leaves, size);
  }
  if (leaves.size() > most_leaves_in_a_row || std::ranges::max(hops.from(0)) > deepest) {
    return std::nullopt;
  }
  HangingTree tree{hops, Places(size)};
  tree.hang(0, 0, 0);
  return tree.places;
}

}  // namespace

bool is_dense(const Graph& graph) {
  const auto size = static_cast<double>(graph.size);
  return graph.size > 2 && static_cast<double>(graph.edges.size()) > 0.85 * size * (size - 1) / 2;
}

std::optional<std::vector<Point>> usual_shape(const Graph& graph) {
  using Shape = GraphFamily::Shape;
  const std::optional<GraphFamily> family = family_named(graph.family);
  const NodeOrder nodes = by_position(graph.size);
  if (family && family->rows != 0) {
    return in_rows(graph.size, family->columns);
  }
  if (family && family->shape == Shape::hypercube) {
    return projected_cube(graph.size);
  }
  if ((family && family->shape == Shape::complete) || is_dense(graph)) {
    return on_circle(nodes, graph.size);
  }
  if (graph.size <= 2) {
    return in_rows(graph.size, 2);
  }
  if (graph.edges.size() > graph.size || first_unreachable(graph)) {
    return std::nullopt;
  }
  const Hops hops(graph);
  if (graph.edges.size() < graph.size) {
    return shape_of_tree(hops, graph.size);
  }
  if (std::ranges::all_of(nodes, [&](std::size_t node) { return hops.degree(node) == 2; })) {
    return on_circle(walk_from(hops, 0, graph.size), graph.size);
  }
  return std::nullopt;
}

}  // namespace ringbound
