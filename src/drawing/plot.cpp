#include "drawing/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "support/number_text.hpp"

namespace ringbound {
namespace {

constexpr Box plot_area{{0, 0}, {600, 380}};

// From one power of two to another.
struct LogAxis {
  int first_power = 0;
  int last_power = 1;

  double share(double value) const {
    return (std::log2(value) - first_power) / (last_power - first_power);
  }
  std::vector<double> ticks(int most_gaps) const {
    std::vector<double> values;
    const int step = (last_power - first_power + most_gaps - 1) / most_gaps;
    for (int power = first_power; power <= last_power; power += step) {
      values.push_back(std::ldexp(1, power));
    }
    return values;
  }
};

struct LogAxes {
  LogAxis across;
  LogAxis up;

  double x(double size) const { return plot_area.width() * across.share(size); }
  double y(double ratio) const { return plot_area.height() * (1 - up.share(ratio)); }
};

LogAxis axis_over(const std::vector<Curve>& curves, double Point::*coordinate) {
  std::vector<double> powers;
  for (const Curve& curve : curves) {
    for (const Point& point : curve.points) {
      powers.push_back(std::log2(point.*coordinate));
    }
  }
  if (powers.empty()) {
    return {};
  }
  const int first = static_cast<int>(std::floor(std::ranges::min(powers)));
  return {first, std::max(static_cast<int>(std::ceil(std::ranges::max(powers))), first + 1)};
}

std::string tick_text(double value) {
  return value < 1 ? fmt::format("1/{:.0f}", 1 / value) : grouped(fmt::format("{:.0f}", value));
}

void draw_axes(Drawing& drawing, const LogAxes& axes, const std::string& across,
               const std::string& up) {
  const auto [right, bottom] = plot_area.high;
  for (const double size : axes.across.ticks(axes.across.last_power > 16 ? 7 : 12)) {
    const double x = axes.x(size);
    drawing.strokes.push_back({{{x, 0}, {x, bottom}}, Colour::wall, 1});
    drawing.labels.push_back({{x, bottom + 16}, tick_text(size)});
  }
  for (const double ratio : axes.up.ticks(12)) {
    const double y = axes.y(ratio);
    drawing.strokes.push_back({{{0, y}, {right, y}}, Colour::wall, 1});
    drawing.labels.push_back({{-10, y}, tick_text(ratio), Anchor::end});
  }
  drawing.strokes.push_back({{{0, 0}, {0, bottom}, {right, bottom}}, Colour::grey, 1});
  drawing.labels.push_back({{right / 2, bottom + 40}, across});
  drawing.labels.push_back({{0, -18}, up, Anchor::start});
}

// They are hollow, so that curves with the same points all show.
void draw_marker(Drawing& drawing, const Curve& curve, Point at) {
  static const std::array<std::vector<Point>, 6> outlines{{
      {{-4, -4}, {4, -4}, {4, 4}, {-4, 4}, {-4, -4}},
      {{0, -5}, {5, 4}, {-5, 4}, {0, -5}},
      {{0, -6}, {5, 0}, {0, 6}, {-5, 0}, {0, -6}},
      {{-4, -4}, {4, 4}, {0, 0}, {4, -4}, {-4, 4}},
      {{0, 5}, {5, -4}, {-5, -4}, {0, 5}},
      {{0, -6}, {0, 6}, {0, 0}, {-6, 0}, {6, 0}},
  }};
  const std::size_t shape = curve.marker.value_or(0) % (outlines.size() + 1);
  if (shape == 0) {
    drawing.discs.push_back({at, 2.5, curve.colour, curve.colour});
    return;
  }
  Stroke& stroke = drawing.strokes.emplace_back(Stroke{{}, curve.colour});
  for (const Point& corner : outlines.at(shape - 1)) {
    stroke.points.push_back({at.x + corner.x, at.y + corner.y});
  }
}

// Its name goes beside its end, but no higher than `highest`. Returns where it went.
double draw_curve(Drawing& drawing, const Curve& curve, const LogAxes& axes, double highest) {
  Stroke line{{}, curve.colour, curve.is_dashed ? 1.5 : 2, curve.is_dashed};
  for (const Point& point : curve.points) {
    line.points.push_back({axes.x(point.x), axes.y(point.y)});
    if (curve.marker || curve.points.size() == 1) {
      draw_marker(drawing, curve, line.points.back());
    }
  }
  const double level = line.points.empty() ? plot_area.high.y : line.points.back().y;
  const Point name_at{plot_area.high.x + 48, std::max(level, highest)};
  drawing.labels.push_back({name_at, curve.name, Anchor::start, curve.colour});
  if (curve.marker) {
    draw_marker(drawing, curve, {name_at.x - 11, name_at.y});
  }
  if (!line.points.empty()) {
    drawing.strokes.push_back(
        {{line.points.back(), {name_at.x - 40, level}, {name_at.x - 20, name_at.y}},
         Colour::pale,
         1});
    drawing.strokes.push_back(std::move(line));
  }
  return name_at.y;
}

}  // namespace

Colour colour_of_curve(std::size_t index) {
  constexpr std::array first_colours{Colour::blue,     Colour::orange,   Colour{0x00845f},
                                     Colour{0xb0508c}, Colour{0x8a6d00}, Colour{0x5b4bb7}};
  if (index < first_colours.size()) {
    return first_colours.at(index);
  }
  // Steps of the golden angle keep the hues apart. All are dark enough for text on white.
  constexpr double full_turn = 2 * std::numbers::pi;
  const double hue = static_cast<double>(index) * full_turn / std::numbers::phi;
  const double brightness = 64 + 12 * static_cast<double>(index % 3);
  std::uint32_t red_green_blue = 0;
  for (const double third : {0.0, 1.0, 2.0}) {
    const double level = brightness * (1 + std::cos(hue + third * full_turn / 3));
    red_green_blue = red_green_blue << 8 | static_cast<std::uint32_t>(level);
  }
  return Colour{red_green_blue};
}

Drawing log_plot(std::vector<Curve> curves, const std::string& across, const std::string& up) {
  constexpr double line_height = 16;
  // The names are set from the top, in the order in which the curves end.
  std::ranges::stable_sort(curves, std::greater<>(), [](const Curve& curve) {
    return curve.points.empty() ? 0 : curve.points.back().y;
  });
  const LogAxes axes{axis_over(curves, &Point::x), axis_over(curves, &Point::y)};
  Drawing drawing;
  draw_axes(drawing, axes, across, up);
  double highest = 0;
  for (const Curve& curve : curves) {
    highest = draw_curve(drawing, curve, axes, highest) + line_height;
  }
  return drawing;
}

}  // namespace ringbound
