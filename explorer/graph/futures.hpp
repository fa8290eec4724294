// What the rest of an execution can cost, from each vertex of a whole graph. It is needed where
// there may be a cycle, or a choice between cheap and costly ways to an end.
#pragma once

#include <optional>
#include <vector>

#include "explorer/graph/components.hpp"
#include "explorer/graph/walks.hpp"
#include "model/cost.hpp"
#include "model/specification.hpp"

namespace ringbound {

class Futures {
 public:
  explicit Futures(const StateGraph& graph);

  // Of the transition, and all that follows it.
  CostRange cost_by(const Transition& way) const {
    const auto with = [&](std::uint64_t rest) {
      return rest == unlimited ? rest : way.cost + rest;
    };
    return {with(costs_[way.to].least), with(costs_[way.to].most)};
  }

  // The walks begin at the initial vertex. There is none if no execution ends.
  std::optional<Walk> cheapest() const;
  // There is none if the cost has no bound.
  std::optional<Walk> costliest() const;
  // The cost must have no bound.
  Walk costing_more_than(std::uint64_t allowed) const;

 private:
  void work_out(std::span<const Vertex> members);

  const StateGraph& graph_;
  Components components_;
  std::vector<CostRange> costs_;
  bool has_cycles_ = false;
  std::optional<Walk::Step> costly_on_a_cycle_;  // The one with the lowest vertex.
};

// Goes on from the walk's last vertex until it ends or closes a loop.
Walk completed(Walk walk, const StateGraph& graph);

struct GraphVerdict {
  bool fails = false;  // By a livelock, or by too many messages.
  CostRange cost = {};
  Walk walk = {};  // Failing, else costliest; cheapest where there is no costliest.
};

GraphVerdict judge_graph(const StateGraph& graph, const Specification& rules, bool wants_walk);

}  // namespace ringbound
