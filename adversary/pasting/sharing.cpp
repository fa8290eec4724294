#include "adversary/pasting/sharing.hpp"

#include <span>

namespace ringbound {
namespace {

void deal(std::span<RawId> leaves, std::uint64_t smallest, std::uint64_t step) {
  if (leaves.size() == 1) {
    leaves.front() = RawId{smallest};
    return;
  }
  deal(leaves.first(leaves.size() / 2), smallest + step, 2 * step);
  deal(leaves.subspan(leaves.size() / 2), smallest, 2 * step);
}

}  // namespace

std::vector<RawId> share_ids(std::size_t size, Sharing sharing, std::uint64_t seed) {
  std::vector<RawId> leaves =
      arrange_ids(size, sharing == Sharing::shuffled ? IdOrder::random : IdOrder::increasing, seed);
  if (sharing == Sharing::dealt || sharing == Sharing::dealt_reversed) {
    deal(leaves, 1, 1);
  }
  if (sharing == Sharing::cut_reversed || sharing == Sharing::dealt_reversed) {
    for (RawId& id : leaves) {
      id = RawId{size + 1 - number(id)};
    }
  }
  return leaves;
}

}  // namespace ringbound
