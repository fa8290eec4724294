#include "model/id_sets.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "support/random.hpp"

namespace ringbound {
namespace {

// One from each of `size` equal parts of the range.
IdList scattered_ids(std::size_t size, std::uint64_t most) {
  Random random(size);
  const std::uint64_t part = most / size;
  IdList ids;
  for (std::size_t index = 0; index < size; ++index) {
    ids.push_back(RawId{index * part + 1 + random.below(part)});
  }
  return ids;
}

IdList largest_ids(std::size_t size, std::uint64_t most) {
  IdList ids;
  for (std::uint64_t id = most - size + 1; id <= most; ++id) {
    ids.push_back(RawId{id});
  }
  return ids;
}

// A number whose bits are all 1, and others that differ from it in one bit, by turns a low one and
// one up to a byte higher. Ids that are cut short then collide, and comparing them bit by bit
// finds both early and late differences. There may be fewer than `size`.
IdList ids_one_bit_apart(std::size_t size, std::uint64_t most) {
  const std::uint64_t ones = std::bit_floor(most + 1) - 1;
  const auto width = static_cast<unsigned>(std::bit_width(ones));
  const unsigned gap = std::min(8U, std::bit_floor(width - 1));
  std::set<RawId> ids{RawId{ones}};
  for (unsigned low = 0; low < width && width > 1; ++low) {
    for (const unsigned bit : {low, low + gap}) {
      if (bit < width && ids.size() < size) {
        ids.insert(RawId{ones ^ std::uint64_t{1} << bit});
      }
    }
  }
  return {ids.begin(), ids.end()};
}

}  // namespace

std::vector<IdList> small_id_sets(std::size_t size, std::optional<std::uint64_t> max_id) {
  std::vector<IdList> sets;
  for (const IdSet set : all_id_sets) {
    IdList ids = draw_from(set, arrange_ids(size, IdOrder::increasing));
    if (number(ids.back()) <= max_id.value_or(largest_id)) {
      sets.push_back(std::move(ids));
    }
  }
  return sets;
}

std::vector<IdList> wide_id_sets(std::size_t size, std::optional<std::uint64_t> max_id) {
  const std::uint64_t most = max_id.value_or(default_max_id);
  const std::vector<IdList> small = small_id_sets(size, max_id);
  std::vector<IdList> sets;
  for (const auto make : {scattered_ids, largest_ids, ids_one_bit_apart}) {
    IdList ids = make(size, most);
    if (ids.size() == size && std::ranges::count(small, ids) + std::ranges::count(sets, ids) == 0) {
      sets.push_back(std::move(ids));
    }
  }
  return sets;
}

}  // namespace ringbound
