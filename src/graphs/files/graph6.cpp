// McKay's graph6: the size, and then the upper triangle of the matrix by columns, six bits a
// letter.
#include <fmt/format.h>

#include <algorithm>

#include "graphs/files/formats.hpp"
#include "graphs/listing.hpp"

namespace ringbound {
namespace {

constexpr std::string_view graph6_header = ">>graph6<<";
constexpr char graph6_zero = '?';
constexpr char graph6_last = '~';

struct Graph6 {
  std::size_t size = 0;
  std::string_view matrix;
};

std::optional<Graph6> split_graph6(std::string_view line) {
  line.remove_prefix(line.starts_with(graph6_header) ? graph6_header.size() : 0);
  const bool is_long = line.starts_with(graph6_last);
  const std::size_t head = is_long ? 4 : 1;
  if (line.size() < head || std::ranges::any_of(line, [](char letter) {
        return letter < graph6_zero || letter > graph6_last;
      })) {
    return std::nullopt;
  }
  std::uint64_t size = 0;
  for (const char letter : line.substr(is_long ? 1 : 0, is_long ? 3 : 1)) {
    size = 64 * size + (letter - graph6_zero);
  }
  if (size == 0 || line.size() - head != (size * (size - 1) / 2 + 5) / 6) {
    return std::nullopt;
  }
  return Graph6{static_cast<std::size_t>(size), line.substr(head)};
}

Graph decode_graph6(const Graph6& code) {
  Graph graph{.size = code.size};
  std::size_t bit = 0;
  for (std::size_t second = 1; second < code.size; ++second) {
    for (std::size_t first = 0; first < second; ++first, ++bit) {
      if (((code.matrix[bit / 6] - graph6_zero) >> (5 - bit % 6) & 1) != 0) {
        check_edge_count(graph.edges.size() + 1);
        graph.edges.push_back({position_at(first), position_at(second)});
      }
    }
  }
  return in_listed_order(std::move(graph));
}

}  // namespace

bool is_graph6(std::string_view line) {
  return line.starts_with(graph6_header) || split_graph6(line);
}

std::vector<Graph> read_graph6(GraphLines lines) {
  std::vector<Graph> graphs;
  std::uint64_t edges = 0;
  while (const std::optional<GraphLine> line = lines.next()) {
    const std::optional<Graph6> code = split_graph6(line->text);
    if (!code) {
      line->refuse(fmt::format("{} is no graph in graph6", cited(line->text)));
    }
    const Graph& graph = graphs.emplace_back(decode_graph6(*code));
    edges += std::max<std::size_t>(graph.edges.size(), 1);
    if (edges > most_graph_edges) {
      line->refuse(
          fmt::format("the graphs up to here have more than {} edges in all, which is "
                      "the limit; split the file",
                      most_graph_edges));
    }
    if (const std::optional<Position> apart = first_unreachable(graph)) {
      line->refuse(
          fmt::format("the graph is not connected: no path leads from 0 to {}", number(*apart)));
    }
  }
  return graphs;
}

}  // namespace ringbound
