#include "support/verdict.hpp"

namespace ringbound {

std::string_view explain(Stop stop) {
  constexpr std::array reasons{
      "not stopped",
      "the time limit was reached (--time-limit)",
      "the memory limit was reached (--memory-limit)",
      "stopped by a signal",
      "the execution was still going when the limit on steps was reached (--budget)",
      "all that is left is an alarm in round 2^63 or later",
      "the symbolic engine cannot decide this; use --engine explicit",
      "something seems to grow without end, though it might stop later; to look further, give "
      "--depth EVENTS or --max-messages N",
      "an execution goes on past --depth; raise it to look further"};
  return reasons.at(number(stop));
}

}  // namespace ringbound
