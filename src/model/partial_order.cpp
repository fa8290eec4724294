#include "model/partial_order.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <bit>

namespace ringbound {
namespace {

using PositionSet = std::uint32_t;

PositionSet first_positions(std::size_t size) {
  return static_cast<PositionSet>((std::uint64_t{1} << size) - 1);
}

Uint128 ways_to_interleave(int first, int second) {
  std::uint64_t ways = 1;
  for (int taken = 1; taken <= std::min(first, second); ++taken) {
    ways = ways * (std::max(first, second) + taken) / taken;
  }
  return ways;
}

// Counts linear extensions. Unrelated parts are counted apart and interleaved, so the trees and
// fences that elections produce take polynomial time.
class ExtensionCounter {
 public:
  ExtensionCounter(const PartialOrder& order, std::size_t size) {
    for (unsigned low = 0; low < size; ++low) {
      for (unsigned high = 0; high < size; ++high) {
        if (low != high && order.knows_less(low, high)) {
          above_[low] |= 1U << high;
          related_[low] |= 1U << high;
          related_[high] |= 1U << low;
        }
      }
    }
  }

  Uint128 count(PositionSet set) {
    if ((set & (set - 1)) == 0) {
      return 1;
    }
    const PositionSet part = connected_part(set);
    if (part != set) {
      return count(part) * count(set & ~part) *
             ways_to_interleave(std::popcount(part), std::popcount(set & ~part));
    }
    const PositionSet tops = maximal_in(set);
    if ((tops & (tops - 1)) == 0) {
      return count(set & ~tops);
    }
    if (const auto known = counted_.find(set); known != counted_.end()) {
      return known->second;
    }
    Uint128 total = 0;
    for (PositionSet rest = tops; rest != 0; rest &= rest - 1) {
      total += count(set & ~(1U << std::countr_zero(rest)));
    }
    return counted_[set] = total;
  }

 private:
  PositionSet connected_part(PositionSet set) const {
    PositionSet part = 1U << std::countr_zero(set);
    for (PositionSet done = 0; done != part;) {
      const int next = std::countr_zero(part & ~done);
      done |= 1U << next;
      part |= related_[next] & set;
    }
    return part;
  }

  PositionSet maximal_in(PositionSet set) const {
    PositionSet tops = 0;
    for (PositionSet rest = set; rest != 0; rest &= rest - 1) {
      const int position = std::countr_zero(rest);
      tops |= (above_[position] & set) == 0 ? 1U << position : 0;
    }
    return tops;
  }

  std::array<PositionSet, PartialOrder::most_positions> above_{};
  std::array<PositionSet, PartialOrder::most_positions> related_{};
  absl::flat_hash_map<PositionSet, Uint128> counted_;
};

}  // namespace

PartialOrder::PartialOrder(Extremes extremes, std::size_t size) : PartialOrder() {
  for (unsigned position = 0; position < size; ++position) {
    if (position == extremes.smallest) {
      at_least_[position] = first_positions(size);
    } else if (extremes.largest != most_positions) {
      at_least_[position] |= 1U << extremes.largest;
    }
  }
}

PartialOrder::Extremes PartialOrder::extremes(std::size_t size) const {
  std::uint32_t smallest = most_positions;
  PositionSet above_all = first_positions(size);
  for (unsigned position = 0; position < size; ++position) {
    above_all &= at_least_[position];
    smallest = at_least_[position] == first_positions(size) ? position : smallest;
  }
  return {smallest, static_cast<std::uint32_t>(std::countr_zero(above_all))};
}

Uint128 PartialOrder::arrangements(std::size_t size) const {
  return ExtensionCounter(*this, size).count(first_positions(size));
}

std::vector<unsigned> PartialOrder::first_arrangement(std::size_t size) const {
  std::vector<unsigned> ascending;
  for (PositionSet left = first_positions(size); left != 0;) {
    PositionSet above_another = 0;
    for (PositionSet rest = left; rest != 0; rest &= rest - 1) {
      const int position = std::countr_zero(rest);
      above_another |= at_least_[position] & ~(1U << position);
    }
    ascending.push_back(std::countr_zero(left & ~above_another));
    left &= ~(1U << ascending.back());
  }
  return ascending;
}

Uint128 factorial(std::size_t count) {
  return count <= 1 ? 1 : count * factorial(count - 1);
}

}  // namespace ringbound
