#include "api/commands/run.hpp"

namespace ringbound {

void RunRequest::declare(Options& options) {
  algorithm.declare(options);
  ring.declare(options, largest_ring);
  options.choice<Schedule>(
      "--schedule", schedule,
      "Which step comes next (default: oldest, or rounds if the algorithm has `tick`)");
  algorithm.declare_model(options);
  algorithm.declare_cost(options);
  declare_seed(options, seed);
  declare_budget(options, budget);
  declare_depth(options, depth);
  trace.declare(options);
}

RunAnswer answer(const RunRequest& request, Limits& limits) {
  const DrawnRing ring{with_size_within(request.ring.instances, limits), request.ring.order};
  RunAnswer answer{{request.algorithm.load(limits)}};
  const RunOptions options{.schedule = chosen_schedule(answer.setup, request.schedule),
                           .seed = request.seed.value_or(default_seed),
                           .budget = request.budget,
                           .depth = request.depth,
                           .guesses_growth = !request.budget,
                           .measures_every_cost = true};
  answer.ring = ring.draw(answer.setup, options.seed);
  answer.setup = answer.setup.on(answer.ring);
  request.trace.record(answer, limits, [&](EventSink* sink, Json& closing) {
    answer.result = run(answer.setup, answer.ring, options, limits, sink);
    if (answer.ring.graph && answer.result.observed.has(Feature::weight)) {
      closing["reads_weights"] = true;
    }
    if (!ring.instances.depends_on_seed(answer.setup, ring.order) &&
        options.schedule != Schedule::random && answer.setup.faults.empty()) {
      check_seed_drew_coins(request.seed, conclusion_of(answer.result).verdict(),
                            answer.result.observed);
    }
    Conclusion conclusion = conclusion_of(answer.result);
    if (conclusion.violation) {
      conclusion.hint = hint_at_ranks(ring.instances, answer.result.observed);
    }
    return conclusion;
  });
  return answer;
}

}  // namespace ringbound
