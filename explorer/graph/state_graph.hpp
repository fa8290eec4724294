// The executions of one ring as a graph. It is a Markov decision process: at a vertex the scheduler
// picks an action, and the coins pick one of that action's transitions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "support/limits.hpp"

namespace ringbound {

using Vertex = std::uint32_t;

// The vertices that every graph has. The first three have no transitions.
namespace vertex {
inline constexpr Vertex broken = 0;      // A rule has been broken.
inline constexpr Vertex endless = 1;     // The execution goes on for ever.
inline constexpr Vertex unexplored = 2;  // What comes next is not known.
inline constexpr Vertex initial = 3;
}  // namespace vertex

struct Transition {
  std::uint64_t cost = 0;
  Vertex to = vertex::broken;
  std::uint16_t one_in = 1;  // Its chance, if the search weighs chances.
  // False for a further outcome of the same action's coins as the transition before.
  bool begins_action = true;
};
using Transitions = std::span<const Transition>;

// Vertices are added in order. One of these that has no transition is an end that breaks no rule.
class StateGraph {
 public:
  explicit StateGraph(Limits& limits) : limits_(&limits) {}

  void add(const Transition& transition) {
    if (transitions_.size() == transitions_.capacity()) {
      limits_->reserve(transitions_.size() * sizeof(Transition));
    }
    transitions_.push_back(transition);
  }
  // With the transitions that have been added since the last.
  void add_vertex() { first_.push_back(transitions_.size()); }

  Limits& limits() const { return *limits_; }
  Vertex size() const { return first_.size() - 1; }
  Transitions transitions() const { return transitions_; }
  Transitions leaving(Vertex from) const {
    return transitions().subspan(first_[from], first_[from + 1] - first_[from]);
  }
  bool is_end(Vertex at) const { return at >= vertex::initial && leaving(at).empty(); }
  bool leads_to(Vertex target) const {
    return std::ranges::find(transitions_, target, &Transition::to) != transitions_.end();
  }

  template <class Visit>
  void for_each_action(Vertex from, Visit visit) const {
    for (Transitions rest = leaving(from); !rest.empty();) {
      const std::size_t length =
          std::ranges::find_if(rest.subspan(1), &Transition::begins_action) - rest.begin();
      visit(rest.first(length));
      rest = rest.subspan(length);
    }
  }

  template <class Keeps>
  StateGraph with_actions(Keeps keeps) const {
    StateGraph kept(*limits_);
    for (Vertex from = vertex::initial; from < size(); ++from) {
      for_each_action(from, [&](Transitions action) {
        for (const Transition& transition : keeps(from, action) ? action : Transitions()) {
          kept.add(transition);
        }
      });
      kept.add_vertex();
    }
    return kept;
  }

  // What led to a vertex that has not been added leads to `unexplored`.
  StateGraph explored_part() const {
    limits_->reserve(transitions_.size() * sizeof(Transition));
    StateGraph part = *this;
    for (Transition& transition : part.transitions_) {
      transition.to = transition.to < size() ? transition.to : vertex::unexplored;
    }
    return part;
  }

 private:
  Limits* limits_;
  std::vector<std::size_t> first_ = std::vector<std::size_t>(vertex::initial + 1);
  std::vector<Transition> transitions_;
};

}  // namespace ringbound
