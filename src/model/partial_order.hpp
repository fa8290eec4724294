#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/ring.hpp"
#include "support/random.hpp"

namespace ringbound {

// A symbol stands for the id at a position, whatever that id may be.
constexpr RawId symbol_at(std::size_t position) {
  return RawId{abi::symbol_bit | position};
}
constexpr unsigned position_of_symbol(RawId symbol) {
  return static_cast<unsigned>(number(symbol));
}

// What is known of the order of the ids at the positions, transitively closed. It stands for the
// class of all the arrangements that fit it.
class PartialOrder {
 public:
  static constexpr std::size_t most_positions = 32;

  PartialOrder() {
    for (unsigned position = 0; position < most_positions; ++position) {
      at_least_[position] = 1U << position;
    }
  }

  // The positions of the smallest and the largest id, or `most_positions` where that is open.
  struct Extremes {
    std::uint32_t smallest;
    std::uint32_t largest;
  };

  // It knows those, and no more.
  PartialOrder(Extremes extremes, std::size_t size);
  Extremes extremes(std::size_t size) const;

  // A bit for the position, and for each whose id is known to be larger.
  std::uint32_t at_least(unsigned position) const { return at_least_[position]; }

  // The two positions must differ.
  bool knows_less(unsigned smaller, unsigned larger) const {
    return (at_least_[smaller] >> larger & 1U) != 0;
  }
  bool decides(unsigned first, unsigned second) const {
    return knows_less(first, second) || knows_less(second, first);
  }

  // The pair must be undecided.
  void add_less(unsigned smaller, unsigned larger) {
    const std::uint32_t gained = at_least_[larger];
#pragma GCC unroll 8
    for (std::uint32_t& row : at_least_) {
      row |= gained & (0U - (row >> smaller & 1U));
    }
  }

  // The number of arrangements of `size` ids in the class: its linear extensions.
  Uint128 arrangements(std::size_t size) const;

  // One of them, as the positions from that of the smallest id up: the first in lexicographic
  // order.
  std::vector<unsigned> first_arrangement(std::size_t size) const;

 private:
  std::array<std::uint32_t, most_positions> at_least_{};
};

Uint128 factorial(std::size_t count);

}  // namespace ringbound
