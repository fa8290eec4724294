#include "plugin/native/traps.hpp"

#include <dlfcn.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <random>

#include "plugin/native/lane.hpp"
#include "plugin/native/library.hpp"
#include "plugin/supervisor.hpp"

namespace ringbound::native {
namespace {

std::uintptr_t escape_catcher = 0;

[[noreturn]] void escape(Lane& lane) {
  lane.recovering = lane.inside.load();
  if (lane.exit_point != nullptr) {
    siglongjmp(*lane.exit_point, 1);
  }
  throw Escape();
}

// Drops the frames of the signal's handler. All but the first of the others are return addresses.
void take_interrupted(Backtrace& trace, const void* trampoline) {
  trace.take();
  auto* const end = trace.frames.begin() + trace.count;
  auto* const found = std::find(trace.frames.begin(), end, trampoline);
  if (end - found > 1) {
    found[1] = static_cast<char*>(found[1]) + 1;
    trace.count = std::copy(found + 1, end, trace.frames.begin()) - trace.frames.begin();
  }
}

void on_crash(int signal) {
  Lane& lane = this_lane;
  if (lane.inside == nullptr || lane.recovering != nullptr || !may_report()) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return;
  }
  if (lane.fault == Fault::none) {
    lane.fault = Fault::signal;
    lane.fault_number = signal;
    take_interrupted(lane.at_fault, __builtin_return_address(0));
  }
  escape(lane);
}

// Outside the user's own instructions the thread may hold a lock, such as the heap's. The watchdog
// tries again and again before it takes that risk.
void on_summons(int /*signal*/) {
  thread_local constinit std::atomic<bool> is_looking = false;
  Lane& lane = this_lane;
  if (lane.inside == nullptr || lane.recovering != nullptr || lane.condemned != lane.serial ||
      is_looking.exchange(true)) {
    return;
  }
  const int interrupted_errno = errno;
  take_interrupted(lane.at_fault, __builtin_return_address(0));
  is_looking = false;
  if (lane.at_any_instruction || lane.inside.load()->holds(lane.at_fault.frames[0])) {
    lane.fault = lane.sentence.load();
    escape(lane);
  }
  errno = interrupted_errno;
}

[[noreturn]] void on_exit_call(int code) {
  Lane& lane = this_lane;
  if (lane.inside == nullptr || !may_report()) {
    _exit(code);
  }
  lane.fault_number = code;
  escape_from_call(Fault::exit);
}

// An escape from a handler does not unblock its signal, so none is blocked.
void trap(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void escape_from_call(Fault fault) {
  this_lane.fault = fault;
  this_lane.at_fault.take();
  escape(this_lane);
}

void set_traps(std::uintptr_t catcher) {
  escape_catcher = catcher;
  Backtrace().take();  // The first one loads the unwinder, which a signal's handler may not do.
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) {
    trap(signal, on_crash);
  }
  trap(summons_signal, on_summons);
}

// The linker sends a user's calls of exit and time here.
extern "C" {

void __wrap_exit(int code) {
  on_exit_call(code);
}
void __wrap__exit(int code) {
  on_exit_call(code);
}
void __wrap__Exit(int code) {
  on_exit_call(code);
}
void __wrap_quick_exit(int code) {
  on_exit_call(code);
}

// A repeat comes within microseconds, which srand(time(nullptr)) would not see.
std::time_t __wrap_time(std::time_t* result) {
  thread_local std::minstd_rand skews;
  const std::time_t now = std::time(nullptr) + (this_lane.is_repeat ? skews() % 4'000'000 : 0);
  return result != nullptr ? *result = now : now;
}
}

// Stands in front of the runtime's function that throws. Once an exception has been caught, it is
// too late to learn its line.
using Thrower = void(void* exception, void* type, void (*destroy)(void*));
[[gnu::used]] Thrower note_and_throw asm("__cxa_throw");

void note_and_throw(void* exception, void* type, void (*destroy)(void*)) {
  static auto* const real = reinterpret_cast<Thrower*>(dlsym(RTLD_NEXT, "__cxa_throw"));
  if (this_lane.inside != nullptr && this_lane.fault == Fault::none) {
    this_lane.at_throw.take();
  }
  real(exception, type, destroy);
  std::abort();
}

// Stands in front of the runtime's function that says what a frame does with an exception. A frame
// that a signal has cut off is prepared for none, and would end the program.
using Personality = _Unwind_Reason_Code(int, _Unwind_Action, _Unwind_Exception_Class,
                                        _Unwind_Exception*, _Unwind_Context*);
[[gnu::used]] Personality let_escape_pass asm("__gxx_personality_v0");

_Unwind_Reason_Code let_escape_pass(int version, _Unwind_Action actions,
                                    _Unwind_Exception_Class kind, _Unwind_Exception* exception,
                                    _Unwind_Context* frame) {
  static std::atomic<void*> real = nullptr;
  if (this_lane.recovering != nullptr && _Unwind_GetRegionStart(frame) != escape_catcher) {
    return _URC_CONTINUE_UNWIND;
  }
  if (real == nullptr) {
    real = dlsym(RTLD_NEXT, "__gxx_personality_v0");
  }
  return reinterpret_cast<Personality*>(real.load())(version, actions, kind, exception, frame);
}

}  // namespace ringbound::native
