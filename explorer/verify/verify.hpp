#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "explorer/verify/coverage.hpp"
#include "explorer/verify/question.hpp"
#include "explorer/verify/witness.hpp"
#include "support/limits.hpp"

namespace ringbound {

struct Verification {
  // Its cost is messages. With a violation, it has only the states of the search that found the
  // witness.
  Coverage coverage;
  Coverage asked_cost;  // If all holds: the same, with the setup's cost.
  // The rule that the witness breaks on the plain model.
  std::optional<Violation> violation;
  std::optional<Error> error;  // Or the failure of a handler in which it ends.
  Stop stopped_by = Stop::none;
  std::optional<std::string> grows;    // With Stop::growth: a field's name, or "channel".
  std::optional<std::uint64_t> depth;  // No execution breaks a rule within this many events.
  std::string_view why_undecided;      // Where the symbolic engine gave up.
  // The counterexample, which may be on a smaller ring; or, if the question asks, a costliest
  // execution.
  std::optional<Witness> witness;

  std::string_view engine;  // "explicit", "symbolic", or "sampling".
  std::vector<std::string_view> reductions;
  bool has_one_schedule = false;  // As the plan says.

  // These are set by verify_widely().
  bool needs_wide_ids = false;     // To fail.
  std::uint16_t early_timers = 0;  // Those that it was searched with, beyond the setup's faults.
  std::optional<Setup> setup_of_witness = {};  // If the witness has such a timer.

  bool has_fault() const { return violation || error; }
};

// Settles whether the algorithm is a correct election on every ring, schedule and coin that the
// question covers. The verdict, the message counts and the witness do not depend on the threads.
Verification verify(const Setup& setup, const Question& question, Limits& limits);

}  // namespace ringbound
