// The arrangements are numbered by insertion: position 2 goes below or above position 1, position 3
// into one of three gaps, and so on. A shard is a run of those numbers, which few classes cover.
#include "explorer/verify/shard.hpp"

#include <algorithm>

namespace ringbound {
namespace {

struct NumberRun {
  Uint128 first;
  Uint128 end;
};

NumberRun numbers_of(const Shard& shard, std::size_t size) {
  const Uint128 total = factorial(size - 1);
  const auto start_of = [&](Uint128 part) {
    return part * (total / shard.count) + std::min(part, total % shard.count);
  };
  return {start_of(shard.index - 1), start_of(shard.index)};
}

// `ascending` orders the first positions; the arrangements that fit it have the numbers `own`.
void cover_run(NumberRun wanted, const std::vector<unsigned>& ascending, NumberRun own,
               std::vector<PartialOrder>& classes) {
  if (own.end <= wanted.first || wanted.end <= own.first) {
    return;
  }
  if (wanted.first <= own.first && own.end <= wanted.end) {
    PartialOrder& order = classes.emplace_back();
    for (std::size_t rank = 1; rank < ascending.size(); ++rank) {
      order.add_less(ascending[rank - 1], ascending[rank]);
    }
    return;
  }
  const unsigned position = ascending.size() + 1;
  const Uint128 share = (own.end - own.first) / position;
  for (unsigned gap = 0; gap < position; ++gap) {
    std::vector<unsigned> longer = ascending;
    longer.push_back(position);
    std::rotate(longer.begin() + gap, longer.end() - 1, longer.end());
    cover_run(wanted, longer, {own.first + gap * share, own.first + (gap + 1) * share}, classes);
  }
}

}  // namespace

Uint128 Shard::arrangements(std::size_t size) const {
  const NumberRun numbers = numbers_of(*this, size);
  return numbers.end - numbers.first;
}

std::vector<PartialOrder> Shard::classes(std::size_t size) const {
  std::vector<PartialOrder> classes;
  cover_run(numbers_of(*this, size), {}, {0, factorial(size - 1)}, classes);
  return classes;
}

}  // namespace ringbound
