// Runs the construction on several lists of leaves of one size, and keeps the one to report.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "adversary/pasting/choice.hpp"

namespace ringbound {

// A way to make leaves of any number.
struct LeafSource {
  Sharing sharing = Sharing::cut;
  std::optional<RingPlan> plan = {};  // If set, it replaces the sharing.
  std::uint32_t turn = 0;             // Each turn cuts the plan's ring open at another place.
};

class LeafComparison {
 public:
  LeafComparison(Setup setup, const AttackOptions& options, std::size_t size, Limits& limits)
      : setup_(std::move(setup)), options_(options), size_(size), limits_(limits) {}

  // An empty one, for a smaller ring.
  LeafComparison at_size(std::size_t size) const;

  // Nothing more is tried once a construction does not hold. Returns the events of its execution.
  std::uint64_t try_leaves(const LeafSource& source, IdSet set = IdSet::dense);
  void try_all_sharings();
  // On the best leaves, if the algorithm reads values.
  void try_other_id_sets();
  // Whether a plan's construction would become the best if it sent so many.
  bool may_be_replaced_by(std::uint64_t sent) const;

  const Setup& setup() const { return setup_; }
  std::size_t size() const { return size_; }
  // These need a construction. The best is the first that does not hold, or else the costliest.
  const Construction& best() const { return best_.value(); }
  const LeafSource& best_source() const { return best_source_; }
  bool holds() const { return best().holds(); }
  // Gives the best construction away.
  Costliest costliest();

  Features observed;
  Keeping keeping_of_plans = Keeping::order_of_leaves;
  Stop stopped_by = Stop::none;  // Set if the limits came after a construction that holds.

 private:
  std::vector<Leaf> leaves_from(const LeafSource& source, IdSet set) const;

  Setup setup_;
  const AttackOptions& options_;
  std::size_t size_;
  Limits& limits_;
  std::vector<IdSet> id_sets_;
  std::optional<Construction> best_;
  LeafSource best_source_;
};

}  // namespace ringbound
