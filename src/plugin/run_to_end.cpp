#include "plugin/run_to_end.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plugin/faults.hpp"
#include "support/child.hpp"

namespace ringbound {

ProgramResult run_to_end(std::vector<std::string> command, Seconds timeout, const Limits& limits,
                         std::uint64_t longest_output) {
  Child child(std::move(command), Child::Channel::output);
  Patience patience(timeout, limits);
  std::string output;
  // A program may close its output some time before it ends.
  while (child.receive(output) || !child.has_ended()) {
    output.resize(to_size(std::min<std::uint64_t>(output.size(), longest_output)));
    const Patience::Verdict verdict = patience.judge();
    if (verdict == Patience::Verdict::stopped) {
      throw Interruption();
    }
    if (verdict == Patience::Verdict::timed_out) {
      return {false, fmt::format("{}it has not finished after {} s", output, timeout.count())};
    }
  }
  return {child.finish() == 0, std::move(output)};
}

}  // namespace ringbound
