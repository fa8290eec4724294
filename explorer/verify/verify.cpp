#include "explorer/verify/verify.hpp"

#include "explorer/verify/each_graph.hpp"
#include "explorer/verify/sampling.hpp"
#include "explorer/verify/smallest_failure.hpp"
#include "support/allowance.hpp"

namespace ringbound {
namespace {

// What a search that cannot end spends on saying how far no rule is broken.
constexpr std::uint64_t states_for_a_depth = 400'000;
constexpr std::uint64_t deepest_tried = 500;
constexpr std::uint64_t executions_tried = 12;
constexpr std::chrono::seconds time_for_all_depths{2};
constexpr std::chrono::milliseconds time_for_samples{500};

std::optional<Attempt> sample_to_the_deepest(const Setup& setup, Question question,
                                             const Limits& limits) {
  const auto deadline = limits.now() + time_for_samples;
  question.depth = deepest_tried;
  try {
    Sampler(setup, question, Allowance(limits, deadline).limits()).run_executions(executions_tried);
  } catch (const SampledFailure& failure) {
    return Attempt{.survey = {{.observed = failure.observed}, failure.witness},
                   .was_sampled = true};
  }
  return std::nullopt;
}

// Returns the greatest depth that was searched in full. A failure goes into the attempt.
std::uint64_t deepen(const Setup& setup, Question question, Observations seen, Attempt& attempt,
                     const Limits& limits) {
  const auto deadline = limits.now() + time_for_all_depths;
  question.engine = Engine::explicit_search;
  question.wants_costliest = false;
  std::uint64_t searched = 0;
  while (searched < deepest_tried) {
    question.depth = std::min(deepest_tried, searched + 4 + searched / 4);
    Allowance allowance(limits, deadline, states_for_a_depth);
    Attempt deeper = attempt_question(setup, question, seen, allowance.limits());
    if (deeper.survey.failure) {
      attempt = std::move(deeper);
      return 0;
    }
    if (!deeper.survey.is_complete || allowance.limits().work() > states_for_a_depth) {
      break;
    }
    searched = question.depth;
    attempt.survey.coverage = {.states = deeper.survey.coverage.states,
                               .observed = deeper.survey.coverage.observed};
  }
  if (std::optional<Attempt> failed = sample_to_the_deepest(setup, question, limits)) {
    attempt = std::move(*failed);
  }
  return searched;
}

std::optional<Witness> costliest_execution(const Attempt& attempt, const Setup& setup,
                                           const Question& question, Limits& limits) {
  const Ring& ring = *attempt.survey.costliest;
  SearchPlan plan = attempt.plan_with_laps.value_or(attempt.plan);
  try {
    StepTable steps(setup, ring.size(), ring.channels, plan.assumptions, limits);
    LazyOrder order;
    plan.explicit_options.looks_deep = false;
    return Witness{ring, question.in_rounds,
                   plan.search({ring, order, steps, limits, true}, 0).script};
  } catch (const Interruption&) {
    return std::nullopt;  // The verdict stands without it.
  }
}

Verification summary_of(const Attempt& attempt, const Observations& seen) {
  Verification result{.coverage = attempt.survey.coverage,
                      .why_undecided = attempt.why_undecided,
                      .engine = "sampling"};
  if (!attempt.was_sampled) {
    result.engine = attempt.plan.method == Method::symbolic ? "symbolic" : "explicit";
    result.reductions = attempt.plan.reductions();
    result.has_one_schedule = attempt.plan.has_one_schedule();
  }
  result.coverage.observed.add(seen.features);
  result.coverage.task_reads_ids = seen.broken.has(Assumption::task_reads_no_ids);
  if (result.coverage.rests_on_values()) {
    result.coverage.id_sets = attempt.plan.id_sets;
  }
  return result;
}

Verification judge(const Setup& setup, const Question& question, Observations& seen,
                   Limits& limits) {
  Attempt attempt = attempt_question(setup, question, seen, limits);
  const std::uint64_t depth = attempt.grows && question.searches_despite_growth
                                  ? deepen(setup, question, seen, attempt, limits)
                                  : question.depth;
  const Survey smallest = attempt.survey.failure ? smallest_failure(setup, question, attempt.survey,
                                                                    attempt.plan, seen, limits)
                                                 : Survey();
  Verification result = summary_of(attempt, seen);
  if (smallest.failure) {
    result.coverage = {.states = smallest.coverage.states,
                       .observed = smallest.coverage.observed.with(seen.features)};
    result.witness = without_needless_steps(setup, *smallest.failure);
    const WitnessRun run = run_witness(setup, *result.witness);
    result.violation = run.violation;
    result.error = run.error;
  } else if (attempt.grows && !limits.stopped()) {
    result.stopped_by = Stop::growth;
    result.grows = attempt.grows;
    result.depth = depth;
  } else if (!attempt.survey.is_complete) {
    result.stopped_by = limits.stopped() ? limits.reason() : Stop::engine;
  } else if (attempt.survey.is_cut) {
    result.stopped_by = Stop::depth;
    result.depth = depth;
  } else if (attempt.survey.costliest) {
    result.witness = costliest_execution(attempt, setup, question, limits);
  }
  return result;
}

// No rule is broken, and there are finitely many configurations.
void measure_cost(Setup setup, Question question, Observations seen, Verification& result,
                  Limits& limits) {
  setup.rules.checked = setup.rules.checked.without({ViolationKind::too_many_messages});
  question.depth = unlimited;
  const Attempt attempt = attempt_question(setup, question, seen, limits);
  result.asked_cost = attempt.survey.coverage;
  result.why_undecided = attempt.why_undecided;
  if (!attempt.survey.is_complete) {
    result.stopped_by = limits.stopped() ? limits.reason() : Stop::engine;
    result.coverage.rings = result.asked_cost.rings;
  } else if (attempt.survey.costliest) {
    result.witness = costliest_execution(attempt, setup, question, limits);
  }
  const Verification summary = summary_of(attempt, seen);
  result.engine = summary.engine;
  result.reductions = summary.reductions;
  result.has_one_schedule = summary.has_one_schedule;
}

// Another cost takes a second search, so the verdict and the counterexample never depend on it.
Verification judge_and_measure(const Setup& setup, const Question& question, Limits& limits) {
  Setup by_messages = setup;
  by_messages.cost = Cost();
  Question first = question;
  first.wants_costliest = question.wants_costliest && setup.cost.is_messages();
  Observations seen;
  Verification result = judge(by_messages, first, seen, limits);
  result.asked_cost = result.coverage;
  if (!setup.cost.is_messages() && !result.violation && !result.error &&
      result.stopped_by == Stop::none) {
    seen.features.add(result.coverage.observed);
    measure_cost(setup, question, seen, result, limits);
  }
  return result;
}

}  // namespace

Verification verify(const Setup& setup, const Question& question, Limits& limits) {
  check_answerable(setup, question);
  return question.graphs ? verify_each_graph(setup, question, limits, judge_and_measure)
                         : judge_and_measure(setup, question, limits);
}

}  // namespace ringbound
