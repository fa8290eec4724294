// One schedule: on an oriented FIFO ring on which all messages go one way, with no `wake` and no
// coin, a single execution stands for all. With `wake` there is one for each set of initiators: see
// LazyWaking.
//
// Sound because each process reads one queue, which one process fills. So every schedule gives each
// process the same messages in the same order, and makes it take the same steps. An execution that
// does not end soon is left to the breadth-first search, which can tell a livelock.
//
// The most time is then that of the execution in which every message takes exactly 1. None can be
// later, and it keeps each queue in order.
//
// The argument carries over to these:
// - Every schedule ends in the same configuration, so a task's `at_end` is asked about that one.
//   For its invariant, see DecisionOrders.
// - A timer that is never early can fire only when all is quiet, which is at the end of that one
//   execution. If none is set then, none ever fires. If one is, the breadth-first search takes
//   over.
// - When a message is lost matters to nobody, only which. So the loss is chosen when the message is
//   next to be delivered, and there is one execution for each choice of the lost messages.
#pragma once

#include "explorer/system/search.hpp"

namespace ringbound {

inline constexpr Premises one_schedule_premises{
    .traits = {Trait::endless_runs, Trait::positions, Trait::step_cost, Trait::time_cost,
               Trait::task_reads_ids},
    .actions = {ActionKind::start, ActionKind::deliver, ActionKind::timeout, ActionKind::lose},
    .rules = rules_blind_to_interleaving.with({ViolationKind::at_end, ViolationKind::invariant}),
    .features = {Feature::value, Feature::size, Feature::id, Feature::timer}};

// The position that a message from position 0 reaches after so many hops, which are less than n.
constexpr Position position_after(std::uint32_t hops, std::uint32_t ring_size, Port direction) {
  return Position{direction == Port::right || hops == 0 ? hops : ring_size - hops};
}

// An execution that sends so many messages in a row is left to the breadth-first search.
inline void give_up_if_endless(std::uint64_t messages, std::uint64_t ring_size) {
  if (messages > 256 + 16 * ring_size * ring_size) {
    throw BrokenAssumption{Assumption::one_schedule_suffices};
  }
}

// The first `handed_off` open choices split the search's order or its waking, which gives other
// threads work. Later ones are followed depth-first, and nothing is stored.
Finding search_one_schedule(const Search& search, unsigned handed_off);

}  // namespace ringbound
