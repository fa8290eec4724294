#include "api/commands/graph.hpp"

#include "api/options/graph_option.hpp"
#include "api/options/instance_options.hpp"
#include "drawing/figures.hpp"
#include "support/output_file.hpp"

namespace ringbound {

void GraphRequest::declare(Options& options) {
  options.argument("GRAPH", "graph", graph, "A family, edges such as 0-1,0-2, or a file");
  options.integer("-n", size, 1, largest_ring, "The number of processes");
  declare_seed(options, seed);
  options.choice<FigureFormat>("--to", format,
                               {{"svg", FigureFormat::svg}, {"tikz", FigureFormat::tikz}},
                               "Draw it (default: as -o ends)");
  options.text("-o,--output", "FILE", output, "Write the picture here, not to standard output");
}

ShownGraph answer(const GraphRequest& request, Limits& limits) {
  limits.may_be_abandoned = true;
  refuse_if(request.graph.empty(), "name a graph, such as grid:2x3, 0-1,0-2 or a file");
  const std::optional<FigureFormat> format =
      request.format ? request.format : format_of(request.output.value_or(""));
  refuse_if(request.output && format.value_or(FigureFormat::dot) == FigureFormat::dot,
            "choose a format with --to svg or --to tikz");
  const auto source = std::make_shared<GraphSource>(parse_graph(request.graph));
  refuse_if(request.seed && !source->is_class,
            "--seed changes nothing here, since that is one graph");
  const std::size_t size = with_size({.size = request.size, .graphs = source}).size;
  ShownGraph shown{wired(*source->draw(size, request.seed.value_or(default_seed))),
                   source->is_class};
  if (format) {
    shown.figure = {render(draw_bare_graph(*shown.graph, limits), *format), request.output};
  }
  if (request.output && shown.figure) {
    refuse_if(is_same_file(*request.output, request.graph), "-o would overwrite the graph's file");
    OutputFile file(*request.output);
    file.write(shown.figure->text);
    file.commit();
  }
  return shown;
}

}  // namespace ringbound
