// Names the growth of a cost from its values at a few sizes.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

namespace ringbound {

enum class GrowthLaw { linear, n_lg_n, quadratic, other_power };

constexpr auto enum_names(GrowthLaw) {
  return std::array{"n", "n lg n", "n^2", "n^e"};
}

struct SizedCost {
  double size;
  double cost;
};

struct GrowthRate {
  GrowthLaw law;
  // Of the leading term, where the costs show it plainly. Otherwise the law goes through the last.
  double constant;
  double exponent;  // The slope of the cost against the size, both on log scales.

  // Such as "2.00 n lg n".
  std::string text() const;
};

// The sizes must rise. None unless there are three with a cost, the last 4 times the first or more.
std::optional<GrowthRate> fit_growth_rate(std::span<const SizedCost> costs);

struct GrowthRates {
  std::optional<GrowthRate> worst;
  std::optional<GrowthRate> average;
};

// A search falls further short on larger rings, but a worst case grows no slower than the average.
GrowthRates fit_growth_rates(std::span<const SizedCost> worst, std::span<const SizedCost> average);

}  // namespace ringbound
