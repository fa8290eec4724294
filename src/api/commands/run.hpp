#pragma once

#include "api/answer.hpp"
#include "api/options/instance_options.hpp"

namespace ringbound {

struct RunRequest {
  static constexpr CommandInfo info{"run", "Run one execution",
                                    "hs --ids 3,7,1,5,2 --trace hs.json"};
  void declare(Options& options);

  AlgorithmOptions algorithm;
  DrawnRing ring;
  std::optional<Schedule> schedule;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> budget;
  std::uint64_t depth = unlimited;
  TraceOptions trace;
};

struct RunAnswer : Answer {
  Ring ring = {};
  RunResult result = {};
};

RunAnswer answer(const RunRequest& request, Limits& limits);

inline Conclusion conclusion_of(const RunResult& run) {
  return {run.violation, run.stopped_by, run.loop};
}

}  // namespace ringbound
