// Gives every view of a process every message that can reach it, until nothing is new.
//
// A step in which a process of an arc is elected is left out, since A may be chosen as the first
// process other than B to be elected. In the same way, a fact about single steps has to be checked
// only at A and B.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "explorer/prove/two_arcs/growth.hpp"
#include "explorer/prove/two_arcs/obstacle.hpp"
#include "support/limits.hpp"

namespace ringbound::two_arcs {

struct Effort {
  std::uint64_t most_steps = 0;
  bool is_exact = false;  // No integer of a field is made unknown.
  // The search ends once it has an obstacle to each.
  Facts goals = {Fact::only_b_is_elected};
  Growth growth = {};
};

struct Findings {
  Certificate certificate;  // It has no facts if the goals are missed.
  std::map<Fact, Obstacle> obstacles = {};
  bool is_final = false;  // As in GiveUp.
  std::uint64_t steps = 0;
  Features observed = {};
  std::set<std::int64_t> thresholds = {};  // What unknown integers were compared with.

  bool has_missed(const Effort& effort) const {
    Facts defeated;
    for (const auto& [fact, obstacle] : obstacles) {
      defeated.add(fact);
    }
    return defeated.has(Fact::only_b_is_elected) || effort.goals.is_within(defeated);
  }
};

Findings find_invariants(const Setup& setup, const Hypothesis& hypothesis, const Effort& effort,
                         Limits& limits);

}  // namespace ringbound::two_arcs
