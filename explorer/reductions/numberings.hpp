// The numberings of a graph's ports. With lazy ports, a process's are tried only if a search has
// shown that they could matter.
//
// After a search, each step that a process took is run again under each other numbering of its
// ports: see PortImages. If it always does the same to its neighbours, then no neighbour and no
// rule can tell its numbering. That holds for all such processes at once, since each gets the same
// messages as before, so the search stands for all their numberings. That is a sum of factorials
// in place of a product. Each other process splits the numberings, as a comparison splits the
// arrangements. A task that has read what could hold a port's number makes every process split
// them.
#pragma once

#include <vector>

#include "explorer/system/step_table.hpp"

namespace ringbound {

class Numberings {
 public:
  // In rounds a process takes its messages in the order of its ports, so see PortsInRounds for
  // those.
  static constexpr Premises lazy_premises{
      .traits = {Trait::graph, Trait::unordered, Trait::wake, Trait::initiators,
                 Trait::endless_runs, Trait::positions, Trait::task_reads_ids, Trait::step_cost,
                 Trait::time_cost, Trait::agreement},
      .actions = timeouts_and_faults.with({ActionKind::start, ActionKind::deliver}),
      .rules = rules_on_configurations.without({ViolationKind::deadlock}),
      .features = {Feature::value, Feature::size, Feature::coin, Feature::id, Feature::timer,
                   Feature::weight, Feature::neighbour, Feature::input}};
  static constexpr std::uint32_t largest_degree = 8;

  // With `steps` it is lazy. Throws a usage error if a degree is too large.
  Numberings(const Graph& graph, StepTable* steps);

  // Gives the graph, which must have its ports as they are listed, the current numbering. If it is
  // lazy, all the steps of the search that follows must come from find_leaves().
  void apply_to(Graph& graph);
  // Call it if that search has held on the class. Returns false after the last numbering, and is
  // then at the first again.
  bool advance(const Network& searched, const PartialOrder& order);

 private:
  // By position, the number of each listed port. It is empty for a process that is not fixed, which
  // is searched with its ports as they are listed.
  using Numbering = std::vector<std::vector<Port>>;

  bool can_matter(const Network& searched, Position position, const StepTable::Steps& taken,
                  const PartialOrder& order) const;
  void split_at(Position position);

  std::vector<std::uint32_t> degrees_;
  StepTable* steps_;
  Numbering current_;
  std::vector<Numbering> pending_;
};

}  // namespace ringbound
