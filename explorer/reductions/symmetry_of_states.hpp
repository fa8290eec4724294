// Symmetry: on an anonymous ring, a configuration stands for all its rotations.
//
// Sound because no handler can tell two positions apart, so turning an execution gives an
// execution, with the same messages, coins and verdict. The search gives all processes one id, so
// that equal processes are equal cells, and stores the least rotation of each row. A path through
// such rows is no execution, so a script is found by a search without this.
#pragma once

#include <algorithm>
#include <span>

#include "explorer/system/premises.hpp"

namespace ringbound {

// A task could tell positions apart, and a number given to `follow` could tell ids apart.
inline constexpr Premises symmetry_premises{
    .traits = {Trait::unordered, Trait::unoriented, Trait::wake, Trait::endless_runs,
               Trait::capacity, Trait::step_cost},
    .actions = timeouts_and_faults.with({ActionKind::start, ActionKind::deliver}),
    .rules = rules_blind_to_interleaving.with({ViolationKind::deadlock}),
    .features = {Feature::left, Feature::size, Feature::coin, Feature::timer}};

// Whether every rotation of the ring is the same ring, but for its ids.
inline bool is_uniform(const Ring& ring) {
  return ring.swapped.empty() &&
         std::ranges::adjacent_find(ring.inputs, std::not_equal_to()) == ring.inputs.end();
}

template <class Index>
void turn_to_least(std::span<Index> cells) {
  const std::size_t size = cells.size();
  std::size_t least = 0;
  for (std::size_t other = 1; other < size; ++other) {
    std::size_t at_least = least;
    std::size_t at_other = other;
    for (std::size_t same = 1; same < size && cells[at_least] == cells[at_other]; ++same) {
      at_least = at_least + 1 == size ? 0 : at_least + 1;
      at_other = at_other + 1 == size ? 0 : at_other + 1;
    }
    least = cells[at_other] < cells[at_least] ? other : least;
  }
  std::rotate(cells.begin(), cells.begin() + least, cells.end());
}

}  // namespace ringbound
