// The small random changes that the search makes. Each size of change is about as likely as its
// double, since costly rings have structure at every scale.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "adversary/worst/candidate.hpp"
#include "support/random.hpp"

namespace ringbound {

// From 1 to `most`.
template <class Count>
Count of_any_scale(Count most, Random& random) {
  const Count least = Count{1} << random.below(std::bit_width(most));
  return static_cast<Count>(least + random.below(std::min<Count>(least, most - least + 1)));
}

// The ring must have two processes or more. Its set of ids stays the same.
void move_ids(std::vector<Leaf>& ring, Random& random);
void redraw_coins(std::vector<Leaf>& ring, Random& random);
// Gives a stretch of the ring one of the choices.
void redraw_inputs(std::vector<std::int64_t>& inputs, std::span<const std::int64_t> choices,
                   Random& random);
void retime(Timing& timing, Random& random);
// The same for a graph, whose channels go no one way round.
void retime_graph(Timing& timing, Random& random);
Timing random_timing(std::size_t size, std::size_t edges, Random& random);

// Makes a stretch of processes all initiators, or none. One initiator is always left.
void redraw_initiators(std::vector<bool>& passive, Random& random);

}  // namespace ringbound
