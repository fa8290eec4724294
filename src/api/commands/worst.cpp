#include "api/commands/worst.hpp"

#include "api/commands/run.hpp"

namespace ringbound {

void WorstRequest::declare(Options& options) {
  algorithm.declare(options);
  declare_ring(options, instances);
  options.integer(
      "--iterations", iterations, 0, largest_id,
      "Only search, for this many small changes, with the same result on any number of threads "
      "(default: as many as fit in --time-limit, which is 10)");
  declare_graph(options, instances);
  declare_ranks(options, instances);
  declare_inputs(options, instances);
  declare_initiators(options, instances);
  algorithm.declare_model(options);
  algorithm.declare_cost(options);
  options.choice<bool>("--schedule", in_rounds, {{"all", false}, {"rounds", true}},
                       "Any schedule (default, unless the algorithm has `tick`), or in rounds");
  declare_channels(options, instances.channels);
  declare_seed(options, seed);
  declare_budget(options, budget);
  trace.declare(options);
}

WorstAnswer answer(const WorstRequest& request, Limits& limits) {
  constexpr Seconds default_time{10};
  if (!request.iterations && limits.deadline.load() == Instant::max()) {
    limits.deadline = instant_after(default_time);
  }
  const std::optional<Instant> deadline =
      request.iterations ? std::nullopt : std::optional(limits.deadline.load());
  const Instances instances = with_size_within(request.instances, limits);
  WorstAnswer answer{{request.algorithm.load(limits, {.is_for_search = true})}};
  const Setup& setup = answer.setup;
  const WorstOptions& options =
      answer.options = {instances, request.in_rounds.value_or(setup.is_synchronous()),
                        request.seed.value_or(default_seed), request.budget, request.iterations};
  refuse_if(instances.graphs && instances.graphs->is_class && !instances.weights.empty(),
            "--weights is for the edges of one graph, and --graph names a class of them");
  answer.setup = setup.on(options.draw(setup, options.seed));  // That refuses what does not fit.
  refuse_if(options.in_rounds && !setup.faults.empty(),
            "--faults: worst does not search those of rounds; `verify` gives the most messages "
            "under them");
  if (!options.in_rounds) {
    require_asynchronous(setup, "use --schedule rounds; in a sweep, use --sync");
  }
  request.trace.record(answer, limits, [&](EventSink* sink, Json& /*closing*/) {
    answer.found = find_worst_case(setup, options, deadline, limits, sink);
    if (const Network& found = answer.found.worst.ring; found.graph) {
      answer.setup.rules = setup.rules.on(found);
    }
    return conclusion_of(answer.found.worst.result);
  });
  return answer;
}

}  // namespace ringbound
