// Chooses the leaves on which the construction costs an algorithm most.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "adversary/pasting/construction.hpp"
#include "adversary/pasting/sharing.hpp"
#include "model/id_sets.hpp"

namespace ringbound {

struct AttackOptions {
  std::size_t size = 1;
  std::vector<RawId> leaves = {};  // Empty, to let the adversary share out the ids.
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> budget = {};  // For each construction.
};

struct LeafChoice {
  std::optional<Sharing> sharing;  // None if the leaves were given.
  std::size_t compared_at = 0;     // The size of the ring on which the sharings were compared.
  std::vector<IdSet> id_sets;      // Those that were tried.
};

struct Costliest {
  Construction construction;  // Its features are those of all that were tried.
  LeafChoice choice;
};

// The first construction that does not hold, or else the one that sends most.
Costliest construct_costliest(const Setup& setup, const AttackOptions& options, Limits& limits);

}  // namespace ringbound
