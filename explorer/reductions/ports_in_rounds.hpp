// Lazy ports in rounds. There a process takes its messages in the order of its ports, so a whole
// round of it is run again under each other numbering, and not a single step.
//
// If it always ends in the same state, with the same alarms, and has sent the same to each
// neighbour, then by induction every numbering leads to the same configurations between rounds.
// Faults happen only there, and no rule but an invariant can tell the order within a round.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <optional>
#include <string>
#include <vector>

#include "explorer/system/search.hpp"
#include "model/schedules/rounds.hpp"

namespace ringbound {

class PortsInRounds {
 public:
  static constexpr Premises premises{
      .traits = {Trait::graph, Trait::unoriented, Trait::rounds, Trait::wake, Trait::initiators,
                 Trait::endless_runs, Trait::positions, Trait::task_reads_ids, Trait::agreement},
      .actions = {ActionKind::start, ActionKind::deliver, ActionKind::tick, ActionKind::lose,
                  ActionKind::stop},
      .rules = rules_on_configurations.without({ViolationKind::invariant}),
      .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::id,
                   Feature::round, Feature::input}};

  explicit PortsInRounds(const Search& search) : search_(search) {}

  // The script leads from one configuration to the other. It tells the search's StepTable of each
  // process whose numbering could matter there.
  void examine(const Rounds& from, const Script& script, const Rounds& to);

 private:
  // What one process is given in one round.
  struct Given {
    Position position;
    Round round;
    const Process& before;
    std::vector<std::vector<const Object*>> inbox;  // By port.
    bool starts = false;
    std::size_t ticks = 0;
  };

  bool is_new(const Given& given);
  bool is_blind_to_ports(const Given& given) const;
  // `ports` has, for each number, the port that it stands for. Nothing if a step draws a coin,
  // breaks a rule, fails, or does what the search has not seen.
  std::optional<std::string> result_of(const Given& given, const std::vector<Port>& ports) const;

  const Search& search_;
  absl::flat_hash_set<std::string> seen_;
};

}  // namespace ringbound
