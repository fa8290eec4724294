#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "drawing/figures.hpp"
#include "drawing/network_parts.hpp"

namespace ringbound {
namespace {

// Places on the circle are counted in positions, so edge i has its middle at i + 0.5.
class RingPicture {
 public:
  RingPicture(const Trace& trace, const Snapshot& snapshot)
      : trace_(trace),
        snapshot_(snapshot),
        parts_(trace, snapshot),
        size_(static_cast<double>(trace.ring.size())),
        radius_(std::max(170.0, size_ * (2 * parts_.radius + (parts_.is_detailed ? 85 : 34)) /
                                    (2 * std::numbers::pi))) {}

  Drawing draw(std::span<const Shading> shadings) {
    std::ranges::for_each(shadings, [&](const Shading& shading) { shade(shading); });
    for (std::uint32_t index = 0; index < trace_.ring.size(); ++index) {
      draw_edge(Edge{index});
      parts_.draw_process(Position{index}, point_at(index));
    }
    for (std::uint32_t index = 0; index < trace_.ring.size(); ++index) {
      write(index, parts_.radius + 9, parts_.process_lines(Position{index}));
    }
    for (const auto& [channel, flights] : parts_.channels()) {
      draw_channel(trace_.ring.edge_of(channel), flights);
    }
    return parts_.finish(
        snapshot_.open_edges.empty() ? "" : " A gap is an open edge, which nothing has crossed.");
  }

 private:
  Point point_at(double place, double outwards = 0) const {
    const double angle = 2 * std::numbers::pi * place / size_;
    return {(radius_ + outwards) * std::sin(angle), -(radius_ + outwards) * std::cos(angle)};
  }
  double places_in(double pixels) const {
    return pixels * size_ / (2 * std::numbers::pi * radius_);
  }

  std::vector<Point> arc(double from, double to, double outwards = 0) const {
    const int pieces = 1 + static_cast<int>(std::abs(to - from) / size_ * 90);
    std::vector<Point> points;
    for (int piece = 0; piece <= pieces; ++piece) {
      points.push_back(point_at(from + (to - from) * piece / pieces, outwards));
    }
    return points;
  }

  void shade(const Shading& shading) {
    for (const auto [from, to] : shading.mark.processes) {
      if (from < to) {
        const double overhang = places_in(parts_.radius / 2);
        drawing_.strokes.push_back(
            {arc(static_cast<double>(from) - overhang, static_cast<double>(to - 1) + overhang),
             shading.colour, 2 * parts_.radius + 16});
      }
    }
    for (const Edge edge : shading.mark.edges) {
      drawing_.strokes.push_back({arc(number(edge), number(edge) + 1), shading.colour, 14});
    }
  }

  void draw_edge(Edge edge) {
    const double first = number(edge);
    if (!snapshot_.open_edges.contains(edge)) {
      drawing_.strokes.push_back({arc(first, first + 1), Colour::grey, 2});
      return;
    }
    for (const double sign : {-1, 1}) {
      const double stump = first + 0.5 + sign * places_in(parts_.is_detailed ? 16 : 7);
      drawing_.strokes.push_back({arc(stump, first + 0.5 + sign / 2), Colour::grey, 2});
      drawing_.strokes.push_back({{point_at(stump, -6), point_at(stump, 6)}, Colour::grey, 2});
    }
  }

  // Clockwise messages run outside the ring and the others inside, the oldest listed first.
  void draw_channel(Edge edge, const std::vector<const Flight*>& flights) {
    const Port side = flights.front()->side;
    const double sign = side == Port::right ? 1 : -1;
    const double middle = number(edge) + 0.5;
    const double reach = sign * places_in(parts_.is_detailed ? 22 : 11);
    drawing_.strokes.push_back({arc(middle - reach, middle + reach, sign * 14),
                                parts_.colours.of(*flights.front()), 2, false, true});
    write(middle, sign * 24, parts_.channel_lines(flights));
  }

  void write(double place, double outwards, std::vector<Label> lines) {
    const Point normal = between({}, point_at(place), (outwards > 0 ? 1 : -1) / radius_);
    parts_.write(std::move(lines), {{{point_at(place, outwards), normal}}});
  }

  const Trace& trace_;
  const Snapshot& snapshot_;
  NetworkParts parts_;
  Drawing& drawing_ = parts_.drawing;
  double size_;
  double radius_;
};

}  // namespace

Drawing draw_ring(const Trace& trace, const Snapshot& snapshot, std::span<const Shading> shadings) {
  return RingPicture(trace, snapshot).draw(shadings);
}

}  // namespace ringbound
