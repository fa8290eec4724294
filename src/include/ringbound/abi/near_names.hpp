// A method such as `Wake` or `on_wake` may be a misspelt handler, or a helper. This leaves a mark
// in the compiled file, and the loader then refuses the method if nothing calls it.
#pragma once

#include <ringbound/abi/interface.hpp>

// clang-format off
#define RINGBOUND_NEAR_WAKE(X)                                                                    \
  X(Wake) X(WAKE) X(on_wake) X(onWake) X(OnWake) X(handle_wake) X(handleWake) X(wakes) X(awake)   \
  X(wakeup) X(wake_up) X(wakeUp) X(WakeUp) X(Wakeup) X(on_wakeup) X(on_wake_up) X(onWakeUp)       \
  X(woken) X(waken) X(awaken) X(wake_) X(_wake)
#define RINGBOUND_NEAR_TICK(X)                                                                    \
  X(Tick) X(TICK) X(on_tick) X(onTick) X(OnTick) X(handle_tick) X(handleTick) X(ticks)            \
  X(on_alarm) X(onAlarm) X(on_round) X(onRound) X(tick_) X(_tick)
#define RINGBOUND_NEAR_TIMEOUT(X)                                                                 \
  X(Timeout) X(TIMEOUT) X(TimeOut) X(timeOut) X(time_out) X(on_timeout) X(onTimeout) X(OnTimeout) \
  X(handle_timeout) X(handleTimeout) X(timeouts) X(on_timer) X(onTimer) X(timeout_) X(_timeout)
// clang-format on

namespace ringbound::abi {

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a member's name.
#define RINGBOUND_MARK(name, handler)                                       \
  if constexpr (                                                            \
      requires(T process, Node & node) { process.name(node); } ||           \
      requires(T process, Node & node, typename T::Message message) {       \
        process.name(node, Port::left, message);                            \
      }) {                                                                  \
    asm volatile("" : : "r"("ringbound-near-name " #name " " handler " ")); \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define RINGBOUND_MARK_WAKE(name) RINGBOUND_MARK(name, "wake")
#define RINGBOUND_MARK_TICK(name) RINGBOUND_MARK(name, "tick")
#define RINGBOUND_MARK_TIMEOUT(name) RINGBOUND_MARK(name, "timeout")

template <class T, class Node>
void mark_near_names() {
  RINGBOUND_NEAR_WAKE(RINGBOUND_MARK_WAKE)
  RINGBOUND_NEAR_TICK(RINGBOUND_MARK_TICK)
  RINGBOUND_NEAR_TIMEOUT(RINGBOUND_MARK_TIMEOUT)
}

}  // namespace ringbound::abi
