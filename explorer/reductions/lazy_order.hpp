// Lazy ordering: ids are symbols, and two are put in order only when a step compares them.
//
// Sound because an algorithm that never reads an id's value takes the same steps on all the
// arrangements that agree on the comparisons that it makes. At an open comparison the class of
// arrangements splits in two. The search goes on in one half, since all that it has found so far
// holds there too, and the other half is searched afresh. The classes never overlap.
#pragma once

#include <functional>
#include <utility>

#include "explorer/system/premises.hpp"
#include "model/partial_order.hpp"

namespace ringbound {

class LazyOrder {
 public:
  static constexpr Premises premises{
      .traits = {Trait::unordered, Trait::unoriented, Trait::wake, Trait::initiators, Trait::graph,
                 Trait::rounds, Trait::depth, Trait::endless_runs, Trait::capacity,
                 Trait::positions, Trait::step_cost, Trait::time_cost, Trait::expectation,
                 Trait::agreement},
      .actions =
          timeouts_and_faults.with({ActionKind::start, ActionKind::deliver, ActionKind::tick}),
      .rules = rules_on_configurations,
      .features = {Feature::left, Feature::size, Feature::coin, Feature::round, Feature::id,
                   Feature::timer, Feature::weight, Feature::neighbour, Feature::input}};

  using SplitOff = std::function<void(const PartialOrder&)>;

  // Without `split_off`, the other halves are dropped.
  explicit LazyOrder(const PartialOrder& known = {}, SplitOff split_off = {})
      : known_(known), split_off_(std::move(split_off)) {}

  bool less(unsigned first, unsigned second) {
    if (!known_.decides(first, second)) {
      if (split_off_) {
        PartialOrder other_half = known_;
        other_half.add_less(second, first);
        split_off_(other_half);
      }
      known_.add_less(first, second);
    }
    return known_.knows_less(first, second);
  }

  // For two different ids, both numbers or both symbols.
  bool less(RawId first, RawId second) {
    return abi::is_number(first) ? first < second
                                 : less(position_of_symbol(first), position_of_symbol(second));
  }

  // Splits until one arrangement is left.
  void decide_all(std::size_t size) {
    for (unsigned second = 1; second < size; ++second) {
      for (unsigned first = 0; first < second; ++first) {
        less(first, second);
      }
    }
  }

  const PartialOrder& known() const { return known_; }

 private:
  PartialOrder known_;
  SplitOff split_off_;
};

}  // namespace ringbound
