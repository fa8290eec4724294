#include "adversary/worst/search.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "adversary/pasting/attack.hpp"
#include "adversary/pasting/choice.hpp"
#include "adversary/synchronous/symmetric_ring.hpp"
#include "adversary/worst/annealing.hpp"

namespace ringbound {
namespace {

constexpr std::uint64_t shortest_cooling = 32;
constexpr std::uint64_t longest_cooling_per_process = 256;

// With --iterations it must not depend on the threads. More chains each get less far, so there are
// many only where there are iterations to spare.
std::uint64_t count_chains(const WorstOptions& options, const Limits& limits) {
  if (!options.iterations) {
    return limits.threads;
  }
  return std::clamp<std::uint64_t>(
      *options.iterations / (4 * longest_cooling_per_process * options.size), 2, 256);
}

void improve(const Arena& arena, const WorstOptions& options, Progress& progress, Limits& limits,
             Limits& timed) {
  const std::uint64_t chains = count_chains(options, limits);
  const std::uint64_t most = options.iterations.value_or(unlimited);
  std::uint64_t length = shortest_cooling;
  limits.count_work_in("executions");
  for (std::uint64_t epoch = 0;
       progress.iterations < most && !progress.best.is_faulty() && !timed.stopped(); ++epoch) {
    const std::uint64_t iterations = std::min(length * chains, most - progress.iterations);
    std::vector<Progress> reached(chains);
    tbb::parallel_for(std::uint64_t{0}, chains, [&](std::uint64_t chain) {
      const Cooling cooling{(iterations + chain) / chains, options.ids.empty(),
                            Random(options.seed).fork(~epoch).fork(chain)};
      reached[chain] = anneal(arena, progress, cooling, timed);
      limits.add_work(reached[chain].iterations);
    });
    for (const Progress& chain : reached) {
      progress.consider(chain.best);
      progress.observed.add(chain.observed);
      progress.timing_matters = progress.timing_matters || chain.timing_matters;
      progress.iterations += chain.iterations;
    }
    length = std::min(2 * length, longest_cooling_per_process * options.size);
  }
}

Worst report_adversary(const Setup& setup, const Construction& made, std::uint64_t seed,
                       Limits& limits, EventSink* sink) {
  std::optional<Audience> audience;
  if (sink != nullptr) {
    audience.emplace(*sink);
  }
  const Attack attack = present(setup, made, seed, limits, audience ? &*audience : nullptr);
  const Outcome& outcome = attack.outcome;
  return {{attack.ids},
          {outcome.total(), outcome.leaders, outcome.observed, std::nullopt, outcome.violation,
           outcome.stopped_by},
          outcome.total().sent};
}

// The adversary's order of events is kept only if it sends more than the plain one.
std::optional<Progress> set_out(const Arena& arena, const Candidate& first, Limits& timed) {
  const std::optional<Find> plain = evaluate(arena, {first.processes}, timed);
  if (!plain) {
    return std::nullopt;
  }
  Progress progress{*plain, plain->result.observed};
  if (first.timing && !plain->is_faulty()) {
    if (const std::optional<Find> pasted = evaluate(arena, first, timed)) {
      progress.consider(*pasted);
      progress.timing_matters = pasted->sent() != plain->sent();
    }
  }
  return progress;
}

// Runs the find again where it must reach the sink, or throw its error with the right event.
RunResult show(const Arena& arena, const Find& find, Limits& limits, EventSink* sink) {
  if (sink == nullptr && find.error) {
    throw Error(*find.error);
  }
  if (sink == nullptr || limits.stopped()) {
    return find.result;
  }
  RunResult again = arena.run(find.candidate, limits, sink);
  if (find.error) {
    throw Error(find.error->kind, find.error->what());
  }
  if (again.counts.sent != find.sent() && !limits.stopped()) {
    reject_as_unrepeatable();
  }
  return find.result;
}

}  // namespace

Worst search_worst(const Setup& setup, const WorstOptions& options, Limits& limits,
                   EventSink* sink) {
  Limits& timed = limits.hand_over_time_limit();
  const Arena arena{setup, options.channels, options.seed, options.budget};
  Candidate first;
  if (!options.ids.empty()) {
    first = {Plan(options.ids).arrangement()};
  } else if (setup.is_synchronous()) {
    first = {Plan(most_symmetric_ring(options.size).ids).arrangement()};
  } else {
    const Construction made =
        construct_costliest(setup, {options.size, {}, options.seed, options.budget}, timed)
            .construction;
    if (!made.holds()) {
      return report_adversary(setup, made, options.seed, made.found_fault() ? limits : timed, sink);
    }
    first = candidate_of(made.plan);
  }
  std::optional<Progress> progress = set_out(arena, first, timed);
  if (!progress) {
    return {{ids_of(first.processes), options.channels}, {.stopped_by = timed.reason()}};
  }
  const std::uint64_t first_sent = progress->best.sent();
  improve(arena, options, *progress, limits, timed);

  RunResult result = show(arena, progress->best, limits, sink);
  result.observed = progress->observed;
  if (const Stop stop = limits.stopped() ? limits.reason() : timed.reason();
      !progress->best.is_faulty() && stop != Stop::time) {
    result.stopped_by = stop;
  }
  return {{ids_of(progress->best.candidate.processes), options.channels},
          std::move(result),
          first_sent,
          progress->iterations,
          progress->timing_matters};
}

}  // namespace ringbound
