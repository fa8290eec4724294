#include "graphs/files/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "support/error.hpp"

namespace ringbound {
namespace {

struct OtherFormat {
  std::string_view name;
  std::string_view reader;  // In networkx.
};

// Whether the text begins with the word, in any case, and one of the signs comes within a few
// words.
bool opens_with(std::string_view text, std::string_view word, char sign) {
  const auto is_same = [](unsigned char letter, char lower) {
    return std::tolower(letter) == lower;
  };
  const std::size_t at = text.substr(0, 200).find(sign);
  return at != text.npos && at >= word.size() &&
         std::ranges::equal(text.substr(0, word.size()), word, is_same) &&
         (at == word.size() || std::isspace(static_cast<unsigned char>(text[word.size()])) != 0);
}

// `start` is the text from its first line that is no comment.
std::optional<OtherFormat> other_format(std::string_view text, std::string_view start) {
  if (start.starts_with('<')) {
    return start.substr(0, 1000).find("<gexf") == start.npos
               ? OtherFormat{"GraphML", "read_graphml(FILE)"}
               : OtherFormat{"GEXF", "read_gexf(FILE)"};
  }
  if (start.starts_with("/*") || opens_with(start, "graph", '{') ||
      opens_with(start, "digraph", '{') || opens_with(start, "strict", '{')) {
    return OtherFormat{"DOT", "nx_pydot.read_dot(FILE)"};
  }
  if (opens_with(start, "graph", '[') || opens_with(start, "creator", '[')) {
    return OtherFormat{"GML", "read_gml(FILE, label='id')"};
  }
  if (opens_with(start, "*vertices", '\n') || opens_with(start, "*network", '\n')) {
    return OtherFormat{"Pajek", "read_pajek(FILE)"};
  }
  if (start.starts_with(':') || start.starts_with(">>sparse6<<")) {
    return OtherFormat{"sparse6", "read_sparse6(FILE)"};
  }
  if (text.starts_with("%%MatrixMarket")) {
    return OtherFormat{"Matrix Market", "from_scipy_sparse_array(scipy.io.mmread(FILE))"};
  }
  return std::nullopt;
}

// Python and JSON print a list of edges as [(0, 1), (1, 2)]. This puts each on a line.
std::string rows_of_brackets(std::string_view text) {
  std::string rows;
  for (std::size_t from = 0, close = 0; (close = find_unquoted(text, ")]", from)) != text.npos;
       from = close + 1) {
    const std::string_view before = text.substr(from, close - from);
    std::size_t open = 0;
    for (std::size_t at = 0; (at = find_unquoted(before, "([", open)) != text.npos;) {
      open = at + 1;
    }
    if (open > 0) {
      std::ranges::replace_copy_if(
          before.substr(open), std::back_inserter(rows),
          [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
      rows += '\n';
    }
  }
  return rows;
}

}  // namespace

std::vector<Graph> read_graphs(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  refuse_if(text.find('\0') != text.npos,
            "it is not text in UTF-8; unpack it, or save it as CSV or text in UTF-8");
  text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  const GraphLines lines(text);
  const std::optional<GraphLine> first = GraphLines(lines).next();
  if (!first) {
    throw Error(ErrorKind::usage, "there is no edge in it");
  }
  if (is_graph6(first->text)) {
    return read_graph6(lines);
  }
  const std::string_view start = trimmed(text.substr(first->text.data() - text.data()));
  if (const std::optional<OtherFormat> format = other_format(text, start)) {
    throw Error(ErrorKind::usage,
                fmt::format("this is {}, which ringbound does not read. Convert it in Python: "
                            "json.dump(networkx.node_link_data(networkx.{}), open('graph.json', "
                            "'w'))",
                            format->name, format->reader));
  }
  std::vector<Graph> graphs;
  if (start.starts_with('{')) {
    graphs.push_back(read_node_link(start));
  } else if (start.starts_with('[') || start.starts_with('(')) {
    refuse_if(!start.ends_with(']') && !start.ends_with(')'),
              "it begins as a list of pairs in brackets, but does not end as one");
    graphs.push_back(read_edge_table(GraphLines(rows_of_brackets(start))));
  } else if (is_drawn_edges(lines)) {
    graphs.push_back(read_drawn_edges(lines));
  } else if (is_adjacency_line(first->text)) {
    graphs.push_back(read_adjacency_lines(lines));
  } else {
    graphs.push_back(read_edge_table(lines));
  }
  return graphs;
}

}  // namespace ringbound
