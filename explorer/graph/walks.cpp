#include "explorer/graph/walks.hpp"

#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <tuple>

#include "explorer/graph/boost_graph.hpp"

namespace ringbound {

ShortestWalks::ShortestWalks(const StateGraph& graph, Vertex source, Weight weight)
    : graph_(graph), weight_(std::move(weight)), distance_(graph.size()), previous_(graph.size()) {
  const auto weights = boost::make_function_property_map<BoostStateGraph::edge_descriptor>(
      [&](BoostStateGraph::edge_descriptor edge) {
        return weight_({edge.src, graph.transitions()[edge.idx]});
      });
  boost::dijkstra_shortest_paths_no_color_map(
      for_boost(graph), source,
      boost::weight_map(weights).distance_map(distance_.data()).predecessor_map(previous_.data()));
}

std::optional<Vertex> ShortestWalks::nearest(const std::function<bool(Vertex)>& fits) const {
  std::optional<Vertex> best;
  for (Vertex at = 0; at < graph_.size(); ++at) {
    if (distance_[at] < (best ? distance_[*best] : unlimited) && fits(at)) {
      best = at;
    }
  }
  return best;
}

Walk ShortestWalks::to(Vertex target) const {
  Walk walk;
  for (; previous_[target] != target; target = previous_[target]) {
    const Vertex from = previous_[target];
    const auto rank = [&](const Transition& way) {
      return std::tuple(way.to != target, weight_({from, way}), way.cost);
    };
    walk.steps.push_back({from, std::ranges::min(graph_.leaving(from), {}, rank)});
  }
  std::ranges::reverse(walk.steps);
  return walk;
}

std::optional<Walk> livelock_in(const StateGraph& graph, const StateGraph& traps) {
  if (traps.transitions().empty()) {
    return std::nullopt;
  }
  const ShortestWalks from_initial(graph, vertex::initial);
  const Vertex entry = *from_initial.nearest([&](Vertex at) { return !traps.leaving(at).empty(); });
  const auto way_back = [&](Vertex from) {
    return std::ranges::find(traps.leaving(from), entry, &Transition::to);
  };
  const ShortestWalks round(traps, entry);
  const Vertex last =
      *round.nearest([&](Vertex at) { return way_back(at) != traps.leaving(at).end(); });
  Walk walk = from_initial.to(entry);
  walk.loop = walk.steps.size();
  std::ranges::copy(round.to(last).steps, std::back_inserter(walk.steps));
  walk.steps.push_back({last, *way_back(last)});
  return walk;
}

}  // namespace ringbound
