#pragma once

#include "support/limits.hpp"

namespace ringbound {

// Limits for a part of a command that the rest can do without. They stop when the command's do,
// and also at a deadline or past an amount of work, which leaves the command's as they are.
class Allowance {
 public:
  using Clock = Instant::clock;

  Allowance(const Limits& outer, Instant deadline, std::uint64_t most_work = unlimited) {
    limits_.threads = outer.threads;
    limits_.memory_bytes = outer.memory_bytes;
    limits_.deadline = deadline;
    limits_.outer_ = &outer;
    limits_.charged_to_ = outer.charged_to_;
    limits_.most_work_ = most_work;
    limits_.poll();
  }

  Limits& limits() { return limits_; }

 private:
  Limits limits_;
};

}  // namespace ringbound
