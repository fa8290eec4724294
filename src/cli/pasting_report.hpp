#pragma once

#include <optional>

#include "adversary/pasting/choice.hpp"
#include "cli/report.hpp"

namespace ringbound {

// Runs the pasting adversary. `closing` gets its keys of the trace, if there is a sink.
Report report_pasting_adversary(const Setup& setup, const AttackOptions& options, Limits& limits,
                                EventSink* sink, Json& closing);

// The unit in which the lower bounds are measured. It is 0 for a ring of one.
double n_lg_n(std::size_t size);

}  // namespace ringbound
