// Rotation: only the arrangements with the largest id at position 0 are searched.
//
// Sound because a process never sees its position, so a ring and its rotations have the same
// executions. On an unoriented ring every pattern of swapped ports is tried, and so its rotations,
// and the same goes for inputs. A task can tell rotations apart, so it is asked about each.
#pragma once

#include "explorer/system/premises.hpp"
#include "model/partial_order.hpp"

namespace ringbound {

inline constexpr Premises rotation_premises{
    .traits = {Trait::unordered, Trait::unoriented, Trait::wake, Trait::initiators, Trait::rounds,
               Trait::depth, Trait::endless_runs, Trait::capacity, Trait::task_reads_ids,
               Trait::step_cost, Trait::time_cost, Trait::expectation, Trait::agreement},
    .actions = timeouts_and_faults.with({ActionKind::start, ActionKind::deliver, ActionKind::tick}),
    .rules = rules_on_configurations,
    .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::round,
                 Feature::id, Feature::timer}};

inline void put_largest_first(PartialOrder& order, std::size_t size) {
  for (unsigned position = 1; position < size; ++position) {
    order.add_less(position, 0);
  }
}

inline bool has_largest_first(const PartialOrder& order, std::size_t size) {
  for (unsigned position = 1; position < size; ++position) {
    if (!order.knows_less(position, 0)) {
      return false;
    }
  }
  return true;
}

}  // namespace ringbound
