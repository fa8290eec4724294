// The strong components of a graph of states, and those that a scheduler can stay in.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "explorer/graph/state_graph.hpp"

namespace ringbound {

// Numbered so that no transition leads to a higher one.
class Components {
 public:
  explicit Components(const StateGraph& graph);

  std::size_t size() const { return first_member_.size() - 1; }
  std::uint32_t of(Vertex member) const { return of_[member]; }
  // From the highest vertex down, which is roughly against the transitions.
  std::span<const Vertex> members(std::size_t component) const {
    return std::span(members_).subspan(first_member_[component],
                                       first_member_[component + 1] - first_member_[component]);
  }
  bool stays_with(Vertex from, Transitions action) const {
    return std::ranges::all_of(action,
                               [&](const Transition& way) { return of(way.to) == of(from); });
  }

 private:
  std::vector<std::uint32_t> of_;
  std::vector<std::uint32_t> first_member_;
  std::vector<Vertex> members_;
};

// An end component is a set of vertices that a scheduler can stay in for ever, however the coins
// fall, and in which it can reach each at will. This keeps only the actions that stay in one.
StateGraph end_components(const StateGraph& graph);

using VertexSet = std::vector<bool>;

inline bool stays_in(Transitions action, const VertexSet& set) {
  return std::ranges::all_of(action, [&](const Transition& way) { return set[way.to]; });
}
inline bool may_enter(Transitions ways, const VertexSet& set) {
  return std::ranges::any_of(ways, [&](const Transition& way) { return set[way.to]; });
}

template <class Fits>
bool has_action(const StateGraph& graph, Vertex from, Fits fits) {
  bool found = false;
  graph.for_each_action(from, [&](Transitions action) { found = found || fits(action); });
  return found;
}

// Gives vertices the value `to` where `must` says so, until none changes.
template <class Must>
void spread(VertexSet& set, bool to, const Limits& limits, Must must) {
  for (bool changed = true; std::exchange(changed, false);) {
    limits.throw_if_stopped();
    for (Vertex at = set.size(); at-- > 0;) {
      if (set[at] != to && must(at)) {
        set[at] = to;
        changed = true;
      }
    }
  }
}

}  // namespace ringbound
