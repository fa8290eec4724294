// Known laps: with --learn-min, the algorithm is searched without the two laps, whose 2n messages
// are then added. The first lap compares every id with the smallest so far, which would split each
// class of arrangements into many.
//
// Sound because the algorithm cannot notice the laps. Their messages reach none of its handlers and
// hold up none of its messages for good, so its executions are the same with them and without. If
// each of those ends with one leader, one pair of laps is made, which sends 2n messages and leaves
// everybody following the smallest id. If not, the laps are searched as well. A lap could wake a
// process, so `wake` is not among the premises.
#pragma once

#include <optional>

#include "explorer/system/premises.hpp"
#include "explorer/verify/coverage.hpp"
#include "model/learn_min.hpp"

namespace ringbound {

class KnownLaps {
 public:
  static constexpr Premises premises{
      .traits = {Trait::unordered, Trait::unoriented, Trait::endless_runs},
      .actions = {ActionKind::start, ActionKind::deliver},
      .rules = rules_blind_to_interleaving,
      .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::id}};

  // A process whose ports are the other way round from the leader's passes the laps on to its left.
  KnownLaps(std::size_t ring_size, bool unoriented)
      : messages_(2 * ring_size), go_left_(unoriented && ring_size > 1) {}

  // A setup that holds only if the given one does. There is none if a rule may object to the laps.
  // Its limit on messages must be that for this ring.
  std::optional<Setup> without_them(const Setup& setup) const {
    if (setup.task || setup.is_anonymous() || setup.rules.winner == Winner::largest ||
        setup.rules.max_messages < messages_ ||
        (go_left_ && setup.rules.forbidden.has(Feature::left))) {
      return std::nullopt;
    }
    Setup inner = without_learn_min(setup);
    Specification& rules = inner.rules;
    // Whom the algorithm follows is dropped, and only its `elect` counts.
    rules.checked = rules.checked.without({ViolationKind::disagreement})
                        .with({ViolationKind::two_leaders, ViolationKind::no_leader,
                               ViolationKind::decision_changed, ViolationKind::livelock});
    rules.winner = Winner::any;
    if (rules.max_messages != unlimited) {
      rules.limit_messages_to(rules.max_messages - messages_);
    }
    return inner;
  }

  void add_to(Coverage& coverage) const {
    if (!coverage.cost.empty()) {
      coverage.cost = {added_to(coverage.cost.least), added_to(coverage.cost.most)};
    }
    for (const auto& [most, rings] : std::exchange(coverage.histogram, {})) {
      coverage.histogram[added_to(most)] = rings;
    }
    coverage.observed.add_if(go_left_, Feature::left);
  }

 private:
  std::uint64_t added_to(std::uint64_t sent) const {
    return sent == unlimited ? unlimited : sent + messages_;
  }

  std::uint64_t messages_;
  bool go_left_;
};

}  // namespace ringbound
