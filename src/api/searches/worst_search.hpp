// What is the worst case? The search gives a lower bound for any ring. Where `verify` can finish in
// the time, that gives the exact figure.
#pragma once

#include <chrono>
#include <optional>

#include "adversary/worst/worst_case.hpp"

namespace ringbound {

enum class Certainty {
  at_least,
  exact,      // No execution costs more.
  unbounded,  // For each cost, some execution has a higher one.
};

struct WorstCase {
  Worst worst;
  Certainty certainty = Certainty::at_least;
};

// `deadline` is when the limits will stop it. Without one it only searches, and so its result does
// not depend on the speed of the machine.
WorstCase find_worst_case(const Setup& setup, const WorstOptions& options,
                          std::optional<std::chrono::steady_clock::time_point> deadline,
                          Limits& limits, EventSink* sink = nullptr);

}  // namespace ringbound
