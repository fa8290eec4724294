// Rings that are grown from a small one, by putting new ids between its neighbours again and again.
//
// An algorithm that works in phases leaves a smaller ring of survivors after each. Its worst rings
// are made backwards: put in ids that the first phase will remove, and as few as it takes. Which
// those are depends on the algorithm, so the rules here are only the choices, and runs decide.
#pragma once

#include <cstdint>
#include <vector>

#include "adversary/worst/candidate.hpp"

namespace ringbound {

// Where a new id lies among the old ones. `below` and `above` are next to the id on its left.
enum class Standing : std::uint8_t { lowest, low, below, above, high, highest };

struct InsertionRule {
  // What goes between two neighbours, by whether the right one is larger. Ids of one place in one
  // gap lead away from the old ones.
  std::vector<Standing> in_rise = {};
  std::vector<Standing> in_fall = {};
  bool turns_order_over = false;  // Before anything is put in.
  // New ids of one place, in different gaps, compare as the ids on their left do, or else opposite.
  bool is_opposite = false;
};

// How to make a ring of any size.
struct RingPlan {
  Ranks seed;
  std::vector<InsertionRule> rules = {};  // Applied in turn, as often as all of them fit.
  // If set, the seed is made as long as it may be, rising or falling, and its one rule applied
  // once.
  bool stretches_seed = false;
  Standing padding = Standing::above;            // Of the ids that fill the ring up, evenly spread.
  std::vector<std::uint32_t> coin_streams = {};  // For a ring of the seed's size.

  // The largest ring that the rules make, up to this size.
  Ranks grown(std::size_t size) const;
  Candidate ring(std::size_t size) const;
};

}  // namespace ringbound
