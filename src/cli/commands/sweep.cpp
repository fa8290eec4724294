#include <algorithm>

#include "batch/sweep_plot.hpp"
#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/flags/parse.hpp"
#include "cli/flags/plot_flag.hpp"
#include "cli/flags/ring_flags.hpp"
#include "cli/reports/sweep_report.hpp"
#include "cli/reports/text.hpp"
#include "plugin/load.hpp"
#include "support/output_file.hpp"

namespace ringbound {
namespace {

class SweepCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.positionals("ALG", algorithms_, "Built-in algorithms' names, or .cpp or .py files");
    flags.option(
        "-n", "SIZES", [this](const std::string& text) { add_sizes(text); },
        "Ring sizes: a range that doubles, such as 4..4096, or a list");
    flags.option(
        "--within", "C", [this](const std::string& text) { sweep_.within = parse_positive(text); },
        "Sending more than C n lg n messages is a violation");
    flags.text("--csv", "FILE", csv_path_, "Write the rows as CSV");
    plot_.declare(flags, "Draw the rows");
    flags.option(
        "--row-time-limit", "SECONDS",
        [this](const std::string& text) { sweep_.row_seconds = parse_seconds(text); },
        "Give up on an algorithm when one of its rows takes this long");
    flags.toggle("--sync", sweep_.in_rounds,
                 "Run in rounds, from the synchronous adversary's ring");
    flags.integer("--trials", sweep_.trials, 1, largest_id,
                  "Also the average cost of this many random rings");
    checked_.algorithm.declare_cost(flags);

    flags.copy_into(&passed_on_);
    declare_seed(flags, checked_.seed);
    declare_budget(flags, checked_.budget);
    checked_.algorithm.declare_settings(flags);
    flags.copy_into(nullptr);
  }

  Report execute(Limits& limits) override {
    if (sweep_.sizes.empty()) {
      throw Error(ErrorKind::usage, "give the sizes with -n, such as -n 4..4096");
    }
    if (csv_path_ && plot_.is_given() && is_same_file(*csv_path_, *plot_.path())) {
      throw Error(ErrorKind::usage, "--csv and --plot name the same file");
    }
    sweep_.cost = checked_.algorithm.cost();
    if (sweep_.within && !sweep_.cost.is_messages()) {
      throw Error(ErrorKind::usage,
                  "--within limits messages, so it does not go with another --cost");
    }
    const Specification& rules = sweep_.rules = checked_.algorithm.rules();
    checked_.algorithm.check_rules(sweep_.within.has_value());
    checked_.algorithm.check_limit_at(sweep_.sizes);
    if (sweep_.within && rules.is_partial && rules.max_messages == unlimited) {
      // A row knows nothing of --within, and would refuse that kind without a limit.
      passed_on_.push_back(fmt::format("--max-messages={}", largest_id));
    }
    plot_.open();
    const std::unique_ptr<OutputFile> csv = open_csv();
    for (const std::string& name : algorithms_) {
      sweep_.series.push_back({name});
    }
    run_sweep(sweep_, passed_on_, limits);
    Report report = report_sweep(sweep_);
    if (rules.is_partial) {
      report.json["rules"] = rules_json(rules);
      report.describe_chosen_rules();
    }
    if (limits.reason() != Stop::signal) {
      if (csv) {
        csv->write(sweep_csv(sweep_));
        csv->commit();
        report.json["csv"] = csv->path().string();
        report.line("csv: {}", printable(csv->path().string()));
      }
      if (plot_.is_given()) {
        plot_.save(sweep_plot(sweep_), report);
      }
    }
    return report;
  }

 private:
  void add_sizes(const std::string& text) {
    std::vector<std::size_t>& sizes = sweep_.sizes;
    std::ranges::copy(parse_sizes(text, Stride::doubling, largest_ring), std::back_inserter(sizes));
    std::ranges::sort(sizes);
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  }

  // After `--csv *.py`, the path is that of a submission which is no longer among the algorithms.
  std::unique_ptr<OutputFile> open_csv() const {
    if (csv_path_ && language_of(*csv_path_)) {
      throw Error(ErrorKind::usage,
                  fmt::format("--csv would overwrite '{}', an algorithm's file", *csv_path_));
    }
    return csv_path_ ? std::make_unique<OutputFile>(*csv_path_) : nullptr;
  }

  std::vector<std::string> algorithms_;
  Sweep sweep_;
  std::optional<std::string> csv_path_;
  PlotFlag plot_;
  std::vector<std::string> passed_on_;
  // Read here only so that a slip is reported once, and not in every row.
  struct {
    AlgorithmFlags algorithm;
    std::uint64_t seed = 1;
    std::optional<std::uint64_t> budget;
  } checked_;
};

const bool sweep_is_registered = register_command(
    46, {"sweep", "Compare how the worst cost of several algorithms grows with n",
         "lcr hs peterson -n 4..4096 --plot sweep.svg", make_command<SweepCommand>});

}  // namespace
}  // namespace ringbound
