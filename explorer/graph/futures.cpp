#include "explorer/graph/futures.hpp"

#include <unordered_map>

#include "support/random.hpp"

namespace ringbound {

Futures::Futures(const StateGraph& graph)
    : graph_(graph), components_(graph), costs_(graph.size()) {
  for (std::size_t component = 0; component < components_.size(); ++component) {
    work_out(components_.members(component));
  }
}

// The members share their most. Each pass takes the least one step further against the transitions.
void Futures::work_out(std::span<const Vertex> members) {
  std::uint64_t most = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    graph_.limits().throw_if_stopped();
    for (const Vertex from : members) {
      CostRange rest{graph_.leaving(from).empty() ? 0 : unlimited, most};
      for (const Transition& way : graph_.leaving(from)) {
        rest.add(cost_by(way));
        const bool is_on_a_cycle = components_.of(way.to) == components_.of(from);
        has_cycles_ = has_cycles_ || is_on_a_cycle;
        if (is_on_a_cycle && way.cost > 0) {
          rest.most = unlimited;
          if (!costly_on_a_cycle_ || from < costly_on_a_cycle_->from) {
            costly_on_a_cycle_ = {from, way};
          }
        }
      }
      most = rest.most;
      changed = std::exchange(costs_[from].least, rest.least) != rest.least || changed;
    }
    changed = changed && members.size() > 1;
  }
  for (const Vertex from : members) {
    costs_[from].most = most;
  }
}

std::optional<Walk> Futures::cheapest() const {
  const ShortestWalks walks(graph_, vertex::initial,
                            [](const Walk::Step& step) { return step.by.cost; });
  const auto end = walks.nearest([&](Vertex at) { return graph_.leaving(at).empty(); });
  return end ? std::optional(walks.to(*end)) : std::nullopt;
}

std::optional<Walk> Futures::costliest() const {
  if (costly_on_a_cycle_) {
    return std::nullopt;
  }
  const auto loss = [&](const Walk::Step& step) {
    return costs_[step.from].most - step.by.cost - costs_[step.by.to].most;
  };
  // Where there are cycles, the first of the best transitions could lead round one for ever.
  if (has_cycles_) {
    const ShortestWalks walks(graph_, vertex::initial, loss);
    const auto end = walks.nearest([&](Vertex at) { return graph_.leaving(at).empty(); });
    const auto spent = walks.nearest([&](Vertex at) { return costs_[at].most == 0; });
    return walks.to(end && walks.distance(*end) == 0 ? *end : *spent);
  }
  Walk walk;
  for (Vertex at = vertex::initial; !graph_.leaving(at).empty(); at = walk.steps.back().by.to) {
    const auto rank = [&](const Transition& way) { return loss({at, way}); };
    walk.steps.push_back({at, std::ranges::min(graph_.leaving(at), {}, rank)});
  }
  return walk;
}

Walk Futures::costing_more_than(std::uint64_t allowed) const {
  const Walk::Step& costly = *costly_on_a_cycle_;
  std::vector<Walk::Step> steps = ShortestWalks(graph_, vertex::initial).to(costly.from).steps;
  std::vector<Walk::Step> cycle = ShortestWalks(graph_, costly.by.to).to(costly.from).steps;
  cycle.insert(cycle.begin(), costly);
  std::uint64_t cost_of_a_lap = 0;
  for (const Walk::Step& step : cycle) {
    cost_of_a_lap += step.by.cost;
  }
  const std::uint64_t laps = allowed / cost_of_a_lap + 1;
  constexpr std::uint64_t bytes_of_a_scripted_step = 128;
  graph_.limits().reserve(
      std::min<Uint128>(Uint128{laps} * cycle.size() * bytes_of_a_scripted_step, unlimited / 2));
  for (std::uint64_t lap = 0; lap < laps; ++lap) {
    steps.insert(steps.end(), cycle.begin(), cycle.end());
  }
  return {std::move(steps)};
}

Walk completed(Walk walk, const StateGraph& graph) {
  std::unordered_map<Vertex, std::size_t> reached_after;
  Vertex at = walk.steps.empty() ? vertex::initial : walk.steps.back().by.to;
  for (; !graph.leaving(at).empty(); at = walk.steps.back().by.to) {
    const auto [seen, is_new] = reached_after.emplace(at, walk.steps.size());
    if (!is_new) {
      walk.loop = seen->second;
      break;
    }
    walk.steps.push_back({at, graph.leaving(at).front()});
  }
  return walk;
}

GraphVerdict judge_graph(const StateGraph& graph, const Specification& rules, bool wants_walk) {
  if (rules.checks(ViolationKind::livelock)) {
    if (std::optional<Walk> livelock = livelock_in(graph, end_components(graph))) {
      return {.fails = true, .walk = std::move(*livelock)};
    }
  }
  const Futures futures(graph);
  const CostRange cost = futures.cost_by({.to = vertex::initial});
  const bool fails = !rules.allow_messages(cost.most);
  if (!wants_walk) {
    return {fails, cost};
  }
  if (std::optional<Walk> costliest = futures.costliest()) {
    return {fails, cost, fails ? std::move(*costliest) : completed(std::move(*costliest), graph)};
  }
  return {fails, cost,
          fails ? futures.costing_more_than(rules.max_messages)
                : completed(futures.cheapest().value_or(Walk()), graph)};
}

}  // namespace ringbound
