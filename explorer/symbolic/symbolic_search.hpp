// The symbolic search. Each cell also counts what its process has sent. A cycle sends, so if the
// diagram is finite there is none: every execution ends, in one of the diagram's final
// configurations, and since decisions are for good those show every violation but a broken step.
#pragma once

#include "explorer/system/search.hpp"

namespace ringbound {

// Saturation needs an append to be possible always, and the counts need every cycle to send.
inline constexpr Premises symbolic_premises{
    .traits = {Trait::unordered, Trait::unoriented, Trait::wake, Trait::initiators,
               Trait::endless_runs, Trait::positions, Trait::step_cost, Trait::time_cost},
    .actions = {ActionKind::start, ActionKind::deliver},
    .rules = rules_blind_to_interleaving,
    .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::id}};

// Throws BrokenAssumption if the counts keep growing, or if the diagram nears the memory limit.
Finding search_symbolically(const Search& search);

}  // namespace ringbound
