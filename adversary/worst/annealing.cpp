#include "adversary/worst/annealing.hpp"

#include <algorithm>
#include <cmath>

#include "adversary/worst/graph_moves.hpp"
#include "adversary/worst/moves.hpp"
#include "model/task.hpp"

namespace ringbound {
namespace {

// A move that loses this many messages is taken with probability 1/e.
constexpr double last_temperature = 0.5;
// Until the timing is seen to matter, only one candidate in so many pays for having one.
constexpr std::uint64_t iterations_between_timings = 32;

double fraction(Random& random) {
  return std::ldexp(static_cast<double>(random.next() >> 11), -53);
}

// A short cooling has no time to regain what heat would lose.
double first_temperature(Cooling& cooling, std::size_t size) {
  const double sweeps = static_cast<double>(cooling.iterations) / static_cast<double>(size);
  return last_temperature + sweeps * std::exp2(-6 + 4 * fraction(cooling.random));
}

// In messages, so that the temperatures suit a cost such as bits too.
double gain_of(const Evaluation& next, const Evaluation& current) {
  const auto cost = static_cast<double>(current.cost);
  const double per_message = cost / std::max(1.0, static_cast<double>(current.result.counts.sent));
  return (static_cast<double>(next.cost) - cost) / std::max(1.0, per_message);
}

Candidate with_random_schedule(Candidate candidate, const Setup& setup, Random& random) {
  if (setup.is_plain()) {
    candidate.timing = random_timing(candidate.processes.size(), candidate.edge_count(), random);
  } else {
    candidate.schedule_seed = random.next();
  }
  return candidate;
}

Candidate neighbour_of(Candidate candidate, const Evaluator& evaluator, Cooling& cooling) {
  const Conditions& conditions = evaluator.conditions;
  const Setup& setup = conditions.setup;
  Random& random = cooling.random;
  const std::size_t size = candidate.processes.size();
  const bool moves_ids = cooling.moves_ids && size > 1;
  const bool moves_inputs = conditions.instances.inputs.empty() &&
                            !conditions.instances.has_root(setup) && setup.task &&
                            setup.task->definition().inputs.size() > 1;
  const bool moves_timing =
      conditions.schedules == Schedules::any && evaluator.behaviour.timing_matters;
  if (candidate.graph && (random.below(3) == 0 || (!moves_ids && random.below(2) == 0)) &&
      change_network(candidate, conditions, evaluator.behaviour.observed, random)) {
    return candidate;
  }
  if (evaluator.behaviour.observed.has(Feature::coin) && random.below(3) == 0) {
    redraw_coins(candidate.processes, random);
  } else if (moves_inputs && random.below(2) == 0) {
    candidate.inputs = conditions.ring_of(candidate).inputs;
    redraw_inputs(candidate.inputs, setup.task->definition().inputs, random);
  } else if (conditions.instances.has_any_initiators && random.below(3) == 0) {
    candidate.passive.resize(size);
    redraw_initiators(candidate.passive, random);
  } else if (moves_timing && (!moves_ids || random.below(2) == 0)) {
    if (!setup.is_plain()) {
      return with_random_schedule(std::move(candidate), setup, random);
    }
    Timing& timing = candidate.timing ? *candidate.timing
                                      : candidate.timing.emplace(size, candidate.edge_count());
    candidate.graph ? retime_graph(timing, random) : retime(timing, random);
  } else if (moves_ids) {
    move_ids(candidate.processes, random);
  }
  return candidate;
}

}  // namespace

void anneal(Evaluator& evaluator, Cooling& cooling) {
  Behaviour& seen = evaluator.behaviour;
  const bool may_time = evaluator.conditions.schedules == Schedules::any;
  Evaluation current = evaluator.best();
  const std::size_t size = current.size();
  double temperature = first_temperature(cooling, size);
  const double decay =
      std::pow(last_temperature / temperature, 1 / static_cast<double>(cooling.iterations));
  for (; cooling.done < cooling.iterations && !evaluator.has_fault();
       ++cooling.done, temperature *= decay) {
    const bool tries_timing =
        may_time && (cooling.done % iterations_between_timings == 0 ||
                     (!cooling.moves_ids && !seen.timing_matters && cooling.random.below(2) == 0));
    Evaluation next = evaluator.evaluate(
        tries_timing
            ? with_random_schedule(current.candidate, evaluator.conditions.setup, cooling.random)
            : neighbour_of(current.candidate, evaluator, cooling));
    const double gain = gain_of(next, current);
    seen.timing_matters = seen.timing_matters || (tries_timing && gain != 0);
    if ((seen.timing_matters || !tries_timing) &&
        fraction(cooling.random) < std::exp(gain / temperature)) {
      current = std::move(next);
    }
  }
}

}  // namespace ringbound
