#include "api/commands/inspect.hpp"

#include <fmt/format.h>

#include "trace/reader.hpp"

namespace ringbound {

void InspectRequest::declare(Options& options) {
  options.argument("TRACE", "trace", path, "A trace file");
  part.declare(options, "List these events", "Show the whole configuration");
  options.integer("--process", process, 0, largest_ring - 1,
                  "List the events of the process at this position");
}

Inspection answer(const InspectRequest& request, Limits& limits) {
  const auto& [path, part, process] = request;
  limits.may_be_abandoned = true;
  part.check_at_most_one();
  refuse_if(part.has_step() && process, "--at shows all processes; it does not go with --process");
  const auto trace = std::make_shared<const Trace>(read_trace(path, limits));
  if (part.has_step()) {
    return {trace, snapshot_at(*trace, part.step_of(*trace), limits)};
  }
  if (!part.has_events() && !process) {
    return {trace, summarise(*trace, limits)};
  }
  refuse_if(process >= trace->ring.size(),
            fmt::format("--process is {}, but it takes a position, from 0 to {}",
                        process.value_or(0), trace->ring.size() - 1));
  return {trace, ChosenEvents{part.events_of(*trace),
                              process ? std::optional(position_at(*process)) : std::nullopt}};
}

}  // namespace ringbound
