#include "api/searches/worst_search.hpp"

#include <cmath>

#include "explorer/verify/verify.hpp"
#include "support/allowance.hpp"

namespace ringbound {
namespace {

double seconds_between(Instant first, Instant second) {
  return std::chrono::duration<double>(second - first).count();
}

// None if it is refused, or does not end in that share of the time that is left.
std::optional<Verification> verify_within(const Setup& setup, const Question& question,
                                          double share, Instant deadline, const Limits& limits) {
  const Instant now = Allowance::Clock::now();
  Allowance allowance(
      limits, now + std::chrono::duration_cast<Instant::duration>(share * (deadline - now)));
  allowance.limits().memory_bytes = limits.memory_bytes / 2;
  try {
    Verification result = verify(setup, question, allowance.limits());
    return result.stopped_by == Stop::none ? std::optional(std::move(result)) : std::nullopt;
  } catch (const Error& error) {
    if (error.kind != ErrorKind::usage) {
      throw;
    }
  } catch (const Interruption&) {
    // The search goes on without it.
  }
  return std::nullopt;
}

// Times smaller rings, until one takes long enough to tell how the time grows.
bool may_end_in_time(const Setup& setup, Question question, Instant deadline,
                     const Limits& limits) {
  const std::size_t size = question.size;
  const double available = seconds_between(Allowance::Clock::now(), deadline);
  question.wants_costliest = false;
  double last = 0;
  for (question.size = 2; question.size < size; ++question.size) {
    const Instant began = Allowance::Clock::now();
    const std::optional<Verification> result =
        verify_within(setup, question, 0.25, deadline, limits);
    if (!result || result->violation || result->error) {
      return result.has_value();
    }
    const double seconds = seconds_between(began, Allowance::Clock::now());
    if (seconds > available / 50 && last > 0) {
      const auto sizes_left = static_cast<double>(size - question.size);
      return seconds * std::pow(std::clamp(seconds / last, 2.0, 8.0), sizes_left) < 3 * available;
    }
    last = seconds;
  }
  return true;
}

std::optional<Verification> try_to_settle(const Setup& setup, const WorstOptions& options,
                                          Instant deadline, const Limits& limits) {
  const Question question{options,
                          {.in_rounds = options.in_rounds || setup.is_synchronous(),
                           .wants_costliest = true,
                           .is_anonymous = setup.is_anonymous()}};
  if (options.graphs) {
    // On a larger graph, trying every order of the ids would only take time from the search.
    constexpr std::size_t largest_with_open_ids = 8;
    const bool may_end =
        !options.ids.empty() || setup.is_anonymous() || options.size <= largest_with_open_ids;
    return may_end ? verify_within(setup, question, 0.6, deadline, limits) : std::nullopt;
  }
  if (!options.ids.empty() || options.tell_rotations_apart()) {
    return verify_within(setup, question, 0.5, deadline, limits);
  }
  if (options.size > Question::largest_for_all_rings ||
      !may_end_in_time(setup, question, deadline, limits)) {
    return std::nullopt;
  }
  return verify_within(setup, question, 0.9, deadline, limits);
}

// Puts the witness in place of the search's execution.
Worst with_witness(Worst worst, const Setup& setup, const Verification& settled, EventSink* sink) {
  worst.behaviour.observed.add(settled.coverage.observed);
  const WitnessRun run = run_witness(setup, settled.witness.value(), sink);
  if (run.error) {
    throw Error(*run.error);
  }
  worst.ring = settled.witness->ring;
  RunResult& result = worst.result = RunResult();
  result.counts = run.counts;
  result.leaders = run.leaders;
  result.observed = worst.behaviour.observed;
  result.rounds = run.rounds;
  result.violation = run.violation;
  result.outputs = run.outputs;
  worst.cost = run.violation ? run.counts.sent : settled.asked_cost.cost.most;
  if (!run.violation && !settled.witness->in_rounds) {
    Limits none;
    const RunResult plain = ringbound::run(setup, worst.ring, {}, none);
    worst.behaviour.timing_matters |=
        plain.costs[setup.cost] != worst.cost && !plain.observed.has(Feature::coin);
  }
  return worst;
}

}  // namespace

WorstCase find_worst_case(const Setup& setup, const WorstOptions& options,
                          std::optional<Instant> deadline, Limits& limits, EventSink* sink) {
  WorstSearch search(setup, options, limits);
  std::optional<Verification> settled;
  if (deadline && !search.is_over()) {
    settled = try_to_settle(setup, options, *deadline, search.evaluator().limits);
  }
  Certainty certainty = Certainty::at_least;
  if (settled) {
    const std::uint64_t most = settled->asked_cost.cost.most;
    const std::uint64_t found = search.evaluator().best().cost;
    if (settled->violation || settled->error) {
      return {with_witness(search.report(nullptr), setup, *settled, sink)};
    }
    const bool covers_all = !options.ids.empty() || !settled->coverage.rests_on_values();
    certainty = covers_all ? Certainty::exact : Certainty::at_least;
    if (most == unlimited) {
      certainty = Certainty::unbounded;
    } else if (found >= most) {
      return {search.report(sink), found == most ? certainty : Certainty::at_least};
    } else if (settled->witness) {
      return {with_witness(search.report(nullptr), setup, *settled, sink), certainty};
    } else {
      certainty = Certainty::at_least;
    }
  }
  while (!search.is_over()) {
    search.run_epoch();
  }
  return {search.report(sink), certainty};
}

}  // namespace ringbound
