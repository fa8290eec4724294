#include "adversary/worst/lines/open_order.hpp"

#include "support/platform.hpp"

#include <iterator>

namespace ringbound {

bool OpenOrder::Wins::implies(std::uint32_t winner, std::uint32_t loser) const {
  const auto after = pairs_.upper_bound(winner);
  return after != pairs_.begin() && std::prev(after)->second >= loser;
}

void OpenOrder::Wins::add(std::uint32_t winner, std::uint32_t loser) {
  auto next = std::next(pairs_.insert_or_assign(winner, loser).first);
  while (next != pairs_.end() && next->second <= loser) {
    next = pairs_.erase(next);
  }
}

void OpenOrder::begin(SymbolRange left, SymbolRange right, const Joint& joint) {
  left_ = left;
  right_ = right;
  joint_ = joint;
  left_wins_.clear();
  right_wins_.clear();
  decisions_ = 0;
}

bool OpenOrder::less(RawId first, RawId second) {
  if (first == pivot_symbol || second == pivot_symbol) {
    return (second == pivot_symbol) == (joint_.pivot == Pivot::largest);
  }
  const auto locate = [&](RawId id) {
    const std::uint64_t symbol = number(id) & ~abi::symbol_bit;
    const bool is_left = symbol - left_.first < left_.ranks.size();
    const SymbolRange& line = is_left ? left_ : right_;
    // Only an algorithm that keeps ids in a global can come up with one of another line.
    if (symbol - line.first >= line.ranks.size()) {
      throw Interruption();
    }
    return std::pair(is_left, line.ranks[to_size(symbol - line.first)]);
  };
  const auto [first_is_left, first_rank] = locate(first);
  const auto [second_is_left, second_rank] = locate(second);
  if (first_is_left == second_is_left) {
    return first_rank < second_rank;
  }
  return first_is_left ? !decide_left_is_larger(first_rank, second_rank)
                       : decide_left_is_larger(second_rank, first_rank);
}

std::optional<bool> OpenOrder::known_left_is_larger(std::uint32_t left, std::uint32_t right) const {
  if (left_wins_.implies(left, right)) {
    return true;
  }
  return right_wins_.implies(right, left) ? std::optional(false) : std::nullopt;
}

bool OpenOrder::prefers_left(Preference preference, std::uint32_t left, std::uint32_t right) const {
  if (preference == Preference::left || preference == Preference::right) {
    return preference == Preference::left;
  }
  if (preference == Preference::visitor || preference == Preference::resident) {
    return (stepping_ < left_.ranks.size()) == (preference == Preference::resident);
  }
  const std::uint64_t left_height = (2 * std::uint64_t{left} + 1) * right_.ranks.size();
  const std::uint64_t right_height = (2 * std::uint64_t{right} + 1) * left_.ranks.size();
  return left_height == right_height ? preference == Preference::by_rank_or_left
                                     : left_height > right_height;
}

bool OpenOrder::decide_left_is_larger(std::uint32_t left, std::uint32_t right) {
  if (const std::optional<bool> known = known_left_is_larger(left, right)) {
    return *known;
  }
  const bool is_exception = decisions_ < 64 && (joint_.exceptions >> decisions_ & 1) != 0;
  ++decisions_;
  if (prefers_left(joint_.preference, left, right) != is_exception) {
    left_wins_.add(left, right);
    return true;
  }
  right_wins_.add(right, left);
  return false;
}

Ranks OpenOrder::completed() const {
  const Preference preference =
      joint_.preference < Preference::visitor ? joint_.preference : Preference::by_rank_or_left;
  Ranks new_left;
  Ranks new_right;
  std::uint32_t rank = joint_.pivot == Pivot::smallest ? 1 : 0;
  while (new_left.size() < left_.ranks.size() || new_right.size() < right_.ranks.size()) {
    const std::uint32_t left = new_left.size();
    const std::uint32_t right = new_right.size();
    const bool left_is_larger =
        left == left_.ranks.size() ||
        (right < right_.ranks.size() &&
         known_left_is_larger(left, right).value_or(prefers_left(preference, left, right)));
    (left_is_larger ? new_right : new_left).push_back(rank++);
  }
  Ranks ranks;
  ranks.reserve(rank + 1);
  for (const std::uint32_t old : left_.ranks) {
    ranks.push_back(new_left[old]);
  }
  if (joint_.pivot != Pivot::none) {
    ranks.push_back(joint_.pivot == Pivot::largest ? rank : 0);
  }
  for (const std::uint32_t old : right_.ranks) {
    ranks.push_back(new_right[old]);
  }
  return ranks;
}

}  // namespace ringbound
