#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string_view>

#include "support/error.hpp"
#include "support/platform.hpp"

namespace ringbound {

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

using Seconds = std::chrono::duration<double>;
using Instant = std::chrono::steady_clock::time_point;

inline Instant instant_after(Seconds wait) {
  return Instant::clock::now() + std::chrono::duration_cast<Instant::duration>(wait);
}

// Why a command is inconclusive.
enum class Stop : std::uint8_t { none, time, memory, signal, budget, round, engine, growth, depth };

constexpr auto enum_names(Stop) {
  return std::array{"none",  "time",   "memory", "signal", "budget",
                    "round", "engine", "growth", "depth"};
}

// What a question may spend. An engine asks stopped() often, and counts its work.
class Limits {
 public:
  unsigned threads = 1;
  std::uint64_t memory_bytes = unlimited;
  std::atomic<Instant> deadline = Instant::max();
  // Set by a client that calls poll() often from a thread of its own. Otherwise stopped() does.
  bool is_watched = false;
  // For a client that has no such thread. Polls call it, at most every few milliseconds.
  std::function<void()> on_poll;
  // Set by work that is slow to stop and would have little to report, as on a ring of millions.
  // Soon after a signal or the time limit, the program then ends without waiting for it.
  std::atomic<bool> may_be_abandoned = false;

  bool stopped() const { return reason() != Stop::none; }
  Stop reason() const {
    if (!is_watched) [[unlikely]] {
      poll_now_and_then();
    }
    return reason_.load(std::memory_order_relaxed);
  }
  void throw_if_stopped() const {
    if (stopped()) {
      throw Interruption();
    }
  }

  // The first reason stands. Safe in a signal handler.
  void stop(Stop reason) const;
  // Stops if the deadline has passed or the memory is full.
  void poll() const;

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

  // From here on, the allowances within these limits keep time by the work that is charged. On one
  // thread they then end at the same step, however slow or busy the machine is.
  void keep_time_by_work() { charged_to_ = this; }
  // What some work usually takes on an idle machine.
  void charge(std::chrono::nanoseconds usual) const {
    if (charged_to_ != nullptr) {
      charged_to_->charged_.fetch_add(usual.count(), std::memory_order_relaxed);
    }
  }
  // For the deadline of an allowance.
  Instant now() const {
    return charged_to_ == nullptr ? Instant::clock::now()
                                  : Instant(std::chrono::nanoseconds(charged_to_->charged_.load()));
  }

  // `unit` must be a literal, such as "states".
  void count_work_in(const char* unit) {
    unit_ = unit;
    work_ = 0;
  }
  void add_work(std::uint64_t amount) {
    charge(std::chrono::nanoseconds(200 * amount));
    if (work_.fetch_add(amount, std::memory_order_relaxed) + amount > most_work_) {
      stop(Stop::time);
    }
  }
  const char* unit() const { return unit_; }
  std::uint64_t work() const { return work_; }

 private:
  friend class Allowance;

  void poll_now_and_then() const;

  mutable std::atomic<Stop> reason_ = Stop::none;
  mutable std::atomic<Instant> memory_read_at_ = Instant();
  const Limits* outer_ = nullptr;  // These stop when those do.
  const Limits* charged_to_ = nullptr;
  mutable std::atomic<std::int64_t> charged_ = 0;  // In nanoseconds.
  std::uint64_t most_work_ = unlimited;
  std::unique_ptr<Limits> timed_owner_;
  std::atomic<Limits*> timed_ = nullptr;
  std::atomic<bool> is_searching_ = false;
  // Written often, so kept off the cache line that every thread polls.
  alignas(64) std::atomic<std::uint64_t> work_ = 0;
  std::atomic<const char*> unit_ = "events";
};

}  // namespace ringbound
