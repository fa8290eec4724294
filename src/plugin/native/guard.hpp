#pragma once

#include <string>

#include "plugin/native/lane.hpp"
#include "plugin/native/library.hpp"
#include "plugin/native/watchdog.hpp"

namespace ringbound::native {

// Runs a library's code on the calling thread, and turns each of its faults into an Error.
class Guard {
 public:
  Guard(const std::string& file, Seconds timeout, const Limits& limits);

  const Library& library() const { return library_; }

  // `state` is what the code changes, if anything. Not for a call from within users' code.
  template <class Code>
  void run(Code code, abi::Object* state = nullptr) const {
    enrol_this_thread();
    run_enrolled([](Code* own, abi::Object*) { (*own)(); }, &code, state);
  }

  // For a thread that has been through run() before. Every step comes this way, so all that it
  // needs is passed in registers.
  template <class Code, class First, class... Rest>
  void run_enrolled(Code code, First first, abi::Object* state, Rest... rest) const {
    if (RINGBOUND_SET_JUMP(this_lane.exit_point) != 0) {
      recover(state);
    }
    constexpr auto relaxed = std::memory_order_relaxed;
    this_lane.serial.store(this_lane.serial.load(relaxed) + 1, relaxed);
    this_lane.inside.store(&library_, relaxed);
    try {
      code(first, state, rest...);
    } catch (...) {
      rethrow_located();
    }
    this_lane.inside.store(nullptr, relaxed);
    if (this_lane.fault.load(relaxed) != Fault::none) [[unlikely]] {
      throw_fault();
    }
  }

 private:
  [[noreturn]] void recover(abi::Object* state) const;
  [[noreturn]] void throw_fault() const;
  [[noreturn]] void rethrow_located() const;
  Error located(ErrorKind kind, Backtrace trace, std::string_view text) const;

  Library library_;
  Seconds timeout_;
  Watchdog watchdog_;
};

}  // namespace ringbound::native
