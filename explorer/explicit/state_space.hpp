#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "explorer/explicit/state_store.hpp"
#include "explorer/graph/walks.hpp"
#include "explorer/system/next_state.hpp"

namespace ringbound {

constexpr Vertex vertex_of(State state) {
  return vertex::initial + number(state);
}

// The states of a system that a search has stored, and the paths between them. State 0 is the
// initial one. Only `store` may be used from several threads.
template <NextState System>
class StateSpace {
 public:
  using Index = typename System::Index;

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

  // Adds the state that has just been expanded, which must be the graph's next. Its transitions are
  // in the order of `listed`. The states that are new are appended to `found`.
  void add_vertex_to(StateGraph& graph, Expansion expansion, std::vector<State>& found) {
    if (expansion != Expansion::listed) {
      listed.clear();
    }
    if (expansion == Expansion::fails) {
      graph.add({.to = vertex::broken});
    }
    for (std::size_t index = 0; index < listed.size(); ++index) {
      if (listed.label(index).fails || listed.label(index).is_cut) {
        std::copy_n(record(State{0}), layout.length(), listed[index]);  // So nothing is stored.
      }
    }
    const std::span<const State> targets = insert_listed(found);
    for (std::size_t index = 0; index < targets.size(); ++index) {
      const TransitionLabel& label = listed.label(index);
      const Vertex to = label.is_cut ? vertex::unexplored : vertex_of(targets[index]);
      graph.add({label.cost, label.fails ? vertex::broken : to,
                 static_cast<std::uint16_t>(label.one_in), label.begins_action});
    }
    graph.add_vertex();
  }

  // Needs the paths.
  Script script_to(State state) { return system_.script_of(turns_to(state)); }

  // The state's expansion must fail.
  Script script_of_failure(State state) {
    std::vector<Turn<Index>> turns = turns_to(state);
    expand(state);
    turns.push_back({origin(state), listed.size()});
    return system_.script_of(turns);
  }

  Script script_of(const Walk& walk, const StateGraph& graph) {
    std::vector<Turn<Index>> turns;
    for (const Walk::Step& step : walk.steps) {
      const Transitions ways = graph.leaving(step.from);
      const auto taken = std::ranges::find_if(ways, [&](const Transition& way) {
        return way.to == step.by.to && way.cost == step.by.cost;
      });
      turns.push_back({origin(State{step.from - vertex::initial}),
                       static_cast<std::size_t>(taken - ways.begin())});
    }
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

  std::vector<Turn<Index>> turns_to(State state) {
    std::vector<Turn<Index>> turns;
    for (; state != State{0}; state = turns.back().from.state) {
      const Index* const wanted = record(state);
      expand(layout.parent(wanted));
      std::size_t index = 0;
      while (!std::equal(wanted, wanted + layout.width_with_sent(), listed[index])) {
        ++index;
      }
      turns.push_back({origin(layout.parent(wanted)), index});
    }
    std::ranges::reverse(turns);
    return turns;
  }

  System& system_;
};

}  // namespace ringbound
