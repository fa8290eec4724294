// Burns's proof that a uniform asynchronous election takes Ω(n log n) messages, as a procedure.
//
// Two quiescent lines A and B meet at two edges of a ring. Letting messages across one alone gives
// the line AB, and across the other BA. If neither trial met its quota, the two would not touch,
// and together be a whole execution in which part of each half has heard nothing of the other.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "adversary/pasting/paste_tree.hpp"
#include "adversary/pasting/proof_execution.hpp"
#include "support/error.hpp"

namespace ringbound {

inline bool is_uniform(Features observed) {
  return !observed.has(Feature::size);
}

// Where the construction ended.
enum class Ending {
  closing,        // The whole line was built, and the ring closed.
  line,           // A rule was broken, or the algorithm failed, while a line was being made.
  missed_quota,   // Both trials missed the quota, and the ring of their two halves breaks a rule.
  cloned_leader,  // A line has elected a leader, and so does a copy of it.
  restless_line,  // A trial did not go quiet within its allowance.
  stopped,        // The whole budget or a limit ran out before the line was built.
  search,  // A run of the search for a costly ring has gone wrong, and pasting that ring has not.
};

constexpr auto enum_names(Ending) {
  return std::array{"closing",       "line",    "missed-quota", "cloned-leader",
                    "restless-line", "stopped", "search"};
}

struct Construction {
  // The execution to report. Unless the ending is `closing`, it may be on another ring.
  PasteTree tree;
  Ending ending = Ending::closing;
  // Its violation names leaves by their index, not by their position in the tree's ring.
  Outcome outcome;
  std::optional<Error> error;
  std::uint64_t shortfall = 0;  // By how much the kept trials have missed their quotas.

  bool found_fault() const {
    return error || outcome.violation || ending == Ending::missed_quota ||
           ending == Ending::cloned_leader;
  }
  bool holds() const { return !found_fault() && outcome.stopped_by == Stop::none; }
};

// Which trial a paste keeps if both meet the quota.
enum class Keeping {
  costlier,
  order_of_leaves,
  first_that_will_do,  // The same, but only the last paste runs a trial that it does not need.
};

// Pastes the leaves, halving their list. `budget` replaces the default one.
Construction construct(const Setup& setup, std::vector<Leaf> leaves, Keeping keeping,
                       std::uint64_t seed, std::optional<std::uint64_t> budget, Limits& limits);

}  // namespace ringbound
