// A guess at how far along an execution a configuration lies. A search that takes the lowest rank
// first meets most configurations after all those that lead to them. Only its speed depends on it.
//
// A state of a process has a height, which each known step raises by what it sends, and by one more
// if it takes no message. The rank is the sum of the heights less the messages in flight, so such a
// step raises it. One that sends and stays in its state, or goes round, does not.
#pragma once

#include <array>
#include <vector>

#include "explorer/system/cell_table.hpp"

namespace ringbound {

class ProgressRanks {
 public:
  explicit ProgressRanks(const CellTable& cells) : cells_(cells) {}

  // Takes in the cells and moves that have been learnt since the last call.
  void update();

  template <class Index>
  std::int64_t of(std::span<const Index> cells) const {
    std::int64_t rank = 0;
    for (const Index cell : cells) {
      rank += ranks_[cell];
    }
    return rank;
  }

 private:
  using LocalStep = std::array<std::uint32_t, 3>;  // From which state, to which, and the rise.

  void take_in_moves();
  bool raise_heights();

  const CellTable& cells_;
  std::vector<Cell> without_moves_;
  std::vector<LocalStep> steps_;
  std::vector<std::int32_t> heights_;  // By the state of a process.
  std::vector<std::int32_t> ranks_;    // By cell.
};

}  // namespace ringbound
