#include "adversary/pasting/choice.hpp"

#include <algorithm>

#include "adversary/pasting/leaf_comparison.hpp"
#include "adversary/worst/fixed_search.hpp"

namespace ringbound {
namespace {

// Where one execution takes more steps than this, rings are compared at a smaller size.
constexpr std::uint64_t steps_to_compare_at = 2'000'000;
// For running the search's rings at that size, and again for pasting them.
constexpr std::uint64_t work_of_comparing = 4'000'000;
constexpr std::uint32_t most_turns = 12;

// A ring that is cheap beside the real one, and halves as unevenly as that does.
std::size_t size_to_compare_sharings(std::size_t size) {
  const std::size_t largest = std::clamp<std::size_t>(size / 32, 64, 1024);
  while (size > largest) {
    size -= size / 2;
  }
  return size;
}

// Whether what went wrong on a smaller ring counts against the algorithm.
bool counts_against_algorithm(const Construction& smaller) {
  return is_uniform(smaller.outcome.observed) &&
         (smaller.found_fault() || smaller.ending == Ending::restless_line);
}

// A paste that misses its quota reorders the ring. Another turn of the ring has other halves.
void paste_plans(const std::vector<CostedPlan>& plans, LeafComparison& comparison) {
  std::uint64_t steps = 0;
  for (std::uint32_t turn = 0; turn < most_turns; ++turn) {
    for (const auto& [plan, cost] : plans) {
      if (comparison.holds() && steps < work_of_comparing && comparison.may_be_replaced_by(cost)) {
        steps += comparison.try_leaves({.plan = plan, .turn = turn});
      }
    }
  }
}

// Sets out from the comparison's best ring, and offers it the rings that are found.
void search_rings(LeafComparison& comparison, Evaluator& evaluator, std::vector<RingPlan>& plans) {
  const std::size_t size = comparison.size();
  evaluator.behaviour.observed = comparison.observed;
  const bool is_worth_it = is_worth_searching(evaluator, size);
  if (evaluator.behaviour.timing_matters) {
    evaluator.conditions.schedules = Schedules::pasted;
  }
  evaluator.evaluate({comparison.best().tree.arrangement()});
  if (!is_worth_it || evaluator.has_fault()) {
    return;
  }
  plans = search_for_fixed_work(evaluator, size);
  paste_plans(evaluate_plans(plans, size, work_of_comparing, evaluator), comparison);
}

Costliest with_search(LeafComparison& comparison, const AttackOptions& options, Limits& limits) {
  Evaluator evaluator({comparison.setup(), Schedules::oldest, {}, options.seed, options.budget},
                      limits);
  std::vector<RingPlan> plans;
  if (options.searches && comparison.holds() && !comparison.best().outcome.loop) {
    try {
      search_rings(comparison, evaluator, plans);
    } catch (const Interruption&) {
      comparison.stopped_by = limits.reason();
    }
  }
  comparison.observed.add(evaluator.behaviour.observed);
  Costliest costliest = comparison.costliest();
  costliest.behaviour = evaluator.behaviour;
  costliest.untried_plans = std::move(plans);
  if (evaluator.has_fault() || evaluator.best().cost >= costliest.best_run.cost) {
    costliest.best_run = evaluator.best();
  }
  return costliest;
}

// The size at which the sharing's ring can be run often enough.
std::size_t size_to_search_at(const LeafComparison& sharings, std::size_t size) {
  LeafComparison half = sharings.at_size(sharings.size() / 2);
  return largest_size_within(size, steps_to_compare_at, sharings.size(),
                             sharings.best().outcome.counts.events,
                             half.try_leaves(sharings.best_source()));
}

Costliest construct_large(LeafComparison& real, std::size_t smaller, const AttackOptions& options,
                          Limits& limits) {
  LeafComparison sharings = real.at_size(smaller);
  sharings.try_all_sharings();
  if (counts_against_algorithm(sharings.best())) {
    return sharings.costliest();
  }
  real.observed = sharings.observed;
  const std::size_t searched =
      options.searches ? size_to_search_at(sharings, real.size()) : real.size();
  if (searched == real.size()) {
    real.try_leaves(sharings.best_source());
    real.try_other_id_sets();
    return with_search(real, options, limits);
  }
  LeafComparison middle = real.at_size(searched);
  middle.try_leaves(sharings.best_source());
  Costliest found = with_search(middle, options, limits);
  if (counts_against_algorithm(found.construction)) {
    return found;
  }
  if (found.best_run.error || found.best_run.result.violation) {
    found.behaviour.add({.fails_at = searched});
  }
  found.construction = {};  // Its memory is needed.
  found.best_run = {};
  real.observed.add(middle.observed);
  real.try_leaves(middle.best_source());
  real.try_other_id_sets();
  Costliest costliest = real.costliest();
  costliest.behaviour = found.behaviour;
  costliest.untried_plans = std::move(found.untried_plans);
  return costliest;
}

}  // namespace

Costliest construct_costliest(const Setup& setup, const AttackOptions& options, Limits& limits) {
  if (!options.leaves.empty()) {
    return {construct(setup, leaves_of(options.leaves), Keeping::costlier, options.seed,
                      options.budget, limits)};
  }
  const std::size_t smaller = size_to_compare_sharings(options.size);
  LeafComparison real(setup, options, options.size, limits);
  if (smaller == options.size) {
    real.try_all_sharings();
    real.try_other_id_sets();
  }
  Costliest costliest = smaller == options.size ? with_search(real, options, limits)
                                                : construct_large(real, smaller, options, limits);
  costliest.choice.compared_at = smaller;
  if (costliest.best_run.size() != options.size) {
    costliest.best_run = {};
  } else {
    costliest.untried_plans.clear();
  }
  return costliest;
}

}  // namespace ringbound
