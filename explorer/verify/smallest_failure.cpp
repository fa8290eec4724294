#include "explorer/verify/smallest_failure.hpp"

#include "explorer/verify/sampling.hpp"
#include "support/allowance.hpp"

namespace ringbound {
namespace {

using namespace std::chrono_literals;

// What a search without reductions may spend on finding the shortest counterexample of all.
constexpr std::uint64_t states_for_the_shortest = 100'000;
constexpr std::uint64_t executions_for_each_size = 24;

class FailureShrinker {
 public:
  FailureShrinker(Setup setup, const Question& question, Survey found, const Limits& limits)
      : setup_(std::move(setup)), limits_(limits), failing_(question), best_(std::move(found)) {
    failing_.wants_histogram = false;
    failing_.wants_costliest = false;
  }

  Survey run(Observations seen, SearchPlan& plan) {
    lessen_faults(seen, Allowance(limits_, began_ + 400ms).limits());
    Question smaller = failing_;
    smaller.shard = {};
    smaller.size = 2;
    search_smaller_rings(smaller, seen, Allowance(limits_, began_ + 1000ms).limits());
    const bool searched_all = !is_smaller(smaller);
    sample_smaller_rings(smaller, Allowance(limits_, began_ + 1200ms).limits());
    lessen_faults(seen, Allowance(limits_, began_ + 1400ms).limits());
    if (searched_all) {
      repeat_on_one_thread(plan, Allowance(limits_, began_ + 1500ms).limits());
    }
    shorten(Allowance(limits_, began_ + 1700ms).limits());
    return std::move(best_);
  }

 private:
  // A shard has no time for sizes with more arrangements than its own.
  bool is_smaller(const Question& other) const {
    return failing_.ids.empty() && failing_.id_set.empty() && !failing_.tell_rotations_apart() &&
           other.size < failing_.size &&
           factorial(other.size - 1) <= failing_.shard.arrangements(failing_.size);
  }

  // A broken rule is not traded for a failing handler, nor the other way round.
  bool take(Survey found, const Question& question) {
    if (!found.failure ||
        found.failure->script.error.has_value() != best_.failure->script.error.has_value()) {
      return false;
    }
    best_ = std::move(found);
    failing_ = question;
    return true;
  }

  // From here on, no search may spend more faults than the best failure does.
  void lessen_faults(Observations& seen, Limits& limits) {
    const auto spent = [&] { return best_.failure->faults(); };
    for (setup_.faults.in_all = 0; setup_.faults.in_all < spent(); ++setup_.faults.in_all) {
      take(attempt_question(setup_, failing_, seen, limits).survey, failing_);
    }
    setup_.faults.in_all = spent();
  }

  void search_smaller_rings(Question& smaller, Observations& seen, Limits& limits) {
    for (; is_smaller(smaller); ++smaller.size) {
      if (!take(attempt_question(setup_, smaller, seen, limits).survey, smaller) &&
          limits.stopped()) {
        return;
      }
    }
  }

  void sample_smaller_rings(Question& smaller, Limits& limits) {
    try {
      for (; is_smaller(smaller); ++smaller.size) {
        Sampler(setup_, smaller, limits).run_executions(executions_for_each_size);
      }
    } catch (const SampledFailure& failure) {
      take({{.observed = failure.observed}, failure.witness}, smaller);
    } catch (const EndlessGrowth&) {
      // Larger rings would grow too.
    }
  }

  // Which failure comes first depends on the threads, and so does the plan that meets it.
  void repeat_on_one_thread(SearchPlan& plan, Limits& limits) {
    limits.threads = 1;
    Observations none;
    Attempt attempt = attempt_question(setup_, failing_, none, limits);
    if (take(std::move(attempt.survey), failing_)) {
      plan = std::move(attempt.plan);
    }
  }

  void shorten(Limits& limits) {
    Witness& failure = *best_.failure;
    if (failure.in_rounds) {
      return;
    }
    try {
      StepTable steps(setup_, failure.ring.size(), failure.ring.channels, {}, limits);
      LazyOrder order;
      SearchPlan plan = unreduced_plan(setup_, failing_);
      plan.explicit_options.most_states = states_for_the_shortest;
      Finding found = plan.search({failure.ring, order, steps, limits, true, failing_.depth}, 0);
      if (found.fails && found.script.error.has_value() == failure.script.error.has_value()) {
        failure.script = std::move(found.script);
      }
    } catch (const Interruption&) {
      // There is no time for that.
    }
  }

  Setup setup_;
  const Limits& limits_;
  Instant began_ = limits_.now();
  Question failing_;
  Survey best_;
};

}  // namespace

Survey smallest_failure(const Setup& setup, const Question& question, Survey found,
                        SearchPlan& plan, Observations seen, const Limits& limits) {
  // Each try may cost a whole timeout, or find a process that its crash has spoilt.
  const std::optional<Error>& error = found.failure->script.error;
  if (error && error->kind != ErrorKind::exception) {
    return found;
  }
  try {
    return FailureShrinker(setup, question, found, limits).run(seen, plan);
  } catch (const Error&) {
    return found;  // A smaller question may be refused, say for its coins.
  }
}

}  // namespace ringbound
