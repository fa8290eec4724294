#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <limits>
#include <memory>
#include <string_view>

#include "support/error.hpp"

namespace ringbound {

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

// Why a command is inconclusive.
enum class Stop : std::uint8_t { none, time, memory, signal, budget, round, engine, growth, depth };

constexpr auto enum_names(Stop) {
  return std::array{"none",  "time",   "memory", "signal", "budget",
                    "round", "engine", "growth", "depth"};
}

// The line between an engine and whoever watches over it: the engine polls stopped() and counts
// its work, while another thread keeps the clock and shows the progress.
class Limits {
 public:
  unsigned threads = 1;
  std::uint64_t memory_bytes = unlimited;
  // Set by work that is slow to stop and would have little to report, as on a ring of millions.
  // Soon after a signal or the time limit, the program then ends without waiting for it.
  std::atomic<bool> may_be_abandoned = false;

  bool stopped() const { return reason() != Stop::none; }
  Stop reason() const { return reason_.load(std::memory_order_relaxed); }
  void throw_if_stopped() const {
    if (stopped()) {
      throw Interruption();
    }
  }

  // The first reason stands. Safe in a signal handler.
  void stop(Stop reason);

  // For a search whose normal end is the time limit. The limits that this returns stop whenever
  // these do, and from now on the time limit stops them alone, so that work can follow the search.
  Limits& hand_over_time_limit();
  void end_search() { is_searching_ = false; }
  // Whether these have stopped, or those of a search that is still on.
  bool cuts_work_short() const { return stopped() || (is_searching_ && timed_.load()->stopped()); }

  // Whether the process can grow by this much and stay within the limit. Ask before a large
  // allocation, which could fill the machine before the next poll.
  bool has_room_for(std::uint64_t bytes) const;
  // Stops, and throws Interruption, if there is no such room.
  void reserve(std::uint64_t bytes);

  // `unit` must be a literal, such as "states".
  void count_work_in(const char* unit) {
    unit_ = unit;
    work_ = 0;
  }
  void add_work(std::uint64_t amount) { work_.fetch_add(amount, std::memory_order_relaxed); }
  const char* unit() const { return unit_; }
  std::uint64_t work() const { return work_; }

 private:
  std::atomic<Stop> reason_ = Stop::none;
  std::unique_ptr<Limits> timed_owner_;
  std::atomic<Limits*> timed_ = nullptr;
  std::atomic<bool> is_searching_ = false;
  // Written often, so kept off the cache line that every thread polls.
  alignas(64) std::atomic<std::uint64_t> work_ = 0;
  std::atomic<const char*> unit_ = "events";
};

}  // namespace ringbound
