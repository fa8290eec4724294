#include "plugin/native/wrapped_calls.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "plugin/faults.hpp"
#include "plugin/native/globals.hpp"
#include "plugin/native/library.hpp"
#include "plugin/native/traps.hpp"
#include "plugin/supervisor.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names.

#define RINGBOUND_EXITS(X) X(exit) X(_exit) X(_Exit) X(quick_exit)

// Each has a result that is no function of its arguments: its symbol, and its name in the source.
// clang-format off
#define RINGBOUND_CHANCE_AND_TIME(X)                                                          \
  X(rand, "rand") X(srand, "srand") X(random, "random") X(srandom, "srandom")                 \
  X(drand48, "drand48") X(lrand48, "lrand48") X(mrand48, "mrand48") X(srand48, "srand48")     \
  X(arc4random, "arc4random") X(arc4random_uniform, "arc4random_uniform")                     \
  X(arc4random_buf, "arc4random_buf") X(getrandom, "getrandom") X(getentropy, "getentropy")   \
  X(_ZNSt13random_device9_M_getvalEv, "std::random_device")                                   \
  X(time, "time") X(clock, "clock") X(clock_gettime, "clock_gettime") X(times, "times")       \
  X(gettimeofday, "gettimeofday") X(timespec_get, "timespec_get") X(getrusage, "getrusage")   \
  X(_ZNSt6chrono3_V212system_clock3nowEv, "system_clock::now")                                \
  X(_ZNSt6chrono3_V212steady_clock3nowEv, "steady_clock::now")                                \
  X(getpid, "getpid") X(getppid, "getppid") X(gettid, "gettid")                               \
  X(pthread_self, "this_thread::get_id") X(sched_getcpu, "sched_getcpu")
// clang-format on

#include "support/huge_pages.hpp"

namespace ringbound::native {
namespace {

[[noreturn]] void on_exit_call(int code) {
  if (this_lane.inside == nullptr || !may_report()) {
    _exit(code);
  }
  this_lane.fault_number = code;
  escape_from_call(Fault::exit);
}

[[noreturn]] void on_chance_call(const char* function) {
  if (this_lane.inside == nullptr || !may_report()) {
    note_cause(ErrorKind::nondeterministic, chance_text(function));
    _exit(EXIT_FAILURE);
  }
  this_lane.refused_call = function;
  escape_from_call(Fault::chance);
}

void* allocated_in_globals(std::size_t size) {
  return this_lane.allocates_in != nullptr ? this_lane.allocates_in->allocate(size) : nullptr;
}

void release(void* memory) {
  if (Globals::holding(memory) == nullptr) {
    std::free(memory);
  }
}

}  // namespace

std::string wrapping_flag() {
#define RINGBOUND_WRAP(symbol) ",--wrap=" #symbol
#define RINGBOUND_WRAP_NAMED(symbol, name) RINGBOUND_WRAP(symbol)
  return "-Wl,--wrap=_Znwm,--wrap=_Znam,--wrap=_ZdaPv,--wrap=_ZdaPvm,--wrap=malloc,--wrap=calloc"
         ",--wrap=realloc,--wrap=free,--wrap=__tls_get_addr,--wrap=__cxa_atexit"
         ",--wrap=__cxa_thread_atexit" RINGBOUND_EXITS(RINGBOUND_WRAP)
             RINGBOUND_CHANCE_AND_TIME(RINGBOUND_WRAP_NAMED);
}

extern "C" {

#define RINGBOUND_DEFINE_EXIT(symbol) \
  void __wrap_##symbol(int code) {    \
    on_exit_call(code);               \
  }
RINGBOUND_EXITS(RINGBOUND_DEFINE_EXIT)

#define RINGBOUND_DEFINE_REFUSAL(symbol, name) \
  void __wrap_##symbol() {                     \
    on_chance_call(name);                      \
  }
RINGBOUND_CHANCE_AND_TIME(RINGBOUND_DEFINE_REFUSAL)

// operator new, operator new[], and operator delete[] without and with a size.
void* __wrap__Znwm(std::size_t size) {
  void* memory = allocated_in_globals(size);
  return memory != nullptr ? memory : operator new(size);
}
void* __wrap__Znam(std::size_t size) {
  void* memory = allocated_in_globals(size);
  return memory != nullptr ? memory : operator new[](size);
}
void __wrap__ZdaPv(void* memory) {
  if (Globals::holding(memory) == nullptr) {
    operator delete[](memory);
  }
}
void __wrap__ZdaPvm(void* memory, std::size_t /*size*/) {
  __wrap__ZdaPv(memory);
}

void* __wrap_malloc(std::size_t size) {
  void* memory = allocated_in_globals(size);
  return memory != nullptr ? memory : std::malloc(size);
}
void* __wrap_calloc(std::size_t count, std::size_t size) {
  std::size_t bytes = 0;
  void* memory =
      __builtin_mul_overflow(count, size, &bytes) ? nullptr : allocated_in_globals(bytes);
  return memory != nullptr ? memory : std::calloc(count, size);
}
void* __wrap_realloc(void* old, std::size_t size) {
  if (old != nullptr && Globals::holding(old) == nullptr) {
    return std::realloc(old, size);
  }
  void* memory = __wrap_malloc(size);
  if (memory != nullptr && old != nullptr) {
    std::memcpy(memory, old, std::min(size, Globals::size_of_allocation(old)));
  }
  return memory;
}
void __wrap_free(void* memory) {
  release(memory);
}

void* __wrap___tls_get_addr(ThreadLocalIndex* index) {
  const Library* library = this_lane.inside;
  return library != nullptr && library->globals() != nullptr &&
                 library->thread_module() == index->module
             ? library->globals()->thread_block() + index->offset
             : __tls_get_addr(index);
}

// A static's destructor is never run: its initialiser may have been, many times.
int __wrap___cxa_atexit() {
  return 0;
}
int __wrap___cxa_thread_atexit() {
  return 0;
}
}

}  // namespace ringbound::native

// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

// The standard library may free what a user's code has allocated among its globals, as when it
// makes a string longer. So the whole program's `delete` passes over that memory.
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  ringbound::native::release(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  ringbound::native::release(memory);
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  void* memory = size < ringbound::least_block_for_huge_pages
                     ? std::malloc(size)
                     : ringbound::allocate_in_huge_pages(size);
  return memory != nullptr ? memory : throw std::bad_alloc();
}
