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

// The runs that look for a ring beyond those of a comparison, at its size.
class RingSearch {
 public:
  RingSearch(LeafComparison& comparison, const AttackOptions& options, Limits& limits)
      : comparison_(comparison),
        options_(options),
        evaluator_({comparison.setup(), Schedules::oldest, {}, options.seed, options.budget},
                   limits) {}

  void search() {
    attempt(options_.searches, [&] { search_rings(comparison_, evaluator_, plans_); });
  }

  // Returns those that send more than the pasting did.
  std::vector<IdOrder> run_orders(std::span<const IdOrder> orders) {
    std::vector<IdOrder> costlier;
    evaluator_.conditions.schedules = Schedules::oldest;
    for (const IdOrder order : orders) {
      attempt(options_.searches, [&] {
        Evaluation run = evaluator_.evaluate(
            candidate_of(arrange_ids(comparison_.size(), order, options_.seed)));
        if (!run.is_faulty() && !run.result.loop && run.cost > pasted_sent()) {
          costlier.push_back(order);
          if (!plain_ || run.cost > plain_->evaluation.cost) {
            plain_ = {order, std::move(run)};
          }
        }
      });
    }
    return costlier;
  }

  // Unless the count depends on the schedule, the pasting of that ring sends as many.
  void paste_costliest_order() {
    attempt(plain_.has_value(), [&] {
      const RingPlan plan{ranks_in(plain_->evaluation.candidate.processes)};
      paste_plans({{plan, plain_->evaluation.cost}}, comparison_);
    });
  }

  Costliest costliest() && {
    const bool is_plain_costlier = plain_ && can_go_on() && plain_->evaluation.cost > pasted_sent();
    comparison_.observed.add(evaluator_.behaviour.observed);
    Costliest costliest = comparison_.costliest();
    costliest.behaviour = evaluator_.behaviour;
    costliest.untried_plans = std::move(plans_);
    costliest.plain = is_plain_costlier ? std::move(plain_) : std::nullopt;
    if (evaluator_.has_fault() || evaluator_.best().cost >= costliest.best_run.cost) {
      costliest.best_run = evaluator_.best();
    }
    return costliest;
  }

 private:
  std::uint64_t pasted_sent() const { return comparison_.best().outcome.counts.sent; }
  bool can_go_on() const {
    return comparison_.holds() && !comparison_.best().outcome.loop &&
           comparison_.stopped_by == Stop::none;
  }

  template <class Work>
  void attempt(bool is_wanted, Work work) {
    try {
      if (is_wanted && can_go_on() && !evaluator_.has_fault()) {
        work();
      }
    } catch (const Interruption&) {
      comparison_.stopped_by = evaluator_.limits.reason();
    }
  }

  LeafComparison& comparison_;
  const AttackOptions& options_;
  Evaluator evaluator_;
  std::vector<RingPlan> plans_;
  std::optional<PlainRun> plain_;
};

Costliest with_search(LeafComparison& comparison, const AttackOptions& options, Limits& limits) {
  RingSearch search(comparison, options, limits);
  search.search();
  search.run_orders(all_id_orders);
  search.paste_costliest_order();
  return std::move(search).costliest();
}

// Whether nothing but the order of the ids was seen to decide the messages.
bool goes_by_order_alone(const Behaviour& behaviour, Features observed) {
  return !behaviour.timing_matters && is_uniform(observed) && !observed.has(Feature::coin) &&
         !observed.has(Feature::value);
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
  middle.keeping_of_plans = real.keeping_of_plans = Keeping::first_that_will_do;
  middle.try_leaves(sharings.best_source());
  RingSearch in_middle(middle, options, limits);
  in_middle.search();
  const std::vector<IdOrder> costlier = in_middle.run_orders(all_id_orders);
  Costliest found = std::move(in_middle).costliest();
  found.plain.reset();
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
  // A run of so large a ring takes about as long as its pasting.
  RingSearch in_full(real, options, limits);
  in_full.run_orders(goes_by_order_alone(found.behaviour, real.observed)
                         ? costlier
                         : std::span<const IdOrder>(all_id_orders));
  in_full.paste_costliest_order();
  Costliest costliest = std::move(in_full).costliest();
  costliest.behaviour.add(found.behaviour);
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
