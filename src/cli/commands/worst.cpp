#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/flags/model_flags.hpp"
#include "cli/flags/ring_flags.hpp"
#include "cli/flags/trace_flags.hpp"
#include "cli/reports/worst_report.hpp"
#include "model/task.hpp"

namespace ringbound {
namespace {

class WorstCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    algorithm_.declare(flags);
    algorithm_.note_search();
    ring_.declare(flags);
    flags.integer(
        "--iterations", options_.iterations, 0, largest_id,
        "Only search, for this many small changes, with the same result on any number of threads "
        "(default: as many as fit in --time-limit, which is 10)");
    declare_inputs(flags, ring_.inputs);
    algorithm_.declare_model(flags);
    algorithm_.declare_cost(flags);
    flags.choice<bool>("--schedule", in_rounds_, {{"all", false}, {"rounds", true}},
                       "Any schedule (default, unless the algorithm has `tick`), or in rounds");
    declare_channels(flags, options_.channels);
    declare_seed(flags, options_.seed);
    declare_budget(flags, options_.budget);
    trace_.declare(flags);
  }

  std::optional<double> default_time_limit() const override {
    constexpr double seconds = 10;
    return options_.iterations ? std::nullopt : std::optional(seconds);
  }

  Report execute(Limits& limits) override {
    const std::optional<Instant> deadline = deadline_to_settle();
    options_.size = ring_.size_within(limits);
    options_.ids = std::move(ring_.ids);
    options_.inputs = std::move(ring_.inputs);
    const Setup setup = algorithm_.load(limits).on_ring_of(options_.size);
    options_.in_rounds = in_rounds_.value_or(setup.is_synchronous());
    chosen_inputs(setup, options_.size, options_.inputs, options_.seed);  // It refuses a misfit.
    if (!options_.in_rounds) {
      require_asynchronous(setup, "use --schedule rounds");
    }
    return trace_.record(setup, limits, [&](EventSink* sink, Json& /*closing*/) {
      Report report =
          report_worst(setup, options_, find_worst_case(setup, options_, deadline, limits, sink));
      algorithm_.require_parameters_read(report);
      return report;
    });
  }

 private:
  using Instant = std::chrono::steady_clock::time_point;

  std::optional<Instant> deadline_to_settle() const {
    constexpr double longest = 1e9;  // The clock's ticks would overflow.
    if (options_.iterations || !time_limit) {
      return std::nullopt;
    }
    const std::chrono::duration<double> seconds(std::min(*time_limit, longest));
    return Instant::clock::now() + std::chrono::duration_cast<Instant::duration>(seconds);
  }

  AlgorithmFlags algorithm_;
  RingFlags ring_;
  TraceFlags trace_;
  WorstOptions options_;
  std::optional<bool> in_rounds_;
};

const bool worst_is_registered = register_command(
    43, {"worst", "Search for the ring and schedule that cost most",
         "hs -n 64 --time-limit 5 --trace worst.json", make_command<WorstCommand>});

}  // namespace
}  // namespace ringbound
