#include <cmath>

#include "report/expect_report.hpp"
#include "report/text.hpp"
#include "report/verify_report.hpp"

namespace ringbound {
namespace {

double share_of(std::uint64_t count, const Trials& trials) {
  return static_cast<double>(count) / static_cast<double>(trials.done);
}

// Wilson's, which holds also where a thing has hardly ever happened.
std::array<double, 2> interval_of(std::uint64_t count, const Trials& trials) {
  constexpr double z = 1.959964;
  const auto hits = static_cast<double>(count);
  const auto all = static_cast<double>(trials.done);
  const double spread = z * std::sqrt(hits * (all - hits) / all + z * z / 4);
  const double centre = hits + z * z / 2;
  return {count == 0 ? 0 : (centre - spread) / (all + z * z),
          count == trials.done ? 1 : (centre + spread) / (all + z * z)};
}

void describe_sampled_cost(Report& report, const Cost& cost, const Trials& trials) {
  const auto finite = [](double value) { return std::isinf(value) ? Json(nullptr) : Json(value); };
  const std::string name = printable(cost.name());
  report.json["cost"]["mean"] = finite(trials.mean);
  report.json["cost"]["error"] = finite(trials.error);
  if (std::isinf(trials.mean)) {
    report.line("mean {}: unbounded, since a trial never ends", name);
  } else if (std::isinf(trials.error)) {
    report.line("mean {}: {:.0f}; an interval needs {}", name, trials.mean,
                trials.done == 1 ? "more than one trial"
                                 : "trials that differ, and all of these cost the same");
  } else {
    // As many decimals as show two digits of the error.
    const int decimals = std::max(0, 1 - static_cast<int>(std::floor(std::log10(trials.error))));
    report.line("mean {0}: {1:.{3}f} ± {2:.{3}f} (95% interval)", name, trials.mean, trials.error,
                decimals);
  }
}

void describe_sampled_wins(Report& report, const TrialOptions& options, const Trials& trials) {
  constexpr std::size_t most_rows = 32;
  Table table(">>>", {"process", "id", "share of wins"});
  std::size_t winners = 0;
  for (std::size_t position = 0; position < trials.wins.size(); ++position) {
    const std::uint64_t wins = trials.wins[position];
    report.json["wins"].push_back(
        {{"mean", share_of(wins, trials)}, {"interval", interval_of(wins, trials)}});
    if (wins > 0 && ++winners <= most_rows) {
      table.add_row({std::to_string(position), std::to_string(number(options.ids[position])),
                     fmt::format("{:.4f}", share_of(wins, trials))});
    }
  }
  if (winners > 0 && winners <= most_rows) {
    report.text += table.text();
  }
}

void describe_sampled_failures(Report& report, const Trials& trials) {
  const std::array<double, 2> interval = interval_of(trials.failures, trials);
  report.json["failure"] = share_of(trials.failures, trials);
  report.json["failure_interval"] = interval;
  report.line("trials that break a rule: {} (95% interval for that chance: {:.3g} to {:.3g})",
              grouped(trials.failures), interval[0], interval[1]);
}

std::string sampled_rings_text(const TrialOptions& options) {
  if (!options.ids.empty()) {
    return "the ring " + ids_text(options.ids);
  }
  return "random rings of the ids " +
         (options.id_set.empty() ? "1 to " + grouped(options.size) : ids_text(options.id_set));
}

}  // namespace

Report report_of(const ExpectAnswer& answer, const SampledOdds& sampled) {
  const auto& [options, trials] = sampled;
  const Setup& setup = answer.setup;
  Report report;
  report.describe(setup);
  describe_instances(report, options);
  report.json["schedule"] = name_of(options.schedule);
  report.json["trials"] = trials.done;
  report.json["cost"]["name"] = setup.cost.name();
  report.line("{}, n = {}: {}", printable(setup.name), grouped(options.size),
              counted(trials.done, "trial"));
  report.describe(trials.observed);
  if (trials.done > 0) {
    describe_sampled_cost(report, setup.cost, trials);
    describe_distribution(report, setup.cost, answer.distribution);
    describe_sampled_wins(report, options, trials);
    describe_sampled_failures(report, trials);
  }
  const std::string covers =
      fmt::format("only {} on {}, with --schedule {}", counted(trials.done, "sampled execution"),
                  sampled_rings_text(options), name_of(options.schedule));
  report.json["covers"] = covers;
  report.line("covers: {}", covers);
  if (trials.violation) {
    report.json["failing_seed"] = trials.failing_seed;
    report.line("to see the first of them, use `run` with --schedule {} --seed {}",
                name_of(options.schedule), trials.failing_seed);
  }
  report.describe_growth(trials.grows);
  report.conclude(answer.conclusion, "each trial is " + report.correctness());
  return report;
}

}  // namespace ringbound
