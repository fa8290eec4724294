#include "explorer/verify/widely.hpp"

#include "support/allowance.hpp"

namespace ringbound {
namespace {

// The search of a wide id set may take so many steps, and so many times those of a small set. An
// election that goes through the bits of an id takes several times as long, and stays within that.
constexpr std::uint64_t steps_for_a_wide_set = 10'000;
constexpr std::uint64_t times_a_small_set = 8;

bool is_searched_in_full(const Verification& result) {
  return !result.has_fault() &&
         (result.stopped_by == Stop::none || result.stopped_by == Stop::depth);
}

// Gives nothing if that takes more steps, or more than one step may do.
std::optional<Verification> verify_on_id_set(const Setup& setup, Question question, IdList ids,
                                             std::uint64_t steps, const Limits& limits) {
  question.id_set = std::move(ids);
  question.searches_despite_growth = false;
  Allowance allowance(limits, Allowance::Clock::time_point::max(), steps);
  Verification result = verify(setup, question, allowance.limits());
  const bool is_settled = result.error ? result.error->kind != ErrorKind::handler_limit
                                       : result.violation || is_searched_in_full(result);
  return is_settled ? std::optional(std::move(result)) : std::nullopt;
}

Verification on_smallest_ring(const Setup& setup, const Question& question, Verification failure,
                              const Limits& limits) {
  Question smaller = question;
  smaller.shard = {};
  for (smaller.size = 2; smaller.size < question.size && !question.tell_rotations_apart();
       ++smaller.size) {
    for (const IdList& ids : wide_id_sets(smaller.size, setup.max_id)) {
      std::optional<Verification> found =
          verify_on_id_set(setup, smaller, ids, steps_for_a_wide_set, limits);
      if (found && found->has_fault() && found->error.has_value() == failure.error.has_value()) {
        return std::move(*found);
      }
    }
  }
  return failure;
}

void add_id_set(Verification& result, Verification more) {
  if (more.asked_cost.cost.most > result.asked_cost.cost.most) {
    result.witness = std::move(more.witness);
  }
  for (const auto part : {&Verification::coverage, &Verification::asked_cost}) {
    const Uint128 rings = std::min((result.*part).rings, (more.*part).rings);
    (result.*part).add(more.*part);
    (result.*part).rings = rings;
  }
  if (more.stopped_by == Stop::depth) {
    result.stopped_by = Stop::depth;
    result.depth = more.depth;
  }
}

Verification verify_with_wide_ids(const Setup& setup, const Question& question, Limits& limits) {
  Verification result = verify(setup, question, limits);
  if (!is_searched_in_full(result) || result.coverage.id_sets.empty() || !question.id_set.empty() ||
      question.is_anonymous) {
    return result;
  }
  std::uint64_t steps =
      steps_for_a_wide_set + times_a_small_set * limits.work() / result.coverage.id_sets.size();
  for (const IdList& ids : wide_id_sets(question.size, setup.max_id)) {
    std::optional<Verification> more = verify_on_id_set(setup, question, ids, steps, limits);
    if (more && more->has_fault()) {
      result = on_smallest_ring(setup, question, std::move(*more), limits);
      result.needs_wide_ids = true;
      break;
    }
    if (more) {
      add_id_set(result, std::move(*more));
    } else if (limits.stopped()) {
      result.stopped_by = limits.reason();
      break;
    } else {
      result.coverage.id_sets_left_out.push_back(ids);
      steps = steps_for_a_wide_set;  // The others are likely to be as long.
    }
  }
  return result;
}

}  // namespace

Verification verify_widely(const Setup& setup, const Question& question, std::uint16_t early_timers,
                           Limits& limits) {
  Verification result = verify_with_wide_ids(setup, question, limits);
  Setup hasty = setup;
  hasty.faults.of_each_kind[Fault::early] = early_timers;
  hasty.rules.checked =
      setup.rules.checked.without({ViolationKind::livelock, ViolationKind::too_many_messages});
  hasty.rules.limit_messages_to(unlimited);
  hasty.cost = Cost();
  if (early_timers == 0 || !setup.has_timers() || question.in_rounds ||
      hasty.rules.checked.empty() || result.has_fault() || limits.stopped()) {
    return result;
  }
  Question for_a_verdict = question;
  for_a_verdict.wants_histogram = for_a_verdict.wants_costliest = false;
  Verification more = verify_with_wide_ids(hasty, for_a_verdict, limits);
  if (more.has_fault()) {
    more.setup_of_witness = std::move(hasty);
  }
  if (more.has_fault() || more.stopped_by != Stop::none) {
    result = std::move(more);
  } else {
    result.coverage.add_observations(more.coverage);
  }
  result.early_timers = early_timers;
  return result;
}

}  // namespace ringbound
