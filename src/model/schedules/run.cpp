#include "model/schedules/run.hpp"

#include "model/running_step.hpp"
#include "model/schedules/any_model.hpp"
#include "model/schedules/asynchronous.hpp"
#include "model/schedules/drive.hpp"
#include "model/schedules/rounds.hpp"

namespace ringbound {
namespace {

template <class AnySchedule>
RunResult run_schedule(AnySchedule schedule, const RunOptions& options, Limits& limits) {
  constexpr bool in_rounds = std::is_same_v<AnySchedule, ReachableRounds>;
  Execution& execution = schedule.execution();
  const RunningStep running(execution);
  // On a graph, what is usual grows with the edges.
  const std::size_t size = std::max(execution.ring().size(), execution.ring().edge_count());
  const bool is_cut = options.depth != unlimited;
  const bool guesses =
      options.guesses_growth && !is_cut && execution.setup().rules.max_messages == unlimited;
  if (options.measures_every_cost) {
    execution.measure_every_cost();
  }
  GrowthWatch watch(size, in_rounds);
  std::optional<std::string> grows;
  const auto look = [&]() -> std::uint64_t {
    if (execution.counts().events == watch.next_look()) {
      FieldSizes sizes(execution.setup());
      schedule.measure(sizes);
      grows = watch.look(sizes, execution.counts().events);
    }
    return grows ? 0 : guesses ? watch.next_look() : unlimited;
  };
  const std::uint64_t budget = options.budget.value_or(is_cut ? unlimited : default_budget(size));
  Stop stop = drive(schedule, size, std::min(budget, options.depth), limits, look);
  stop = stop == Stop::budget && options.depth <= budget ? Stop::depth : stop;
  RunResult result;
  if constexpr (in_rounds) {
    result = conclude(execution, schedule.ending(stop), schedule.last_eventful_round());
  } else {
    result = conclude(execution, stop);
  }
  result.grows = grows;
  result.outputs = execution.outputs();
  return result;
}

}  // namespace

RunResult conclude(Execution& execution, Stop stopped_by, std::optional<Round> rounds) {
  if (stopped_by == Stop::none) {
    execution.judge_end();
  }
  return {execution.counts(),
          execution.leaders(),
          execution.observed(),
          rounds,
          execution.violation(),
          execution.loop() ? Stop::none : stopped_by,
          {},
          execution.costs(),
          execution.loop()};
}

RunResult run(const Setup& setup, Ring ring, const RunOptions& options, Limits& limits,
              EventSink* sink) {
  limits.reserve(ring.size() * (sizeof(Process) + sizeof(Envelope)));
  SeededCoins coins(options.seed, options.coin_streams);
  if (options.schedule == Schedule::rounds) {
    require_fifo_in_rounds(ring.channels);
    ReachableRounds rounds(setup, std::move(ring), coins, sink);
    rounds.draw_faults(options.seed);
    return run_schedule(std::move(rounds), options, limits);
  }
  require_asynchronous(setup, "use --schedule rounds");
  if (!setup.is_plain()) {
    const auto seed =
        options.schedule == Schedule::random ? std::optional(options.seed) : std::nullopt;
    return run_schedule(
        AnyModelSchedule(AsynchronousExecution(setup, std::move(ring), coins, sink), seed), options,
        limits);
  }
  if (options.schedule == Schedule::random) {
    return run_schedule(RandomSchedule(AsynchronousExecution(setup, std::move(ring), coins, sink),
                                       options.seed, options.has_slow_processes),
                        options, limits);
  }
  return run_schedule(OldestFirst(setup, std::move(ring), coins, sink), options, limits);
}

void require_fifo_in_rounds(Channels channels) {
  if (channels != Channels::fifo) {
    throw Error(ErrorKind::usage, "in rounds messages arrive in order; drop --channels unordered");
  }
}

}  // namespace ringbound
