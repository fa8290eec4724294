#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/commands/sweep.hpp"
#include "batch/rows.hpp"
#include "report/batch_rows.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

std::string count_cell(std::optional<std::uint64_t> count) {
  return count ? grouped(*count) : "-";
}

std::string verdict_cell(const SweepRow& row, std::optional<std::uint64_t> proof_bound) {
  if (!row.was_run) {
    return "not run";
  }
  if (row.verdict != Verdict::holds) {
    return fmt::format("{} ({})", name_of(row.verdict), row.kind);
  }
  if (!row.bound) {
    return proof_bound ? "holds; no bound applies" : "holds";
  }
  return *row.bound == proof_bound ? "holds" : "holds; its bound is " + grouped(*row.bound);
}

std::string average_cell(const std::optional<Average>& average) {
  if (!average) {
    return "-";
  }
  return fmt::format("{:.1f}{}", average->mean,
                     average->error ? fmt::format(" +- {:.1f}", *average->error) : "");
}

std::string sweep_table(const Sweep& sweep) {
  const std::array is_shown{true,
                            true,
                            sweep.is_on_graphs,
                            !sweep.is_on_graphs,
                            !sweep.in_rounds && !sweep.is_on_graphs,
                            true,
                            !sweep.cost.is_messages(),
                            true,
                            sweep.trials.has_value(),
                            true};
  const auto shown = [&](const std::vector<std::string>& all) {
    std::vector<std::string> cells;
    for (std::size_t column = 0; column < all.size(); ++column) {
      cells.insert(cells.end(), is_shown.at(column) ? 1 : 0, all[column]);
    }
    return cells;
  };
  const std::vector<std::string> headings =
      shown({"algorithm", "n", "m", sweep.in_rounds ? "bound" : "T(n)", "forced", "sent",
             printable(sweep.cost.name()), "/ n lg n", "average", "verdict"});
  Table table('<' + std::string(headings.size() - 2, '>') + '<', headings);
  for (const Series& series : sweep.series) {
    for (std::size_t index = 0; index < series.rows.size(); ++index) {
      const SweepRow& row = series.rows[index];
      const auto bound = sweep.is_on_graphs ? std::nullopt : std::optional(sweep.bounds[index]);
      table.add_row(
          shown({series.algorithm, grouped(row.size), count_cell(row.edges), count_cell(bound),
                 count_cell(row.forced), count_cell(row.sent), count_cell(row.cost),
                 row.ratio() ? fmt::format("{:.2f}", *row.ratio()) : "-", average_cell(row.average),
                 verdict_cell(row, bound)}));
    }
  }
  return table.text();
}

Json growth_json(const std::optional<GrowthRate>& rate) {
  if (!rate) {
    return {};
  }
  return {{"law", name_of(rate->law)}, {"constant", rate->constant}, {"exponent", rate->exponent}};
}

void describe_growth_rates(Report& report, const Sweep& sweep) {
  for (const Series& series : sweep.series) {
    const auto [worst, average] = series.growth();
    report.json["growth"].push_back({{"algorithm", series.algorithm},
                                     {"worst", growth_json(worst)},
                                     {"average", growth_json(average)}});
    if (worst) {
      report.line("{}: the worst cost found grows like {}{}", printable(series.algorithm),
                  worst->text(), average ? ", and the average like " + average->text() : "");
    }
  }
}

}  // namespace

// Its verdict is the first of violated, error and inconclusive that any row has.
Report report_of(const SweepAnswer& answer) {
  const Sweep& sweep = answer.sweep;
  Report report;
  report.error_is_partial = true;
  report.line("{}", sweep_table(sweep));
  report.line("{}; sent: all those of the costliest execution found",
              sweep.is_on_graphs ? "m: the edges"
              : sweep.in_rounds  ? "bound: the messages that the proof promises"
                                 : "T(n): the messages that the proof promises; forced: those "
                                   "delivered with one edge open");
  report.json["sync"] = sweep.in_rounds;
  report.json["within"] = or_null(sweep.within);
  report.json["cost"] = {{"name", sweep.cost.name()}};
  report.json.update(model_json(sweep.setup));
  describe_growth_rates(report, sweep);
  Series decisive;
  for (const Series& series : sweep.series) {
    for (std::size_t index = 0; index < series.rows.size(); ++index) {
      Json row = flat_row(sweep, series, index);
      row.update(further_columns(sweep, series.rows[index]));
      add_cause(row, series.rows[index]);
      report.json["rows"].push_back(std::move(row));
    }
    SweepRow& row = decisive.rows.emplace_back(series.decisive_row());
    if (row.verdict != Verdict::holds) {
      const std::string place =
          fmt::format("{} at n = {}: ", printable(series.algorithm), grouped(row.size));
      report.line("{}{}", place, row.told());
      row.message.insert(0, place);
    }
  }
  report.verdict = decisive.decisive_row().verdict;
  add_cause(report.json, decisive.decisive_row());
  const auto sound = std::ranges::count(decisive.rows, Verdict::holds, &SweepRow::verdict);
  report.line("{}: {} of {} passed at every size", name_of(report.verdict), sound,
              counted(sweep.series.size(), "algorithm"));
  if (sweep.setup.rules.is_partial) {
    report.json["rules"] = rules_json(sweep.setup.rules);
    report.describe_chosen_rules();
  }
  report.describe_file("csv", answer.csv);
  report.describe_file("plot", answer.plot);
  return report;
}

}  // namespace ringbound
