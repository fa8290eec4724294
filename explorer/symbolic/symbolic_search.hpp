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

// The same for all the rings of started_rings(), given their parts. With `wake` a start cannot be
// taken first, and time is measured on one ring.
inline constexpr Premises all_rings_premises{
    .traits = {Trait::unordered, Trait::unoriented, Trait::endless_runs, Trait::step_cost},
    .actions = symbolic_premises.actions,
    .rules = symbolic_premises.rules,
    .features = symbolic_premises.features};

class DeadLetters;

// It gives no script, but a ring that fails, or else a costliest one.
std::pair<Finding, Ring> search_all_rings(const Search& search, DeadLetters* dead);

}  // namespace ringbound
