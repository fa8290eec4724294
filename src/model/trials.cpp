#include "model/trials.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <future>

#include "support/allowance.hpp"
#include "support/random.hpp"

namespace ringbound {
namespace {

constexpr int enough_for_students_interval = 200;

// What one thread has seen.
struct TrialShare {
  Trials trials;
  std::uint64_t first_failure = unlimited;
};

class TrialRunner {
 public:
  TrialRunner(const Setup& setup, const TrialOptions& options, Limits& limits)
      : setup_(setup),
        without_rules_(setup),
        options_(options),
        limits_(limits),
        of_runs_(limits, Allowance::Clock::time_point::max()) {
    without_rules_.rules.checked = {ViolationKind::livelock};
  }

  TrialShare work() {
    TrialShare share;
    share.trials.wins.resize(options_.ids.size());
    try {
      for (std::uint64_t index = next_++; index < options_.count && add_trial(index, share);
           index = next_++) {
        limits_.add_work(1);
      }
    } catch (const Interruption&) {
      share.trials.stopped_by = limits_.stopped() ? limits_.reason() : of_runs_.limits().reason();
    } catch (...) {
      of_runs_.limits().stop(Stop::signal);
      throw;
    }
    return share;
  }

 private:
  // Returns whether to go on.
  bool add_trial(std::uint64_t index, TrialShare& share) {
    Trials& trials = share.trials;
    Limits& limits = of_runs_.limits();
    const std::uint64_t seed = Random(options_.seed).fork(index).next() & largest_id;
    RunResult result = run_trial(setup_, options_, seed, limits);
    const bool fails = result.violation.has_value();
    if (fails && !trials.violation) {
      trials.violation = result.violation;
      trials.failing_seed = seed;
      share.first_failure = index;
    }
    if (fails && !result.violation->loop) {
      result = run_trial(without_rules_, options_, seed, limits);
    }
    trials.observed.add(result.observed);
    if (result.stopped_by != Stop::none) {
      limits.stop(result.stopped_by);
      trials.stopped_by = limits.reason();
      trials.grows = result.grows;
      return false;
    }
    ++trials.done;
    trials.failures += fails ? 1 : 0;
    const bool has_ended = !result.violation && !result.loop;
    ++trials.costs[!has_ended ? unlimited : result.costs[setup_.cost]];
    for (const Position leader : result.leaders) {
      if (!trials.wins.empty() && has_ended) {
        ++trials.wins[number(leader)];
      }
    }
    return true;
  }

  const Setup& setup_;
  Setup without_rules_;
  const TrialOptions& options_;
  Limits& limits_;
  Allowance of_runs_;  // Runs count their events here, so that the progress is in trials.
  std::atomic<std::uint64_t> next_ = 0;
};

void add_share(TrialShare& whole, const TrialShare& share) {
  Trials& all = whole.trials;
  const Trials& part = share.trials;
  all.done += part.done;
  all.failures += part.failures;
  for (const auto& [cost, count] : part.costs) {
    all.costs[cost] += count;
  }
  std::ranges::transform(all.wins, part.wins, all.wins.begin(), std::plus());
  all.observed.add(part.observed);
  if (share.first_failure < whole.first_failure) {
    whole.first_failure = share.first_failure;
    all.violation = part.violation;
    all.failing_seed = part.failing_seed;
  }
  all.stopped_by = std::max(all.stopped_by, part.stopped_by);
  all.grows = all.grows ? all.grows : part.grows;
}

void estimate_mean(Trials& trials) {
  trials.mean = trials.error = std::numeric_limits<double>::infinity();
  if (trials.done == 0 || trials.costs.contains(unlimited)) {
    return;
  }
  long double sum = 0;
  for (const auto& [cost, count] : trials.costs) {
    sum += static_cast<long double>(cost) * count;
  }
  const long double mean = sum / trials.done;
  long double squares = 0;
  for (const auto& [cost, count] : trials.costs) {
    squares += (cost - mean) * (cost - mean) * count;
  }
  trials.mean = static_cast<double>(mean);
  if (trials.costs.size() > 1) {
    const auto count = static_cast<double>(trials.done);
    const auto spread =
        static_cast<double>(trials.costs.rbegin()->first - trials.costs.begin()->first);
    // Costs are skewed, so a few trials tend to miss the rare ones, and Student's interval alone
    // then holds the mean only 9 times in 10. It is widened by what two such trials would add.
    trials.error = quantile(boost::math::students_t(count - 1), 0.975) *
                       static_cast<double>(std::sqrt(squares / (count - 1) / count)) +
                   2 * spread * std::max(0.0, 1 / count - 1.0 / enough_for_students_interval);
  }
}

}  // namespace

RunResult run_trial(const Setup& setup, const TrialOptions& options, std::uint64_t seed,
                    Limits& limits, EventSink* sink) {
  return run(setup, options.draw(setup, seed),
             {.schedule = options.schedule,
              .seed = seed,
              .budget = options.budget,
              .guesses_growth = !options.budget},
             limits, sink);
}

Trials run_trials(const Setup& setup, const TrialOptions& options, Limits& limits) {
  limits.count_work_in("trials");
  TrialRunner runner(setup, options, limits);
  std::vector<std::future<TrialShare>> others;
  while (others.size() + 1 < std::min<std::uint64_t>(limits.threads, options.count)) {
    others.push_back(std::async(std::launch::async, [&] { return runner.work(); }));
  }
  TrialShare whole = runner.work();
  for (std::future<TrialShare>& other : others) {
    add_share(whole, other.get());
  }
  estimate_mean(whole.trials);
  return whole.trials;
}

}  // namespace ringbound
