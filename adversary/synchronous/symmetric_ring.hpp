// Rings in which every neighbourhood has many order-equivalent ones.
#pragma once

#include <cstdint>
#include <vector>

#include "model/order_equivalence.hpp"

namespace ringbound {

enum class RingFamily { bit_reversal, multiplier, other };

struct SymmetricRing {
  std::vector<RawId> ids;
  Profile profile;
  RingFamily family = RingFamily::other;
  std::uint64_t multiplier =
      0;  // In that family, position i has the id (i * multiplier mod n) + 1.
};

// The size must be a power of two.
SymmetricRing bit_reversal_ring(std::size_t size);
// The multiplier must be coprime to the size.
SymmetricRing multiplier_ring(std::size_t size, std::uint64_t multiplier);
// The smallest of the multipliers that give the largest bound.
std::uint64_t best_multiplier(std::size_t size);

// Bit reversal for a power of two, and otherwise the best multiplier.
SymmetricRing most_symmetric_ring(std::size_t size);
// Any ring of distinct ids. Its classes are counted, unless it is ordered like one of the above.
SymmetricRing measure_ring(std::vector<RawId> ids, const Limits& limits);

}  // namespace ringbound
