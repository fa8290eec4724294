#include <fmt/format.h>

#include <algorithm>

#include "graphs/files/formats.hpp"
#include "graphs/files/named_graph.hpp"

namespace ringbound {
namespace {

std::string_view without_brackets(std::string_view list) {
  list = trimmed(list);
  list.remove_suffix(list.ends_with(',') ? 1 : 0);
  const bool has_brackets = list.size() > 1 && list.find_first_of("[{") == 0 &&
                            list.find_last_of("]}") == list.size() - 1;
  return has_brackets ? list.substr(1, list.size() - 2) : list;
}

}  // namespace

bool is_adjacency_line(std::string_view line) {
  const std::size_t colon = find_unquoted(line, ":");
  if (colon == line.npos || find_unquoted(trimmed(line.substr(0, colon)), ",;\t{") != line.npos) {
    return false;
  }
  // In "host:80 host:81" the colons are parts of names.
  const std::string_view rest = line.substr(colon + 1);
  return trimmed(rest.substr(0, 1)).empty() || rest.find(':') == rest.npos;
}

// An edge stands at both its ends, or every edge stands only on the earlier of its two lines.
Graph read_adjacency_lines(GraphLines lines) {
  NamedGraph graph;
  std::vector<bool> has_line;
  bool lists_each_once = true;
  GraphCells cells;
  while (const std::optional<GraphLine> line = lines.next()) {
    const std::size_t colon = find_unquoted(line->text, ":");
    if (colon == std::string_view::npos) {
      line->refuse(
          fmt::format("{} has no colon, but the first line has the form 'a: b c'. If that "
                      "one is a title, put # before it",
                      cited(line->text)));
    }
    const NamedGraph::Node from = graph.node_in(trimmed(line->text.substr(0, colon)), *line);
    has_line.resize(graph.size());
    has_line[number(from)] = true;
    split_cells(without_brackets(line->text.substr(colon + 1)), cells, line->separator);
    lists_each_once = lists_each_once && !cells.empty();
    for (const std::string_view cell : cells) {
      if (find_unquoted(cell, ":(=") != cell.npos) {
        line->refuse(
            fmt::format("{} is no name of a neighbour. Give each node a line of its own; "
                        "for weights, list the edges, as in 'a b 7'",
                        cited(cell)));
      }
      const NamedGraph::Node to = graph.node_in(cell, *line);
      has_line.resize(graph.size());
      lists_each_once = lists_each_once && !has_line[number(to)];
      graph.add({from, to}, *line);
    }
  }
  if (!lists_each_once) {
    graph.pair_links();
  }
  return graph.finish();
}

}  // namespace ringbound
