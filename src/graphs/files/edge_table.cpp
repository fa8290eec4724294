#include <fmt/format.h>

#include <algorithm>

#include "graphs/files/formats.hpp"
#include "graphs/files/named_graph.hpp"
#include "graphs/files/table_header.hpp"
#include "support/error.hpp"

namespace ringbound {
namespace {

GraphCells cells_of(const std::optional<GraphLine>& line) {
  GraphCells cells;
  const std::string_view text = line ? line->text : "";
  split_cells(text.substr(0, find_unquoted(text, "{")), cells, line ? line->separator : "");
  return cells;
}

bool is_numeric_cell(std::string_view cell) {
  return is_a_number(unquoted(cell));
}

bool has_numeric_ends(const GraphCells& cells) {
  return cells.size() > 1 && is_numeric_cell(cells[0]) && is_numeric_cell(cells[1]);
}

// Whether a later line has one of the two as a cell.
bool comes_again(GraphLines lines, std::string_view one, std::string_view other) {
  GraphCells cells;
  while (const std::optional<GraphLine> line = lines.next()) {
    if (line->text.find(one) != one.npos || line->text.find(other) != one.npos) {
      split_cells(line->text, cells, line->separator);
      if (std::ranges::any_of(
              cells, [&](auto cell) { return unquoted(cell) == one || unquoted(cell) == other; })) {
        return true;
      }
    }
  }
  return false;
}

// `rest` are the lines after it. A first edge of a connected graph has an end that comes again, so
// one that has none and is named like a header is one.
std::optional<EdgeColumns> header_in(const GraphLine& line, GraphLines rest, bool is_first) {
  const GraphCells cells = cells_of(line);
  const GraphCells below = cells_of(GraphLines(rest).next());
  const auto has_number = [](const GraphCells& row) {
    return row.size() == 3 && is_numeric_cell(row[2]);
  };
  const bool heads_numbers = cells.size() == 3 && !has_number(cells) && has_number(below);
  if (below.empty() || has_number(cells) || (!is_first && cells.size() != below.size())) {
    return std::nullopt;
  }
  std::optional<EdgeColumns> columns = columns_named(line, below);
  // Three cells may be an edge with a mistyped weight, unless they are plainly headings.
  const bool may_be_edge =
      cells.size() == 2 ||
      (cells.size() == 3 && (!columns || cells[0].size() == 1) && unquoted(cells[2]) != "weight");
  // "a b" over "c d" is rather a graph in two parts.
  const bool is_short = cells.size() == 2 && cells[0].size() == 1;
  if (!columns || is_short) {
    const bool has_words = std::ranges::none_of(cells, is_numeric_cell);
    const bool fits = cells.size() == below.size() && cells.size() > 1 && cells.size() <= 3;
    const bool is_header = has_words && fits && (heads_numbers || has_numeric_ends(below));
    columns = is_header ? std::optional(columns.value_or(EdgeColumns{})) : std::nullopt;
  }
  const bool is_edge =
      columns && may_be_edge && comes_again(rest, unquoted(cells[0]), unquoted(cells[1]));
  return is_edge ? std::nullopt : columns;
}

struct EdgeTable {
  GraphLines rows;
  EdgeColumns columns = {};
  bool has_header = false;
};

// Titles may stand above a header, but edges may not.
EdgeTable find_table(const GraphLines& lines) {
  constexpr int most_titles = 8;
  GraphLines rest = lines;
  for (int titles = 0; titles <= most_titles; ++titles) {
    const std::optional<GraphLine> line = rest.next();
    const GraphCells cells = cells_of(line);
    if (!line || std::ranges::all_of(cells, is_numeric_cell)) {
      break;
    }
    if (const std::optional<EdgeColumns> columns = header_in(*line, rest, titles == 0)) {
      const GraphCells first = cells_of(GraphLines(lines).next());
      const bool is_title = first.size() != cells.size() ||
                            (columns_named(*line, {}) && !comes_again(rest, first[0], first[1]));
      if (titles == 0 || is_title) {
        return {rest, *columns, true};
      }
    }
  }
  return {lines};
}

// networkx ends a row with the edge's attributes, such as {'weight': 7}.
std::string_view weight_among(std::string_view attributes) {
  for (const std::string_view key : {"'weight':", "\"weight\":"}) {
    if (const std::size_t at = attributes.find(key); at != key.npos) {
      const std::string_view rest = attributes.substr(at + key.size());
      return trimmed(rest.substr(0, rest.find_first_of(",}")));
    }
  }
  return "";
}

void check_no_matrix(GraphLines lines) {
  const std::size_t size = cells_of(GraphLines(lines).next()).size();
  std::size_t row = 0;
  for (; const std::optional<GraphLine> line = lines.next(); ++row) {
    const GraphCells cells = cells_of(line);
    if (row >= size || cells.size() != size || integer_in(cells[row]) != 0) {
      return;
    }
  }
  refuse_if(row == size && size > 2,
            "this looks like an adjacency matrix. List the edges, one on each line, as "
            "networkx.write_edgelist(networkx.from_numpy_array(MATRIX), FILE) does");
}

// As programming contests have it, "4 5" above 5 edges on 4 nodes.
void check_no_counts(GraphLines lines) {
  const std::optional<GraphLine> first = lines.next();
  const GraphCells counts = cells_of(first);
  if (!first || counts.empty() || !integer_in(counts[0])) {
    return;
  }
  const std::int64_t nodes = integer_in(counts[0]).value_or(0);
  const std::int64_t edges = counts.size() > 1 ? integer_in(counts[1]).value_or(-1) : -1;
  std::int64_t rows = 0;
  for (GraphLines rest = lines; rest.next();) {
    ++rows;
  }
  if (rows == 0 || (counts.size() > 1 && edges != rows && nodes != rows)) {
    return;
  }
  NamedGraph below;
  for (GraphCells cells; counts.size() > 1 && !(cells = cells_of(lines.next())).empty();) {
    below.node_in(cells[0], {});
    below.node_in(cells[cells.size() > 1 ? 1 : 0], {});
  }
  const auto size = static_cast<std::int64_t>(below.size());
  const bool are_swapped = rows > 2 && nodes == rows && edges == size;
  if (counts.size() == 1 || (edges == rows && nodes >= size) || are_swapped) {
    first->refuse(
        counts.size() == 1
            ? fmt::format("{} is ambiguous: it could be a count, or a node with no edge. "
                          "If it is a count, remove it",
                          cited(first->text))
            : fmt::format("{} is ambiguous: it could be an edge, or the counts of the "
                          "nodes and edges below. If it is counts, remove it; if it is an "
                          "edge, put the header 'source target{}' above it",
                          cited(first->text), counts.size() > 2 ? " weight" : ""));
  }
}

void check_width(const GraphLine& line, const GraphCells& cells, const EdgeTable& table) {
  if (cells.size() > std::max(table.columns.from, table.columns.to) &&
      cells.size() <= table.columns.count) {
    return;
  }
  line.refuse(
      table.has_header
          ? fmt::format("{} does not fit the header", cited(line.text))
          : fmt::format("{} is no edge, which has two names and perhaps a weight. A node with its "
                        "neighbours is written 'a: b c', a title begins with #, and further "
                        "columns need a header such as 'source,target,weight,colour'",
                        cited(line.text)));
}

// Parallel edges may be written in either direction, but not all in both.
bool lists_both_directions(const NamedGraph& graph) {
  std::int64_t balance = 0;
  for (const NamedGraph::Link& link : graph.links()) {
    balance += std::int64_t{number(link.from)} - number(link.to);
  }
  return balance == 0 && !graph.links().empty() && !graph.unmatched_link();
}

}  // namespace

Graph read_edge_table(GraphLines lines) {
  EdgeTable table = find_table(lines);
  if (!table.has_header) {
    check_no_matrix(lines);
    check_no_counts(lines);
  }
  NamedGraph graph;
  GraphCells cells;
  bool is_directed = false;
  while (const std::optional<GraphLine> line = table.rows.next()) {
    const std::size_t brace = std::min(find_unquoted(line->text, "{"), line->text.size());
    split_cells(line->text.substr(0, brace), cells, line->separator);
    check_width(*line, cells, table);
    const auto cell = [&](std::optional<std::size_t> column) {
      return column && *column < cells.size() ? cells[*column] : "";
    };
    const std::string_view weight = brace < line->text.size()
                                        ? weight_among(line->text.substr(brace))
                                        : cell(table.columns.weight);
    is_directed = is_directed || unquoted(cell(table.columns.type)) == "Directed";
    graph.add({graph.node_in(cells[table.columns.from], *line),
               graph.node_in(cells[table.columns.to], *line), NamedGraph::weight_in(weight, *line)},
              *line);
  }
  if (is_directed) {
    graph.pair_links();
  }
  refuse_if(lists_both_directions(graph),
            "it is ambiguous: every edge is also listed the other way round, so a pair could be "
            "one link or two parallel ones. For one link keep one of the two lines, or write both "
            "as 'a -> b'; for two, write both in the same direction");
  const bool may_have_header =
      !table.has_header && !has_numeric_ends(cells_of(lines.next())) && graph.links().size() > 1;
  return graph.finish(may_have_header ? ". If the first line is a header, put # before it" : "");
}

}  // namespace ringbound
