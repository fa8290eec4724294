#include "explorer/verify/attempt.hpp"

#include "explorer/reductions/known_laps.hpp"
#include "explorer/verify/one_diagram.hpp"
#include "explorer/verify/sampling.hpp"

namespace ringbound {
namespace {

constexpr std::uint64_t executions_before_a_search = 6;
constexpr std::uint64_t steps_before_giving_up = 20'000;

void try_plan(const Setup& setup, const Question& question, Observations& seen, Limits& limits,
              Sampler& sampler, Attempt& attempt) {
  if (question.engine == Engine::symbolic && seen.broken.has(Assumption::diagram_ends)) {
    seen.broken = seen.broken.without({Assumption::diagram_ends});  // It may end on another ring.
    attempt.why_undecided = seen.last_reason;
    return sampler.run_steps(steps_before_giving_up);
  }
  attempt.plan = make_plan(setup, question, seen, limits);
  if (attempt.plan.samples_first) {
    sampler.run_executions(executions_before_a_search);
  }
  limits.count_work_in(attempt.plan.method == Method::symbolic || attempt.plan.one_diagram
                           ? "diagram nodes"
                           : "states");
  // A step of the plain model costs as much as several stored states, or dozens of one schedule.
  const std::uint64_t pace = attempt.plan.stores_nothing() ? 2048 : 128;
  const std::function<void()> poll = [&] { sampler.keep_pace(pace); };
  if (attempt.plan.one_diagram) {
    if (auto found = survey_in_one_diagram(setup, question, attempt.plan, limits, poll)) {
      attempt.survey = std::move(*found);
      return;
    }
  }
  Survey found = survey(setup, question, attempt.plan, limits, poll);
  // On an anonymous ring a failure may come from a rotation, which has moved the ids.
  if (!found.failure || question.is_anonymous) {
    check_task_reads_nothing_new(setup, question, attempt.plan, seen);
  }
  attempt.survey = std::move(found);
}

Attempt attempt_as_it_stands(const Setup& setup, const Question& question, Observations& seen,
                             Limits& limits) {
  Sampler sampler(setup, question, limits);
  Attempt attempt;
  try {
    until_assumptions_hold(assumptions_of_plans, seen,
                           [&] { try_plan(setup, question, seen, limits, sampler, attempt); });
  } catch (const SampledFailure& failure) {
    attempt = {.plan = attempt.plan, .was_sampled = true};
    attempt.survey.failure = failure.witness;
    attempt.survey.coverage.observed = failure.observed;
  } catch (const EndlessGrowth& growth) {
    attempt.grows = growth.what;
  } catch (const Interruption&) {
    // The survey is not complete, which says it.
  }
  return attempt;
}

Question on_one_ring(Question question, const Ring& ring) {
  question.ids = ring.ids;
  question.shard = {};
  return question;
}

// Gives nothing where that does not settle the question.
std::optional<Attempt> attempt_with_known_laps(const Setup& setup, const Question& question,
                                               Observations& seen, Limits& limits) {
  const Circumstances circumstances = circumstances_of(setup, question, seen.features);
  if (!question.reduces || !KnownLaps::suits(setup, circumstances)) {
    return std::nullopt;
  }
  const KnownLaps laps(setup, circumstances, question.size);
  Attempt attempt = attempt_as_it_stands(laps.searched_setup(), question, seen, limits);
  Survey& found = attempt.survey;
  if (attempt.grows) {
    return std::nullopt;
  }
  if (found.failure) {
    // The real laps may hide the fault. If they do not, it most likely shows on the same ring.
    attempt = attempt_as_it_stands(setup, on_one_ring(question, found.failure->ring), seen, limits);
    return attempt.survey.failure ? std::optional(attempt) : std::nullopt;
  }
  attempt.plan.known_laps = true;
  laps.add_what_is_left_out(found.coverage);
  if (found.is_complete && found.costliest) {
    Attempt whole =
        attempt_as_it_stands(setup, on_one_ring(question, *found.costliest), seen, limits);
    if (whole.survey.failure) {
      return whole;
    }
    found.costliest = whole.survey.is_complete ? whole.survey.costliest : std::nullopt;
    attempt.plan_with_laps = whole.plan;
  }
  return attempt;
}

}  // namespace

Attempt attempt_question(const Setup& setup, const Question& question, Observations& seen,
                         Limits& limits) {
  std::optional<Attempt> attempt = attempt_with_known_laps(setup, question, seen, limits);
  return attempt ? std::move(*attempt) : attempt_as_it_stands(setup, question, seen, limits);
}

}  // namespace ringbound
