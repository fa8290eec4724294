#include "batch/sweep_plot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "drawing/plot.hpp"
#include "model/pasting_bound.hpp"
#include "support/number_text.hpp"

namespace ringbound {
namespace {

Curve curve_of(std::string name, std::span<const SizedCost> costs, std::size_t style) {
  Curve curve{std::move(name), {}, colour_of_curve(style), style};
  for (const auto& [size, cost] : costs) {
    if (size > 1 && cost > 0) {
      curve.points.push_back({size, cost / n_lg_n(static_cast<std::size_t>(size))});
    }
  }
  return curve;
}

Curve worst_curve_of(const Series& series, std::size_t style) {
  Curve curve = curve_of(series.algorithm, series.costs(), style);
  const auto faulty = std::ranges::find_if(
      series.rows, [](const SweepRow& row) { return row.verdict != Verdict::holds; });
  if (faulty != series.rows.end()) {
    const std::string_view fault =
        faulty->verdict == Verdict::violated ? faulty->kind : name_of(faulty->verdict);
    curve.name += fmt::format(" ({} at n = {})", fault, grouped(faulty->size));
  }
  return curve;
}

std::vector<Curve> curves_of(const Sweep& sweep) {
  Curve bound{sweep.in_rounds ? "the ring's bound" : "the bound T(n)"};
  Curve allowed{fmt::format("allowed: {} n lg n", sweep.within.value_or(0)), {}, Colour::red};
  bound.is_dashed = allowed.is_dashed = true;
  for (std::size_t index = 0; index < sweep.sizes.size(); ++index) {
    if (const std::size_t size = sweep.sizes[index]; sweep.bounds[index] > 0) {
      const auto x = static_cast<double>(size);
      bound.points.push_back({x, static_cast<double>(sweep.bounds[index]) / n_lg_n(size)});
      allowed.points.push_back({x, sweep.within.value_or(0)});
    }
  }
  std::vector<Curve> curves;
  if (sweep.cost.is_messages()) {
    curves.push_back(bound);
  }
  if (sweep.within) {
    curves.push_back(allowed);
  }
  for (std::size_t index = 0; index < sweep.series.size(); ++index) {
    const Series& series = sweep.series[index];
    curves.push_back(worst_curve_of(series, index));
    if (!series.averages().empty()) {
      curves.push_back(curve_of(series.algorithm + ", average", series.averages(), index));
      curves.back().is_dashed = true;
    }
  }
  return curves;
}

}  // namespace

Drawing sweep_plot(const Sweep& sweep) {
  const std::string cost = sweep.cost.is_messages() ? "messages sent" : sweep.cost.name();
  Drawing drawing = log_plot(curves_of(sweep), "ring size n", cost + " / (n lg n)");
  drawing.add_title(fmt::format("The costliest executions found{}: n lg n is level, n² climbs",
                                sweep.in_rounds ? " in rounds" : ""));
  return drawing;
}

}  // namespace ringbound
