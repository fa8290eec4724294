// The rows of a sweep. Each is `ringbound worst` for a fixed amount of work.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "batch/growth_rate.hpp"
#include "batch/job.hpp"
#include "model/cost.hpp"

namespace ringbound {

// Of the cost on random rings.
struct Average {
  double mean;
  std::optional<double> error;  // Half the 95% interval. None with one trial.
};

struct SweepRow : JobOutcome {
  std::size_t size = 0;
  std::optional<std::uint64_t> bound = {};   // None where the algorithm is not subject to one.
  std::optional<std::uint64_t> forced = {};  // Delivered with one edge open. None in rounds.
  std::optional<std::uint64_t> sent = {};    // By the costliest execution, if it has ended.
  std::optional<std::uint64_t> cost = {};    // Of the same execution.
  std::optional<Average> average = {};
  std::optional<std::size_t> edges = {};  // On a graph: of the costliest execution's.
  bool was_run = true;                    // If not, it has the verdict of a smaller ring.

  std::optional<double> ratio() const;  // Of `cost` to n lg n.
};

struct Series {
  std::string algorithm;
  std::vector<SweepRow> rows = {};

  // The first that is violated, or else in error, or else inconclusive. There must be a row.
  const SweepRow& decisive_row() const;
  std::vector<SizedCost> costs() const;
  std::vector<SizedCost> averages() const;
  GrowthRates growth() const { return fit_growth_rates(costs(), averages()); }
};

struct Sweep {
  std::vector<std::size_t> sizes;  // Rising.
  bool in_rounds = false;
  bool is_on_graphs = false;
  std::optional<double> within;
  Setup setup;  // With no algorithm.
  Cost cost;
  std::optional<std::uint64_t> trials;
  std::optional<double> row_seconds;
  std::vector<Series> series;

  // T(n) or, in rounds, the bound of the adversary's ring, for each size. Empty on graphs.
  std::vector<std::uint64_t> bounds;
};

// Fills in the rows and the bounds. `options` go into each request of a row.
void run_sweep(Sweep& sweep, const Json& options, Limits& limits);

}  // namespace ringbound
