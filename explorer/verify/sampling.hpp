// Plain executions beside a search that may be long. Most faults show on many rings and schedules,
// and a few executions find them where a breadth-first search would fill the memory. They cover
// nothing, and the same ones always come in the same order.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "explorer/verify/question.hpp"
#include "explorer/verify/witness.hpp"

namespace ringbound {

struct SampledFailure {
  Witness witness;
  Features observed;
};

// Its members throw SampledFailure, or EndlessGrowth.
class Sampler {
 public:
  Sampler(const Setup& setup, const Question& question, Limits& limits)
      : setup_(setup), question_(question), limits_(limits) {}

  // Goes on until it has run that many executions in all.
  void run_executions(std::uint64_t count);
  // Goes on until it has taken that many steps in all.
  void run_steps(std::uint64_t count);
  // Spends a small share of the work that a search has done. Any thread may call it.
  void keep_pace(std::uint64_t work_for_each_step);

 private:
  bool applies() const;
  void run_next();

  const Setup& setup_;
  const Question& question_;
  Limits& limits_;
  std::uint64_t executions_ = 0;
  std::uint64_t steps_ = 0;
  std::mutex mutex_;
  std::atomic<std::uint64_t> next_pause_ = 1 << 16;
};

}  // namespace ringbound
