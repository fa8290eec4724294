#include "adversary/worst/evaluator.hpp"

#include <algorithm>

#include "adversary/pasting/evidence.hpp"

namespace ringbound {

RunResult repeat(const Conditions& conditions, const Evaluation& evaluation, Limits& limits,
                 EventSink* sink) {
  if (sink == nullptr && evaluation.error) {
    throw Error(*evaluation.error);
  }
  if (sink == nullptr || limits.stopped()) {
    return evaluation.result;
  }
  const RunResult again = conditions.run(evaluation.candidate, limits, sink);
  if (evaluation.error) {
    throw Error(evaluation.error->kind, evaluation.error->what());
  }
  if (again.counts.sent != evaluation.result.counts.sent && !limits.stopped()) {
    reject_as_unrepeatable();
  }
  return evaluation.result;
}

void Behaviour::add(const Behaviour& other) {
  observed.add(other.observed);
  timing_matters = timing_matters || other.timing_matters;
  fails_at = fails_at ? fails_at : other.fails_at;
}

Evaluation Evaluator::evaluate(Candidate candidate) {
  if (conditions.schedules == Schedules::pasted) {
    candidate = candidate_of(PasteTree(std::move(candidate.processes)));
  } else if (conditions.schedules != Schedules::any) {
    candidate.timing.reset();
  }
  Evaluation evaluation{std::move(candidate)};
  try {
    evaluation.result = conditions.run(evaluation.candidate, limits);
  } catch (const Error& error) {
    evaluation.error = error;
  }
  if (limits.stopped() && evaluation.result.stopped_by == limits.reason()) {
    throw Interruption();
  }
  evaluation.cost = evaluation.result.costs[conditions.setup.cost];
  steps += evaluation.result.counts.events;
  behaviour.observed.add(evaluation.result.observed);
  consider(evaluation);
  return evaluation;
}

std::uint64_t Evaluator::evaluate_both_ways(Candidate candidate) {
  const std::uint64_t plain = evaluate({candidate.processes}).cost;
  if (conditions.schedules == Schedules::any && behaviour.timing_matters && !has_fault()) {
    return std::max(plain, evaluate(std::move(candidate)).cost);
  }
  return plain;
}

void Evaluator::consider(const Evaluation& evaluation) {
  if (!has_fault() &&
      (best_.size() == 0 || evaluation.is_faulty() || evaluation.cost > best_.cost)) {
    best_ = evaluation;
  }
}

void Evaluator::merge(const Evaluator& copy) {
  if (copy.best_.size() > 0) {
    consider(copy.best_);
  }
  behaviour.add(copy.behaviour);
}

Evaluator Evaluator::for_smaller_rings(std::uint64_t most_steps) const {
  Evaluator smaller(conditions, limits);
  smaller.conditions.setup.rules.limit_messages_to(unlimited);  // It was set for the real ring.
  if (most_steps < conditions.budget.value_or(unlimited)) {
    smaller.conditions.budget = most_steps;
  }
  smaller.behaviour = behaviour;
  return smaller;
}

void Evaluator::learn_from_smaller_rings(const Evaluator& smaller) {
  behaviour.add(smaller.behaviour);
  steps += smaller.steps;
  if (smaller.best_.error || smaller.best_.result.violation) {
    behaviour.add({.fails_at = smaller.best_.size()});
  }
}

}  // namespace ringbound
