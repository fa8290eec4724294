#include "explorer/expect/expect.hpp"
#include "explorer/verify/each_graph.hpp"

#include "explorer/expect/every_ring.hpp"
#include "model/task.hpp"
#include "model/trials.hpp"

namespace ringbound::expectation {
namespace {

bool first_trial_draws_coins(const Setup& setup, const Question& question, Limits& limits) {
  TrialOptions options{question};
  options.schedule = question.in_rounds ? Schedule::rounds : Schedule::oldest;
  options.budget = std::uint64_t{100} * question.size * question.size;
  try {
    return run_trial(setup, options, 1, limits).observed.has(Feature::coin);
  } catch (const Error& error) {
    if (!error.step) {
      throw;
    }
    return false;
  }
}

// Without coins the expected costs are the fewest and the most, which `verify` finds far sooner.
Expected without_coins(const Setup& setup, const Question& question, const Verification& verified) {
  const Coverage& coverage = verified.asked_cost;
  const Quantity most = Quantity::of(coverage.cost.most);
  Odds odds{
      .states = static_cast<std::uint64_t>(std::min(verified.coverage.states, BigCount(unlimited))),
      .cost = {{setup.cost.is_time() ? most : Quantity::of(coverage.cost.least), most}}};
  Fraction mean = 0;
  Distribution distribution;
  for (const auto& [cost, rings] : coverage.histogram) {
    const Fraction share =
        Fraction(BigCount(rings)) / Fraction(BigCount(coverage.rings_in_histogram()));
    mean += share * cost;
    distribution[cost] = share.convert_to<double>();
  }
  const bool is_alike = setup.faults.empty() && (verified.has_one_schedule || question.in_rounds);
  if ((question.in_rounds || !setup.cost.is_time()) &&
      (is_alike || coverage.cost.least == coverage.cost.most)) {
    odds.distribution = distribution;
  }
  return {odds, Quantity::of(mean), verified.coverage.observed, verified.reductions,
          verified.coverage.id_sets};
}

Expected weigh(const Setup& setup, Question question, const ExpectOptions& options,
               Observations seen, Limits& limits) {
  question.goal = Goal::expectation;
  return until_assumptions_hold(assumptions_of_plans, seen, [&] {
    const SearchPlan plan = make_plan(setup, question, seen, limits);
    const ExplorationOptions exploration{plan.explicit_options, !question.ids.empty()};
    limits.count_work_in("states");
    Expected result = expect_on_every_ring(
        setup, question, plan, {exploration, options.wants_fractions, options.needs_distribution},
        limits);
    check_task_reads_nothing_new(setup, question, plan, seen);
    result.observed.add(seen.features);
    result.reductions = plan.reductions();
    if (result.observed.has(Feature::value) || seen.broken.has(Assumption::task_reads_no_ids)) {
      result.id_sets = plan.id_sets;
    }
    return result;
  });
}

// There is one, so a guess at growth must not end the search for it.
Verification find_fault(Setup setup, Question question, Limits& limits) {
  setup.cost = Cost();
  Verification verified = verify(setup, question, limits);
  if (verified.grows) {
    question.depth = largest_id;
    verified = verify(setup, question, limits);
  }
  return verified;
}

}  // namespace
}  // namespace ringbound::expectation

namespace ringbound {

Expected expect(const Setup& setup, const Question& question, const ExpectOptions& options,
                Limits& limits) {
  using namespace expectation;
  check_answerable(setup, question);
  if (question.graphs && setup.rules.message_formula) {
    refuse_if(question.graphs->is_class,
              "with many graphs, give --max-messages as a number, or ask about one graph");
    return expect(setup_for(setup, *question.graphs->draw(question.size, 0)), question, options,
                  limits);
  }
  Features seen;
  std::optional<Verification> verified;
  Expected result;
  bool handler_fails = false;
  try {
    if (question.ids.empty() && !question.tell_rotations_apart() && !setup.task &&
        !question.has_any_initiators && !question.unoriented && question.reduces &&
        !first_trial_draws_coins(setup, question, limits)) {
      Question with_histogram = question;
      with_histogram.wants_histogram = true;
      verified = verify(setup, with_histogram, limits);
      seen = verified->coverage.observed;
      if (!verified->has_fault() && verified->stopped_by == Stop::none &&
          !seen.has(Feature::coin) && verified->asked_cost.cost.most != unlimited &&
          setup.rules.checks(ViolationKind::livelock)) {
        return without_coins(setup, question, *verified);
      }
    }
    handler_fails = verified && verified->error;
    result = handler_fails ? Expected() : weigh(setup, question, options, {seen}, limits);
  } catch (const FailingHandler&) {
    handler_fails = true;
  } catch (const Interruption&) {
    result.stopped_by = limits.reason();
  } catch (const std::bad_alloc&) {
    result.stopped_by = Stop::memory;
  }
  if (verified && verified->has_fault()) {
    result.fault = verified;
  } else if (handler_fails || (result.odds && result.odds->failure.value > 0)) {
    result.fault = find_fault(setup, question, limits);
    result.stopped_by = result.fault->stopped_by;
    if (!result.fault->has_fault() && result.stopped_by == Stop::none) {
      throw Error(ErrorKind::nondeterministic,
                  "an execution breaks a rule, but no longer does when it is searched for again");
    }
  }
  if (result.odds && result.odds->grows && result.stopped_by == Stop::none) {
    result.stopped_by = Stop::growth;
  }
  return result;
}

}  // namespace ringbound
