#pragma once

#include <optional>

#include "explorer/system/script.hpp"
#include "model/execution.hpp"

namespace ringbound {

// An execution on a ring of real ids.
struct Witness {
  Ring ring;
  bool in_rounds = false;
  Script script;

  // Those that it spends of the budget.
  std::size_t faults() const;
};

struct WitnessRun {
  Counts counts;
  std::optional<Violation> violation;
  std::optional<Error> error;  // With its place, if the script ends in a handler's failure.
  std::uint64_t cost = 0;      // The setup's.
  std::vector<Position> leaders = {};
  std::vector<SharedTaskData> outputs = {};
  std::optional<Round> rounds = {};  // In rounds: the last with a delivery or a decision.
};

// Takes the steps on the plain model, which checks that each is possible and judges them afresh, up
// to the first violation. Throws a `nondeterministic` error if the model cannot follow the script.
WitnessRun run_witness(const Setup& setup, const Witness& witness, EventSink* sink = nullptr);

// The same steps on the first rotation of the ring on which they fail.
Witness failing_rotation(const Setup& setup, Witness witness);

// The same failure with only the steps that it depends on.
Witness without_needless_steps(const Setup& setup, Witness failure);

}  // namespace ringbound
