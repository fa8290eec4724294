#include "graphs/families.hpp"

#include <fmt/format.h>

#include <bit>

#include "graphs/listing.hpp"
#include "support/error.hpp"
#include "support/whole_number.hpp"

namespace ringbound {
namespace {

using Shape = GraphFamily::Shape;

void add_link(Graph& graph, std::size_t first, std::size_t second) {
  check_edge_count(graph.edges.size() + 1);
  graph.edges.push_back({position_at(first), position_at(second)});
}

// The two ends of a line of two are neighbours already, so a torus gives them no second edge.
void add_grid_links(Graph& graph, const GraphFamily& family, std::size_t at) {
  const auto add_next = [&](std::size_t place, std::size_t length, std::size_t stride) {
    if (place + 1 < length) {
      add_link(graph, at, at + stride);
    } else if (family.shape == Shape::torus && length > 2) {
      add_link(graph, at, at - place * stride);
    }
  };
  add_next(at % family.columns, family.columns, 1);
  add_next(at / family.columns, family.rows, family.columns);
}

// Over all positions, this adds each edge once.
void add_links_of(Graph& graph, const GraphFamily& family, std::size_t at) {
  switch (family.shape) {
    case Shape::path:
    case Shape::star:
      if (at > 0) {
        add_link(graph, family.shape == Shape::star ? 0 : at - 1, at);
      }
      break;
    case Shape::ring:
      add_link(graph, at, (at + 1) % graph.size);
      graph.ports.push_back({Port::right, Port::left});
      break;
    case Shape::complete:
      for (std::size_t other = at + 1; other < graph.size; ++other) {
        add_link(graph, at, other);
      }
      break;
    case Shape::hypercube:
      for (std::size_t bit = 1; bit < graph.size; bit *= 2) {
        if ((at & bit) == 0) {
          add_link(graph, at, at | bit);
        }
      }
      break;
    case Shape::grid:
    case Shape::torus:
      add_grid_links(graph, family, at);
  }
}

}  // namespace

std::optional<GraphFamily> family_named(std::string_view name) {
  const std::size_t colon = name.find(':');
  const std::optional<Shape> shape = enumerator_named<Shape>(name.substr(0, colon));
  const bool has_sides = shape == Shape::grid || shape == Shape::torus;
  if (!shape || has_sides != (colon != std::string_view::npos)) {
    return std::nullopt;
  }
  if (!has_sides) {
    return GraphFamily{*shape};
  }
  const std::string_view sides = name.substr(colon + 1);
  const std::size_t times = sides.find('x');
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  if (times == std::string_view::npos || !read_whole(sides.substr(0, times), rows) ||
      !read_whole(sides.substr(times + 1), columns) || rows == 0 || columns == 0) {
    return std::nullopt;
  }
  return GraphFamily{*shape, rows, columns};
}

Graph member_of(const GraphFamily& family, std::size_t size) {
  Graph graph{.size = size, .family = std::string(name_of(family.shape))};
  if (family.rows != 0) {
    graph.family += fmt::format(":{}x{}", family.rows, family.columns);
    refuse_if(size != family.rows * family.columns,
              fmt::format("{} has {} processes, not {}", graph.family, family.rows * family.columns,
                          size));
  }
  refuse_if(size == 0, "a graph has at least one process");
  refuse_if(family.shape == Shape::ring && size == 1,
            "--graph ring needs at least 2 processes, since no edge joins a process to itself");
  refuse_if(family.shape == Shape::hypercube && !std::has_single_bit(size),
            fmt::format("a hypercube's size is a power of two, such as {}, and {} is none",
                        std::bit_floor(size), size));
  check_edge_count(size - 1);
  for (std::size_t at = 0; at < size; ++at) {
    add_links_of(graph, family, at);
  }
  return in_listed_order(std::move(graph));
}

}  // namespace ringbound
