#include "api/commands/export.hpp"

#include <fmt/format.h>

#include "drawing/figures.hpp"
#include "support/number_text.hpp"
#include "support/output_file.hpp"
#include "trace/causality.hpp"
#include "trace/reader.hpp"

namespace ringbound {
namespace {

std::string figure_of(const Trace& trace, const PartOptions& part, FigureFormat format,
                      Limits& limits) {
  if (part.has_step()) {
    refuse_if(trace.ring.size() > most_processes_in_a_figure,
              fmt::format("a picture of the ring holds at most {} processes; use `inspect --at`",
                          grouped(most_processes_in_a_figure)));
    return render(draw_ring(trace, snapshot_at(trace, part.step_of(trace), limits)), format);
  }
  const EventRange range = part.events_of(trace);
  const bool is_graph = format == FigureFormat::dot;
  const std::uint64_t most = is_graph ? most_events_in_a_graph : most_events_in_a_figure;
  refuse_if(range.size() > most,
            fmt::format("{} events are too many to draw; choose up to {} with --events FROM..TO",
                        grouped(range.size()), grouped(most)));
  return is_graph ? causal_graph_dot(trace, range, limits)
                  : render(draw_space_time(trace, range, limits), format);
}

}  // namespace

void ExportRequest::declare(Options& options) {
  options.argument("TRACE", "trace", path, "A trace file");
  options.choice<FigureFormat>(
      "--to", format,
      "A space-time figure in SVG or TikZ, or the causal graph (default: as -o ends)");
  options.text("-o,--output", "FILE", output, "Write here, not to standard output");
  part.declare(options, "Draw only these events", "Draw the ring");
}

ExportedFigure answer(const ExportRequest& request, Limits& limits) {
  const auto& [path, given_format, output, part] = request;
  limits.may_be_abandoned = true;
  const std::optional<FigureFormat> format =
      given_format ? given_format : format_of(output.value_or(""));
  if (!format) {
    throw Error(ErrorKind::usage, "choose a format with --to svg, --to tikz or --to dot");
  }
  part.check_at_most_one();
  refuse_if(part.has_step() && format == FigureFormat::dot,
            "--at draws the ring, which needs --to svg or --to tikz");
  std::optional<OutputFile> file;
  if (output) {
    refuse_if(is_same_file(*output, path), "-o would overwrite the trace");
    file.emplace(*output);
  }
  ExportedFigure figure{figure_of(read_trace(path, limits), part, *format, limits), output};
  if (file) {
    file->write(figure.text);
    file->commit();
  }
  return figure;
}

}  // namespace ringbound
