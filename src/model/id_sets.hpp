// The sets of ids on which to try an algorithm that reads their values, so that "id 1 wins" fails.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/ring.hpp"
#include "support/platform.hpp"

namespace ringbound {

enum class IdSet : std::uint8_t {
  dense,    // 1, 2, ..., n
  shifted,  // n + 1, n + 2, ..., 2n
  spaced,   // 2, 5, ..., 3n - 1
};

inline constexpr std::array all_id_sets{IdSet::dense, IdSet::shifted, IdSet::spaced};

constexpr auto enum_names(IdSet) {
  return std::array{"dense", "shifted", "spaced"};
}

// Ranks count from 1.
constexpr std::uint64_t id_of_rank(std::uint64_t rank, IdSet set, std::uint64_t size) {
  return std::array{rank, size + rank, 3 * rank - 1}.at(number(set));
}

// Replaces each of the ids 1 to n by the id of that rank in the set.
inline std::vector<RawId> draw_from(IdSet set, std::vector<RawId> ranks) {
  for (RawId& id : ranks) {
    id = RawId{id_of_rank(number(id), set, ranks.size())};
  }
  return ranks;
}

// The same for a set that the user has given, in rising order. An empty one leaves the ranks.
inline std::vector<RawId> draw_from(const std::vector<RawId>& set, std::vector<RawId> ranks) {
  for (std::size_t index = 0; !set.empty() && index < ranks.size(); ++index) {
    ranks[index] = set[to_size(number(ranks[index]) - 1)];
  }
  return ranks;
}

using IdList = std::vector<RawId>;  // In rising order.

// Those of `all_id_sets` that have no id above `max_id`.
std::vector<IdList> small_id_sets(std::size_t size, std::optional<std::uint64_t> max_id);

inline constexpr std::uint64_t default_max_id = 65'535;

// Large and scattered ids, for mistakes that small ones hide. None is also a small set.
std::vector<IdList> wide_id_sets(std::size_t size, std::optional<std::uint64_t> max_id);

}  // namespace ringbound
