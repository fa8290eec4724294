// Whether an algorithm is correct on rings of every size: a search for a counterexample, and the
// three methods of proof.
#pragma once

#include "explorer/prove/proof.hpp"

namespace ringbound {

struct ProveResult {
  // The kinds that are checked and can come about, which leaves out a rule whose flag is not given.
  ViolationKinds asked;
  // What the methods have shown together, cut down to `asked`. Its witness has been run.
  Proof proof;
  std::optional<Violation> violation;
  std::optional<Error> error;        // Or the failure of a handler in which the witness ends.
  std::vector<std::string> reasons;  // Why each method gave up. `proof.reason` joins them.
  std::size_t checked_up_to = 0;     // `verify` holds for every size from 1 to this.
  Stop stopped_by = Stop::none;

  bool holds() const { return asked.is_within(proof.ruled_out); }
};

// Gives up by itself after the work that usually takes `budget`.
ProveResult prove(const Claim& claim, Seconds budget, Limits& limits);

}  // namespace ringbound
