#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "adversary/pasting/paste_tree.hpp"
#include "adversary/worst/timing.hpp"
#include "model/instances.hpp"
#include "model/schedules/run.hpp"

namespace ringbound {

// The order of a line's or a ring's ids: for each position, how many of them are smaller.
using Ranks = std::vector<std::uint32_t>;

Ranks ranks_in(std::span<const Leaf> processes);

inline constexpr std::array all_id_orders{IdOrder::increasing, IdOrder::decreasing, IdOrder::random,
                                          IdOrder::bit_reversal};

// All that the search may change of an execution.
struct Candidate {
  std::vector<Leaf> processes;  // By position. A process takes its coins along when it is moved.
  // Without one, the oldest message is always next, or the steps go in rounds. That is faster.
  std::optional<Timing> timing = {};
  // In place of a timing, where there are faults, timers or full channels: steps are drawn by it.
  std::optional<std::uint64_t> schedule_seed = {};
  std::vector<std::int64_t> inputs = {};  // Empty for those that a plain run has.
  std::vector<bool> passive = {};  // Where the initiators are open. Empty if all are initiators.
  // With its ports and weights. Null on a ring.
  std::shared_ptr<const WiredGraph> graph = {};
  bool has_given_weights = false;  // By the question, so they must stay.

  std::size_t edge_count() const { return graph ? graph->edge_count() : processes.size(); }
};

// With the coins that a plain run draws.
Candidate candidate_of(std::span<const RawId> ids);
// The same, with the ids 1 to n.
Candidate candidate_of(const Ranks& ranks);
// The same ring and, for each process, the same steps as the tree. The tree must close.
Candidate candidate_of(const PasteTree& tree);

// The schedules that candidates are given.
enum class Schedules {
  any,     // Each keeps its own.
  oldest,  // The oldest message is always next.
  pasted,  // As the pasting adversary would run the ring, if it kept the order of all halves.
  rounds,
};

// All that the search leaves as it is.
struct Conditions {
  Setup setup;
  Schedules schedules;
  Instances instances;  // A candidate has the ids, and may have another size.
  std::uint64_t seed;
  std::optional<std::uint64_t> budget;

  // Whether the ids and the messages are all there is, so that rings of other sizes say something.
  bool is_plain_election() const {
    return setup.is_plain() && !setup.task && instances.inputs.empty() &&
           !instances.chooses_initiators() && !instances.graphs;
  }
  Ring ring_of(const Candidate& candidate) const;
  RunResult run(const Candidate& candidate, Limits& limits, EventSink* sink = nullptr) const;
};

}  // namespace ringbound
