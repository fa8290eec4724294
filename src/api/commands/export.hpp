#pragma once

#include <string>

#include "api/options/part_options.hpp"
#include "drawing/format.hpp"

namespace ringbound {

struct ExportRequest {
  static constexpr CommandInfo info{"export", "Draw a trace as SVG, TikZ or DOT",
                                    "hs.json --to svg -o hs.svg"};
  void declare(Options& options);

  std::string path;
  std::optional<FigureFormat> format;
  std::optional<std::string> output;
  PartOptions part;
  std::optional<std::size_t> argument_step;  // From 1.
};

struct ExportedFigure {
  std::string text;
  std::optional<std::string> file;  // If it has been written.
};

ExportedFigure answer(const ExportRequest& request, Limits& limits);

}  // namespace ringbound
