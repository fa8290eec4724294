#include "plugin/faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ringbound {

Error fault_at(ErrorKind kind, std::string_view file, std::uint64_t line, std::string_view text) {
  return {kind, fmt::format("{}{}: {}", file, line == 0 ? "" : fmt::format(":{}", line), text)};
}

bool is_misuse(const Error& error) {
  return error.kind == ErrorKind::exception || error.kind == ErrorKind::handler_limit;
}

std::string chance_text(std::string_view function) {
  return fmt::format(
      "uses {}, which gives another result each time; for chance use node.coin, and for time "
      "node.round",
      function);
}

std::string timeout_text(Seconds timeout) {
  return fmt::format("has not returned after {} s (--step-timeout)", timeout.count());
}

Patience::Verdict Patience::judge() {
  // A longer gap means that the whole program was suspended, which is not the handler's doing.
  constexpr Seconds longest_gap{0.1};
  const auto now = std::chrono::steady_clock::now();
  spent_ += std::min<Seconds>(now - std::exchange(judged_at_, now), longest_gap);
  // Engines still take steps after a stop, to write out what they found.
  const Seconds grace{limits_->reason() == Stop::memory ? 0.02 : 0.5};
  if (limits_->cuts_work_short() && spent_ >= grace) {
    return Verdict::stopped;
  }
  return spent_ >= timeout_ ? Verdict::timed_out : Verdict::wait;
}

void Patience::restart() {
  spent_ = {};
  judged_at_ = std::chrono::steady_clock::now();
}

}  // namespace ringbound
