#pragma once

#include <optional>
#include <string>

#include "api/options/options.hpp"
#include "drawing/format.hpp"
#include "support/output_file.hpp"

namespace ringbound {

// `what` begins the help of --plot, such as "Draw the rows".
void declare_plot(Options& options, std::optional<std::string>& path, const std::string& what);

// Open it before the work, so that a bad path is refused at once.
class PlotFile {
 public:
  explicit PlotFile(const std::string& path);
  void save(const Drawing& drawing);

 private:
  FigureFormat format_;
  OutputFile file_;
};

}  // namespace ringbound
