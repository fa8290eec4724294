#include "api/searches/counterexample_search.hpp"

#include <algorithm>
#include "adversary/pasting/choice.hpp"
#include "adversary/pasting/evidence.hpp"
#include "explorer/system/script_recorder.hpp"
#include "explorer/verify/sampling.hpp"
#include "explorer/verify/verify.hpp"
#include "support/allowance.hpp"
#include "support/platform.hpp"

namespace ringbound {
namespace {

// The next size would take some ten times as long.
constexpr std::uint64_t most_work_for_a_size = 1'000'000;
constexpr std::size_t largest_tried_ring = 2048;
constexpr std::size_t largest_ring_for_a_limit = std::size_t{1} << 18;

}  // namespace

Question CounterexampleSearch::question_for(std::size_t size) const {
  return {
      {.size = size, .channels = claim_.channels},
      {.in_rounds = claim_.setup.is_synchronous(), .is_anonymous = claim_.setup.is_anonymous()}};
}

void CounterexampleSearch::verify_up_to(std::size_t size, Limits& limits) {
  while (!witness_ && can_verify_more_ && checked_up_to_ < size) {
    Allowance allowance(limits, Allowance::Clock::time_point::max(), most_work_for_a_size);
    Verification result;
    try {
      result = verify(claim_.setup, question_for(checked_up_to_ + 1), allowance.limits());
    } catch (const Error& error) {
      if (error.kind != ErrorKind::usage) {
        throw;
      }
      result.stopped_by = Stop::engine;  // Such as for too many coins.
    }
    observed_.add(result.coverage.observed);
    if (result.violation || result.error) {
      witness_ = std::move(result.witness);
    } else if (result.stopped_by == Stop::none) {
      ++checked_up_to_;
    } else {
      limits.throw_if_stopped();
      can_verify_more_ = false;
    }
  }
}

void CounterexampleSearch::attack(std::size_t size, Limits& limits) {
  if (witness_ || size > largest_size() || claim_.setup.is_synchronous() ||
      !claim_.setup.is_plain()) {
    return;
  }
  const AttackOptions options{.size = size, .searches = false};
  const Construction made = construct_costliest(claim_.setup, options, limits).construction;
  observed_.add(made.outcome.observed);
  if (!made.found_fault()) {
    return;
  }
  const Ring ring{ids_of(made.tree.arrangement()), claim_.channels};
  ScriptRecorder recorder(ring);
  PasteObserver observer(recorder);
  try {
    const Attack attack = confirm(claim_.setup, made, options.seed, limits, &observer);
    recorder.script.loop = attack.outcome.violation ? attack.outcome.violation->loop : std::nullopt;
  } catch (const Error& error) {
    if (!error.step) {
      throw;
    }
    recorder.end_with(error);
  }
  keep_if_it_fails({ring, false, std::move(recorder.script)});
}

void CounterexampleSearch::follow_up(const Proof& proof, Limits& limits) {
  if (proof.witness) {
    keep_if_it_fails(*proof.witness);
  }
  for (const std::vector<RawId>& ids : proof.suspect_rings) {
    if (witness_ || (number(std::ranges::max(ids)) <= largest_size() && fails_on(ids, limits))) {
      return;
    }
  }
}

void CounterexampleSearch::try_large_rings(Limits& limits) {
  // If every process sends, a ring of one more than the limit breaks it.
  if (const std::uint64_t limit = claim_.setup.rules.max_messages;
      limit < largest_ring_for_a_limit && !claim_.setup.rules.message_formula) {
    try_order(IdOrder::decreasing, checked_up_to_, to_size(limit + 1), limits);
  }
  for (std::size_t size = 8; size <= largest_tried_ring && !witness_; size *= 2) {
    for (const IdOrder order : enumerators<IdOrder>()) {
      try_order(order, checked_up_to_, size, limits);
    }
    attack(size, limits);
  }
}

// If that size fails, it halves the way down to a size that has passed.
void CounterexampleSearch::try_order(IdOrder order, std::size_t passed, std::size_t size,
                                     Limits& limits) {
  size = to_size(std::min<std::uint64_t>(size, largest_size()));
  if (witness_ || !fails_on(arrange_ids(size, order), limits)) {
    return;
  }
  while (passed + 1 < size) {
    const std::size_t middle = (passed + size) / 2;
    (fails_on(arrange_ids(middle, order), limits) ? size : passed) = middle;
  }
}

// Under the schedule that takes the oldest message, and under a random one.
bool CounterexampleSearch::fails_on(const std::vector<RawId>& ids, Limits& limits) {
  limits.throw_if_stopped();
  Question question = question_for(ids.size());
  question.ids = ids;
  try {
    Sampler(claim_.setup, question, limits).run_executions(2);
  } catch (const SampledFailure& failure) {
    observed_.add(failure.observed);
    witness_ = failure.witness;
    return true;
  } catch (const EndlessGrowth&) {
    // That is a guess, and no counterexample.
  }
  return false;
}

void CounterexampleSearch::keep_if_it_fails(Witness witness) {
  if (number(std::ranges::max(witness.ring.ids)) > largest_size()) {
    return;
  }
  const WitnessRun run = run_witness(claim_.setup, witness);
  if (run.violation || run.error) {
    witness_ = std::move(witness);
  }
}

}  // namespace ringbound
