// Decision orders: an invariant that reads only decisions is judged from one execution.
//
// Where one schedule stands for all, every schedule has the same decisions, and they differ only in
// their order. A set of them has been made in some configuration just if it holds, with each
// decision, all those in its causal past: run those pasts, and nothing else. So the invariant is
// asked about each such set. If it reads anything else that can change, or is false, the
// breadth-first search takes over.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <vector>

#include "explorer/system/task_check.hpp"

namespace ringbound {

class DecisionOrders {
 public:
  using Set = std::uint64_t;  // A bit for each decision, in the order in which they were made.

  // The decisions of one execution so far. To lose is one too.
  struct History {
    struct Decision {
      Position position;
      Local after;
      Set past;
    };

    // `heard` is what the step's message knew. Returns what its sends know.
    Set note_step(const StepTable& steps, Position position, Local before,
                  const StepOutcome& outcome, Set heard);

    std::vector<Set> known = {};  // By position.
    std::vector<Decision> decisions = {};
  };

  explicit DecisionOrders(const Search& search);

  // Throws BrokenAssumption unless the invariant is sure to hold under every schedule.
  void check(const History& history);

 private:
  void check_sets(std::span<const History::Decision> decisions, std::size_t next, Set made);

  const Search& search_;
  TaskCheck task_;
  std::vector<std::uint32_t> row_;  // Of locals that have the decisions of the set, by position.
  std::vector<std::uint64_t> shape_;
  absl::flat_hash_set<std::vector<std::uint64_t>> checked_shapes_;
};

}  // namespace ringbound
