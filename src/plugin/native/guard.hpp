#pragma once

#include <absl/functional/function_ref.h>

#include <string>

#include "plugin/native/lane.hpp"
#include "plugin/native/library.hpp"
#include "plugin/native/watchdog.hpp"

namespace ringbound::native {

// Runs a library's code on the calling thread, and turns each of its faults into an Error.
class Guard {
 public:
  Guard(const std::string& file, const PluginOptions& options, const Limits& limits);

  const Library& library() const { return library_; }
  const Limits& limits() const { return limits_; }

  // `state` is what the code changes, if anything. Not for a call from within users' code.
  void run(absl::FunctionRef<void()> code, abi::Object* state = nullptr) const;

  // One handler, on a thread that has been through run(). It sets no exit point, which would cost a
  // tenth of a step. So a fault that ruins the stack is left to the supervisor.
  [[gnu::noinline]] static void step(const abi::Algorithm& algorithm, abi::Call call,
                                     abi::Object& state, abi::Host& host, const Guard& guard);

  // An error at the innermost line of the trace that is the user's own.
  Error located(ErrorKind kind, Backtrace trace, std::string_view text) const;

 private:
  template <class Code>
  void enter(Code code, abi::Object* state) const;
  [[noreturn]] void recover(abi::Object* state) const;
  [[noreturn]] void throw_fault() const;
  [[noreturn]] void rethrow_located() const;

  Library library_;
  Seconds timeout_;
  const Limits& limits_;
  Watchdog watchdog_;
};

}  // namespace ringbound::native
