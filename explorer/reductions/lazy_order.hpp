// Lazy ordering: ids are symbols, and two are put in order only when a step compares them.
//
// Sound because an algorithm that never reads an id's value takes the same steps on all the
// arrangements that agree on the comparisons that it makes. At an open comparison the class of
// arrangements splits in two. The search goes on in one half, since all that it has found so far
// holds there too, and the other half is searched afresh. The classes never overlap.
#pragma once

#include <bit>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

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

  // Splits until only that part of the class is left.
  void narrow_to(const PartialOrder& part) {
    for (unsigned smaller = 0; smaller < PartialOrder::most_positions; ++smaller) {
      for (std::uint32_t rest = part.at_least(smaller); rest != 0; rest &= rest - 1) {
        less(smaller, std::countr_zero(rest));
      }
    }
  }

  const PartialOrder& known() const { return known_; }

 private:
  PartialOrder known_;
  SplitOff split_off_;
};

// Calls `holds` for one part of the class after another, as its own comparisons split it.
template <class Holds>
std::optional<PartialOrder> first_failing_part(const PartialOrder& whole, Holds holds) {
  std::vector<PartialOrder> pending;
  const auto split_off = [&](const PartialOrder& half) { pending.push_back(half); };
  for (LazyOrder part(whole, split_off);; pending.pop_back()) {
    if (!holds(part)) {
      return part.known();
    }
    if (pending.empty()) {
      return std::nullopt;
    }
    part = LazyOrder(pending.back(), split_off);
  }
}

}  // namespace ringbound
