// Lemma 1.1 for coins. Take an execution of an anonymous ring, and let processes i and i + n of a
// ring twice as long both take each step of process i, with the same coins. Neither can tell that
// ring from the first unless it reads n, so where there was one leader there are now two.
#pragma once

#include <optional>

#include "explorer/verify/witness.hpp"
#include "model/argument.hpp"
#include "model/schedules/run.hpp"

namespace ringbound {

struct Doubling {
  RunResult first;  // On the ring that was given.
  // On the ring twice as long or, if it broke a rule or did not end, the first execution itself.
  Witness witness;
  std::optional<Witness> original = {};  // The first execution, if it was doubled.
};

// Nothing if the argument does not cover the algorithm.
std::optional<Doubling> double_the_ring(const Setup& setup, const Ring& ring,
                                        const RunOptions& options, Limits& limits);

// `shown` is the run of the doubling's witness. Only for a trace is the first execution recorded.
Argument doubling_argument(const Setup& setup, const Doubling& doubling, const WitnessRun& shown,
                           bool is_traced);

}  // namespace ringbound
