// Runs the server in a Pyodide beside the engine: see worker/python.js.
#include <emscripten/em_macros.h>

#include <cstdlib>
#include <exception>
#include <utility>

#include "plugin/faults.hpp"
#include "plugin/interpreted/transport.hpp"
#include "web/engine/host.hpp"

namespace ringbound::python {
namespace {

constexpr Seconds start_timeout{60};

// One call of Python. No exception may cross Python's frames, so one that is thrown meanwhile is
// kept here, and Python is ended.
class Call {
 public:
  static inline Call* running = nullptr;

  Call(Seconds timeout, Limits& limits, Transport::Listener listener)
      : patience_(timeout, limits),
        limits_(limits),
        listener_(listener),
        outer_(std::exchange(running, this)) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { running = outer_; }

  std::string result_of(int size) const {
    if (thrown_) {
      std::rethrow_exception(thrown_);
    }
    if (is_late_) {
      const std::uint64_t line = std::strtoull(host::last_words().c_str(), nullptr, 10);
      throw Lost{ErrorKind::handler_limit, line, timeout_text(patience_.timeout())};
    }
    if (size < 0) {
      throw Lost{ErrorKind::crash, 0, "python3 " + host::ending()};
    }
    return host::take(size);
  }

  // These two return whether Python may go on.
  bool answer(std::size_t size) noexcept {
    try {
      host::give(listener_(host::take(size)));
    } catch (...) {
      thrown_ = std::current_exception();
    }
    return !thrown_;
  }

  bool check(std::uint64_t python_bytes) noexcept {
    if (!limits_.has_room_for(python_bytes)) {
      limits_.stop(Stop::memory);
    }
    limits_.poll();
    const Patience::Verdict verdict = patience_.judge();
    if (verdict == Patience::Verdict::stopped) {
      thrown_ = std::make_exception_ptr(Interruption());
    }
    is_late_ = verdict == Patience::Verdict::timed_out;
    return verdict == Patience::Verdict::wait;
  }

 private:
  Patience patience_;
  Limits& limits_;
  Transport::Listener listener_;
  Call* outer_;
  std::exception_ptr thrown_;
  bool is_late_ = false;
};

class PyodideTransport final : public Transport {
 public:
  explicit PyodideTransport(Limits& limits) : limits_(limits) {}
  PyodideTransport(const PyodideTransport&) = delete;
  PyodideTransport& operator=(const PyodideTransport&) = delete;
  ~PyodideTransport() override { host::end_python(process_); }

  void start(std::string_view arguments) {
    const auto ignore = [](std::string_view /*question*/) { return std::string(); };
    Call call(start_timeout, limits_, ignore);
    host::give(arguments);
    call.result_of(host::start_python(process_, start_timeout.count()));
  }

  std::string_view call(std::string_view request, Seconds timeout, Listener listener) override {
    Call call(timeout, limits_, listener);
    host::give(request);
    return received_ = call.result_of(host::call_python(process_, timeout.count()));
  }

 private:
  static inline int processes = 0;

  int process_ = ++processes;
  Limits& limits_;
  std::string received_;
};

}  // namespace

std::unique_ptr<Transport> connect_to(const std::string& module, const std::string& file,
                                      const std::string& settings, Limits& limits) {
  auto transport = std::make_unique<PyodideTransport>(limits);
  transport->start(module + '\0' + file + '\0' + settings);
  return transport;
}

extern "C" EMSCRIPTEN_KEEPALIVE bool ringbound_hear_python(std::size_t size) {
  return Call::running->answer(size);
}

extern "C" EMSCRIPTEN_KEEPALIVE bool ringbound_check_python(std::size_t bytes) {
  return Call::running->check(bytes);
}

}  // namespace ringbound::python
