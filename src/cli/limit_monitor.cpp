#include "cli/limit_monitor.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <utility>

#include "support/descriptor.hpp"
#include "support/number_text.hpp"
#include "support/output_file.hpp"
#include "support/stop_signals.hpp"

namespace ringbound {
namespace {

constexpr std::chrono::milliseconds poll_interval{10};
constexpr std::chrono::milliseconds progress_interval{500};
constexpr std::chrono::milliseconds time_to_stop{150};
constexpr const char* erase_line = "\r\x1b[K";

std::atomic<int> signal_received = 0;

void note_signal(int signal) {
  signal_received = signal;
}

}  // namespace

LimitMonitor::LimitMonitor(Limits& limits, bool shows_progress, std::function<void()> abandon)
    : limits_(limits),
      was_given_a_time_limit_(limits.deadline.load() != Instant::max()),
      abandon_(std::move(abandon)),
      shows_progress_(shows_progress),
      thread_([this] { watch(); }) {
  limits.is_watched = true;
  for (const int signal : stop_signals) {
    if (std::signal(signal, note_signal) == SIG_IGN && signal == SIGHUP) {
      std::signal(signal, SIG_IGN);  // As under nohup.
    }
  }
}

LimitMonitor::~LimitMonitor() {
  {
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
  }
  ending_.notify_one();
  thread_.join();
}

void LimitMonitor::end_progress() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(shows_progress_, false) && shown_at_.count() > 0) {
    std::fputs(erase_line, stderr);
  }
}

void LimitMonitor::pass_on_signal() {
  if (signal_received != 0) {
    std::signal(signal_received, SIG_DFL);
    std::raise(signal_received);
  }
}

void LimitMonitor::watch() {
  const auto began = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  while (!ending_.wait_for(lock, poll_interval, [this] { return has_ended_; })) {
    const Seconds elapsed = std::chrono::steady_clock::now() - began;
    stop_if_due();
    if (is_slow_to_stop(elapsed)) {
      lock.unlock();
      abandon_();
      lock.lock();
    } else if (shows_progress_ && elapsed - shown_at_ >= progress_interval) {
      show_progress(elapsed);
    }
  }
}

bool LimitMonitor::is_past_time_limit() const {
  return Instant::clock::now() >= limits_.deadline.load();
}

void LimitMonitor::stop_if_due() {
  const bool ends_waits = signal_received != 0 || (was_given_a_time_limit_ && is_past_time_limit());
  if (signal_received != 0) {
    limits_.stop(Stop::signal);
  }
  limits_.poll();
  if (ends_waits) {
    end_all_waits();
  }
}

// Both clocks must have run on, so that a busy machine costs no report its details. After the time
// limit a trace is still finished, since it is what the user asked for.
bool LimitMonitor::is_slow_to_stop(Seconds elapsed) {
  const Seconds cpu(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  const bool should_be_over =
      signal_received != 0 || (is_past_time_limit() && !OutputFile::any_is_partly_written());
  if (!should_be_over) {
    in_time_at_ = elapsed;
    in_time_at_cpu_ = cpu;
  }
  return limits_.may_be_abandoned &&
         std::min(elapsed - in_time_at_, cpu - in_time_at_cpu_) >= time_to_stop;
}

void LimitMonitor::show_progress(Seconds elapsed) {
  const std::uint64_t work = limits_.work();
  const std::uint64_t gained = work >= work_shown_ ? work - work_shown_ : work;
  const auto rate =
      static_cast<std::uint64_t>(static_cast<double>(gained) / (elapsed - shown_at_).count());
  const std::string line =
      fmt::format("{}{:.0f} s: {} {}, {} a second", erase_line, elapsed.count(), grouped(work),
                  limits_.unit(), grouped(rate));
  std::fputs(line.c_str(), stderr);
  shown_at_ = elapsed;
  work_shown_ = work;
}

}  // namespace ringbound
