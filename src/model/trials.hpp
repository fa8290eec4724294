// Many executions on all cores, each with its own coins and its own random ring.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "model/instances.hpp"
#include "model/schedules/run.hpp"

namespace ringbound {

struct TrialOptions : Instances {
  std::uint64_t count = 1;
  std::uint64_t seed = 1;
  Schedule schedule = Schedule::oldest;
  std::optional<std::uint64_t> budget = {};
};

// A trial that breaks a rule goes on to its end, and its cost and leaders are those at the end.
struct Trials {
  std::uint64_t done = 0;
  std::uint64_t failures = 0;
  std::map<std::uint64_t, std::uint64_t> costs;  // To their numbers. A livelock costs `unlimited`.
  std::vector<std::uint64_t> wins;               // By position, if there is one ring.
  Features observed;
  // That of the first trial that fails, and the seed with which `run` repeats it.
  std::optional<Violation> violation;
  std::uint64_t failing_seed = 0;
  // Set if a trial was stopped, which ends them all.
  Stop stopped_by = Stop::none;
  std::optional<std::string> grows;

  double mean = 0;   // Infinite after a livelock.
  double error = 0;  // Half the 95% interval of the mean. Infinite unless two trials differ.
};

// The cost is the setup's. The result does not depend on the threads, unless it is stopped.
Trials run_trials(const Setup& setup, const TrialOptions& options, Limits& limits);

// The one trial that has this seed.
RunResult run_trial(const Setup& setup, const TrialOptions& options, std::uint64_t seed,
                    Limits& limits, EventSink* sink = nullptr);

}  // namespace ringbound
