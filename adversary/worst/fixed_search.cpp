#include "adversary/worst/fixed_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "adversary/worst/annealing.hpp"
#include "adversary/worst/lines/pivots.hpp"
#include "adversary/worst/lines/pool.hpp"
#include "adversary/worst/plan_ranking.hpp"

namespace ringbound {
namespace {

// Each method gets a share of the work, and one execution may take this share of it.
constexpr std::uint64_t executions_in_fixed_work = 8;
constexpr std::uint64_t random_rings_tried = 32;

void try_random_rings(Evaluator& evaluator, std::uint64_t work, Random random) {
  const std::size_t size = evaluator.best().size();
  const std::uint64_t last_step = evaluator.steps + work;
  for (std::uint64_t ring = 0;
       ring < random_rings_tried && evaluator.steps < last_step && !evaluator.has_fault(); ++ring) {
    Candidate candidate = candidate_of(arrange_ids(size, IdOrder::random, random.next()));
    for (Leaf& process : candidate.processes) {
      process.coin_stream += ring * size;
    }
    evaluator.evaluate(std::move(candidate));
  }
}

// Goes on from the evaluator's best ring, at its size.
void improve_for(Evaluator& evaluator, std::uint64_t work) {
  const Random random(evaluator.conditions.seed);
  const std::size_t size = evaluator.best().size();
  if (can_use_lines(evaluator) && !evaluator.has_fault()) {
    try_pivots(evaluator);
  }
  // The pasting adversary has no use for a line whose cost comes from its schedule.
  const bool uses_pool =
      can_use_lines(evaluator) && evaluator.conditions.schedules != Schedules::pasted;
  if (uses_pool) {
    LinePool(evaluator, size, random.fork(1)).grow(evaluator, work / 2);
  }
  try_random_rings(evaluator, work / 4, random.fork(2));
  const std::uint64_t steps = std::max<std::uint64_t>(evaluator.best().result.counts.events, 64);
  Cooling cooling{work / (uses_pool ? 4 : 1) / steps, true, random.fork(3)};
  anneal(evaluator, cooling);
}

std::size_t size_to_improve_at(const RingPlan& plan, std::size_t size, std::uint64_t work,
                               Evaluator& smaller) {
  const std::size_t measured = std::min<std::size_t>(size, 128);
  const auto steps_at = [&](std::size_t ring_size) {
    return smaller.has_fault() ? 0 : smaller.evaluate(plan.ring(ring_size)).result.counts.events;
  };
  const std::uint64_t at_half = steps_at((measured + 1) / 2);
  return largest_size_within(size, work / executions_in_fixed_work, measured, steps_at(measured),
                             at_half);
}

}  // namespace

std::size_t largest_size_within(std::size_t most, std::uint64_t most_steps, std::size_t size,
                                std::uint64_t steps, std::uint64_t steps_at_half) {
  constexpr std::size_t always_affordable = 32;
  const auto known = static_cast<double>(std::max<std::uint64_t>(steps, size));
  const double factor = std::clamp(known / static_cast<double>(steps_at_half + 1), 2.2, 16.0);
  const auto steps_at = [&](std::size_t other) {
    return known * std::pow(factor, std::log2(other) - std::log2(size));
  };
  while (most > always_affordable && steps_at(most) > static_cast<double>(most_steps)) {
    most /= 2;
  }
  return most;
}

std::uint64_t fixed_work(std::size_t size) {
  return std::clamp<std::uint64_t>(std::uint64_t{256} * size * std::bit_width(size), 100'000,
                                   3'000'000);
}

std::vector<CostedPlan> evaluate_plans(const std::vector<RingPlan>& plans, std::size_t size,
                                       std::uint64_t work, Evaluator& evaluator) {
  const std::uint64_t last_step = evaluator.steps + work;
  std::vector<CostedPlan> costed;
  for (const RingPlan& plan : plans) {
    const Evaluation run = evaluator.evaluate(plan.ring(size));
    costed.push_back({plan, run.is_faulty() ? unlimited : run.cost});
    if (evaluator.has_fault() || evaluator.steps > last_step) {
      break;
    }
  }
  std::ranges::stable_sort(costed, std::greater<>(), &CostedPlan::cost);
  return costed;
}

std::vector<RingPlan> search_for_fixed_work(Evaluator& evaluator, std::size_t size) {
  const std::uint64_t work = fixed_work(size);
  const std::vector<RingPlan> ranked = rank_plans(simple_plans(), size, work / 3, evaluator);
  Evaluator measurer = evaluator.for_smaller_rings(work);
  const std::size_t searched = size_to_improve_at(ranked.front(), size, work, measurer);
  evaluator.learn_from_smaller_rings(measurer);
  Evaluator smaller = evaluator.for_smaller_rings(work);
  Evaluator& searcher = searched == size ? evaluator : smaller;
  const std::vector<CostedPlan> grown = evaluate_plans(ranked, searched, work / 4, searcher);
  improve_for(searcher, work / 3);
  evaluator.learn_from_smaller_rings(smaller);

  std::vector<RingPlan> plans;
  const Evaluation& best = searcher.best();
  if (best.is_faulty() || best.cost > grown.front().cost) {
    const RingPlan found{.seed = ranks_in(best.candidate.processes),
                         .coin_streams = coin_streams_of(best.candidate.processes)};
    for (std::size_t index = 0;
         index < std::min<std::size_t>(grown.size(), searched == size ? 1 : 3); ++index) {
      plans.push_back(found);
      plans.back().rules = grown[index].plan.rules;
      plans.back().padding = grown[index].plan.padding;
    }
  }
  for (const CostedPlan& entry : grown) {
    plans.push_back(entry.plan);
  }
  return plans;
}

bool is_worth_searching(Evaluator& evaluator, std::size_t size) {
  Evaluator smaller = evaluator.for_smaller_rings(fixed_work(size));
  const bool is_asynchronous = smaller.conditions.schedules != Schedules::rounds;
  smaller.conditions.schedules = is_asynchronous ? Schedules::any : Schedules::rounds;
  std::set<std::uint64_t> costs;
  for (const IdOrder order : all_id_orders) {
    const std::vector<RawId> ids = arrange_ids(std::min<std::size_t>(size, 32), order);
    if (smaller.has_fault()) {
      break;
    }
    const std::uint64_t plain = smaller.evaluate(candidate_of(ids)).cost;
    costs.insert(plain);
    if (is_asynchronous && !smaller.has_fault() &&
        smaller.evaluate(candidate_of(PasteTree(ids))).cost != plain) {
      smaller.behaviour.timing_matters = true;
    }
  }
  evaluator.learn_from_smaller_rings(smaller);
  // So few rings say little about a small size, and there the search is quick anyway.
  return size <= 16 || costs.size() > 1 || smaller.behaviour.observed.has(Feature::coin) ||
         smaller.behaviour.timing_matters || smaller.has_fault();
}

}  // namespace ringbound
