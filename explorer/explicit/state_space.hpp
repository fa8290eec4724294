#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "explorer/explicit/state_graph.hpp"
#include "explorer/explicit/state_store.hpp"
#include "explorer/system/next_state.hpp"

namespace ringbound {

// The states of a system that a search has stored, and the paths between them. State 0 is the
// initial one. Only `store` may be used from several threads.
template <NextState System>
class StateSpace {
 public:
  using Index = typename System::Index;
  using Transition = StateGraph::Transition;

  struct Options {
    bool keeps_paths = false;
    // Whether one configuration with two numbers of messages sent is two states.
    bool tells_sent_apart = false;
  };

  StateSpace(System& system, Options options, Limits& limits)
      : layout(system.width(), options.keeps_paths),
        store(
            initial_record(system).data(),
            (options.tells_sent_apart ? layout.width_with_sent() : layout.width()) * sizeof(Index),
            layout.length() * sizeof(Index), limits),
        listed(layout),
        system_(system) {}

  const Index* record(State state) const { return static_cast<const Index*>(store[state]); }
  // Lasts until the store grows.
  Origin<Index> origin(State state) const {
    return {state, record(state), layout.sent(record(state))};
  }

  // Leaves the successors in `listed`.
  Expansion expand(State state) {
    listed.clear();
    return system_.template expand<true>(origin(state), listed);
  }

  StateStore::Insertion insert(const Index* successor) { return store.insert(successor); }

  // Returns the states of those in `listed`, and appends the new ones to `found`.
  std::span<const State> insert_listed(std::vector<State>& found) {
    while (!store.insert_all(listed.data(), listed.size(), store.first_cursor(), found)) {
      store.grow();
    }
    return store.first_cursor().states();
  }

  // Needs the paths.
  Script script_to(State state) {
    return system_.script_of(turns_along(way_to(state), &TransitionLabel::sent));
  }

  // The state's expansion must fail.
  Script script_of_failure(State state) {
    std::vector<Turn<Index>> turns = turns_along(way_to(state), &TransitionLabel::sent);
    expand(state);
    turns.push_back({origin(state), listed.size()});
    return system_.script_of(turns);
  }

  Script script_of(const StateGraph::Walk& walk) {
    const std::vector<Turn<Index>> turns = turns_along(walk.transitions, &TransitionLabel::cost);
    Script script = system_.script_of(turns);
    if (walk.loop) {
      script.loop = system_.script_of(std::span(turns).first(*walk.loop)).steps.size();
    }
    return script;
  }

  const RecordLayout<Index> layout;
  StateStore store;
  Successors<Index> listed;

 private:
  std::vector<Index> initial_record(const System& system) const {
    std::vector<Index> initial(layout.length());
    system.write_initial(initial.data());
    return initial;
  }

  // A record knows only what was sent, so that is what these transitions cost.
  std::vector<Transition> way_to(State state) const {
    std::vector<Transition> way;
    while (state != State{0}) {
      const State parent = layout.parent(record(state));
      way.push_back(
          {number(parent), number(state), origin(state).sent - origin(parent).sent, true});
      state = parent;
    }
    std::reverse(way.begin(), way.end());
    return way;
  }

  template <class Cost>
  std::vector<Turn<Index>> turns_along(std::span<const Transition> transitions,
                                       Cost TransitionLabel::*cost) {
    std::vector<Turn<Index>> turns;
    for (const Transition& transition : transitions) {
      expand(State{transition.from});
      const Index* wanted = record(State{transition.to});
      std::size_t index = 0;
      while (listed.label(index).*cost != transition.cost ||
             !std::equal(wanted, wanted + layout.width(), listed[index])) {
        ++index;
      }
      turns.push_back({origin(State{transition.from}), index});
    }
    return turns;
  }

  System& system_;
};

}  // namespace ringbound
