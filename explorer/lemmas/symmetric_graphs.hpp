// The networks on which the symmetry lemma is checked, for a question with graphs.
#pragma once

#include <cstdint>
#include <vector>

#include "model/instances.hpp"
#include "support/limits.hpp"

namespace ringbound {

inline constexpr std::uint64_t most_numberings = 2'000'000;

// Those that have a symmetry, with the fewest classes first; or, if none has, just the first. The
// ports are the listed ones unless they are left open, and the ids are all 1 unless they are given.
// Throws a usage error if there are too many numberings of the ports.
std::vector<Network> symmetric_graphs(const Instances& instances, const Limits& limits);

// The same network, in which weights tell no processes apart.
Network without_weights(Network network);

}  // namespace ringbound
