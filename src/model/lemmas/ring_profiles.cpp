#include "model/lemmas/ring_profiles.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace ringbound {
namespace {

// In the ring of the multiplier a, c(k) is the least distance of j * a from 0 (mod n) for j from 1
// to 2k. The records of that distance are the remainders of Euclid's algorithm on n and a, and they
// are set where j is the denominator of a convergent. Returns whether a is coprime to n.
template <class Visit>
bool for_each_plateau(std::uint32_t size, std::uint32_t multiplier, Visit visit) {
  std::uint32_t distance = size;
  std::uint32_t next_distance = multiplier;
  std::uint32_t steps = 0;
  std::uint32_t next_steps = 1;
  while (distance >= 2 && next_distance != 0) {
    visit(Plateau{(next_steps + 1) / 2 - (steps + 1) / 2, distance});
    steps = std::exchange(next_steps, steps + distance / next_distance * next_steps);
    distance = std::exchange(next_distance, distance % next_distance);
  }
  return distance == 1;
}

// The one ring of the two families that could have these ranks.
SymmetricRing nearest_known_ring(const std::vector<RawId>& ranks) {
  const std::size_t size = ranks.size();
  const std::uint64_t step = (size + number(ranks[1 % size]) - number(ranks[0])) % size;
  if (std::gcd(step, size) == 1) {
    return multiplier_ring(size, step);
  }
  return std::has_single_bit(size) ? bit_reversal_ring(size) : SymmetricRing{};
}

}  // namespace

SymmetricRing bit_reversal_ring(std::size_t size) {
  SymmetricRing ring{arrange_ids(size, IdOrder::bit_reversal), {}, RingFamily::bit_reversal};
  if (size >= 2) {
    ring.profile.push_back({1, size});
  }
  // A stretch of up to 2^j ids is ordered by the low j bits of its first position.
  for (std::uint64_t period = 4; period < size; period *= 2) {
    ring.profile.push_back({period / 4, size / period});
  }
  return ring;
}

SymmetricRing multiplier_ring(std::size_t size, std::uint64_t multiplier) {
  SymmetricRing ring{std::vector<RawId>(size), {}, RingFamily::multiplier, multiplier};
  for (std::size_t index = 0; index < size; ++index) {
    ring.ids[index] = RawId{index * multiplier % size + 1};
  }
  for_each_plateau(size, static_cast<std::uint32_t>(multiplier), [&](Plateau plateau) {
    if (plateau.radii != 0) {
      ring.profile.push_back(plateau);
    }
  });
  return ring;
}

std::uint64_t multiplier_bound(std::uint32_t size, std::uint32_t multiplier) {
  std::uint64_t bound = 0;
  const bool is_coprime = for_each_plateau(
      size, multiplier, [&](Plateau plateau) { bound += plateau.radii * plateau.smallest_class; });
  return is_coprime ? bound : 0;
}

SymmetricRing measure_ring(std::vector<RawId> ids, const Limits& limits) {
  std::vector<std::uint64_t> values(ids.size());
  std::ranges::transform(ids, values.begin(), number<RawId>);
  std::rotate(values.begin(), std::ranges::min_element(values), values.end());
  const std::vector<RawId> ranks = ranks_of(values);
  SymmetricRing known = nearest_known_ring(ranks);
  Profile profile = known.ids == ranks ? std::move(known.profile) : count_profile(ids, limits);
  return {std::move(ids), std::move(profile)};
}

}  // namespace ringbound
