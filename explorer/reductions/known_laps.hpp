// Known laps: the first lap of --learn-min compares every id with the smallest so far, which would
// split each class of arrangements into many. So the search is given laps that compare nothing.
//
// Sound because those comparisons decide only which id the laps carry. The executions are the same
// in all else, and so are their costs. If each has one inner leader, one pair of laps is made, and
// the real ones leave everybody following the smallest id. If not, the real laps are searched.
//
// Often the laps can be left out altogether, and their 2n messages added. They reach no handler of
// the algorithm and hold up none of its messages for good, so its executions are the same with them
// and without. But a lap can wake a process, and it has a time and bits.
#pragma once

#include <optional>

#include "explorer/system/premises.hpp"
#include "explorer/verify/coverage.hpp"
#include "model/learn_min.hpp"

namespace ringbound {

class KnownLaps {
 public:
  static constexpr Premises premises{
      .traits = {Trait::unordered, Trait::unoriented, Trait::wake, Trait::rounds,
                 Trait::endless_runs, Trait::step_cost, Trait::time_cost},
      .actions = {ActionKind::start, ActionKind::deliver, ActionKind::tick},
      .rules = rules_blind_to_interleaving,
      .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::round,
                   Feature::id}};
  static constexpr Premises to_leave_them_out{
      .traits = {Trait::unordered, Trait::unoriented, Trait::endless_runs},
      .actions = {ActionKind::start, ActionKind::deliver},
      .rules = rules_blind_to_interleaving,
      .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::id}};

  // Whether it applies. A task could ask who leads, and so could a rule on the winner.
  static bool suits(const Setup& setup, const Circumstances& circumstances) {
    return setup.learn_min && circumstances.are_within(premises) && !setup.task &&
           setup.rules.winner != Winner::largest;
  }

  // A process whose ports are the other way round from the leader's passes the laps on to its left.
  KnownLaps(const Setup& setup, const Circumstances& circumstances, std::size_t ring_size)
      : searched_(setup.on_ring_of(ring_size)),
        go_left_(circumstances.traits.has(Trait::unoriented) && ring_size > 1) {
    Specification& rules = searched_.rules;
    rules.checked.add({ViolationKind::two_leaders, ViolationKind::no_leader,
                       ViolationKind::decision_changed, ViolationKind::livelock});
    rules.winner = Winner::any;
    if (!circumstances.are_within(to_leave_them_out) || rules.max_messages < 2 * ring_size ||
        (go_left_ && rules.forbidden.has(Feature::left))) {
      searched_ = with_laps_that_compare_nothing(searched_);
      return;
    }
    left_out_ = 2 * ring_size;
    // Only the algorithm's `elect` counts, and not whom it follows.
    rules.checked = rules.checked.without({ViolationKind::disagreement, ViolationKind::undecided});
    if (rules.max_messages != unlimited) {
      rules.limit_messages_to(rules.max_messages - left_out_);
    }
    searched_ = without_learn_min(searched_);
  }

  // It holds only if the given one does.
  const Setup& searched_setup() const { return searched_; }

  void add_what_is_left_out(Coverage& coverage) const {
    if (!coverage.cost.empty()) {
      coverage.cost = {added_to(coverage.cost.least), added_to(coverage.cost.most)};
    }
    for (const auto& [most, rings] : std::exchange(coverage.histogram, {})) {
      coverage.histogram[added_to(most)] = rings;
    }
    coverage.observed.add_if(go_left_, Feature::left);
  }

 private:
  std::uint64_t added_to(std::uint64_t cost) const {
    return cost == unlimited ? unlimited : cost + left_out_;
  }

  Setup searched_;
  bool go_left_;
  std::uint64_t left_out_ = 0;  // Messages.
};

}  // namespace ringbound
