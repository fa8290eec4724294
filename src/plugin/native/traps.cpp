#include "plugin/native/traps.hpp"

#include <dlfcn.h>
#include <unistd.h>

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

[[noreturn, gnu::noinline]] void jump_out(Lane& lane) {
  lane.recovering = lane.inside.load();
  RINGBOUND_JUMP(lane.exit_point);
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
  if (lane.inside == nullptr || !may_report()) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return;
  }
  if (lane.fault == Fault::none) {
    lane.fault = Fault::signal;
    lane.fault_number = signal;
    take_interrupted(lane.at_fault, __builtin_return_address(0));
  }
  jump_out(lane);
}

// Outside the user's own instructions the thread may hold a lock, such as the heap's. The watchdog
// tries again and again before it takes that risk.
void on_summons(int /*signal*/) {
  thread_local constinit std::atomic<bool> is_looking = false;
  Lane& lane = this_lane;
  if (lane.inside == nullptr || lane.condemned != lane.serial || is_looking.exchange(true)) {
    return;
  }
  const int interrupted_errno = errno;
  take_interrupted(lane.at_fault, __builtin_return_address(0));
  is_looking = false;
  if (lane.at_any_instruction || lane.inside.load()->holds(lane.at_fault.frames[0])) {
    lane.fault = lane.sentence.load();
    jump_out(lane);
  }
  errno = interrupted_errno;
}

[[noreturn]] void on_exit_call(int code) {
  Lane& lane = this_lane;
  if (lane.inside == nullptr || !may_report()) {
    _exit(code);
  }
  lane.fault = Fault::exit;
  lane.fault_number = code;
  lane.at_fault.take();
  jump_out(lane);
}

// A jump out of a handler does not unblock its signal, so none is blocked.
void trap(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void set_traps() {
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
  if (this_lane.inside != nullptr) {
    this_lane.at_throw.take();
  }
  real(exception, type, destroy);
  std::abort();
}

}  // namespace ringbound::native
