// Stress majorization: each node in turn moves to where the others, by their distances in the
// graph, would have it. Unlike a spring model it needs no cooling, and a round never makes it
// worse.
#include "drawing/layout/stress.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "drawing/layout/hops.hpp"
#include "drawing/layout/layout.hpp"
#include "support/random.hpp"

namespace ringbound {
namespace {

using Placing = std::vector<Point>;
using HopTable = std::vector<std::vector<float>>;

constexpr std::size_t most_nodes_to_settle = 1024;  // A round takes all pairs.
constexpr std::size_t most_edges_to_untangle = 60;

double jitter(Random& random) {
  return static_cast<double>(random.below(1'000'001)) / 1e6 - 0.5;
}

// Faloutsos and Lin's FastMap: each axis runs between two nodes that are far apart in what the
// earlier axis leaves unexplained. It takes a few searches, so it serves for any size.
Placing projected(const Hops& hops, std::size_t size, Random& random) {
  Placing places(size);
  const auto squares_from = [&](std::size_t source) {
    std::vector<double> squares;
    for (const double count : hops.from(source)) {
      const double explained = places[squares.size()].x - places[source].x;
      squares.push_back(std::max(count * count - explained * explained, 0.0));
    }
    return squares;
  };
  const auto furthest = [](const std::vector<double>& squares) {
    return static_cast<std::size_t>(std::ranges::max_element(squares) - squares.begin());
  };
  for (double Point::*axis : {&Point::x, &Point::y}) {
    const std::vector<double> from_first = squares_from(furthest(squares_from(0)));
    const std::vector<double> from_last = squares_from(furthest(from_first));
    const double length = std::max(std::sqrt(std::ranges::max(from_first)), 1.0);
    for (std::size_t node = 0; node < size; ++node) {
      places[node].*axis = (from_first[node] - from_last[node]) / (2 * length);
    }
  }
  for (Point& place : places) {
    place = {place.x + 0.8 * jitter(random), place.y + 0.8 * jitter(random)};
  }
  return places;
}

void settle(Placing& places, const HopTable& hops, Limits& limits) {
  const std::size_t rounds = std::clamp<std::size_t>(20'000 / places.size(), 30, 200);
  for (std::size_t round = 0; round < rounds; ++round) {
    limits.throw_if_stopped();
    for (std::size_t node = 0; node < places.size(); ++node) {
      Point sum;
      double weights = 0;
      for (std::size_t other = 0; other < places.size(); ++other) {
        const double wanted = hops[node][other];
        const double apart = distance(places[node], places[other]);
        if (apart > 0) {
          const Point goal = between(places[other], places[node], wanted / apart);
          const double weight = 1 / (wanted * wanted);
          sum = {sum.x + weight * goal.x, sum.y + weight * goal.y};
          weights += weight;
        }
      }
      places[node] = weights > 0 ? Point{sum.x / weights, sum.y / weights} : places[node];
    }
  }
}

// Stress, with each crossing counted as much as a badly placed pair.
double ugliness(const Placing& places, const Graph& graph, const HopTable& hops) {
  constexpr double for_a_crossing = 0.3;
  double total = 0;
  for (std::size_t node = 0; node < places.size(); ++node) {
    for (std::size_t other = 0; other < node; ++other) {
      total += std::pow(distance(places[node], places[other]) / hops[node][other] - 1, 2);
    }
  }
  const auto parts = [&](const Graph::Ends& line, const Graph::Ends& ends) {
    const auto side = [&](Position node) {
      const Point from = places[number(line[0])];
      const Point to = places[number(line[1])];
      const Point point = places[number(node)];
      return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
    };
    return side(ends[0]) * side(ends[1]) < -1e-9;
  };
  for (const Graph::Ends& edge : graph.edges) {
    for (const Graph::Ends& other : graph.edges) {
      total += edge < other && parts(edge, other) && parts(other, edge) ? for_a_crossing : 0;
    }
  }
  return total;
}

// Scales it so that the nearest two are 1 apart, after pushing apart those that are very near.
void spread(Placing& places) {
  constexpr double roomy = 0.7;
  constexpr int rounds = 20;
  double least = 0;
  for (int round = 0; round < rounds && least < 0.95 * roomy; ++round) {
    least = HUGE_VAL;
    for (std::size_t node = 0; node < places.size(); ++node) {
      for (std::size_t other = 0; other < node; ++other) {
        const double apart = std::max(distance(places[node], places[other]), 1e-6);
        least = std::min(least, apart);
        if (apart < roomy) {
          const Point middle = between(places[node], places[other], 0.5);
          places[node] = between(middle, places[node], roomy / apart);
          places[other] = between(middle, places[other], roomy / apart);
        }
      }
    }
  }
  for (Point& place : places) {
    place = between({}, place, 1 / std::max(least, roomy / 2));
  }
}

// Turns it to lie as flat as it can, with position 0 towards the top left.
void turn_flat(Placing& places) {
  const auto turned = [&](double angle) {
    Placing result;
    for (const auto [x, y] : places) {
      result.push_back(
          {x * std::cos(angle) - y * std::sin(angle), x * std::sin(angle) + y * std::cos(angle)});
    }
    return result;
  };
  constexpr int angles = 360;
  Placing flattest;
  double least = HUGE_VAL;
  for (int angle = 0; angle < angles; ++angle) {
    Placing candidate = turned(std::numbers::pi * angle / angles);
    const auto [top, bottom] = std::ranges::minmax(candidate, {}, &Point::y);
    if (bottom.y - top.y < least) {
      least = bottom.y - top.y;
      flattest = std::move(candidate);
    }
  }
  places = std::move(flattest);
  for (double Point::*axis : {&Point::x, &Point::y}) {
    const auto [low, high] = std::ranges::minmax(places, {}, axis);
    const double sign = places[0].*axis > (low.*axis + high.*axis) / 2 ? -1 : 1;
    for (Point& place : places) {
      place.*axis *= sign;
    }
  }
}

}  // namespace

std::vector<Point> least_stress(const Graph& graph, Limits& limits) {
  constexpr int further_starts = 12;
  const Hops hops(graph);
  Random random(graph.size);
  Placing best = projected(hops, graph.size, random);
  if (graph.size > most_nodes_to_settle) {
    return best;
  }
  HopTable table;
  for (std::size_t node = 0; node < graph.size; ++node) {
    table.push_back(hops.from(node));
  }
  settle(best, table, limits);
  const bool is_small = std::max(graph.size, graph.edges.size()) <= most_edges_to_untangle;
  for (int start = 0; is_small && start < further_starts; ++start) {
    Placing places(graph.size);
    for (Point& place : places) {
      place = {jitter(random), jitter(random)};
    }
    settle(places, table, limits);
    if (ugliness(places, graph, table) < ugliness(best, graph, table) - 1e-3) {
      best = std::move(places);
    }
  }
  spread(best);
  turn_flat(best);
  return best;
}

}  // namespace ringbound
