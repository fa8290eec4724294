#include "drawing/bar_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/number_text.hpp"
#include "support/platform.hpp"

namespace ringbound {
namespace {

constexpr Point bars_corner{600, 320};

// Bar i has the values from first + i * width on.
struct Bars {
  std::uint64_t first = 0;
  std::uint64_t width = 1;
  std::uint64_t spacing = 0;  // Every value is `first` and a multiple of this.
  std::vector<double> heights;
  double left_out = 0;
};

Bars bars_of(std::map<std::uint64_t, double> probabilities) {
  constexpr double invisible = 1e-4;
  constexpr std::uint64_t most_bars = 60;
  Bars bars;
  while (probabilities.size() > 1 && bars.left_out + probabilities.rbegin()->second < invisible) {
    bars.left_out += probabilities.extract(std::prev(probabilities.end())).mapped();
  }
  bars.first = probabilities.begin()->first;
  for (const auto& [value, probability] : probabilities) {
    bars.spacing = std::gcd(bars.spacing, value - bars.first);
  }
  bars.spacing = std::max<std::uint64_t>(bars.spacing, 1);
  const std::uint64_t span = probabilities.rbegin()->first - bars.first;
  bars.width = (span / bars.spacing / most_bars + 1) * bars.spacing;
  bars.heights.resize(to_size(span / bars.width + 1));
  for (const auto& [value, probability] : probabilities) {
    bars.heights[to_size((value - bars.first) / bars.width)] += probability;
  }
  return bars;
}

// The least of 1, 2 or 5 times a power of ten that reaches the height in five steps.
double grid_step(double height) {
  const double power = std::pow(10, std::floor(std::log10(height / 5)));
  const double factor = height / 5 / power;
  return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

}  // namespace

Drawing bar_plot(const std::map<std::uint64_t, double>& probabilities, const std::string& across) {
  const auto [right, bottom] = bars_corner;
  const Bars bars = bars_of(probabilities);
  const double step = grid_step(std::ranges::max(bars.heights));
  const int lines = static_cast<int>(std::ceil(std::ranges::max(bars.heights) / step - 1e-9));
  Drawing drawing;
  for (int line = 0; line <= lines; ++line) {
    const double y = bottom * (lines - line) / lines;
    drawing.strokes.push_back({{{0, y}, {right, y}}, Colour::wall, 1});
    drawing.labels.push_back({{-10, y}, fmt::format("{:.6g}", line * step), Anchor::end});
  }
  const double room = right / static_cast<double>(bars.heights.size());
  const double label_width =
      Label{{}, grouped(bars.first + bars.heights.size() * bars.width)}.box().width();
  const auto bars_for_a_label = static_cast<std::size_t>(std::ceil((label_width + 16) / room));
  for (std::size_t bar = 0; bar < bars.heights.size(); ++bar) {
    const double x = (static_cast<double>(bar) + 0.5) * room;
    const double top = bottom * (1 - bars.heights[bar] / (lines * step));
    drawing.strokes.push_back({{{x, bottom}, {x, top}}, Colour::blue, std::min(0.8 * room, 60.0)});
    if (bar % bars_for_a_label == 0) {
      drawing.labels.push_back({{x, bottom + 16}, grouped(bars.first + bar * bars.width)});
    }
  }
  drawing.strokes.push_back({{{0, 0}, {0, bottom}, {right, bottom}}, Colour::grey, 1});
  drawing.labels.push_back({{right / 2, bottom + 40}, across});
  drawing.labels.push_back({{0, -18}, "probability", Anchor::start});
  if (bars.width > bars.spacing) {
    drawing.add_note(
        fmt::format("Each bar stands for {} values, from its label on.", grouped(bars.width)));
  }
  if (bars.left_out > 0) {
    drawing.add_note("Higher values have a probability of less than 0.0001 together.");
  }
  return drawing;
}

}  // namespace ringbound
