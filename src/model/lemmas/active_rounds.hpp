// A round is active if a message is sent in it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "model/ring.hpp"

namespace ringbound {

// Successive active rounds that have the same smallest class of order-equivalent processes.
struct ActiveRange {
  std::uint64_t index = 0;  // Of the first, from 1.
  std::uint64_t count = 0;
  Round first_round = 0;
  Round last_round = 0;
  std::uint64_t smallest_class = 0;
  std::uint64_t sent = 0;
  std::uint64_t fewest_sent = 0;  // In any one of them.
  std::uint64_t events = 0;       // Of the whole execution, when the last is over.

  // Takes in the range that follows it.
  void extend(const ActiveRange& next) {
    count += next.count;
    last_round = next.last_round;
    sent += next.sent;
    events = next.events;
    fewest_sent = std::min(fewest_sent, next.fewest_sent);
  }
};

// The active rounds of one execution, which the synchronous lower bound counts. A large ring has
// millions, so all but the first few are kept as ranges.
class ActiveRounds {
 public:
  static constexpr std::uint64_t kept_singly = 16'384;

  void add(Round round, std::uint64_t smallest_class, std::uint64_t sent, std::uint64_t events) {
    const ActiveRange next{count() + 1, 1, round, round, smallest_class, sent, sent, events};
    if (ranges_.size() <= kept_singly || ranges_.back().smallest_class != smallest_class) {
      ranges_.push_back(next);
    } else {
      ranges_.back().extend(next);
    }
  }

  const std::vector<ActiveRange>& ranges() const { return ranges_; }
  std::uint64_t count() const {
    return ranges_.empty() ? 0 : ranges_.back().index + ranges_.back().count - 1;
  }

 private:
  std::vector<ActiveRange> ranges_;
};

}  // namespace ringbound
