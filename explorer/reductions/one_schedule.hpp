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
#pragma once

#include "explorer/system/search.hpp"

namespace ringbound {

inline constexpr Premises one_schedule_premises{
    .traits = {Trait::endless_runs, Trait::positions, Trait::step_cost, Trait::time_cost},
    .actions = {ActionKind::start, ActionKind::deliver},
    .rules = rules_blind_to_interleaving,
    .features = {Feature::value, Feature::size, Feature::id}};

// The position that a message from position 0 reaches after so many hops, which are less than n.
constexpr Position position_after(std::uint32_t hops, std::uint32_t ring_size, Port direction) {
  return Position{direction == Port::right || hops == 0 ? hops : ring_size - hops};
}

// An execution that sends so many messages in a row is left to the breadth-first search.
inline void give_up_if_endless(std::uint64_t messages, std::uint64_t ring_size) {
  if (messages > 256 + 16 * ring_size * ring_size) {
    throw BrokenAssumption{Assumption::one_schedule_ends};
  }
}

// The first `handed_off` open choices split the search's order or its waking, which gives other
// threads work. Later ones are followed depth-first, and nothing is stored.
Finding search_one_schedule(const Search& search, unsigned handed_off);

}  // namespace ringbound
