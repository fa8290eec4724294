#include "explorer/graph/components.hpp"

#include <boost/graph/strong_components.hpp>
#include <numeric>

#include "explorer/graph/boost_graph.hpp"

namespace ringbound {
namespace {

// Keeps the actions after which a scheduler can go on for ever, however the coins fall.
StateGraph endless_actions(const StateGraph& graph) {
  VertexSet trapped(graph.size(), true);
  const auto stays = [&](Transitions action) { return stays_in(action, trapped); };
  spread(trapped, false, graph.limits(), [&](Vertex at) { return !has_action(graph, at, stays); });
  return graph.with_actions([&](Vertex /*any*/, Transitions action) { return stays(action); });
}

}  // namespace

Components::Components(const StateGraph& graph) : of_(graph.size()), members_(graph.size()) {
  first_member_.resize(1 + boost::strong_components(for_boost(graph), of_.data()));
  for (const std::uint32_t component : of_) {
    ++first_member_[component];
  }
  std::partial_sum(first_member_.begin(), first_member_.end(), first_member_.begin());
  for (Vertex member = 0; member < graph.size(); ++member) {
    members_[--first_member_[of_[member]]] = member;
  }
}

// Dropping an action can split a component, so this is repeated until nothing changes.
StateGraph end_components(const StateGraph& graph) {
  StateGraph kept = endless_actions(graph);
  for (std::size_t before = 0; kept.transitions().size() != before;) {
    before = kept.transitions().size();
    const Components components(kept);
    kept = endless_actions(kept.with_actions(
        [&](Vertex from, Transitions action) { return components.stays_with(from, action); }));
  }
  return kept;
}

}  // namespace ringbound
