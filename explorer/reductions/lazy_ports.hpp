// Lazy ports: on an unoriented ring, a process's ports are swapped only if a search has shown that
// this could matter.
//
// After a search, each step that a process took is run again as it would come with its ports
// swapped. The process is symmetric if each of its states has one mirror image, the fresh state
// being its own, and the mirror image always sends the same messages to the same neighbours, with
// the same decision and cost, for each fall of the coins. Swapping the ports of any set of
// symmetric processes then changes nothing that a neighbour or a rule can see, so the search stands
// for all those rings. Each other process splits the orientations in two, as a comparison splits
// the arrangements.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "explorer/system/step_table.hpp"

namespace ringbound {

class LazyPorts {
 public:
  // A task could read a field that differs in the mirror image.
  static constexpr Premises premises{
      .traits = {Trait::unordered, Trait::unoriented, Trait::wake, Trait::endless_runs,
                 Trait::positions, Trait::step_cost, Trait::time_cost},
      .actions = {ActionKind::start, ActionKind::deliver},
      .rules = rules_blind_to_interleaving,
      .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::id}};

  // If it is not used, it has one orientation, which is the ring's own.
  LazyPorts(StepTable& steps, bool is_used) : steps_(steps), is_used_(is_used) {}

  // Sets the ring's ports, for a search whose steps all come from find_leaves(), or which notes
  // where the ports matter.
  void apply_to(Ring& ring);
  // Call it if that search has held on the class. Returns false after the last orientation, and is
  // then at the first again.
  bool advance(const Ring& ring, const PartialOrder& order);
  // Those whose ports have mattered on the way to the present orientation.
  std::size_t processes_told_apart() const { return std::popcount(current_.fixed); }

 private:
  // A bit for each position. Those that are not fixed are searched with their ports as they are.
  struct Orientations {
    std::uint32_t fixed = 0;
    std::uint32_t swapped = 0;
  };

  StepTable& steps_;
  bool is_used_;
  Orientations current_;
  std::vector<Orientations> pending_;
};

}  // namespace ringbound
