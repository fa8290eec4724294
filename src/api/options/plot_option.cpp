#include "api/options/plot_option.hpp"

#include <fmt/format.h>

#include "support/error.hpp"

namespace ringbound {
namespace {

// A name with no ending, such as /dev/stdout, gets SVG.
FigureFormat plot_format(const std::string& path) {
  const FigureFormat format = std::filesystem::path(path).has_extension()
                                  ? format_of(path).value_or(FigureFormat::dot)
                                  : FigureFormat::svg;
  refuse_if(format == FigureFormat::dot,
            fmt::format("--plot draws SVG or TikZ, so '{}' must end in .svg, .tex or .tikz", path));
  return format;
}

}  // namespace

void declare_plot(Options& options, std::optional<std::string>& path, const std::string& what) {
  options.text("--plot", "FILE", path, what + " as SVG (.svg) or TikZ (.tex, .tikz)");
}

PlotFile::PlotFile(const std::string& path) : format_(plot_format(path)), file_(path) {}

void PlotFile::save(const Drawing& drawing) {
  file_.write(render(drawing, format_));
  file_.commit();
}

}  // namespace ringbound
