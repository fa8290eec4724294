#include "batch/sweep_plot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "drawing/plot.hpp"
#include "model/pasting_bound.hpp"
#include "support/number_text.hpp"

namespace ringbound {
namespace {

std::vector<Point> points_of(std::span<const SizedCost> costs) {
  std::vector<Point> points;
  for (const auto& [size, cost] : costs) {
    if (size > 1 && cost > 0) {
      points.push_back({size, cost / n_lg_n(static_cast<std::size_t>(size))});
    }
  }
  return points;
}

Curve curve_of(std::string name, std::span<const SizedCost> costs, std::size_t style) {
  return {std::move(name), points_of(costs), colour_of_curve(style), style};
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

// On the densest graph of that row. It is 0 if no row has one.
std::uint64_t allowed_in_row(const Sweep& sweep, std::size_t index) {
  const std::size_t size = sweep.sizes[index];
  std::optional<std::size_t> edges = sweep.is_on_graphs ? std::nullopt : std::optional(size);
  for (const Series& series : sweep.series) {
    edges = std::max(edges, series.rows[index].edges);
  }
  return edges ? sweep.setup.rules.on_network_of(size, *edges).max_messages : 0;
}

std::vector<Curve> curves_of(const Sweep& sweep) {
  std::vector<Curve> curves;
  const auto add_dashed = [&](std::string name, Colour colour, const auto& cost_at) {
    std::vector<SizedCost> costs;
    for (std::size_t index = 0; index < sweep.sizes.size(); ++index) {
      costs.push_back(
          {static_cast<double>(sweep.sizes[index]), static_cast<double>(cost_at(index))});
    }
    if (std::vector<Point> points = points_of(costs); !points.empty()) {
      curves.push_back({std::move(name), std::move(points), colour, {}, true});
    }
  };
  if (sweep.cost.is_messages() && !sweep.bounds.empty()) {
    add_dashed(sweep.in_rounds ? "the ring's bound" : "the bound T(n)", Colour::ink,
               [&](std::size_t index) {
                 const bool applies = std::ranges::any_of(sweep.series, [&](const Series& series) {
                   return series.rows[index].bound == sweep.bounds[index];
                 });
                 return applies ? sweep.bounds[index] : 0;
               });
  }
  if (sweep.within) {
    add_dashed(fmt::format("allowed: {} n lg n", *sweep.within), Colour::red,
               [&](std::size_t index) { return *sweep.within * n_lg_n(sweep.sizes[index]); });
  }
  if (const Specification& rules = sweep.setup.rules;
      sweep.cost.is_messages() && rules.max_messages != unlimited) {
    add_dashed("allowed: " + (rules.message_formula ? rules.message_formula->text()
                                                    : grouped(rules.max_messages)),
               Colour::red, [&](std::size_t index) { return allowed_in_row(sweep, index); });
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
  Drawing drawing = log_plot(curves_of(sweep), sweep.is_on_graphs ? "processes n" : "ring size n",
                             cost + " / (n lg n)");
  drawing.add_title(fmt::format("The costliest executions found{}: n lg n is level, n² climbs",
                                sweep.in_rounds ? " in rounds" : ""));
  return drawing;
}

}  // namespace ringbound
