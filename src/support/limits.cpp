#include "support/limits.hpp"

#include "support/machine.hpp"

namespace ringbound {

void Limits::stop(Stop reason) const {
  Limits* timed = timed_;
  if (timed == nullptr || reason != Stop::time) {
    Stop none = Stop::none;
    reason_.compare_exchange_strong(none, reason);
  }
  if (timed != nullptr) {
    timed->stop(reason);
  }
}

void Limits::poll() const {
  constexpr std::chrono::milliseconds between_readings{5};
  const Instant now = outer_ == nullptr ? Instant::clock::now() : this->now();
  if (now >= deadline.load()) {
    stop(Stop::time);
  }
  if (outer_ == nullptr && now - memory_read_at_.load() >= between_readings) {
    memory_read_at_ = now;
    if (!has_room_for(0)) {
      stop(Stop::memory);
    }
    if (on_poll) {
      on_poll();
    }
  }
}

void Limits::poll_now_and_then() const {
  // Prime, so that no limits are always skipped where several are asked in turn.
  constexpr unsigned calls_for_a_poll = 31;
  thread_local unsigned calls = 0;
  if (outer_ != nullptr && outer_->stopped()) {
    stop(outer_->reason());
  } else if ((outer_ != nullptr && charged_to_ != nullptr) ||
             (++calls % calls_for_a_poll == 0 &&
              (outer_ == nullptr || deadline.load() != Instant::max()))) {
    poll();
  }
}

Limits& Limits::hand_over_time_limit() {
  if (!timed_owner_) {
    timed_owner_ = std::make_unique<Limits>();
    timed_owner_->threads = threads;
    timed_owner_->memory_bytes = memory_bytes;
    timed_owner_->is_watched = is_watched;
    timed_owner_->outer_ = this;
    timed_ = timed_owner_.get();
    timed_owner_->stop(reason());
  }
  is_searching_ = true;
  return *timed_owner_;
}

bool Limits::has_room_for(std::uint64_t bytes) const {
  return memory_bytes == unlimited || resident_bytes() + bytes <= memory_bytes;
}

void Limits::reserve(std::uint64_t bytes) {
  constexpr std::uint64_t left_to_the_poll = 1 << 20;
  if (bytes > left_to_the_poll && !has_room_for(bytes)) {
    stop(Stop::memory);
    throw Interruption();
  }
}

}  // namespace ringbound
