#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "support/limits.hpp"

namespace ringbound {

// While it lives, it polls the limits in place of the engines, stops them on a signal, and may
// show the progress on standard error.
class LimitMonitor {
 public:
  // `abandon` is called, from another thread, if work that may be abandoned is slow to stop.
  LimitMonitor(Limits& limits, bool shows_progress, std::function<void()> abandon);
  LimitMonitor(const LimitMonitor&) = delete;
  LimitMonitor& operator=(const LimitMonitor&) = delete;
  ~LimitMonitor();

  // Call it before the report is printed.
  void end_progress();

  // If a signal came, dies of it, so that a shell's loop stops too.
  static void pass_on_signal();

 private:
  void watch();
  bool is_past_time_limit() const;
  void stop_if_due();
  bool is_slow_to_stop(Seconds elapsed);
  void show_progress(Seconds elapsed);

  Limits& limits_;
  // A command's own default ends its search, but no wait on a pipe.
  bool was_given_a_time_limit_;
  std::function<void()> abandon_;
  // The last moment at which the work had no reason to be over, by the clock and by CPU time.
  Seconds in_time_at_{0};
  Seconds in_time_at_cpu_{0};
  bool shows_progress_;
  Seconds shown_at_{0};
  std::uint64_t work_shown_ = 0;
  std::mutex mutex_;
  std::condition_variable ending_;
  bool has_ended_ = false;
  std::thread thread_;
};

}  // namespace ringbound
