// One schedule with coins: on an oriented FIFO ring on which all messages go one way, the search
// branches only where a coin is drawn, and stores only some of those configurations.
//
// Sound because each process reads one queue, so once its coins are fixed it takes the same steps
// under every schedule. This schedule puts a draw off until nothing else can be done, but never for
// ever: while one process waits, the others run out of messages. So it meets every step and every
// ending, and has a livelock just if any schedule has. Two processes that wait to draw are taken
// for one if they have the same outcomes before them, as in PostponedCoins.
//
// With `wake`, to sleep is one more outcome of a start, as in LazyWaking. It lies on no cycle, so
// it makes no difference that a scheduler chooses it and not a coin.
#pragma once

#include "explorer/explicit/explicit_search.hpp"

namespace ringbound {

inline constexpr Premises one_schedule_with_coins_premises{
    .traits = {Trait::wake, Trait::positions, Trait::step_cost},
    .actions = {ActionKind::start, ActionKind::deliver},
    .rules = rules_blind_to_interleaving,
    .features = {Feature::value, Feature::size, Feature::coin, Feature::id}};

// `options` are for its looks far ahead. It assumes that the steps between two draws end soon.
Finding search_one_schedule_with_coins(const Search& search, const ExplicitOptions& options);

}  // namespace ringbound
