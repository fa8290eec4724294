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
    return render(draw_network(trace, part.step_of(trace), limits), format);
  }
  const EventRange range = part.events_of(trace);
  const bool is_graph = format == FigureFormat::dot;
  const std::uint64_t most = is_graph ? most_events_in_a_graph : most_events_in_a_figure;
  refuse_if(range.size() > most,
            fmt::format("{} events are too many to draw; choose up to {} with --events FROM..TO",
                        grouped(range.size()), grouped(most)));
  if (is_graph) {
    return causal_graph_dot(trace, range, limits);
  }
  constexpr std::size_t longest_claim = 1000;
  Drawing drawing = draw_space_time(trace, range, limits);
  drawing.add_note(shortened(trace.argument.claim, longest_claim), Colour::ink);
  return render(drawing, format);
}

std::string argument_figure(const Trace& trace, std::size_t step, FigureFormat format,
                            Limits& limits) {
  const std::vector<ArgumentStep>& steps = trace.argument.steps;
  refuse_if(steps.empty(),
            "--argument: this trace has none; `adversary`, `symmetry` and `order` write one");
  refuse_if(step > steps.size(), fmt::format("--argument is {}, but the argument has {}", step,
                                             counted(steps.size(), "part")));

  return render(draw_argument_step(trace, step - 1, limits), format);
}

}  // namespace

void ExportRequest::declare(Options& options) {
  options.argument("TRACE", "trace", path, "A trace file");
  options.choice<FigureFormat>(
      "--to", format,
      "A space-time figure in SVG or TikZ, or the causal graph (default: as -o ends)");
  options.text("-o,--output", "FILE", output, "Write here, not to standard output");
  part.declare(options, "Draw only these events", "Draw the ring or the graph");
  options.integer("--argument", argument_step, 1, largest_id,
                  "Draw this part of a proof's argument, counted from 1");
}

ExportedFigure answer(const ExportRequest& request, Limits& limits) {
  const auto& [path, given_format, output, part, argument_step] = request;
  limits.may_be_abandoned = true;
  const std::optional<FigureFormat> format =
      given_format ? given_format : format_of(output.value_or(""));
  if (!format) {
    throw Error(ErrorKind::usage, "choose a format with --to svg, --to tikz or --to dot");
  }
  part.check_at_most_one();
  refuse_if(part.has_step() && format == FigureFormat::dot,
            "--at draws the network, which needs --to svg or --to tikz");
  refuse_if(argument_step && (part.has_step() || part.has_events()),
            "--argument chooses what to draw; it does not go with --at or --events");
  refuse_if(argument_step && format == FigureFormat::dot, "--argument needs --to svg or --to tikz");
  std::optional<OutputFile> file;
  if (output) {
    refuse_if(is_same_file(*output, path), "-o would overwrite the trace");
    file.emplace(*output);
  }
  const Trace trace = read_trace(path, limits);
  ExportedFigure figure{argument_step ? argument_figure(trace, *argument_step, *format, limits)
                                      : figure_of(trace, part, *format, limits),
                        output};
  if (file) {
    file->write(figure.text);
    file->commit();
  }
  return figure;
}

}  // namespace ringbound
