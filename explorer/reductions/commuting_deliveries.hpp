// Commuting deliveries, on a graph: a message is delivered alone, on the assumption that it
// commutes with all that could reach its process first on other ports. Two steps of a process
// commute if both orders break no rule, end in one state, cost the same, and send the same sequence
// on each port. After a pass the assumptions are checked on each process's own graph of steps.
// Those that fail are refuted, and the search starts again. Where every delivery is refuted, it
// takes all those of a set of processes into which no empty channel leads from outside.
//
// A violation is real, since only real steps are taken. A pass that holds counts only if it has no
// cycle and no assumption fails. Then, by induction from its ends backwards, every execution from a
// configuration c of the pass takes only steps that are marked as possible, and ends as one of the
// pass does, at the same cost:
//
// - Say that the pass takes t alone in c, and that an execution from c gives t's process the
//   messages o1, ..., ok on other ports before t. Suppose that t commutes with o1 to oj. With t
//   moved to the front, each neighbour gets what it got before, and perhaps more behind it. So the
//   steps up to o(j+1) can also be taken from t(c), and by induction o(j+1) is possible after t
//   there. The check has then shown that t commutes with it too, and has marked both steps of the
//   other order as possible. So t can be moved to the front, or put there if it never comes.
// - Say that it takes the deliveries of a set of processes. The others can only add behind the
//   messages that wait for those, so the set's first step can be moved to the front. A start is
//   such a set by itself.
//
// No execution is longer than those of the pass, so none is endless. Decisions are for good, so two
// leaders show at an end.
//
// The check may give a handler two messages in an order that cannot happen. What it does then
// costs time, and is never reported.
#pragma once

#include <optional>

#include "explorer/system/premises.hpp"
#include "explorer/system/search.hpp"

namespace ringbound {

// With a capacity a step that is moved to the front could find no room.
inline constexpr Premises commuting_premises{
    .traits = {Trait::graph, Trait::initiators, Trait::endless_runs, Trait::positions,
               Trait::task_reads_ids, Trait::step_cost},
    .actions = {ActionKind::start, ActionKind::deliver},
    .rules = rules_blind_to_interleaving.with({ViolationKind::at_end}),
    .features = {Feature::value, Feature::size, Feature::id, Feature::weight, Feature::neighbour,
                 Feature::input}};

inline constexpr std::size_t largest_graph_for_commuting = 64;

// Gives nothing if an execution may have no end. It starts the table's log afresh, and if it holds,
// leaves there every step of every execution, as lazy ports need.
std::optional<Finding> search_with_commuting_deliveries(const Search& search);

}  // namespace ringbound
