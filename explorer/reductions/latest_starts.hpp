// Latest starts: the most time on a one-way FIFO ring whose processes may be woken. Every message
// takes exactly 1, and a process starts only just before its first message, or when nothing is in
// flight. What is left to try is who is woken, and who starts when all is quiet.
//
// Take any execution E. Each process reads one queue, so its steps follow from who is woken. Let
// the same be woken here, and when all is quiet start the process that comes first in E of those
// that have not. By induction, after k units of time only steps have been taken here that E has
// taken by then. So as long as E has a message in flight there is one here too, or a start that
// sends one.
//
// It judges no rule: a time is measured only once they are known to hold.
#pragma once

#include "explorer/system/search.hpp"

namespace ringbound {

inline constexpr Premises latest_starts_premises{
    .traits = LazyWaking::premises.traits.with({Trait::time_cost}),
    .actions = LazyWaking::premises.actions,
    .rules = LazyWaking::premises.rules,
    .features = LazyWaking::premises.features};

// `handed_off` is as for search_one_schedule().
Finding search_latest_starts(const Search& search, unsigned handed_off);

}  // namespace ringbound
