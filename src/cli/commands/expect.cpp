#include "explorer/expect/expect.hpp"

#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/flags/model_flags.hpp"
#include "cli/flags/parse.hpp"
#include "cli/flags/plot_flag.hpp"
#include "cli/flags/ring_flags.hpp"
#include "cli/flags/trace_flags.hpp"
#include "cli/reports/expect_report.hpp"
#include "cli/reports/text.hpp"
#include "drawing/bar_plot.hpp"

namespace ringbound {
namespace {

class ExpectCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    algorithm_.declare(flags);
    algorithm_.note_search();
    ring_.declare(flags);
    declare_id_set(flags, ring_.id_set);
    declare_inputs(flags, ring_.inputs);
    algorithm_.declare_model(flags);
    algorithm_.declare_cost(flags);
    declare_channels(flags, channels_);
    flags.choice<Choice>(
        "--schedule", schedule_,
        {{"all", Choice()},
         {"rounds", Schedule::rounds},
         {"oldest", Schedule::oldest},
         {"random", Schedule::random}},
        "Default: all, or oldest with --trials; rounds if the algorithm has `tick`");
    flags.choice<bool>("--reduction", reduces_, {{"auto", true}, {"none", false}},
                       "Whether to skip work that cannot change the answer (default: auto)");
    plot_.declare(flags, "Draw the cost's distribution");
    trace_.declare(flags);
    flags.group("Sampling");
    flags.option(
        "--trials", "T",
        [this](const std::string& text) {
          if (text == "0") {
            throw Error(ErrorKind::usage, "give at least 1, or leave it out for an exact answer");
          }
          trials_ = parse_integer(text, 1, largest_id);
        },
        "Sample this many rings and coins, in place of an exact answer");
    flags.integer("--seed", seed_, 0, unlimited, "The seed of the trials (default: 1)");
    declare_budget(flags, budget_);
    flags.group("Options");
  }

  Report execute(Limits& limits) override {
    check_flags();
    const std::size_t size = ring_.size_within(limits);
    plot_.open();
    const Setup setup =
        algorithm_.load(limits, trials_ ? Repeats::sampled : Repeats::always).on_ring_of(size);
    return trace_.record(setup, limits, [&](EventSink* sink, Json& /*closing*/) {
      Report report =
          trials_ ? sample(setup, size, limits, sink) : solve(setup, size, limits, sink);
      algorithm_.require_parameters_read(report);
      if (report.json["cost"].contains("mean")) {
        algorithm_.require_cost_counted();
      }
      draw(setup, size, limits, report);
      return report;
    });
  }

 private:
  using Choice = std::optional<Schedule>;  // None stands for every schedule.

  void check_flags() const {
    const auto refuse_if = [](bool wrong, const std::string& message) {
      if (wrong) {
        throw Error(ErrorKind::usage, message);
      }
    };
    const bool is_one_schedule = schedule_ && *schedule_ && *schedule_ != Choice(Schedule::rounds);
    refuse_if(!trials_ && seed_, "--seed is for sampling; add --trials T");
    refuse_if(!trials_ && budget_, "--budget is for sampling; add --trials T");
    refuse_if(!trials_ && is_one_schedule,
              "--schedule oldest and random are for sampling; add --trials T");
    refuse_if(trials_ && schedule_ && !*schedule_,
              "--schedule all needs an exact answer; drop --trials, or take oldest or random");
    refuse_if(trials_ && reduces_, "--reduction is for an exact answer; drop it or --trials");
    const std::size_t largest =
        ring_.ids.empty() ? Question::largest_for_all_rings : Question::largest_for_one_ring;
    refuse_if(!trials_ && ring_.size() > largest,
              fmt::format("an exact answer takes up to {} processes; sample a larger ring with "
                          "--trials T",
                          largest));
  }

  Report solve(const Setup& setup, std::size_t size, Limits& limits, EventSink* sink) {
    const Question question{
        .size = size,
        .ids = ring_.ids,
        .channels = channels_,
        .in_rounds = schedule_ ? schedule_->has_value() : setup.is_synchronous(),
        .reduces = reduces_.value_or(true),
        .id_set = ring_.id_set,
        .inputs = ring_.inputs,
        .is_anonymous = setup.is_anonymous()};
    const Expected expected =
        expect(setup, question, {.needs_distribution = plot_.is_given()}, limits);
    if (expected.odds && !expected.odds->grows && !expected.fault && plot_.is_given() &&
        !expected.odds->distribution) {
      throw Error(ErrorKind::usage,
                  "--plot needs one distribution, but here it depends on the schedule or on the "
                  "set of ids; add --trials T to sample one");
    }
    distribution_ =
        expected.odds ? expected.odds->distribution.value_or(Distribution()) : Distribution();
    if (sink != nullptr && expected.fault && expected.fault->witness) {
      run_witness(setup, *expected.fault->witness, sink);
    }
    return expect_report(setup, question, expected);
  }

  Report sample(const Setup& setup, std::size_t size, Limits& limits, EventSink* sink) {
    if (schedule_.value_or(Choice()) == Schedule::oldest && !setup.faults.empty()) {
      throw Error(ErrorKind::usage,
                  "--faults needs --schedule random, since no other schedule causes a fault");
    }
    // Oldest first, no message would ever overtake another, and no fault would happen.
    const Schedule asynchronous =
        channels_ == Channels::fifo && setup.faults.empty() ? Schedule::oldest : Schedule::random;
    const TrialOptions options{
        .size = size,
        .count = *trials_,
        .seed = seed_.value_or(1),
        .schedule = schedule_.value_or(setup.is_synchronous() ? Schedule::rounds : asynchronous),
        .ids = ring_.ids,
        .channels = channels_,
        .budget = budget_,
        .id_set = ring_.id_set,
        .inputs = ring_.inputs};
    const Trials trials = run_trials(setup, options, limits);
    distribution_ = shares_of(trials);
    if (sink != nullptr && trials.violation && !limits.stopped()) {
      run_trial(setup, options, trials.failing_seed, limits, sink);
    }
    return trials_report(setup, options, trials);
  }

  void draw(const Setup& setup, std::size_t size, const Limits& limits, Report& report) {
    if (!plot_.is_given()) {
      return;
    }
    if (distribution_.empty() || limits.reason() == Stop::signal) {
      report.line("plot: none written, since there is no distribution");
      return;
    }
    Drawing drawing = bar_plot(distribution_, printable(setup.cost.name()));
    drawing.add_title(fmt::format("{}, n = {}{}", printable(setup.name), grouped(size),
                                  trials_ ? ", sampled" : ""));
    plot_.save(drawing, report);
  }

  AlgorithmFlags algorithm_;
  RingFlags ring_;
  TraceFlags trace_;
  PlotFlag plot_;
  Channels channels_ = Channels::fifo;
  std::optional<Choice> schedule_;
  std::optional<bool> reduces_;
  std::optional<std::uint64_t> trials_;
  std::optional<std::uint64_t> seed_;
  std::optional<std::uint64_t> budget_;
  Distribution distribution_;
};

const bool expect_is_registered =
    register_command(66, {"expect", "Work out expected costs and probabilities, or sample them",
                          "itai-rodeh -n 4", make_command<ExpectCommand>});

}  // namespace
}  // namespace ringbound
