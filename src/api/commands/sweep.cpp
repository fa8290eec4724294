#include "api/commands/sweep.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "api/options/batch_sizes.hpp"
#include "api/options/parse.hpp"
#include "api/options/plot_option.hpp"
#include "batch/rows.hpp"
#include "batch/sweep_plot.hpp"
#include "plugin/load.hpp"

namespace ringbound {

void SweepRequest::declare(Options& options) {
  options.arguments("ALG", "algorithm", algorithms,
                    "Built-in algorithms' names, or .cpp or .py files");
  options.option(
      "-n", "SIZES",
      [this](const std::string& text) {
        std::ranges::copy(parse_sizes(text, Stride::doubling, largest_ring),
                          std::back_inserter(sweep.sizes));
        sweep.sizes = rising(sweep.sizes);
      },
      "Ring sizes: a range that doubles, such as 4..4096, or a list", Options::Shape::set);
  options.parsed("--within", "C", sweep.within, parse_positive,
                 "Sending more than C n lg n messages is a violation");
  options.text("--csv", "FILE", csv, "Write the rows as CSV");
  declare_plot(options, plot, "Draw the rows");
  options.parsed(
      "--row-time-limit", "SECONDS", sweep.row_seconds,
      [](const std::string& text) { return parse_seconds(text).count(); },
      "Give up on an algorithm when one of its rows takes this long");
  options.toggle("--sync", sweep.in_rounds, "Run in rounds, from the synchronous adversary's ring");
  options.integer("--trials", sweep.trials, 1, largest_id,
                  "Also the average cost of this many random rings");
  algorithm.declare_cost(options);
  options.copy_into(&passed_on);
  declare_graph(options, instances);
  declare_seed(options, seed);
  declare_budget(options, budget);
  algorithm.declare_model(options);
  algorithm.declare_settings(options);
  options.copy_into(nullptr);
}

SweepAnswer answer(const SweepRequest& request, Limits& limits) {
  SweepAnswer answer{request.sweep};
  Sweep& sweep = answer.sweep;
  const std::shared_ptr<const GraphSource>& graphs = request.instances.graphs;
  sweep.is_on_graphs = graphs != nullptr;
  if (graphs && sweep.sizes.empty()) {
    sweep.sizes = graphs->sizes;
  }
  refuse_if(sweep.sizes.empty(), "give the sizes with -n, such as -n 4..4096");
  refuse_if(request.csv && request.plot && is_same_file(*request.csv, *request.plot),
            "--csv and --plot name the same file");
  sweep.cost = request.algorithm.settings.cost;
  refuse_if(sweep.within && !sweep.cost.is_messages(),
            "--within limits messages, so it does not go with another --cost");
  refuse_if(request.algorithm.step_timeout && request.algorithm.settings.task_name.empty() &&
                std::ranges::none_of(request.algorithms, names_a_file),
            "--step-timeout is for the handlers of a file, and these algorithms are built in");
  // A slip in the rules or the task is reported once, and not in every row.
  sweep.setup = request.algorithm.load_task_alone(limits, sweep.within.has_value());
  check_fit_at(sweep.sizes, request.instances, sweep.setup);
  Json passed_on = request.passed_on;
  if (sweep.within && sweep.setup.rules.is_partial && sweep.setup.rules.max_messages == unlimited) {
    // A row knows nothing of --within, and would refuse that kind without a limit.
    passed_on["max_messages"] = largest_id;
  }
  std::optional<PlotFile> plot;
  if (request.plot) {
    plot.emplace(*request.plot);
  }
  std::optional<OutputFile> csv;
  if (request.csv) {
    // After `--csv *.py`, the path is that of a submission which is no longer among the algorithms.
    refuse_if(language_of(*request.csv).has_value(),
              fmt::format("--csv would overwrite '{}', an algorithm's file", *request.csv));
    csv.emplace(*request.csv);
  }
  for (const std::string& name : request.algorithms) {
    sweep.series.push_back({name});
  }
  run_sweep(sweep, passed_on, limits);
  if (limits.reason() == Stop::signal) {
    return answer;
  }
  if (csv) {
    csv->write(sweep_csv(sweep));
    csv->commit();
  }
  if (plot) {
    plot->save(sweep_plot(sweep));
  }
  return {std::move(sweep), request.csv, request.plot};
}

}  // namespace ringbound
