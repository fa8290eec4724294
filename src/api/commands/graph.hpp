#pragma once

#include <optional>
#include <string>

#include "api/commands/export.hpp"
#include "model/graph.hpp"

namespace ringbound {

struct GraphRequest {
  static constexpr CommandInfo info{"graph", "Show a graph as it is read, or draw it",
                                    "grid:2x3 -o grid.svg"};
  void declare(Options& options);

  std::string graph;
  std::size_t size = 0;
  std::optional<std::uint64_t> seed;
  std::optional<FigureFormat> format;
  std::optional<std::string> output;
};

struct ShownGraph {
  std::shared_ptr<const WiredGraph> graph;
  bool is_drawn_by_seed = false;
  std::optional<ExportedFigure> figure = {};
};

ShownGraph answer(const GraphRequest& request, Limits& limits);

}  // namespace ringbound
