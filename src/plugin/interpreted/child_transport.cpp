// Runs the server in a python3 child, so that a user's file cannot crash the tool.
#include <csignal>

#include "plugin/cache.hpp"
#include "plugin/faults.hpp"
#include "plugin/interpreted/mailbox.hpp"
#include "plugin/interpreted/python_program.hpp"
#include "plugin/interpreted/transport.hpp"
#include "support/child.hpp"

namespace ringbound::python {
namespace {

constexpr std::size_t questions_per_check = 256;
constexpr Seconds start_timeout{60};

class ChildTransport final : public Transport {
 public:
  ChildTransport(const std::string& module, const std::string& file, const std::string& settings,
                 Limits& limits)
      : limits_(limits),
        child_({python_program(), package_script(cache_, "_child.py"),
                std::to_string(mailbox_.key()), module, file, settings},
               // So that sets of strings have one order in every run.
               Child::Channel::descriptor_3, {"PYTHONHASHSEED=0"}),
        patience_(start_timeout, limits) {
    mailbox_.receive(received_, Patience::interval, [this] { check_child(); });
  }

  std::string_view call(std::string_view request, Seconds timeout, Listener listener) override {
    patience_ = Patience(timeout, limits_);
    watch_memory();
    exchange(request);
    for (std::size_t count = 1; received_.starts_with(Mailbox::question); ++count) {
      if (count % questions_per_check == 0) {
        check_child();
      }
      exchange(listener(std::string_view(received_).substr(1)));
    }
    return std::string_view(received_).substr(1);
  }

 private:
  void exchange(std::string_view bytes) {
    mailbox_.send(bytes, Patience::interval, [this] { check_child(); });
    mailbox_.receive(received_, Patience::interval, [this] { check_child(); });
  }

  // Throws if it has ended, or has had its time or its memory.
  void check_child() {
    if (child_.has_ended()) {
      throw Lost{ErrorKind::crash, 0, "python3 " + ending_text(child_.finish())};
    }
    watch_memory();
    const Patience::Verdict verdict = patience_.judge();
    if (verdict == Patience::Verdict::stopped) {
      throw Interruption();
    }
    if (verdict == Patience::Verdict::timed_out) {
      throw Lost{ErrorKind::handler_limit, line_where_stuck(), timeout_text(patience_.timeout())};
    }
  }

  // The child says it by its socket, since it may be stuck halfway through a reply.
  std::uint64_t line_where_stuck() {
    child_.signal(SIGALRM);
    std::string words;
    for (int waits = 0; waits < 50 && child_.receive(words); ++waits) {
    }
    return std::strtoull(words.c_str(), nullptr, 10);
  }

  void watch_memory() {
    const auto now = std::chrono::steady_clock::now();
    if (now - memory_seen_at_ >= Patience::interval) {
      memory_seen_at_ = now;
      if (!limits_.has_room_for(child_.resident_bytes())) {
        limits_.stop(Stop::memory);
      }
    }
  }

  Limits& limits_;
  Cache cache_;
  Mailbox mailbox_;
  Child child_;
  Patience patience_;
  std::string received_;
  std::chrono::steady_clock::time_point memory_seen_at_;
};

}  // namespace

std::unique_ptr<Transport> connect_to(const std::string& module, const std::string& file,
                                      const std::string& settings, Limits& limits) {
  return std::make_unique<ChildTransport>(module, file, settings, limits);
}

}  // namespace ringbound::python
