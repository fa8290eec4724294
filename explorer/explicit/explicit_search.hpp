// The explicit engine: it stores every configuration, and so allows for every kind of question.
#pragma once

#include <optional>

#include "explorer/reductions/persistent_sets.hpp"
#include "explorer/system/search.hpp"

namespace ringbound {

// Each configuration is stored with the messages sent on the way to it. A process starts once,
// faults run out, and a delivery takes a message that a pass only moves, so a cycle of these
// actions must send. If every way to a configuration agrees on the number, there is therefore no
// cycle, and the final configurations give the fewest and most messages. Otherwise the graph is
// built and analysed.
inline constexpr Premises every_cycle_sends{
    .traits = {Trait::unordered, Trait::unoriented, Trait::wake, Trait::initiators, Trait::graph,
               Trait::depth, Trait::endless_runs, Trait::capacity, Trait::positions,
               Trait::task_reads_ids, Trait::agreement},
    .actions = timeouts_and_faults.with({ActionKind::start, ActionKind::deliver})
                   .without({ActionKind::timeout}),
    .rules = rules_on_configurations,
    .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::id}};

struct ExplicitOptions {
  bool in_rounds = false;
  bool sent_shows_cycles = false;  // Only under `every_cycle_sends`.
  std::optional<PersistentSets::Options> persistent_sets = {};
  bool looks_deep = false;                // Whether it may throw EndlessGrowth.
  std::uint64_t most_states = unlimited;  // Past this it finds nothing, and is cut.
  // Past this it starts again with a SegmentSystem, so it is set only under that one's premises.
  std::uint64_t widest_level_by_cells = unlimited;
  std::size_t fewest_arcs = 4;
};

// Unless a deep look finds it, a script of a failure is as short as any that is searched.
Finding search_explicitly(const Search& search, const ExplicitOptions& options);

}  // namespace ringbound
