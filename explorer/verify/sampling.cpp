#include "explorer/verify/sampling.hpp"

#include <algorithm>

#include "explorer/system/script_recorder.hpp"
#include "explorer/system/search.hpp"
#include "model/id_sets.hpp"
#include "model/schedules/run.hpp"

namespace ringbound {
namespace {

constexpr std::uint64_t steps_for_a_start = 20'000;
constexpr std::uint64_t longest_sample = 2'000'000;
constexpr std::uint64_t evenly_drawn_executions = 6;

Ring sampled_ring(const Setup& setup, Question question, std::uint64_t seed) {
  const IdOrder order = seed == 0 || question.is_anonymous ? IdOrder::decreasing
                        : seed == evenly_drawn_executions  ? IdOrder::increasing
                                                           : IdOrder::random;
  if (question.ids.empty() && question.id_set.empty() && !question.is_anonymous &&
      seed >= evenly_drawn_executions) {
    const std::vector<IdList> sets = small_id_sets(question.size, setup.max_id);
    question.id_set = sets[seed % sets.size()];
  }
  question.unoriented = question.unoriented && seed > 0;
  return question.draw(setup, seed, order);
}

RunOptions sampled_schedule(const Setup& setup, const Question& question, std::uint64_t seed) {
  const std::uint64_t allowed = setup.rules.on_ring_of(question.size).max_messages;
  const std::uint64_t steps = std::max(
      std::min(default_budget(question.size), longest_sample),
      allowed == unlimited ? 0 : std::min(allowed + question.size + 1, 8 * longest_sample));
  const Schedule asynchronous = seed == 0 ? Schedule::oldest : Schedule::random;
  return {.schedule = question.in_rounds ? Schedule::rounds : asynchronous,
          .seed = seed,
          .budget = steps,
          .depth = question.depth,
          .guesses_growth = true,
          .has_slow_processes = seed >= evenly_drawn_executions && seed % 2 == 1};
}

}  // namespace

// A shard answers for its own arrangements alone, and a search for a cost has no fault to find.
bool Sampler::applies() const {
  return question_.shard.count == 1 && setup_.cost.is_messages() && !limits_.stopped();
}

void Sampler::run_executions(std::uint64_t count) {
  while (applies() && executions_ < count && steps_ < longest_sample) {
    run_next();
  }
}

void Sampler::run_steps(std::uint64_t count) {
  while (applies() && steps_ < count) {
    run_next();
  }
}

void Sampler::keep_pace(std::uint64_t work_for_each_step) {
  const std::uint64_t work = limits_.work();
  if (work >= next_pause_.load(std::memory_order_relaxed) && mutex_.try_lock()) {
    const std::scoped_lock lock(std::adopt_lock, mutex_);
    // Pauses are short, or the other threads could run out of work during the last.
    next_pause_ = work + work / 4;
    const std::uint64_t share = work / work_for_each_step;
    run_steps(std::min(std::min(steps_for_a_start, 4 * share) + share, 16 * longest_sample));
  }
}

void Sampler::run_next() {
  const std::uint64_t seed = executions_++;
  const Ring ring = sampled_ring(setup_, question_, seed);
  const RunOptions options = sampled_schedule(setup_, question_, seed);
  ScriptRecorder recorder(ring);
  Features observed;
  try {
    const RunResult result = run(setup_, ring, options, limits_, &recorder);
    steps_ += result.counts.events + 1;
    if (result.grows) {
      throw EndlessGrowth{*result.grows};
    }
    if (!result.violation) {
      return;
    }
    observed = result.observed;
    recorder.script.loop = result.violation->loop;
  } catch (const Error& error) {
    if (!error.step || error.kind == ErrorKind::usage) {
      throw;
    }
    recorder.end_with(error);
  }
  throw SampledFailure{{ring, question_.in_rounds, std::move(recorder.script)}, observed};
}

}  // namespace ringbound
