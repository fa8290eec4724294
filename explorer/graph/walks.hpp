// Walks through a graph of states, which become the executions that are shown.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "explorer/graph/state_graph.hpp"

namespace ringbound {

struct Walk {
  struct Step {
    Vertex from;
    Transition by;
  };

  std::vector<Step> steps;
  std::optional<std::size_t> loop = {};  // The index of its first step.
};

// From one vertex, by a weight on the steps or else by their number.
class ShortestWalks {
 public:
  using Weight = std::function<std::uint64_t(const Walk::Step&)>;

  ShortestWalks(
      const StateGraph& graph, Vertex source,
      Weight weight = [](const Walk::Step& /*any*/) { return 1; });

  std::uint64_t distance(Vertex target) const { return distance_[target]; }
  // The nearest of the vertices that `fits` accepts, if one can be reached.
  std::optional<Vertex> nearest(const std::function<bool(Vertex)>& fits) const;
  // The target must be within reach.
  Walk to(Vertex target) const;

 private:
  const StateGraph& graph_;
  Weight weight_;
  std::vector<std::uint64_t> distance_;
  std::vector<Vertex> previous_;
};

// A lasso into the nearest of the graph's end components, which `traps` has.
std::optional<Walk> livelock_in(const StateGraph& graph, const StateGraph& traps);

}  // namespace ringbound
