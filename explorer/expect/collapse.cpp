#include "explorer/expect/collapse.hpp"

#include "explorer/graph/components.hpp"

namespace ringbound::expectation {
namespace {

// `inner` has the end components. Their other vertices lead to the first for nothing.
StateGraph collapsed(const StateGraph& graph, const StateGraph& inner, bool may_stay) {
  const Components components(inner);
  StateGraph result(graph.limits());
  for (Vertex at = vertex::initial; at < graph.size(); ++at) {
    const bool is_inside = !inner.leaving(at).empty();
    const std::span<const Vertex> members = components.members(components.of(at));
    if (at != members.back() || (is_inside && may_stay)) {
      result.add({.to = at != members.back() ? members.back() : vertex::endless});
    }
    for (const Vertex member : at == members.back() ? members : members.first(0)) {
      graph.for_each_action(member, [&](Transitions action) {
        const bool stays = is_inside && components.stays_with(at, action);
        for (const Transition& transition : stays ? Transitions() : action) {
          result.add(transition);
        }
      });
    }
    result.add_vertex();
  }
  return result;
}

// The vertices from which some scheduler stops with probability 1.
VertexSet sure_to_stop(const StateGraph& graph) {
  for (VertexSet allowed(graph.size(), true);;) {
    VertexSet stops(graph.size());
    spread(stops, true, graph.limits(), [&](Vertex at) {
      return graph.leaving(at).empty() || has_action(graph, at, [&](Transitions action) {
               return stays_in(action, allowed) && may_enter(action, stops);
             });
    });
    if (stops == allowed) {
      return stops;
    }
    allowed = std::move(stops);
  }
}

}  // namespace

std::optional<StateGraph> without_end_components(const StateGraph& graph) {
  const StateGraph inner = end_components(graph);
  return inner.transitions().empty() ? std::nullopt : std::optional(collapsed(graph, inner, true));
}

std::optional<StateGraph> for_schedulers_that_stop(const StateGraph& graph) {
  const VertexSet allowed = sure_to_stop(graph);
  if (!allowed[vertex::initial]) {
    return std::nullopt;
  }
  const StateGraph stopping = graph.with_actions(
      [&](Vertex from, Transitions action) { return allowed[from] && stays_in(action, allowed); });
  const StateGraph free = stopping.with_actions([](Vertex /*any*/, Transitions action) {
    return std::ranges::all_of(action, [](const Transition& way) { return way.cost == 0; });
  });
  return collapsed(stopping, end_components(free), false);
}

}  // namespace ringbound::expectation
