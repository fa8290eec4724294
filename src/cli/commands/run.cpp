#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/flags/model_flags.hpp"
#include "cli/flags/ring_flags.hpp"
#include "cli/flags/trace_flags.hpp"
#include "cli/reports/run_report.hpp"
#include "cli/reports/text.hpp"
#include "model/id_sets.hpp"
#include "model/task.hpp"

namespace ringbound {
namespace {

class RunCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    algorithm_.declare(flags);
    ring_.declare(flags);
    flags.choice<IdOrder>("--order", order_, "How -n arranges the ids 1 to n (default: random)");
    flags.choice<Schedule>(
        "--schedule", schedule_,
        "Which step comes next (default: oldest, or rounds if the algorithm has `tick`)");
    declare_id_set(flags, ring_.id_set);
    declare_inputs(flags, ring_.inputs);
    flags.toggle("--unoriented", unoriented_,
                 "Swap left and right at some processes, chosen by --seed");
    algorithm_.declare_model(flags);
    declare_channels(flags, channels_);
    algorithm_.declare_cost(flags);
    declare_seed(flags, options_.seed);
    declare_budget(flags, options_.budget);
    declare_depth(flags, options_.depth);
    trace_.declare(flags);
  }

  Report execute(Limits& limits) override {
    Ring ring = chosen_ring(ring_.size_within(limits));
    const Setup setup = algorithm_.load(limits).on_ring_of(ring.size());
    ring.swapped = random_swaps(unoriented_ ? ring.size() : 0, options_.seed);
    ring.inputs = chosen_inputs(setup, ring.size(), ring_.inputs, options_.seed);
    options_.schedule = chosen_schedule(setup);
    options_.guesses_growth = !options_.budget;
    options_.measures_every_cost = true;
    return trace_.record(setup, limits, [&](EventSink* sink, Json& /*closing*/) {
      const RunResult result = run(setup, ring, options_, limits, sink);
      Report report;
      report.describe(setup);
      report.line("{} on a ring of {}", printable(setup.name), grouped(ring.size()));
      describe_run(report, ring, result);
      describe_costs(report, result.costs.messages, result.costs.time, result.costs.bits);
      describe_chosen_cost(report, setup.cost, result.costs);
      report.json["covers"] = "this one execution";
      if (!result.violation && result.stopped_by != Stop::none) {
        report.json["depth"] = count_json(result.counts.events);
        report.json["covers"] = fmt::format("only the first {} of this one execution",
                                            counted(result.counts.events, "event"));
        report.line("covers: {}", report.json["covers"].get<std::string>());
      }
      report.describe_growth(result.grows);
      report.conclude(result.violation, result.stopped_by,
                      "this execution is " + report.correctness());
      algorithm_.require_parameters_read(report);
      return report;
    });
  }

 private:
  Schedule chosen_schedule(const Setup& setup) const {
    if (schedule_ == Schedule::oldest && !setup.faults.empty()) {
      throw Error(ErrorKind::usage,
                  "--faults needs --schedule random, since no other schedule causes a fault");
    }
    const Schedule asynchronous = setup.faults.empty() ? Schedule::oldest : Schedule::random;
    return schedule_.value_or(setup.is_synchronous() ? Schedule::rounds : asynchronous);
  }

  Ring chosen_ring(std::size_t size) const {
    if (ring_.ids.empty()) {
      return {draw_from(ring_.id_set,
                        arrange_ids(size, order_.value_or(IdOrder::random), options_.seed)),
              channels_};
    }
    if (order_) {
      throw Error(ErrorKind::usage, "--order arranges the ids of -n; it does not go with --ids");
    }
    return {ring_.ids, channels_};
  }

  AlgorithmFlags algorithm_;
  RingFlags ring_;
  TraceFlags trace_;
  std::optional<IdOrder> order_;
  std::optional<Schedule> schedule_;
  Channels channels_ = Channels::fifo;
  bool unoriented_ = false;
  RunOptions options_;
};

const bool run_is_registered = register_command(
    30,
    {"run", "Run one execution", "hs --ids 3,7,1,5,2 --trace hs.json", make_command<RunCommand>});

}  // namespace
}  // namespace ringbound
