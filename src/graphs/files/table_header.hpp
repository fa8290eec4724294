// Which columns of a table of edges hold what.
#pragma once

#include <optional>

#include "graphs/files/lines.hpp"

namespace ringbound {

struct EdgeColumns {
  std::size_t from = 0;
  std::size_t to = 1;
  std::optional<std::size_t> weight = 2;
  std::optional<std::size_t> type = {};  // Gephi's, which says Directed or Undirected.
  std::size_t count = 3;
};

// If the cells name the two ends as a header does, such as "source" and "target". `first_row` tells
// which of the other columns hold numbers. Throws a usage error if the weights could be in several.
std::optional<EdgeColumns> columns_named(const GraphLine& header, const GraphCells& first_row);

}  // namespace ringbound
