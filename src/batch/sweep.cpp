#include "batch/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "adversary/synchronous/symmetric_ring.hpp"
#include "model/pasting_bound.hpp"
#include "support/number_text.hpp"
#include "trace/json.hpp"

namespace ringbound {
namespace {

// On a ring, the adversary and the plain runs are all of a row. A graph has no such adversary.
constexpr int iterations_on_a_graph = 32;

// An execution that was stopped counts too, if it had sent too many by then.
void apply_allowance(SweepRow& row, std::uint64_t sent, double within) {
  const double allowed = within * std::max(n_lg_n(row.size), 1.0);
  if (static_cast<double>(sent) > allowed && row.verdict != Verdict::violated) {
    static_cast<JobOutcome&>(row) = {
        Verdict::violated, std::string(name_of(ViolationKind::too_many_messages)),
        fmt::format("{} sent, past the {} that --within {} allows", grouped(sent),
                    grouped(static_cast<std::uint64_t>(allowed)), within)};
  }
}

// Whether a larger ring would only take long to end in the same way.
bool rules_out_larger_rings(const Json& report) {
  const std::string error = report.value("/error/kind"_json_pointer, "");
  return error == name_of(ErrorKind::file) || error == name_of(ErrorKind::compile) ||
         error == name_of(ErrorKind::handler_limit) || report.contains("stopped_by");
}

// Sends the requests of one row, for as long as they hold.
class RowMaker {
 public:
  RowMaker(std::size_t size, const Sweep& sweep, const Json& options, const Limits& limits)
      : row{{}, size}, sweep_(sweep), options_(options), limits_(limits) {}

  void run_all() {
    if (!run({{"command", "worst"},
              {"iterations", sweep_.is_on_graphs ? iterations_on_a_graph : 0},
              {"cost", sweep_.cost.name()},
              {"schedule", sweep_.in_rounds ? "rounds" : "all"}})) {
      return;
    }
    row.bound = sweep_.in_rounds ? std::nullopt : count_at(last_report, "/bound");
    row.forced = count_at(last_report, "/forced");
    row.sent = count_at(last_report, "/sent");
    row.cost = count_at(last_report, "/cost/value");
    if (sweep_.is_on_graphs) {
      row.edges = last_report["graph"]["edges"].size();
    }
    const bool draws_coins = last_report["observed"]["coin"] == true;
    if (sweep_.trials) {
      sample();
    }
    // The adversary's bound is about elections on rings with no faults.
    const Setup& setup = sweep_.setup;
    if (sweep_.in_rounds && !sweep_.is_on_graphs && !setup.task && setup.faults.empty() &&
        setup.capacity == unlimited) {
      attack_in_rounds(draws_coins);
    }
  }

  SweepRow row;
  Json last_report;
  std::uint64_t most_sent = 0;  // On a ring of the row's size.

 private:
  // Only coins can use its seed, and a seed that does nothing is refused.
  void attack_in_rounds(bool draws_coins) {
    Json request{{"command", "adversary"}, {"sync", true}};
    if (!draws_coins) {
      request["seed"] = nullptr;
    }
    if (run(request)) {
      row.bound = count_at(last_report, "/bound");
    }
  }

  void sample() {
    // Where their values matter, the search may have chosen other ids than 1 to n.
    const Json ids = last_report["observed"]["value"] == true ? last_report["ids"] : Json();
    if (!run({{"command", "expect"},
              {"trials", *sweep_.trials},
              {"cost", sweep_.cost.name()},
              {"id_set", ids},
              {"schedule", sweep_.in_rounds ? Json("rounds") : Json()}}) ||
        !last_report["cost"]["mean"].is_number()) {
      return;
    }
    const Json& costs = last_report["cost"];
    row.average = {costs["mean"], costs["error"].is_number() ? std::optional<double>(costs["error"])
                                                             : std::nullopt};
    // With coins, a trial may cost more than all that the search has found.
    if (const auto most = count_at(costs["distribution"].back(), "/value"); most > row.cost) {
      row.cost = most;
      row.sent = sweep_.cost.is_messages() ? most : std::nullopt;
      most_sent = std::max(most_sent, row.sent.value_or(0));
    }
  }

  bool run(const Json& question) {
    if (row.verdict != Verdict::holds) {
      return false;
    }
    Json request = options_;
    request.update(question);
    request["n"] = row.size;
    if (sweep_.row_seconds) {
      const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began_;
      request["time_limit"] = std::max(*sweep_.row_seconds - spent.count(), 1e-3);
    }
    last_report = job_report(std::move(request), limits_);
    if (!last_report.contains("ring_size")) {
      most_sent = std::max(most_sent, count_at(last_report, "/sent").value_or(0));
    }
    // For `worst` the time limit is a normal end, but then it may have left out the plain runs.
    if (last_report["verdict"] == name_of(Verdict::holds) &&
        last_report.value("out_of_time", false)) {
      last_report = stopped_job_report(Stop::time);
    }
    static_cast<JobOutcome&>(row) = outcome_of(last_report);
    return row.verdict == Verdict::holds;
  }

  const Sweep& sweep_;
  const Json& options_;
  const Limits& limits_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

void fill(Series& series, const Sweep& sweep, Json options, Limits& limits) {
  options["algorithm"] = series.algorithm;
  std::optional<SweepRow> last_run;
  for (const std::size_t size : sweep.sizes) {
    if (last_run) {
      series.rows.push_back({{last_run->verdict, last_run->kind,
                              fmt::format("not run, after n = {}", last_run->size)},
                             size});
      series.rows.back().was_run = false;
      continue;
    }
    RowMaker maker(size, sweep, options, limits);
    maker.run_all();
    SweepRow& row = maker.row;
    if (rules_out_larger_rings(maker.last_report)) {
      last_run = row;
    }
    if (sweep.within) {
      apply_allowance(row, maker.most_sent, *sweep.within);
    }
    series.rows.push_back(std::move(row));
    limits.add_work(1);
  }
}

}  // namespace

std::optional<double> SweepRow::ratio() const {
  return cost && size > 1 ? std::optional(static_cast<double>(*cost) / n_lg_n(size)) : std::nullopt;
}

const SweepRow& Series::decisive_row() const {
  return *std::ranges::min_element(rows, &JobOutcome::outweighs);
}

std::vector<SizedCost> Series::costs() const {
  std::vector<SizedCost> costs;
  for (const SweepRow& row : rows) {
    if (row.cost) {
      costs.push_back({static_cast<double>(row.size), static_cast<double>(*row.cost)});
    }
  }
  return costs;
}

std::vector<SizedCost> Series::averages() const {
  std::vector<SizedCost> averages;
  for (const SweepRow& row : rows) {
    if (row.average) {
      averages.push_back({static_cast<double>(row.size), row.average->mean});
    }
  }
  return averages;
}

void run_sweep(Sweep& sweep, const Json& options, Limits& limits) {
  limits.may_be_abandoned = true;
  for (const std::size_t size :
       std::span(sweep.sizes).first(sweep.is_on_graphs ? 0 : sweep.sizes.size())) {
    limits.throw_if_stopped();
    sweep.bounds.push_back(sweep.in_rounds ? bound_of(most_symmetric_ring(size).profile)
                                           : pasting_bound(size));
  }
  limits.may_be_abandoned = false;
  limits.count_work_in("rows");
  run_side_by_side(sweep.series.size(), options, limits,
                   [&](std::size_t index, const Json& shared) {
                     fill(sweep.series[index], sweep, shared, limits);
                   });
}

}  // namespace ringbound
