// What the guard, the traps and the watchdog know of one thread.
#pragma once

#include <pthread.h>

#include <array>
#include <atomic>
#include <csetjmp>
#include <cstdint>
#include <functional>

namespace ringbound::native {

class Library;

// A step takes nanoseconds, and so does sigsetjmp; the built-in form is three stores. Sanitizers
// must see the jump, and clang has the built-in form on few processors. g++ saves the caller's
// registers only if told to, since the path after the jump throws and does not return.
#if defined(__x86_64__) && !defined(RINGBOUND_SANITIZED)
using JumpPoint = std::array<void*, 5>;
#define RINGBOUND_SET_JUMP(point) (__builtin_unwind_init(), __builtin_setjmp((point).data()))
#define RINGBOUND_JUMP(point) __builtin_longjmp((point).data(), 1)
#else
using JumpPoint = sigjmp_buf;
#define RINGBOUND_SET_JUMP(point) sigsetjmp(point, 0)
#define RINGBOUND_JUMP(point) siglongjmp(point, 1)
#endif

enum class Fault : std::uint8_t { none, signal, exit, timeout, stopped, step_flood, total_flood };

struct Backtrace {
  std::array<void*, 48> frames{};
  int count = 0;

  void take();
};

struct Lane {
  // Whose code the thread is in, if anyone's.
  std::atomic<const Library*> inside = nullptr;
  // Counts the times that it has gone in.
  std::atomic<std::uint64_t> serial = 0;
  // Set by the thread itself, when the code that it is in has to end.
  std::atomic<Fault> fault = Fault::none;
  JumpPoint exit_point{};

  int fault_number = 0;  // The signal, or the exit code.
  Backtrace at_fault;
  Backtrace at_throw;

  // The watchdog's order: the call with this serial must end, for this reason.
  std::atomic<std::uint64_t> condemned = 0;
  std::atomic<Fault> sentence = Fault::none;
  std::atomic<bool> at_any_instruction = false;
  // From the jump out of a user's code until the heap has been seen to work.
  std::atomic<const Library*> recovering = nullptr;

  bool is_repeat = false;
  std::uint64_t printed = 0;
  std::uint64_t printed_serial = 0;
  pthread_t thread{};
};

inline thread_local constinit Lane this_lane;

// Gives the thread a stack for signals, and shows it to the watchdogs until it ends.
void enrol_this_thread();
// No thread ends meanwhile.
void for_each_lane(const std::function<void(Lane&)>& visit);

}  // namespace ringbound::native
