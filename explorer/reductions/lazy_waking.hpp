// Lazy waking: on an oriented FIFO ring on which all messages go one way, one schedule is run for
// each set of initiators. Whether a process starts or sleeps is chosen when the schedule first
// comes to it, so sets that agree on the first processes share those steps.
//
// Sound because each process reads one queue. All that a scheduler can change for it is whether it
// starts before its first message, or is woken by that. Two kinds of choice are dropped, since
// another gives the same steps. A sleeper that no message reaches must start after all, just as if
// it had done so at once. And a process that its first message leaves exactly as a start and then
// that message would, with the same sends and cost, may as well have started.
//
// Time does depend on when a process starts, so for that see latest_starts.hpp.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "explorer/system/step_table.hpp"

namespace ringbound {

// What the first processes of the schedule do.
struct Initiators {
  std::uint32_t chosen = 0;
  std::uint64_t sleepers = 0;  // A bit for each that waits for a message.

  bool decides(std::uint32_t process) const { return process < chosen; }
  bool sleeps(std::uint32_t process) const { return (sleepers >> process & 1U) != 0; }
};

class LazyWaking {
 public:
  static constexpr Premises premises{
      .traits = {Trait::wake, Trait::endless_runs, Trait::positions, Trait::step_cost},
      .actions = {ActionKind::start, ActionKind::deliver},
      .rules = rules_blind_to_interleaving,
      .features = {Feature::value, Feature::size, Feature::id}};
  // There may be 2^n executions. On one larger ring, the symbolic search has the better chance.
  static constexpr std::size_t largest_single_ring = 15;

  using SplitOff = std::function<void(Initiators)>;

  explicit LazyWaking(Initiators known, SplitOff split_off = {})
      : known_(known), split_off_(std::move(split_off)) {}

  // Splits off the sets in which that process sleeps.
  void let_next_start() {
    split_off_({known_.chosen + 1, known_.sleepers | std::uint64_t{1} << known_.chosen});
    ++known_.chosen;
  }

  Initiators known() const { return known_; }

 private:
  Initiators known_;
  SplitOff split_off_;
};

// Whether the step to `leaf`, which wakes the process, is known to do what a start and then the
// same message would on every arrangement of the class.
bool wakes_as_if_started(StepTable& steps, Local fresh, Trigger message, std::uint32_t leaf,
                         const PartialOrder& order);

}  // namespace ringbound
