#include "batch/growth_rate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/enums.hpp"

namespace ringbound {
namespace {

// An exponent that is further than this from every law's is given as it is.
constexpr double exponent_tolerance = 0.2;

double value_of(GrowthLaw law, double size) {
  return size * std::array{1.0, std::log2(size), size}.at(number(law));
}

// By least squares.
template <class X, class Y>
double slope_of(std::span<const SizedCost> costs, X x_of, Y y_of) {
  double mean = 0;
  for (const SizedCost& point : costs) {
    mean += x_of(point) / static_cast<double>(costs.size());
  }
  double together = 0;
  double spread = 0;
  for (const SizedCost& point : costs) {
    together += (x_of(point) - mean) * y_of(point);
    spread += (x_of(point) - mean) * (x_of(point) - mean);
  }
  return together / spread;
}

// Terms of lower order weigh least at the larger sizes, so the smaller half is left out.
std::span<const SizedCost> larger_sizes(std::span<const SizedCost> costs) {
  const double middle = std::sqrt(costs.front().size * costs.back().size);
  while (costs.size() > 3 && costs[1].size <= middle && 4 * costs[1].size <= costs.back().size) {
    costs = costs.subspan(1);
  }
  return costs;
}

}  // namespace

std::string GrowthRate::text() const {
  return fmt::format("{:.2f} {}", constant,
                     law == GrowthLaw::other_power ? fmt::format("n^{:.2f}", exponent)
                                                   : std::string(name_of(law)));
}

std::optional<GrowthRate> fit_growth_rate(std::span<const SizedCost> all_costs) {
  std::vector<SizedCost> usable(all_costs.begin(), all_costs.end());
  std::erase_if(usable, [](const SizedCost& point) { return point.size < 2 || point.cost <= 0; });
  if (usable.size() < 3 || usable.back().size < 4 * usable.front().size) {
    return std::nullopt;
  }
  const std::span<const SizedCost> costs = larger_sizes(usable);
  const auto log_size = [](const SizedCost& point) { return std::log(point.size); };
  const double exponent =
      slope_of(costs, log_size, [](const SizedCost& point) { return std::log(point.cost); });
  const auto distance = [&](GrowthLaw law) {
    return std::abs(exponent - slope_of(costs, log_size, [&](const SizedCost& point) {
                      return std::log(value_of(law, point.size));
                    }));
  };
  constexpr std::array laws{GrowthLaw::linear, GrowthLaw::n_lg_n, GrowthLaw::quadratic};
  const GrowthLaw law = *std::ranges::min_element(laws, {}, distance);
  const SizedCost& last = costs.back();
  if (distance(law) > exponent_tolerance) {
    return {{GrowthLaw::other_power, last.cost / std::pow(last.size, exponent), exponent}};
  }
  if (law == GrowthLaw::linear) {
    return {{law, last.cost / last.size, exponent}};
  }
  // For each process, so that a term of O(n) does not change the slope.
  const double constant = slope_of(
      costs, [&](const SizedCost& point) { return value_of(law, point.size) / point.size; },
      [](const SizedCost& point) { return point.cost / point.size; });
  return {{law, constant, exponent}};
}

}  // namespace ringbound
