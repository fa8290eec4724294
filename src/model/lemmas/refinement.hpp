// The classes of the symmetry lemma on a graph, by colour refinement.
#pragma once

#include <cstdint>
#include <vector>

#include "model/ring.hpp"
#include "support/limits.hpp"

namespace ringbound {

// By position. Two processes have one colour just if they are equivalent.
std::vector<std::uint64_t> stable_colours(const Network& network, const Limits& limits);

}  // namespace ringbound
