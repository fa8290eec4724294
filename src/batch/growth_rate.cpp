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

double value_of(const GrowthRate& rate, double size) {
  return rate.constant * (rate.law == GrowthLaw::other_power ? std::pow(size, rate.exponent)
                                                             : value_of(rate.law, size));
}

// Rises with the growth: n lg n lies just above n.
double order_of(const GrowthRate& rate) {
  return std::array{1.0, std::nextafter(1.0, 2.0), 2.0, rate.exponent}.at(number(rate.law));
}

GrowthRate through(const SizedCost& point, GrowthLaw law, double exponent) {
  return {law, point.cost / value_of({law, 1, exponent}, point.size), exponent};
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

// The c of costs that are c times the law and a term in n, such as 2 n lg n + n. On other costs, or
// where that term is not small, c would be far from every one of them.
std::optional<double> leading_constant(std::span<const SizedCost> costs, GrowthLaw law) {
  constexpr double most_error = 0.002;
  constexpr double least_share = 0.85;
  constexpr double most_share = 1.02;
  const auto law_each = [&](const SizedCost& at) { return value_of(law, at.size) / at.size; };
  const auto cost_each = [](const SizedCost& at) { return at.cost / at.size; };
  const double constant = slope_of(costs, law_each, cost_each);
  const SizedCost& last = costs.back();
  const bool fits = std::ranges::all_of(costs, [&](const SizedCost& point) {
    const double fitted = cost_each(last) + constant * (law_each(point) - law_each(last));
    return std::abs(fitted / cost_each(point) - 1) < most_error;
  });
  const double share = constant * law_each(last) / cost_each(last);
  return fits && share > least_share && share < most_share ? std::optional(constant) : std::nullopt;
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
  GrowthRate rate = through(
      costs.back(), distance(law) > exponent_tolerance ? GrowthLaw::other_power : law, exponent);
  if (rate.law == GrowthLaw::n_lg_n || rate.law == GrowthLaw::quadratic) {
    rate.constant = leading_constant(costs, law).value_or(rate.constant);
  }
  return rate;
}

GrowthRates fit_growth_rates(std::span<const SizedCost> worst, std::span<const SizedCost> average) {
  GrowthRates rates{fit_growth_rate(worst), fit_growth_rate(average)};
  if (!rates.worst || !rates.average) {
    return rates;
  }
  GrowthRate& upper = *rates.worst;
  GrowthRate& lower = *rates.average;
  if (order_of(upper) < order_of(lower)) {
    upper = through(worst.back(), lower.law, lower.exponent);
  }
  if (const double size = average.back().size; value_of(upper, size) < value_of(lower, size)) {
    upper = through(worst[average.size() - 1], upper.law, upper.exponent);
    lower = through(average.back(), lower.law, lower.exponent);
  }
  return rates;
}

}  // namespace ringbound
