#include "plugin/native/guard.hpp"
#include "model/assumption.hpp"
#include "plugin/printer.hpp"

#include <absl/cleanup/cleanup.h>
#include <cxxabi.h>
#include <fmt/format.h>

#include <cstdlib>

#include "plugin/native/streams.hpp"
#include "plugin/native/traps.hpp"

namespace ringbound::native {
namespace {

std::string crash_text(int signal) {
  std::string_view hint;
  if (signal == SIGSEGV) {
    hint = ": a bad pointer, or recursion without end";
  } else if (signal == SIGABRT) {
    hint = ": abort(), or a failed assertion such as a container's check of an index";
  } else if (signal == SIGFPE) {
    hint = ": a division by zero";
  }
  return fmt::format("crashes with {}{}", signal_text(signal), hint);
}

}  // namespace

Guard::Guard(const std::string& file, const PluginOptions& options, const Limits& limits)
    : library_(file, options, limits),
      timeout_(options.step_timeout),
      limits_(limits),
      watchdog_(library_, timeout_, limits) {
  set_traps(reinterpret_cast<std::uintptr_t>(&step));
  divert_streams();
}

template <class Code>
[[gnu::always_inline]] inline void Guard::enter(Code code, abi::Object* state) const {
  constexpr auto relaxed = std::memory_order_relaxed;
  this_lane.serial.store(this_lane.serial.load(relaxed) + 1, relaxed);
  this_lane.inside.store(&library_, relaxed);
  try {
    code();
  } catch (const Escape&) {
    recover(state);
  } catch (...) {
    rethrow_located();
  }
  this_lane.inside.store(nullptr, relaxed);
}

void Guard::run(absl::FunctionRef<void()> code, abi::Object* state) const {
  enrol_this_thread();
  sigjmp_buf exit_point;
  const absl::Cleanup forget = [] { this_lane.exit_point = nullptr; };
  this_lane.exit_point = &exit_point;
  if (sigsetjmp(exit_point, 0) != 0) {
    recover(state);
  }
  enter(code, state);
}

void Guard::step(const abi::Algorithm& algorithm, abi::Call call, abi::Object& state,
                 abi::Host& host, const Guard& guard) {
  guard.enter([&] { algorithm.handle(call, state, host); }, &state);
}

void Guard::recover(abi::Object* state) const {
  this_lane.inside = nullptr;
  // If the escape has left the heap locked, hang here, where the watchdog looks for it.
  void* volatile probe = std::malloc(1 << 12);
  std::free(probe);
  this_lane.recovering = nullptr;
  divert_streams();
  if (state != nullptr) {
    new (state) abi::Object();  // The old one may be half changed, and unsafe to destroy.
  }
  throw_fault();
}

void Guard::throw_fault() const {
  const Backtrace& trace = this_lane.at_fault;
  const int detail = this_lane.fault_number;
  switch (std::exchange(this_lane.fault, Fault::none)) {
    case Fault::signal:
      throw located(ErrorKind::crash, trace, crash_text(detail));
    case Fault::exit:
      throw located(ErrorKind::crash, trace,
                    fmt::format("calls exit({}); a handler ends by returning", detail));
    case Fault::chance:
      throw located(ErrorKind::nondeterministic, trace, chance_text(this_lane.refused_call));
    case Fault::timeout:
      throw located(ErrorKind::handler_limit, trace, timeout_text(timeout_));
    case Fault::step_flood:
      throw located(ErrorKind::handler_limit, trace, flood_text(Flood::in_step));
    case Fault::total_flood:
      throw located(ErrorKind::handler_limit, trace, flood_text(Flood::in_all));
    default:
      throw Interruption();
  }
}

void Guard::rethrow_located() const {
  this_lane.inside = nullptr;
  const Backtrace trace = std::exchange(this_lane.at_throw, {});
  const std::string type = demangled(::abi::__cxa_current_exception_type()->name());
  try {
    throw;
  } catch (const Interruption&) {
    throw;
  } catch (const BrokenAssumption&) {
    throw;
  } catch (const Error& error) {
    if (!is_misuse(error)) {
      throw;
    }
    throw located(error.kind, trace, error.what());
  } catch (const std::exception& exception) {
    throw located(ErrorKind::exception, trace, fmt::format("{}: {}", type, exception.what()));
  } catch (const char* text) {
    throw located(ErrorKind::exception, trace, fmt::format("throws \"{}\"", text));
  } catch (...) {
    throw located(ErrorKind::exception, trace, fmt::format("throws a value of type {}", type));
  }
}

Error Guard::located(ErrorKind kind, Backtrace trace, std::string_view text) const {
  const std::span addresses(trace.frames.data(), trace.count);
  for (void*& address : addresses) {
    address = static_cast<char*>(address) - 1;  // From after a call, back into it.
  }
  const SourceLine place = library_.locate(addresses);
  return fault_at(kind, place.file, place.line, text);
}

}  // namespace ringbound::native
