#include "graphs/files/table_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <span>

#include "graphs/files/named_graph.hpp"

namespace ringbound {
namespace {

constexpr std::array<std::array<std::string_view, 2>, 13> names_of_ends{{
    {"source", "target"},
    {"source", "destination"},
    {"source", "dest"},
    {"origin", "destination"},
    {"from", "to"},
    {"src", "dst"},
    {"src", "dest"},
    {"start", "end"},
    {"tail", "head"},
    {"1", "2"},
    {"a", "b"},
    {"u", "v"},
    {"i", "j"},
}};

// "FromNodeId" and "from_node" both give "from", and "Node 1" gives "1".
std::string plain_heading(std::string_view cell) {
  std::string word;
  for (const unsigned char letter : cell.substr(0, cell.find('('))) {
    if (std::isalnum(letter) != 0 || letter > 0x7f) {
      word += static_cast<char>(std::tolower(letter));
    }
  }
  for (const std::string_view filler : {"nodeid", "node", "vertex"}) {
    if (const std::size_t at = word.find(filler); at != word.npos && word != filler) {
      word.erase(at, filler.size());
    }
  }
  return word;
}

}  // namespace

std::optional<EdgeColumns> columns_named(const GraphLine& header, const GraphCells& first_row) {
  GraphCells cells;
  split_cells(header.text, cells, header.separator);
  std::vector<std::string> words;
  for (const std::string_view cell : cells) {
    words.push_back(is_a_number(unquoted(cell)) ? "" : plain_heading(cell));
  }
  const auto column_of = [&](std::string_view word) -> std::optional<std::size_t> {
    const auto found = std::ranges::find(words, word);
    return found == words.end() ? std::nullopt : std::optional<std::size_t>(found - words.begin());
  };
  for (const auto& [first, second] : names_of_ends) {
    const std::optional<std::size_t> from = column_of(first);
    const std::optional<std::size_t> to = column_of(second);
    if (!from || !to) {
      continue;
    }
    EdgeColumns columns{*from, *to, column_of("weight"), column_of("type"), cells.size()};
    if (columns.weight) {
      return columns;
    }
    for (std::size_t column = 0; column < std::min(words.size(), first_row.size()); ++column) {
      constexpr std::array labels{"", "id", "key", "index", "label", "edge", "edgeid", "unnamed0"};
      if (column == from || column == to || !is_a_number(unquoted(first_row[column])) ||
          std::ranges::count(labels, words[column]) != 0) {
        continue;
      }
      if (columns.weight) {
        header.refuse(fmt::format("the weights could be in {} or in {}; call their column 'weight'",
                                  cited(cells[*columns.weight]), cited(cells[column])));
      }
      columns.weight = column;
    }
    return columns;
  }
  return std::nullopt;
}

}  // namespace ringbound
