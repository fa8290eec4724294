// How the faults of users' code are worded, and when it has had its time, in either language.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "plugin/options.hpp"
#include "support/child.hpp"
#include "support/limits.hpp"

namespace ringbound {

// "mine.py:12: text". A line of 0 is not known.
Error fault_at(ErrorKind kind, std::string_view file, std::uint64_t line, std::string_view text);

// Whether a host has thrown this over something that the handler did, such as coin(0).
bool is_misuse(const Error& error);

// For a call of a function such as rand or time.
std::string chance_text(std::string_view function);
std::string timeout_text(Seconds timeout);

// The time that one piece of a user's code has run.
class Patience {
 public:
  enum class Verdict { wait, timed_out, stopped };

  static constexpr std::chrono::milliseconds interval = Child::longest_wait;

  Patience(Seconds timeout, const Limits& limits) : timeout_(timeout), limits_(&limits) {}

  // Call it about once an interval.
  Verdict judge();
  void restart();
  Seconds timeout() const { return timeout_; }

 private:
  Seconds timeout_;
  const Limits* limits_;
  Seconds spent_{0};
  std::chrono::steady_clock::time_point judged_at_ = std::chrono::steady_clock::now();
};

}  // namespace ringbound
