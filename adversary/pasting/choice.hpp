// Chooses the leaves on which the construction costs an algorithm most.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "adversary/pasting/construction.hpp"
#include "adversary/pasting/sharing.hpp"
#include "adversary/worst/evaluator.hpp"
#include "adversary/worst/insertion.hpp"
#include "model/id_sets.hpp"

namespace ringbound {

struct AttackOptions {
  std::size_t size = 1;
  std::vector<RawId> leaves = {};  // Empty, to let the adversary share out the ids.
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> budget = {};  // For each construction.
  bool searches = true;                      // If not, the ids are only shared out.
};

struct LeafChoice {
  std::optional<Sharing> sharing;  // None if the leaves were given, or found by the search.
  bool is_searched = false;
  std::size_t compared_at = 0;  // The size of the ring on which the sharings were compared.
  std::vector<IdSet> id_sets;   // Those that were tried.
};

// What `run --order` does.
struct PlainRun {
  IdOrder order;
  Evaluation evaluation;
};

struct Costliest {
  Construction construction;  // Its features are those of all that were tried.
  LeafChoice choice = {};

  // What else the search has learnt.
  Behaviour behaviour = {};
  std::vector<RingPlan> untried_plans = {};  // They were compared on a smaller ring only.
  Evaluation best_run = {};                  // On a ring of the whole size. It may be faulty.
  std::optional<PlainRun> plain = {};        // The costliest, if it sends more than the pasting.
};

// The first construction that does not hold, or else the one that sends most.
Costliest construct_costliest(const Setup& setup, const AttackOptions& options, Limits& limits);

}  // namespace ringbound
